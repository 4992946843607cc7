#include "view/tks-heap-analysis.h"

gboolean
tks_heap_analysis_has_same_grouping (const TksHeapAnalysis *self, const TksHeapAnalysis *other)
{
  if (other == NULL || other->stats == NULL)
    return FALSE;

  g_auto (GStrv) modules = tks_options_dup_texts (self->options, "module");
  g_auto (GStrv) others = tks_options_dup_texts (other->options, "module");
  TksOwnership ownership = tks_options_get_ownership (self->options);
  TksOwnership other_ownership = tks_options_get_ownership (other->options);

  return tks_ownership_equal (&ownership, &other_ownership)
         && self->options->regrouping == other->options->regrouping
         && g_strv_equal ((const char *const *) modules, (const char *const *) others);
}

TksHeapAnalysis
tks_heap_analysis_new (TksRun *run, TksSpan range, TksHeapOptions *options,
                       const TksHeapAnalysis *earlier)
{
  TksHeapAnalysis self = { g_object_ref (run), range, tks_options_copy (options) };

  if (!tks_heap_analysis_has_same_grouping (&self, earlier) || earlier->run != run)
    return self;

  g_set_object (&self.groups, earlier->groups);
  if (tks_span_equal (earlier->range, range))
    self.stats = tks_heap_stats_ref (earlier->stats);
  return self;
}

void
tks_heap_analysis_clear (TksHeapAnalysis *self)
{
  tks_column_clear (&self->markers);
  g_clear_pointer (&self->series, tks_series_unref);
  g_clear_pointer (&self->stats, tks_heap_stats_unref);
  g_clear_object (&self->groups);
  g_clear_object (&self->options);
  g_clear_object (&self->run);
}

void
tks_heap_analysis_measure (TksHeapAnalysis *self)
{
  if (self->stats != NULL)
    return;
  TksOwnership ownership = tks_options_get_ownership (self->options);
  if (self->groups == NULL)
    self->groups = tks_run_regroup (self->run, self->options->regrouping, self->options->modules,
                                    &ownership);
  self->stats = tks_heap_stats_new (self->run, self->groups, self->range);
}

void
tks_heap_analysis_chart (TksHeapAnalysis *self)
{
  const TksHeapOptions *options = self->options;
  TksBandOptions bands = { (guint) MIN (options->n_bands, G_MAXUINT), options->order,
                           options->is_reversed,
                           self->is_for_window && options->n_bands == TKS_DEFAULT_BANDS
                               && options->chart != TKS_CHART_SHAPES };

  tks_heap_analysis_measure (self);
  for (TksBandMark mark = TKS_BAND_PINNED; mark <= TKS_BAND_ISOLATED; mark++)
    for (GStrv key = options->marked[mark]; key != NULL && *key != NULL; key++)
      tks_id_map_set (&bands.marks, tks_heap_find_key (self->stats->heap, *key), mark);

  self->series = tks_series_new (self->stats, &bands);
  self->markers = tks_markers_filter (self->run, &options->markers);
  tks_id_map_clear (&bands.marks);
}

TksHeapAnalysis
tks_view_chart_heap (const TksView *view, const TksComparison *comparison, TksSide side)
{
  TksHeapAnalysis self = tks_heap_analysis_new (
      comparison != NULL ? view->pairing->runs[side] : view->run,
      side == TKS_BEFORE ? view->range : view->after_range, view->heap, NULL);

  if (comparison != NULL)
    self.stats = tks_heap_stats_ref (comparison->heap.stats[side]);
  tks_heap_analysis_chart (&self);
  return self;
}

char *
tks_heap_dup_key (const TksHeap *heap, guint32 bucket)
{
  const char *name = heap->buckets.at[bucket].name;
  guint number = 1;

  for (guint32 i = 0; i < bucket; i++)
    number += g_str_equal (heap->buckets.at[i].name, name);
  return number > 1 ? g_strdup_printf ("%s #%u", name, number) : g_strdup (name);
}

guint32
tks_heap_find_key (const TksHeap *heap, const char *key)
{
  const char *suffix = g_strrstr (key, " #");
  g_autofree char *name = g_strndup (key, suffix != NULL ? (gsize) (suffix - key) : 0);
  guint64 n_left = suffix != NULL ? g_ascii_strtoull (suffix + strlen (" #"), NULL, 10) : 0;

  for (guint32 i = 0; i < heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap->buckets.at[i];

      if (g_str_equal (bucket->name, key) || g_strcmp0 (bucket->label, key) == 0
          || (n_left > 0 && g_str_equal (bucket->name, name) && --n_left == 0))
        return i;
    }
  return TKS_NONE;
}
