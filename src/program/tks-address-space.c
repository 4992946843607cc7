#include "program/tks-address-space.h"

#include "program/tks-tables.h"

#define PAGE_BYTES ((guint64) 4096)
#define HUGE_PAGE_BYTES ((guint64) 2 << 20)

/* About one address in twenty falls on some symbol by chance, under each of 100,000 biases. */
#define MIN_VOTES 7
#define MAX_VOTERS 256

/* The loader takes a few pages for itself between libraries. */
#define MAX_SLACK_BYTES (12 * PAGE_BYTES)

typedef struct
{
  TksElf *elf; /* NULL for a library that is missing. */
  guint64 bias;
  gboolean is_placed;
} Object;

struct _TksAddressSpace
{
  TKS_COLUMN (Object) objects; /* The executable, then its libraries as they are loaded. */
  gboolean has_libraries;
};

TksAddressSpace *
tks_address_space_new (TksElf *executable)
{
  TksAddressSpace *self = g_new0 (TksAddressSpace, 1);

  tks_column_append (&self->objects, (Object){ executable });
  return self;
}

void
tks_address_space_free (TksAddressSpace *self)
{
  for (gsize i = 0; i < self->objects.len; i++)
    g_clear_pointer (&self->objects.at[i].elf, tks_elf_free);
  tks_column_clear (&self->objects);
  g_free (self);
}

static void
open_libraries (TksAddressSpace *self)
{
  g_auto (GStrv) paths = tks_elf_list_libraries (self->objects.at[0].elf);

  for (GStrv path = paths; *path != NULL && !self->has_libraries; path++)
    {
      TksElf *elf = strchr (*path, '/') != NULL ? tks_elf_open (*path, NULL) : NULL;

      if (elf != NULL)
        elf->table_bytes = self->objects.at[0].elf->table_bytes;
      tks_column_append (&self->objects, (Object){ elf });
    }
  self->has_libraries = TRUE;
}

TksElf *
tks_address_space_find (const TksAddressSpace *self, guint64 address, guint64 *entry)
{
  tks_column_foreach (object, &self->objects)
    {
      *entry = object->is_placed ? address - object->bias + object->elf->table_bytes : 0;
      if (object->is_placed && tks_elf_has_code_at (object->elf, *entry))
        return object->elf;
    }
  return NULL;
}

static gboolean
fits (const TksElf *elf, guint64 entry, guint64 bytes)
{
  TksCodeTable table = tks_elf_read_table (elf, entry);
  guint64 n_fields = (guint64) table.n_pointers + table.n_words;

  if (table.type == TKS_INVALID_OBJECT || bytes == 0)
    return table.type != TKS_INVALID_OBJECT;
  if (tks_type_is_constructor (table.type) && n_fields > 0)
    return bytes % (TKS_WORD * (1 + n_fields)) == 0;
  return !tks_type_is_frame (table.type);
}

/* How many of the @uses lie in @elf under @bias; 0 if any of those is not of a table. */
static gsize
count_hits (const TksElf *elf, guint64 bias, const TksTableUses *uses)
{
  gsize n_hits = 0;

  for (gsize i = 0; i < uses->len; i++)
    {
      guint64 entry = uses->at[i].address - bias + elf->table_bytes;

      if (entry < elf->segments.at[0].address || entry >= elf->end)
        continue;
      if (!fits (elf, entry, uses->at[i].bytes))
        return 0;
      n_hits++;
    }
  return n_hits;
}

typedef struct
{
  TksAmountColumn voters[PAGE_BYTES / TKS_WORD]; /* Entry points, by their place in a page. */
  TksAmountColumn votes;
} Poll;

static void
collect_votes (const TksSymbol *symbol, gpointer user_data)
{
  Poll *poll = user_data;
  const TksAmountColumn *voters = &poll->voters[symbol->address % PAGE_BYTES / TKS_WORD];

  for (gsize i = 0; i < voters->len && symbol->address % TKS_WORD == 0; i++)
    tks_column_append (&poll->votes, voters->at[i] - symbol->address);
}

/* A bias is a number of pages, so each address can be only a few of the symbols. */
static void
place_by_symbols (TksAddressSpace *self, Object *object, const TksTableUses *uses)
{
  g_autofree Poll *poll = g_new0 (Poll, 1);
  gsize most_votes = MIN_VOTES - 1;
  guint64 entry;

  for (gsize i = 0, n_voters = 0; i < uses->len && n_voters < MAX_VOTERS; i++)
    if (tks_address_space_find (self, uses->at[i].address, &entry) == NULL)
      {
        entry = uses->at[i].address + object->elf->table_bytes;
        tks_column_append (&poll->voters[entry % PAGE_BYTES / TKS_WORD], entry);
        n_voters++;
      }
  tks_elf_foreach_symbol (object->elf, collect_votes, poll);
  tks_column_sort_by_time (&poll->votes);
  for (gsize first = 0, end = 0; first < poll->votes.len; first = end)
    {
      while (end < poll->votes.len && poll->votes.at[end] == poll->votes.at[first])
        end++;
      if (end - first > most_votes
          && count_hits (object->elf, poll->votes.at[first], uses) >= MIN_VOTES)
        {
          most_votes = end - first;
          *object = (Object){ object->elf, poll->votes.at[first], TRUE };
        }
    }

  for (gsize i = 0; i < G_N_ELEMENTS (poll->voters); i++)
    tks_column_clear (&poll->voters[i]);
  tks_column_clear (&poll->votes);
}

static guint64
measure (const Object *object)
{
  return (object->elf->end + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

/* Linux maps each library just below the one before, unless it aligns the large ones. */
static gboolean
are_in_a_row (const TksAddressSpace *self)
{
  guint64 expected = 0;

  for (const Object *object = self->objects.at + 1; object < self->objects.at + self->objects.len;
       object++)
    {
      if (object->elf == NULL)
        return FALSE;
      expected -= expected != 0 ? measure (object) : 0;
      if (object->is_placed
          && (object->bias % HUGE_PAGE_BYTES == 0
              || (expected != 0 && expected - object->bias > MAX_SLACK_BYTES)))
        return FALSE;
      expected = object->is_placed ? object->bias : expected;
    }
  return expected != 0;
}

/* The true bias is among those tried, so it is the one that fits if only one does. */
static void
place_near (Object *object, guint64 bias, gint64 direction, const TksTableUses *uses)
{
  gsize n_fitting = 0;

  for (guint64 slack = 0; slack <= MAX_SLACK_BYTES; slack += PAGE_BYTES)
    if (count_hits (object->elf, bias + (guint64) direction * slack, uses) > 0)
      {
        object->bias = bias + (guint64) direction * slack;
        n_fitting++;
      }
  object->is_placed = n_fitting == 1;
}

/* For the libraries of which the log has too few addresses to vote. */
static void
place_by_neighbours (TksAddressSpace *self, const TksTableUses *uses)
{
  Object *first = self->objects.at + 1;
  Object *anchor = first;

  while (!anchor->is_placed)
    anchor++;

  guint64 bias = anchor->bias;
  for (Object *object = anchor + 1; object < self->objects.at + self->objects.len; object++)
    {
      bias -= measure (object);
      if (!object->is_placed)
        place_near (object, bias, -1, uses);
      bias = object->is_placed ? object->bias : bias;
    }
  bias = anchor->bias;
  for (Object *object = anchor - 1; object >= first; object--)
    {
      bias += measure (object + 1);
      place_near (object, bias, 1, uses);
      bias = object->is_placed ? object->bias : bias;
    }
}

static gboolean
is_vacant (const TksAddressSpace *self, guint64 start, guint64 length)
{
  tks_column_foreach (object, &self->objects)
    if (object->is_placed && start < object->bias + measure (object)
        && object->bias < start + length)
      return FALSE;
  return TRUE;
}

/* Where Linux aligns large libraries, an address leaves each only a few places. A constructor's
 * table is so rare in code that meeting one there settles it. */
static void
place_aligned (TksAddressSpace *self, Object *object, const TksTableUses *uses)
{
  guint64 found = 0;
  guint64 unused;

  for (gsize i = 0; i < uses->len; i++)
    {
      guint64 entry = uses->at[i].address + object->elf->table_bytes;

      if (tks_address_space_find (self, uses->at[i].address, &unused) != NULL)
        continue;
      for (guint64 offset = entry % HUGE_PAGE_BYTES; offset < MIN (object->elf->end, entry);
           offset += HUGE_PAGE_BYTES)
        if (entry - offset != found && tks_type_is_constructor (tks_elf_probe (object->elf, offset))
            && is_vacant (self, entry - offset, measure (object))
            && count_hits (object->elf, entry - offset, uses) > 0)
          {
            if (found != 0)
              return;
            found = entry - offset;
          }
    }
  *object = (Object){ object->elf, found, found != 0 };
}

gboolean
tks_address_space_fit (TksAddressSpace *self, const TksTableUses *uses)
{
  Object *executable = self->objects.at;
  gboolean has_fixed = FALSE;
  gboolean has_relocated = FALSE;
  gboolean has_placed = FALSE;

  /* An executable that is not relocated lies in the first 4 GiB, and nothing else does. */
  for (gsize i = 0; i < uses->len; i++)
    *(uses->at[i].address <= G_MAXUINT32 ? &has_fixed : &has_relocated) = TRUE;
  for (gsize i = 0; i < self->objects.len; i++)
    self->objects.at[i].is_placed = FALSE;

  if (has_fixed && (executable->elf->is_relocated || count_hits (executable->elf, 0, uses) == 0))
    return FALSE;
  executable->is_placed = has_fixed;
  if (!has_relocated)
    return TRUE;

  open_libraries (self);
  tks_column_foreach (object, &self->objects)
    {
      if (object->elf != NULL && object->elf->is_relocated)
        place_by_symbols (self, object, uses);
      has_placed |= object->is_placed;
    }
  if (are_in_a_row (self))
    place_by_neighbours (self, uses);
  else
    for (Object *object = self->objects.at + 1;
         object < self->objects.at + self->objects.len && has_placed; object++)
      if (object->elf != NULL && !object->is_placed && measure (object) >= HUGE_PAGE_BYTES)
        place_aligned (self, object, uses);
  return has_placed;
}
