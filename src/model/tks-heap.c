#include "model/tks-heap.h"

#include "base/tks-units.h"
#include "program/tks-spelling.h"

#include <glib/gi18n.h>

static const struct
{
  const char *flag;
  const char *title;
} breakdowns[TKS_N_BREAKDOWNS] = {
  [TKS_BREAKDOWN_COST_CENTRE] = { "-hc", N_ ("cost-centre stack") },
  [TKS_BREAKDOWN_MODULE] = { "-hm", N_ ("module") },
  [TKS_BREAKDOWN_DESCRIPTION] = { "-hd", N_ ("closure description") },
  [TKS_BREAKDOWN_TYPE] = { "-hy", N_ ("type") },
  [TKS_BREAKDOWN_RETAINER] = { "-hr", N_ ("retainer set") },
  [TKS_BREAKDOWN_BIOGRAPHY] = { "-hb", N_ ("biography") },
  [TKS_BREAKDOWN_CLOSURE_TYPE] = { "-hT", N_ ("closure type") },
  [TKS_BREAKDOWN_INFO_TABLE] = { "-hi", N_ ("info table") },
  [TKS_BREAKDOWN_ERA] = { "-he", N_ ("era") },
};

const char *
tks_breakdown_get_flag (TksBreakdown self)
{
  return breakdowns[self].flag;
}

char *
tks_heap_dup_breakdown_title (const TksHeap *self)
{
  if (self->breakdown == TKS_BREAKDOWN_UNKNOWN)
    return NULL;
  return g_strdup_printf ("%s (%s)", _ (breakdowns[self->breakdown].title),
                          breakdowns[self->breakdown].flag);
}

void
tks_heap_clear (TksHeap *self)
{
  tks_column_clear (&self->buckets);
  tks_column_clear (&self->info_tables);
  tks_column_clear (&self->censuses);
  tks_column_clear (&self->entry_buckets);
  tks_column_clear (&self->entry_bytes);
}

guint32
tks_heap_add_bucket (TksHeap *self, const char *label, guint32 node)
{
  tks_column_append (&self->buckets, (TksBucket){ label, "", "", label, node, TKS_NONE });
  return (guint32) self->buckets.len - 1;
}

TksBreakdown
tks_heap_guess_breakdown (const TksHeap *self)
{
  guint64 address;

  for (gsize i = 0; i < self->buckets.len; i++)
    {
      const char *label = self->buckets.at[i].label;
      g_auto (TksQualified) constructor = { 0 };

      if (label == NULL)
        return TKS_BREAKDOWN_COST_CENTRE;
      if (tks_parse_address (label, &address))
        return TKS_BREAKDOWN_INFO_TABLE;
      if (tks_qualified_read (&constructor, label) && *constructor.unit != '\0')
        return TKS_BREAKDOWN_CLOSURE_TYPE;
    }
  return TKS_BREAKDOWN_UNKNOWN;
}

void
tks_heap_merge_equal_buckets (TksHeap *self)
{
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint32 *moves = g_new0 (guint32, self->buckets.len + 1);
  TksHeap merged = { self->breakdown, self->period_ns, self->is_untimed };
  TksCensusBuilder builder = { &merged };

  for (gsize i = 0; i < self->buckets.len; i++)
    {
      g_autofree char *key = g_strjoin ("\n", self->buckets.at[i].module, self->buckets.at[i].name,
                                        NULL);

      if (!g_hash_table_contains (indices, key))
        {
          g_hash_table_insert (indices, g_strdup (key), GSIZE_TO_POINTER (merged.buckets.len));
          tks_column_append (&merged.buckets, self->buckets.at[i]);
        }
      moves[i] = GPOINTER_TO_UINT (g_hash_table_lookup (indices, key));
    }
  tks_column_foreach (census, &self->censuses)
    {
      tks_census_builder_open (&builder, census->time_ns);
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        tks_census_builder_add (&builder, moves[self->entry_buckets.at[entry]],
                                self->entry_bytes.at[entry]);
      tks_census_builder_close (&builder);
    }
  tks_census_builder_finish (&builder);
  tks_heap_clear (self);
  *self = merged;
}

guint64
tks_census_get_bytes (const TksHeap *heap, const TksCensus *census, guint32 bucket)
{
  for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
    if (heap->entry_buckets.at[entry] == bucket)
      return heap->entry_bytes.at[entry];
  return 0;
}

void
tks_census_builder_open (TksCensusBuilder *self, guint64 time_ns)
{
  tks_census_builder_drop (self);
  self->is_open = TRUE;
  self->open = (TksCensus){ .time_ns = time_ns, .first_entry = self->heap->entry_bytes.len };
}

void
tks_census_builder_close (TksCensusBuilder *self)
{
  if (!self->is_open)
    return;
  self->is_open = FALSE;
  self->open.end_entry = self->heap->entry_bytes.len;
  tks_column_append (&self->heap->censuses, self->open);
  self->n_kept_buckets = self->heap->buckets.len;
}

gboolean
tks_census_builder_drop (TksCensusBuilder *self)
{
  if (!self->is_open)
    return FALSE;
  self->is_open = FALSE;
  self->has_dropped_buckets |= self->heap->buckets.len > self->n_kept_buckets;
  self->heap->entry_buckets.len = self->heap->entry_bytes.len = self->open.first_entry;
  return TRUE;
}

void
tks_census_builder_keep_first (TksCensusBuilder *self, gsize n_censuses)
{
  TksHeap *heap = self->heap;

  tks_census_builder_drop (self);
  if (n_censuses >= heap->censuses.len)
    return;
  heap->entry_buckets.len = heap->entry_bytes.len = heap->censuses.at[n_censuses].first_entry;
  heap->censuses.len = n_censuses;
  self->has_dropped_buckets = TRUE;
}

/* A bucket that only a torn census listed is likely to be garbage. */
static void
remove_unlisted_buckets (TksHeap *heap)
{
  g_autofree guint32 *renumbered = g_new0 (guint32, heap->buckets.len);
  guint32 n_listed = 0;

  for (gsize entry = 0; entry < heap->entry_buckets.len; entry++)
    renumbered[heap->entry_buckets.at[entry]] = TRUE;
  for (gsize bucket = 0; bucket < heap->buckets.len; bucket++)
    if (renumbered[bucket])
      {
        heap->buckets.at[n_listed] = heap->buckets.at[bucket];
        renumbered[bucket] = n_listed++;
      }
  heap->buckets.len = n_listed;
  for (gsize entry = 0; entry < heap->entry_buckets.len; entry++)
    heap->entry_buckets.at[entry] = renumbered[heap->entry_buckets.at[entry]];
}

void
tks_census_builder_finish (TksCensusBuilder *self)
{
  tks_census_builder_drop (self);
  if (self->has_dropped_buckets)
    remove_unlisted_buckets (self->heap);
  tks_column_sort_by_time (&self->heap->censuses);
  tks_column_clear (&self->latest_entries);
}
