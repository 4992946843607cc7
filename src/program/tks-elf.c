#include "program/tks-elf.h"

#include "base/tks-error.h"
#include "base/tks-sandbox.h"

#include <fcntl.h>
#include <gelf.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

/* Labels without a size can lie within a function. */
#define MAX_INNER_LABELS 256
#define MAX_STRING_BYTES 4096

static gboolean
lies_within (const TksElf *self, guint64 offset, guint64 length)
{
  return offset <= self->length && length <= self->length - offset;
}

static gboolean
read_layout (TksElf *self, const GElf_Ehdr *header)
{
  self->bytes = (const guint8 *) elf_rawfile (self->elf, &self->length);
  self->entry = header->e_entry;
  self->is_x86_64 = header->e_machine == EM_X86_64 && header->e_ident[EI_CLASS] == ELFCLASS64;
  self->is_relocated = header->e_type == ET_DYN;
  for (int i = 0; i < header->e_phnum; i++)
    {
      GElf_Phdr segment;

      if (gelf_getphdr (self->elf, i, &segment) == NULL)
        return FALSE;
      if (segment.p_type != PT_LOAD)
        continue;
      if (!lies_within (self, segment.p_offset, segment.p_filesz))
        return FALSE;
      tks_column_append (&self->segments,
                         (TksSegment){ segment.p_vaddr, segment.p_offset, segment.p_filesz,
                                       (segment.p_flags & PF_X) != 0 });
      self->end = MAX (self->end, segment.p_vaddr + segment.p_memsz);
    }
  return self->bytes != NULL && self->segments.len > 0
         && lies_within (self, header->e_shoff, (guint64) header->e_shnum * header->e_shentsize);
}

TksElf *
tks_elf_open (const char *path, GError **error)
{
  g_autoptr (TksElf) self = g_new0 (TksElf, 1);
  struct stat status;
  GElf_Ehdr header;

  elf_version (EV_CURRENT);
  self->path = g_strdup (path);
  self->table_bytes = 16;
  /* The path can come from a log, and so be that of a pipe. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      tks_sandbox_explain_path (error, path, TRUE);
      return NULL;
    }

  if (fstat (self->fd, &status) == 0 && S_ISREG (status.st_mode))
    self->elf = elf_begin (self->fd, ELF_C_READ_MMAP, NULL);
  if (self->elf == NULL || gelf_getehdr (self->elf, &header) == NULL
      || (header.e_type != ET_EXEC && header.e_type != ET_DYN))
    tks_fail (
        error, TKS_ERROR_FOREIGN, "%s",
        _ ("This is not a Linux executable. Give the program that GHC built, not a script that starts it"));
  else if (!read_layout (self, &header))
    tks_fail (error, TKS_ERROR_DAMAGED, "%s",
              _ ("This executable is cut off or damaged. Copy or build it again"));
  else
    return g_steal_pointer (&self);
  return NULL;
}

void
tks_elf_free (TksElf *self)
{
  dwarf_end (self->dwarf);
  elf_end (self->elf);
  if (self->fd >= 0)
    close (self->fd);
  tks_column_clear (&self->segments);
  tks_column_clear (&self->symbols);
  g_free (self->path);
  g_free (self);
}

static const TksSegment *
find_segment (const TksElf *self, guint64 address)
{
  for (gsize i = 0; i < self->segments.len; i++)
    if (address - self->segments.at[i].address < self->segments.at[i].length)
      return &self->segments.at[i];
  return NULL;
}

const guint8 *
tks_elf_read (const TksElf *self, guint64 address, gsize length)
{
  const TksSegment *segment = find_segment (self, address);

  if (segment == NULL || length > segment->length - (address - segment->address))
    return NULL;
  return self->bytes + segment->offset + (address - segment->address);
}

const char *
tks_elf_read_string (const TksElf *self, guint64 address)
{
  const guint8 *start = tks_elf_read (self, address, 1);

  if (start == NULL
      || memchr (start, 0, MIN (self->length - (gsize) (start - self->bytes), MAX_STRING_BYTES))
             == NULL)
    return NULL;
  return (const char *) start;
}

gboolean
tks_elf_has_code_at (const TksElf *self, guint64 address)
{
  const TksSegment *segment = find_segment (self, address);

  return segment != NULL && segment->is_code;
}

static Elf_Data *
find_section (const TksElf *self, const char *name, GElf_Shdr *header)
{
  size_t names;

  if (elf_getshdrstrndx (self->elf, &names) != 0)
    return NULL;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (self->elf, section)) != NULL;)
    if (gelf_getshdr (section, header) != NULL && header->sh_type != SHT_NOBITS
        && g_strcmp0 (elf_strptr (self->elf, names, header->sh_name), name) == 0)
      return elf_getdata (section, NULL);
  return NULL;
}

const guint8 *
tks_elf_get_section (const TksElf *self, const char *name, gsize *length)
{
  GElf_Shdr header;
  Elf_Data *data = find_section (self, name, &header);

  *length = data != NULL ? data->d_size : 0;
  return *length > 0 ? data->d_buf : NULL;
}

static char *
find_library (const TksElf *self, const char *name, const char *search_path)
{
  g_autofree char *real = realpath (self->path, NULL);
  g_autofree char *origin = g_path_get_dirname (real != NULL ? real : self->path);
  g_autoptr (GString) expanded = g_string_new (search_path);

  g_string_replace (expanded, "${ORIGIN}", origin, 0);
  g_string_replace (expanded, "$ORIGIN", origin, 0);

  g_auto (GStrv) folders = g_strsplit (expanded->str, ":", -1);
  for (GStrv folder = folders; *folder != NULL; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&path);
    }
  return g_strdup (name);
}

GStrv
tks_elf_list_libraries (const TksElf *self)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *search_path = NULL;
  GElf_Shdr header;
  GElf_Dyn entry;
  Elf_Data *data = find_section (self, ".dynamic", &header);

  for (int i = 0; data != NULL && gelf_getdyn (data, i, &entry) != NULL; i++)
    if (entry.d_tag == DT_RUNPATH || entry.d_tag == DT_RPATH)
      search_path = elf_strptr (self->elf, header.sh_link, entry.d_un.d_val);
  for (int i = 0; data != NULL && gelf_getdyn (data, i, &entry) != NULL; i++)
    {
      const char *name = entry.d_tag == DT_NEEDED
                             ? elf_strptr (self->elf, header.sh_link, entry.d_un.d_val)
                             : NULL;

      if (name != NULL && g_str_has_prefix (name, "libHS"))
        g_ptr_array_add (paths, find_library (self, name, search_path));
    }
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

void
tks_elf_foreach_symbol (const TksElf *self, void (*func) (const TksSymbol *, gpointer),
                        gpointer user_data)
{
  GElf_Shdr header;
  GElf_Sym symbol;
  Elf_Data *data = find_section (self, ".symtab", &header);

  if (data == NULL)
    data = find_section (self, ".dynsym", &header);
  for (int i = 0; data != NULL && gelf_getsym (data, i, &symbol) != NULL; i++)
    {
      if (symbol.st_shndx == SHN_UNDEF || GELF_ST_TYPE (symbol.st_info) == STT_TLS
          || !tks_elf_has_code_at (self, symbol.st_value))
        continue;

      const char *name = elf_strptr (self->elf, header.sh_link, symbol.st_name);
      if (name != NULL && *name != '\0')
        func (&(TksSymbol){ symbol.st_value, symbol.st_size, name }, user_data);
    }
}

static void
keep_symbol (const TksSymbol *symbol, gpointer self)
{
  tks_column_append (&((TksElf *) self)->symbols, *symbol);
}

gsize
tks_elf_count_symbols_until (TksElf *self, guint64 address)
{
  if (!self->has_read_symbols)
    {
      tks_elf_foreach_symbol (self, keep_symbol, self);
      tks_column_sort_by_time (&self->symbols);
      self->has_read_symbols = TRUE;
    }
  return tks_column_count_until (&self->symbols, address);
}

const TksSymbol *
tks_elf_find_symbol (TksElf *self, guint64 address)
{
  gsize end = tks_elf_count_symbols_until (self, address);

  for (gsize i = end; i > 0 && end - i < MAX_INNER_LABELS; i--)
    {
      const TksSymbol *symbol = &self->symbols.at[i - 1];

      if (address - symbol->address < symbol->size)
        return symbol;
      if (symbol->size > 0)
        break;
    }
  return end > 0 && self->symbols.at[end - 1].address == address ? &self->symbols.at[end - 1]
                                                                 : NULL;
}
