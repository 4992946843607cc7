#include "record/tks-memory.h"

#include "base/tks-store.h"
#include "record/tks-proc.h"

#include <limits.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_AGE_NS (2 * TKS_NS_PER_S)
#define MIN_AGE_NS (10 * TKS_NS_PER_MS)

typedef struct
{
  guint64 start;
  guint64 end;
  guint64 offset;
  const char *line;  /* Of /proc/PID/maps. */
  TksObject *object; /* NULL until it is needed. */
} Mapping;

struct _TksMemory
{
  pid_t pid;
  char *maps;
  guint64 read_ns;
  TKS_COLUMN (Mapping) mappings; /* Of code, by address. */
  GHashTable *objects;           /* By their line. */
};

static void
free_object (gpointer data)
{
  TksObject *object = data;

  g_clear_pointer (&object->unwind_tables, dwarf_cfi_end);
  g_clear_pointer (&object->for_unwinding, tks_elf_free);
  g_clear_pointer (&object->for_naming, tks_elf_free);
  g_free (object->name);
  g_free (object);
}

TksMemory *
tks_memory_new (pid_t pid)
{
  TksMemory *self = g_new0 (TksMemory, 1);

  self->pid = pid;
  self->objects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_object);
  return self;
}

void
tks_memory_free (TksMemory *self)
{
  g_hash_table_unref (self->objects);
  tks_column_clear (&self->mappings);
  g_free (self->maps);
  g_free (self);
}

gboolean
tks_memory_read (const TksMemory *self, guint64 address, gpointer data, gsize length)
{
  return process_vm_readv (self->pid, &(struct iovec){ data, length }, 1,
                           &(struct iovec){ tks_remote_pointer (address), length }, 1, 0)
         == (gssize) length;
}

guint64
tks_memory_read_word (const TksMemory *self, guint64 address)
{
  guint64 word = 0;

  return tks_memory_read (self, address, &word, sizeof word) ? word : 0;
}

void
tks_memory_gather (const TksMemory *self, guint64 *addresses, gsize n_addresses)
{
  struct iovec remote[IOV_MAX];

  for (gsize first = 0; first < n_addresses; first += IOV_MAX)
    {
      gsize count = MIN (n_addresses - first, IOV_MAX);

      for (gsize i = 0; i < count; i++)
        remote[i] = (struct iovec){ tks_remote_pointer (addresses[first + i]), sizeof (guint64) };
      memset (addresses + first, 0, count * sizeof (guint64));
      process_vm_readv (self->pid, &(struct iovec){ addresses + first, count * sizeof (guint64) },
                        1, remote, count, 0);
    }
}

static Mapping *
find_mapping (const TksMemory *self, guint64 address)
{
  gsize count = tks_column_count_until (&self->mappings, address);

  return count > 0 && address < self->mappings.at[count - 1].end ? &self->mappings.at[count - 1]
                                                                 : NULL;
}

void
tks_memory_refresh (TksMemory *self, guint64 address)
{
  guint64 now_ns = tks_now ();
  char *rest = NULL;

  if (now_ns - self->read_ns < (find_mapping (self, address) != NULL ? MAX_AGE_NS : MIN_AGE_NS))
    return;

  g_free (self->maps);
  self->maps = tks_proc_read (self->pid, "maps", NULL);
  self->read_ns = now_ns;
  self->mappings.len = 0;

  /* 00400000-004c6000 r-xp 00001000 fe:00 1234 /path */
  for (char *line = strtok_r (self->maps, "\n", &rest); line != NULL;
       line = strtok_r (NULL, "\n", &rest))
    {
      char *at;
      Mapping mapping = { g_ascii_strtoull (line, &at, 16), .line = line };

      mapping.end = g_ascii_strtoull (at + 1, &at, 16);
      mapping.offset = g_ascii_strtoull (at + strlen (" r-xp"), NULL, 16);
      if (at[3] == 'x')
        tks_column_append (&self->mappings, mapping);
    }
}

static void
open_object (TksObject *object, const Mapping *mapping, const char *path)
{
  TksElf *elf = object->for_unwinding = tks_elf_open (path, NULL);

  if (elf == NULL)
    return;
  object->for_naming = tks_elf_open (path, NULL);
  object->unwind_tables = dwarf_getcfi_elf (elf->elf);
  tks_column_foreach (segment, &elf->segments)
    if (segment->is_code && segment->offset < mapping->offset + (mapping->end - mapping->start)
        && mapping->offset < segment->offset + segment->length)
      object->bias = mapping->start - mapping->offset + segment->offset - segment->address;
}

/* The kernel's own library, which has the clocks, is in no file. */
static void
open_vdso (const TksMemory *self, TksObject *object, const Mapping *mapping)
{
  gsize length = mapping->end - mapping->start;
  g_autofree guint8 *bytes = g_malloc (length);
  int fd = memfd_create ("vdso", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);

  if (tks_memory_read (self, mapping->start, bytes, length) && tks_write_all (fd, bytes, length))
    open_object (object, mapping, path);
  close (fd);
}

/* A library that has been replaced ends in " (deleted)", and so is not found. */
static TksObject *
new_object (const TksMemory *self, const Mapping *mapping)
{
  TksObject *object = g_new0 (TksObject, 1);
  const char *path = mapping->line + strcspn (mapping->line, "/[");
  g_autofree char *link = tks_proc_dup_path (self->pid, "exe");
  g_autofree char *executable = g_file_read_link (link, NULL);
  g_autofree char *rooted = g_strdup_printf ("/proc/%d/root%s", self->pid, path);

  object->name = *path != '\0' ? g_filename_display_basename (path) : g_strdup ("memory");
  object->number = g_hash_table_size (self->objects) + 1;
  object->is_executable = g_strcmp0 (path, executable) == 0;
  if (*path == '/')
    open_object (object, mapping, object->is_executable ? link : rooted);
  else if (g_str_equal (path, "[vdso]"))
    open_vdso (self, object, mapping);
  return object;
}

TksPlace
tks_memory_find_code (TksMemory *self, guint64 address)
{
  Mapping *mapping = find_mapping (self, address);

  if (mapping != NULL && mapping->object == NULL
      && (mapping->object = g_hash_table_lookup (self->objects, mapping->line)) == NULL)
    {
      mapping->object = new_object (self, mapping);
      g_hash_table_insert (self->objects, g_strdup (mapping->line), mapping->object);
    }
  return (TksPlace){ mapping != NULL ? mapping->object : NULL, address };
}
