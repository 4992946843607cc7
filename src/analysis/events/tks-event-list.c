#include "analysis/events/tks-event-list.h"

#include "base/tks-pipeline.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

/* From one block's start to the next, each capability writes a block at most. So slices cut from
 * those intervals are small wherever the events crowd. */
#define SLICES_PER_BLOCK 16

struct _TksEventList
{
  TksRun *run;
  TksEventFilter filter; /* Only ever copied, since it changes in use. */
  TksSpan range;
  TksAmountColumn starts;      /* Of the slices. The last one ends with the range. */
  TksAmountColumn rows_before; /* For each slice, and once more for the end. */
};

/* A late block costs nothing extra here: its events join the slices that are there. */
typedef struct
{
  TksCacheEntry entry;
  TksAmountColumn starts;
  TksAmountColumn counts;
  guint64 end_offset; /* The blocks before it are counted, */
  guint64 last_ns;    /* and have no later event. */
} Slices;

typedef struct
{
  TksEventList *list;
  GCancellable *cancellable;
  guint64 first_offset;
  gsize next_block;
  _Atomic guint64 *counts;
  _Atomic gboolean has_failed;
  GError *error;
} Census;

typedef struct
{
  Census *census;
  TksEventFilter filter;
  const TksIndexedBlock *block;
  TksByteColumn bytes;
  GError *error;
} Counter;

static TksSpan
span_of_slices (const TksEventList *self, gsize first, gsize end)
{
  return (TksSpan){ self->starts.at[first],
                    end < self->starts.len ? self->starts.at[end] - 1 : self->range.end_ns };
}

static void
clear_slices (gpointer data)
{
  tks_column_clear (&((Slices *) data)->starts);
  tks_column_clear (&((Slices *) data)->counts);
}

static void
cut_slices (Slices *self, const TksEventIndex *index, TksSpan range)
{
  guint64 counted_ns = self->last_ns;

  tks_column_pad (&self->starts, 1, range.start_ns);
  for (gsize i = 0; i < index->blocks.len; i++)
    {
      guint64 from_ns = MAX (index->blocks.at[i].first_ns, counted_ns + 1);

      self->last_ns = MAX (self->last_ns, index->blocks.at[i].last_ns);

      guint64 to_ns = i + 1 < index->blocks.len ? index->blocks.at[i + 1].first_ns : self->last_ns;
      for (guint part = 0; part < SLICES_PER_BLOCK && from_ns <= to_ns; part++)
        {
          guint64 start_ns = from_ns + (to_ns - from_ns) / SLICES_PER_BLOCK * part;
          if (start_ns > MAX (*tks_column_last (&self->starts), counted_ns)
              && start_ns <= range.end_ns)
            tks_column_append (&self->starts, start_ns);
        }
    }
  tks_column_pad (&self->counts, self->starts.len, 0);
}

static Slices *
take_slices (const TksEventList *list)
{
  static const TksCacheEntryKind kind = { sizeof (Slices), clear_slices };
  g_autoptr (GString) key = g_string_new_len ((const char *) &list->range, sizeof list->range);

  tks_event_filter_append_key (&list->filter, key);

  Slices *slices = tks_cache_take (list->run->cache, &kind, key->str, key->len + 1);
  if (slices->end_offset > tks_event_index_get_end (&list->run->events))
    tks_cache_entry_start_over (slices);
  cut_slices (slices, &list->run->events, list->range);
  return slices;
}

static gpointer
new_counter (gpointer shared)
{
  Census *census = shared;
  return g_memdup2 (&(Counter){ census, tks_event_filter_copy (&census->list->filter) },
                    sizeof (Counter));
}

static gboolean
take_block (gpointer shared, gpointer worker)
{
  Census *census = shared;
  const TksEventIndex *index = &census->list->run->events;

  while (census->next_block < index->blocks.len && !census->has_failed)
    {
      const TksIndexedBlock *block = &index->blocks.at[census->next_block++];

      ((Counter *) worker)->block = block;
      if (block->block.offset >= census->first_offset
          && block->first_ns <= census->list->range.end_ns
          && block->last_ns >= census->list->range.start_ns)
        return TRUE;
    }
  return FALSE;
}

static void
count_block (gpointer worker)
{
  Counter *self = worker;
  const TksEventList *list = self->census->list;
  TksEventStyle style = { self->block->block.types };
  gboolean takes_all = tks_event_filter_is_empty (&self->filter);
  TksSpan bounds = span_of_slices (list, 0, 1);
  gsize slice = 0;
  guint64 count = 0;
  TksEvent event;
  TksStep step;

  if (g_cancellable_set_error_if_cancelled (self->census->cancellable, &self->error)
      || !tks_event_index_read_block (&list->run->events, self->block, &self->bytes, &self->error))
    return;

  TksWalk walk = tks_walk_over (&self->block->block, self->bytes.at);
  while ((step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE)
    {
      if (step != TKS_STEP_EVENT || event.time_ns < list->range.start_ns
          || event.time_ns > list->range.end_ns
          || !(takes_all || tks_event_filter_passes (&self->filter, &event, &style)))
        continue;
      if (event.time_ns < bounds.start_ns || event.time_ns > bounds.end_ns)
        {
          self->census->counts[slice] += count;
          count = 0;
          slice = tks_column_count_until (&list->starts, event.time_ns) - 1;
          bounds = span_of_slices (list, slice, slice + 1);
        }
      count++;
    }
  self->census->counts[slice] += count;
}

static void
note_failure (gpointer shared, gpointer worker)
{
  Census *census = shared;
  Counter *counter = worker;

  if (census->error == NULL)
    census->error = g_steal_pointer (&counter->error);
  g_clear_error (&counter->error);
  census->has_failed = census->error != NULL;
}

static void
free_counter (gpointer worker)
{
  Counter *self = worker;

  tks_event_filter_clear (&self->filter);
  tks_column_clear (&self->bytes);
  g_free (self);
}

TksEventList *
tks_event_list_new (TksRun *run, TksSpan range, const TksEventFilter *filter,
                    GCancellable *cancellable, GError **error)
{
  static const TksPipelineSteps steps = { new_counter, take_block, count_block, note_failure,
                                          free_counter };
  g_autoptr (TksEventList) self = g_atomic_rc_box_new0 (TksEventList);

  *self = (TksEventList){ g_object_ref (run), tks_event_filter_copy (filter), range };

  Slices *slices = take_slices (self);
  Census census = { self, cancellable, slices->end_offset,
                    .counts = g_malloc0_n (slices->starts.len, sizeof *census.counts) };

  tks_column_copy (&self->starts, &slices->starts);
  tks_pipeline_run (&steps, &census, tks_count_cores ());
  tks_column_append (&self->rows_before, 0);
  for (gsize i = 0; i < self->starts.len; i++)
    {
      slices->counts.at[i] += census.counts[i];
      tks_column_append (&self->rows_before, self->rows_before.at[i] + slices->counts.at[i]);
    }
  g_free ((gpointer) census.counts);
  slices->end_offset = tks_event_index_get_end (&run->events);
  if (census.error != NULL)
    tks_cache_entry_start_over (slices);
  tks_cache_put_back (slices);
  if (census.error == NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, census.error);
  return NULL;
}

TksEventList *
tks_event_list_ref (TksEventList *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_list (gpointer data)
{
  TksEventList *self = data;

  tks_event_filter_clear (&self->filter);
  tks_column_clear (&self->starts);
  tks_column_clear (&self->rows_before);
  g_object_unref (self->run);
}

void
tks_event_list_unref (TksEventList *self)
{
  g_atomic_rc_box_release_full (self, clear_list);
}

guint64
tks_event_list_count (const TksEventList *self)
{
  return *tks_column_last (&self->rows_before);
}

static void
add_row (TksTable *table, guint64 row, const TksEvent *event, const TksEventStyle *style)
{
  GString *time = g_string_new (NULL);
  GString *fields = g_string_new (NULL);

  tks_string_append_seconds (time, event->time_ns, 0);
  tks_event_append_text (fields, event, style);
  tks_table_add_row (
      table, (guint32) row,
      (TksCell[]){

          tks_table_take_text (table, g_string_free (g_string_append (time, " s"), FALSE)),
          TKS_AMOUNT (event->cap != TKS_NO_CAP ? event->cap : TKS_UNKNOWN),
          TKS_TEXT (tks_event_get_name (event)),
          tks_table_take_text (table, g_strchug (g_string_free (fields, FALSE))),
          TKS_AMOUNT (event->time_ns),
      });
}

/* Counts the events of @range onto @row until it reaches @end, and adds those from @first on. */
static gboolean
scan (const TksEventList *self, TksSpan range, guint64 *row, guint64 first, guint64 end,
      TksTable *table, GError **error)
{
  g_autoptr (TksEventReader) reader = tks_event_reader_new (&self->run->events, range.start_ns,
                                                            range.end_ns);
  g_auto (TksEventFilter) filter = tks_event_filter_copy (&self->filter);
  TksEventStyle style = { 0 };
  GError *failure = NULL;
  TksEvent event;

  while (*row < end && tks_event_reader_next (reader, &event, &style.types, &failure))
    if (tks_event_filter_passes (&filter, &event, &style) && ++*row > first)
      add_row (table, *row - 1, &event, &style);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

TksTable *
tks_event_list_read (const TksEventList *self, guint64 first, gsize n_rows, GError **error)
{
  const TksTableColumn columns[] = {

    { NULL, _ ("Time"), TKS_CELL_TEXT, 13 },
    /* Translators: short for capability. */
    { "capability", _ ("Cap"), TKS_CELL_ID, 3 },
    { "name", _ ("Event"), TKS_CELL_TEXT, 24 },
    { "fields", _ ("Fields"), TKS_CELL_TEXT },
    { "time_ns", NULL, TKS_CELL_INSTANT },
  };
  g_autoptr (TksTable) table = tks_table_new (self->run, columns, G_N_ELEMENTS (columns));
  const guint64 *before = self->rows_before.at;
  guint64 end = MIN (first + n_rows, tks_event_list_count (self));

  table->is_excerpt = TRUE;
  for (gsize slice = tks_column_count_until (&self->rows_before, first) - 1;
       before[slice] < end && first < end;)
    {
      guint64 row = before[slice];
      gsize end_slice = slice + 1;

      /* Slices with rows are read together, since they mostly share their blocks. */
      while (before[end_slice] < end && before[end_slice + 1] > before[end_slice])
        end_slice++;
      if (before[end_slice] > row
          && !scan (self, span_of_slices (self, slice, end_slice), &row, first, end, table, error))
        return NULL;
      slice = end_slice;
    }
  return g_steal_pointer (&table);
}

gboolean
tks_event_list_find (const TksEventList *self, guint64 time_ns, guint64 *row, GError **error)
{
  gsize n_begun = tks_column_count_before (&self->starts, time_ns);

  *row = n_begun > 0 ? self->rows_before.at[n_begun - 1] : 0;
  return n_begun == 0
         || scan (self,
                  (TksSpan){ self->starts.at[n_begun - 1], MIN (time_ns - 1, self->range.end_ns) },
                  row, G_MAXUINT64, G_MAXUINT64, NULL, error);
}
