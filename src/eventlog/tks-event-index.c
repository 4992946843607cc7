#include "eventlog/tks-event-index.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

typedef struct
{
  guint64 time_ns;
  guint32 position; /* In the block. */
  guint16 cap;
} Entry;

typedef struct
{
  const TksBlock *block;
  TksByteColumn bytes;
  TKS_COLUMN (Entry) entries; /* By time. */
  gsize next;
} OpenBlock;

struct _TksEventReader
{
  const TksEventIndex *index;
  guint64 from_ns;
  guint64 to_ns;
  gsize n_opened;
  OpenBlock *spare;              /* Used up, and kept for its memory. */
  TKS_COLUMN (OpenBlock *) open; /* A binary heap: the block with the next event is first. */
  gboolean owes_advance;         /* The first block's next event is the one last returned. */
};

void
tks_event_index_clear (TksEventIndex *self)
{
  g_clear_pointer (&self->store, tks_store_unref);
  g_clear_pointer (&self->all_types, g_ptr_array_unref);
  tks_column_clear (&self->blocks);
}

/* Fletcher's, over words. It keeps pace with memory, which GChecksum's digests do not. */
guint64
tks_checksum (const guint8 *data, gsize length)
{
  guint64 sum = 0;
  guint64 sum_of_sums = 0;
  gsize i = 0;

  for (guint64 word; i + sizeof word <= length; i += sizeof word)
    {
      memcpy (&word, data + i, sizeof word);
      sum += word;
      sum_of_sums += sum;
    }
  for (; i < length; i++)
    sum = sum * 257 + data[i];
  return sum ^ (sum_of_sums << 32 | sum_of_sums >> 32);
}

guint64
tks_event_index_get_end (const TksEventIndex *self)
{
  guint64 end = 0;

  for (gsize i = 0; i < self->blocks.len; i++)
    end = MAX (end, self->blocks.at[i].block.offset + 1);
  return end;
}

guint64
tks_event_index_find_earliest (const TksEventIndex *self, guint64 offset)
{
  for (gsize i = 0; i < self->blocks.len; i++)
    if (self->blocks.at[i].block.offset >= offset)
      return self->blocks.at[i].first_ns;
  return G_MAXUINT64;
}

gboolean
tks_event_index_read_block (const TksEventIndex *self, const TksIndexedBlock *block,
                            TksByteColumn *bytes, GError **error)
{
  tks_column_reserve (bytes, block->block.length);
  bytes->len = block->block.length;
  return tks_store_read (self->store, block->block.offset, bytes->at, bytes->len, error)
         && (tks_checksum (bytes->at, bytes->len) == block->checksum
             || tks_fail (
                 error, TKS_ERROR_CHANGED, "%s",
                 _ ("The file has changed since it was opened. Open it again to see its events")));
}

TksEventReader *
tks_event_reader_new (const TksEventIndex *index, guint64 from_ns, guint64 to_ns)
{
  g_return_val_if_fail (index->store != NULL, NULL);

  TksEventReader self = { .index = index, .from_ns = from_ns, .to_ns = to_ns };
  return g_memdup2 (&self, sizeof self);
}

static void
open_block_free (OpenBlock *self)
{
  tks_column_clear (&self->bytes);
  tks_column_clear (&self->entries);
  g_free (self);
}

void
tks_event_reader_free (TksEventReader *self)
{
  for (gsize i = 0; i < self->open.len; i++)
    open_block_free (self->open.at[i]);
  g_clear_pointer (&self->spare, open_block_free);
  tks_column_clear (&self->open);
  g_free (self);
}

static guint64
next_time (const OpenBlock *self)
{
  return self->entries.at[self->next].time_ns;
}

static gboolean
precedes (const OpenBlock *a, const OpenBlock *b)
{
  return next_time (a) != next_time (b) ? next_time (a) < next_time (b)
                                        : a->block->offset < b->block->offset;
}

static void
push_open (TksEventReader *self, OpenBlock *block)
{
  gsize i = self->open.len;

  tks_column_append (&self->open, block);
  for (; i > 0 && precedes (block, self->open.at[(i - 1) / 2]); i = (i - 1) / 2)
    self->open.at[i] = self->open.at[(i - 1) / 2];
  self->open.at[i] = block;
}

static void
advance (TksEventReader *self)
{
  OpenBlock **open = self->open.at;
  OpenBlock *block = open[0];
  gsize i = 0;

  if (++block->next == block->entries.len)
    {
      g_clear_pointer (&self->spare, open_block_free);
      self->spare = block;
      block = open[--self->open.len];
    }
  for (gsize child = 1; child < self->open.len; i = child, child = 2 * i + 1)
    {
      child += child + 1 < self->open.len && precedes (open[child + 1], open[child]);
      if (!precedes (open[child], block))
        break;
      open[i] = open[child];
    }
  open[i] = block;
}

static void
list_events (const TksEventReader *self, OpenBlock *open)
{
  TksWalk walk = tks_walk_over (open->block, open->bytes.at);
  TksEvent event;
  TksStep step;

  while ((step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE)
    if (step == TKS_STEP_EVENT && event.time_ns >= self->from_ns && event.time_ns <= self->to_ns)
      tks_column_append (&open->entries,
                         (Entry){ event.time_ns,
                                  (guint32) (tks_event_get_start (&event) - open->bytes.at),
                                  event.cap });
  tks_column_sort_by_time (&open->entries);
}

static gboolean
open_block (TksEventReader *self, const TksIndexedBlock *indexed, GError **error)
{
  OpenBlock *open = self->spare != NULL ? g_steal_pointer (&self->spare) : g_new0 (OpenBlock, 1);
  gboolean ok = tks_event_index_read_block (self->index, indexed, &open->bytes, error);

  open->block = &indexed->block;
  open->entries.len = open->next = 0;
  if (ok)
    list_events (self, open);
  if (open->entries.len > 0)
    push_open (self, open);
  else
    self->spare = open;
  return ok;
}

gboolean
tks_event_reader_next (TksEventReader *self, TksEvent *event, const TksEventTypes **types,
                       GError **error)
{
  if (self->owes_advance)
    advance (self);
  self->owes_advance = FALSE;

  for (; self->n_opened < self->index->blocks.len; self->n_opened++)
    {
      const TksIndexedBlock *indexed = &self->index->blocks.at[self->n_opened];
      if (indexed->first_ns > (self->open.len > 0 ? next_time (self->open.at[0]) : self->to_ns))
        break;
      if (indexed->last_ns >= self->from_ns && !open_block (self, indexed, error))
        return FALSE;
    }
  if (self->open.len == 0)
    return FALSE;

  const OpenBlock *open = self->open.at[0];
  const Entry *entry = &open->entries.at[open->next];
  *types = open->block->types;
  tks_event_read (event, *types, open->bytes.at + entry->position,
                  open->bytes.at + open->bytes.len);
  event->cap = entry->cap;
  self->owes_advance = TRUE;
  return TRUE;
}
