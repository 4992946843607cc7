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
  guint8 *bytes;
  TKS_COLUMN (Entry) entries; /* By time. */
  gsize next;
} OpenBlock;

struct _TksEventReader
{
  const TksEventIndex *index;
  guint64 from_ns;
  guint64 to_ns;
  gsize n_opened;
  TKS_COLUMN (OpenBlock) open; /* A binary heap: the block with the next event is first. */
  gboolean owes_advance;       /* The first block's next event is the one last returned. */
};

void
tks_event_index_clear (TksEventIndex *self)
{
  g_clear_pointer (&self->store, tks_store_free);
  g_clear_pointer (&self->all_types, g_ptr_array_unref);
  tks_column_clear (&self->blocks);
}

TksEventReader *
tks_event_reader_new (const TksEventIndex *index, guint64 from_ns, guint64 to_ns)
{
  g_return_val_if_fail (index->store != NULL, NULL);

  TksEventReader self = { .index = index, .from_ns = from_ns, .to_ns = to_ns };
  return g_memdup2 (&self, sizeof self);
}

static void
open_block_clear (OpenBlock *self)
{
  g_free (self->bytes);
  tks_column_clear (&self->entries);
}

void
tks_event_reader_free (TksEventReader *self)
{
  for (gsize i = 0; i < self->open.len; i++)
    open_block_clear (&self->open.at[i]);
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
push_open (TksEventReader *self, OpenBlock block)
{
  gsize i = self->open.len;

  tks_column_append (&self->open, block);
  for (; i > 0 && precedes (&block, &self->open.at[(i - 1) / 2]); i = (i - 1) / 2)
    self->open.at[i] = self->open.at[(i - 1) / 2];
  self->open.at[i] = block;
}

static void
advance (TksEventReader *self)
{
  OpenBlock *open = self->open.at;
  OpenBlock block = open[0];
  gsize i = 0;

  if (++block.next == block.entries.len)
    {
      open_block_clear (&block);
      block = open[--self->open.len];
    }
  for (gsize child = 1; child < self->open.len; i = child, child = 2 * i + 1)
    {
      child += child + 1 < self->open.len && precedes (&open[child + 1], &open[child]);
      if (!precedes (&open[child], &block))
        break;
      open[i] = open[child];
    }
  open[i] = block;
}

static gboolean
list_events (const TksEventReader *self, const TksIndexedBlock *indexed, OpenBlock *open,
             GError **error)
{
  TksWalk walk = tks_walk_over (open->block, open->bytes);
  TksIndexedBlock found = { 0 };
  TksEvent event;
  TksStep step;

  while ((step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE)
    {
      if (step != TKS_STEP_EVENT)
        continue;
      tks_indexed_block_count (&found, &event);
      if (event.time_ns >= self->from_ns && event.time_ns <= self->to_ns)
        tks_column_append (&open->entries,
                           (Entry){ event.time_ns,
                                    (guint32) (tks_event_get_start (&event) - open->bytes),
                                    event.cap });
    }
  if (found.n_events != indexed->n_events || found.time_sum != indexed->time_sum)
    return tks_fail (
        error, TKS_ERROR_CHANGED, "%s",
        _ ("The file has changed since it was opened. Open it again to see its events"));
  tks_column_sort_by_time (&open->entries);
  return TRUE;
}

static gboolean
open_block (TksEventReader *self, const TksIndexedBlock *indexed, GError **error)
{
  const TksBlock *block = &indexed->block;
  OpenBlock open = { .block = block, .bytes = g_malloc (block->length) };
  gboolean ok = tks_store_read (self->index->store, block->offset, open.bytes, block->length, error)
                && list_events (self, indexed, &open, error);

  if (ok && open.entries.len > 0)
    push_open (self, open);
  else
    open_block_clear (&open);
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
      if (indexed->first_ns > (self->open.len > 0 ? next_time (self->open.at) : self->to_ns))
        break;
      if (indexed->last_ns >= self->from_ns && !open_block (self, indexed, error))
        return FALSE;
    }
  if (self->open.len == 0)
    return FALSE;

  const OpenBlock *open = self->open.at;
  const Entry *entry = &open->entries.at[open->next];
  *types = open->block->types;
  tks_event_read (event, *types, open->bytes + entry->position, open->bytes + open->block->length);
  event->cap = entry->cap;
  self->owes_advance = TRUE;
  return TRUE;
}
