#include "analysis/compare/tks-heap-diff.h"

#include "analysis/compare/tks-stable-name.h"
#include "analysis/heap/tks-regroup.h"

#include <glib/gi18n.h>

static void
append_stable (GString *text, const char *separator, const char *name)
{
  g_autofree char *stable = tks_stable_name (name);
  g_string_append (g_string_append (text, text->len > 0 ? separator : ""), stable);
}

typedef struct
{
  TksHeapDetail detail;
  GPtrArray *frame_names; /* Stable ones, as each frame is in many stacks. NULL until needed. */
} Naming;

static const char *
name_frame (const Naming *naming, const TksProfile *profile, guint32 index)
{
  const TksFrame *frame = &profile->frames.at[index];
  gpointer *name = &naming->frame_names->pdata[index];

  if (*name == NULL)
    {
      g_autofree char *qualified = g_str_equal (frame->name, "CAF") ? tks_frame_dup_name (frame)
                                                                    : NULL;

      *name = tks_stable_name (qualified != NULL ? qualified : frame->name);
    }
  return *name;
}

static void
name_stack (const Naming *naming, GString *name, const TksProfile *profile, guint32 node)
{
  do
    {
      if (name->len > 0)
        g_string_append_c (name, '/');
      g_string_append (name, name_frame (naming, profile, profile->stacks.nodes.at[node].frame));
      node = profile->stacks.nodes.at[node].parent;
    }
  while (naming->detail.has_whole_stacks && node != TKS_ROOT && node != TKS_NONE);
}

static TksBucket
identify (const TksRun *run, const TksBucket *original, TksStrings *strings,
          gconstpointer user_data)
{
  const Naming *naming = user_data;
  const TksHeapDetail *detail = &naming->detail;
  TksBucket charged = tks_grouper_group (run, original, strings, &detail->grouper);
  const TksBucket *bucket = &charged;
  TksBucket group = { NULL,     bucket->module, bucket->location,          NULL,
                      TKS_NONE, TKS_NONE,       .package = bucket->package };
  g_autoptr (GString) name = g_string_new (NULL);

  if (bucket->label == NULL && (bucket->node == TKS_NONE || detail->grouper.ownership.only_mine))
    g_string_assign (name, bucket->name);
  else if (bucket->node != TKS_NONE)
    {
      name_stack (naming, name, run->cost_centres, bucket->node);
      group.module = detail->has_whole_stacks ? group.module : "";
    }
  else if (run->heap.breakdown != TKS_BREAKDOWN_INFO_TABLE)
    append_stable (name, "", bucket->name);
  else if (bucket->info_table != TKS_NONE && detail->has_info_tables && !run->names.is_raw)
    g_string_assign (name, bucket->name);
  else if (bucket->info_table != TKS_NONE && detail->has_info_tables)
    {
      const TksInfoTable *table = &run->heap.info_tables.at[bucket->info_table];

      append_stable (name, "", table->binding);
      if (*table->type != '\0')
        append_stable (name, " :: ", table->type);
      g_string_append_printf (name, "%s(%s)", name->len > 0 ? " " : "", table->closure_type);
    }
  else
    group.module = group.location = "";
  /* Addresses mean nothing in another build. */
  group.name = name->len > 0 ? tks_strings_add (strings, name->str, -1) : TKS_NO_SOURCE_NAME;
  return group;
}

static gboolean
has_censuses (const TksHeap *heap, TksSpan range, const TksHeap *other)
{
  TksRows censuses = tks_heap_censuses_within (heap, range);

  return censuses.first < censuses.end && (!heap->is_untimed || tks_span_is_whole (range))
         && (heap->breakdown == other->breakdown || heap->breakdown == TKS_BREAKDOWN_UNKNOWN
             || other->breakdown == TKS_BREAKDOWN_UNKNOWN);
}

gboolean
tks_heaps_are_comparable (TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query)
{
  return has_censuses (&runs[TKS_BEFORE]->heap, query->ranges[TKS_BEFORE], &runs[TKS_AFTER]->heap)
         && has_censuses (&runs[TKS_AFTER]->heap, query->ranges[TKS_AFTER],
                          &runs[TKS_BEFORE]->heap);
}

static TksHeapStats *
measure (const TksHeapDiff *self, TksRun *run, TksSpan range)
{
  g_autoptr (GPtrArray) frame_names = g_ptr_array_new_with_free_func (g_free);
  Naming naming = { self->detail, frame_names };
  g_auto (TksGrouper) grouper = tks_grouper_new (run, naming.detail.grouper.regrouping,
                                                 &naming.detail.grouper.ownership);

  naming.detail.grouper = grouper;
  if (run->cost_centres != NULL)
    g_ptr_array_set_size (frame_names, (int) run->cost_centres->frames.len);

  g_autoptr (TksGroups) renamed = tks_groups_new (run, identify, &naming, NULL);

  return tks_heap_stats_new (renamed->run, renamed, range);
}

static const char *
keep (TksHeapDiff *self, const char *text)
{
  return tks_strings_add (self->strings, text != NULL ? text : "", -1);
}

static TksBucketPair *
find_pair (TksHeapDiff *self, TksSide side, const TksBucket *bucket)
{
  g_autofree char *key = tks_dup_stable_key (bucket->module, bucket->name);
  gpointer index;

  if (!g_hash_table_lookup_extended (self->indices, key, NULL, &index))
    {
      index = GSIZE_TO_POINTER (self->pairs.len);
      g_hash_table_insert (self->indices, g_steal_pointer (&key), index);
      tks_column_append (&self->pairs, (TksBucketPair){ .buckets = { TKS_NONE, TKS_NONE } });
    }

  TksBucketPair *pair = &self->pairs.at[GPOINTER_TO_SIZE (index)];

  if (!pair->is_present[side] && !pair->is_present[TKS_AFTER])
    pair->bucket = (TksBucket){ keep (self, bucket->name), keep (self, bucket->module),
                                keep (self, bucket->location),
                                .package = keep (self, bucket->package) };
  pair->is_present[side] = TRUE;
  return pair;
}

static void
add_stats (TksHeapDiff *self, TksSide side, const TksHeapStats *stats)
{
  double whole = self->type == TKS_CELL_SHARE ? (double) MAX (stats->peak->total_bytes, 1) : 1;

  for (guint32 i = 0; i < stats->heap->buckets.len; i++)
    if (stats->buckets[i].n_listings > 0)
      {
        TksBucketPair *pair = find_pair (self, side, &stats->heap->buckets.at[i]);

        if (self->n_runs[side] == 0)
          pair->buckets[side] = i;
        tks_moments_add (&pair->peaks[side], self->n_runs[side],
                         (double) stats->buckets[i].peak_bytes / whole);
        pair->peak_bytes[side] += (double) stats->buckets[i].peak_bytes;
        pair->mean_bytes[side] += stats->buckets[i].mean_bytes;
      }
  self->n_runs[side]++;
}

typedef struct
{
  TksHeapDiff *diff;
  TksRun *const *runs;
  const TksSpan *ranges;
} Measuring;

static void
measure_side (TksSide side, gpointer user_data)
{
  Measuring *measuring = user_data;

  measuring->diff->stats[side] = measure (measuring->diff, measuring->runs[side],
                                          measuring->ranges[side]);
}

void
tks_heap_diff_init (TksHeapDiff *self, TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query)
{
  *self = (TksHeapDiff){
    .detail = { runs[TKS_BEFORE]->format == runs[TKS_AFTER]->format,
                runs[TKS_BEFORE]->heap.info_tables.len > 0
                    && runs[TKS_AFTER]->heap.info_tables.len > 0 },
    .type = query->is_relative ? TKS_CELL_SHARE : TKS_CELL_BYTES,
    .strings = tks_strings_new (),
    .indices = g_hash_table_new_full (tks_hash_text, g_str_equal, g_free, NULL),
  };
  self->detail.grouper.ownership = query->query.ownership;
  if (query->query.grouping != TKS_GROUP_BY_FUNCTION)
    self->detail.grouper.regrouping = query->query.grouping == TKS_GROUP_BY_PACKAGE
                                          ? TKS_REGROUP_PACKAGE
                                          : TKS_REGROUP_MODULE;
  tks_run_both (measure_side, &(Measuring){ self, runs, query->ranges });
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    add_stats (self, side, self->stats[side]);
}

gboolean
tks_heap_diff_add (TksHeapDiff *self, TksSide side, TksRun *run, TksSpan range)
{
  if (!has_censuses (&run->heap, range, &self->stats[side]->run->heap))
    return FALSE;

  g_autoptr (TksHeapStats) stats = measure (self, run, range);

  add_stats (self, side, stats);
  return TRUE;
}

static double
sum_peaks (const TksBucketPair *pair)
{
  return pair->peak_bytes[TKS_BEFORE] + pair->peak_bytes[TKS_AFTER];
}

static void
judge (TksHeapDiff *self)
{
  TksNoise noise = TKS_NOISE_OF_RESIDENCY;
  double least_large = 0;
  gsize n_large = 0;

  for (gsize i = 0; i < self->pairs.len; i++)
    least_large += TKS_LARGE_SHARE * sum_peaks (&self->pairs.at[i]);
  for (gsize i = 0; i < self->pairs.len; i++)
    n_large += sum_peaks (&self->pairs.at[i]) >= least_large;

  /* Whether a census meets what is short-lived is luck, in steps that are small beside the heap. */
  noise.step = self->type == TKS_CELL_SHARE
                   ? TKS_LARGE_SHARE / 10
                   : least_large / 10 / (self->n_runs[TKS_BEFORE] + self->n_runs[TKS_AFTER]);
  noise.chance_amount = noise.step;
  for (gsize i = 0; i < self->pairs.len; i++)
    {
      TksBucketPair *pair = &self->pairs.at[i];

      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        tks_moments_close (&pair->peaks[side], self->n_runs[side]);
      pair->estimate = tks_estimate (pair->peaks, &noise,
                                     tks_share_risk (TKS_RISK_OF_BANDS,
                                                     sum_peaks (pair) >= least_large, n_large,
                                                     self->pairs.len));
      memcpy (pair->estimate.change.is_present, pair->is_present, sizeof pair->is_present);
    }
}

static void
add_row (TksHeapDiff *self, guint32 index)
{
  TksTable *table = self->table;
  const TksBucketPair *pair = &self->pairs.at[index];
  const TksChange *change = &pair->estimate.change;
  TksChange remarked = *change;

  remarked.is_significant |= !pair->estimate.is_judged;
  tks_table_add_row (
      table, index,
      (TksCell[]){
          tks_table_take_text (table, g_strdup (pair->bucket.name)),
          TKS_DIFFERENCE_CELLS (&pair->estimate),
          TKS_REAL (tks_change_get_relative (change)),
          tks_table_take_text (table, tks_estimate_dup_margin (&pair->estimate)),
          tks_change_get_cell (change, TKS_BEFORE, self->type),
          tks_change_get_cell (change, TKS_AFTER, self->type),
          TKS_TEXT (tks_change_get_remark (&remarked)),
          tks_table_take_text (table, g_strdup (pair->bucket.module)),
          tks_table_take_text (table, g_strdup (pair->bucket.location)),
          TKS_AMOUNT (tks_round_amount (pair->peak_bytes[TKS_BEFORE] / self->n_runs[TKS_BEFORE])),
          TKS_AMOUNT (tks_round_amount (pair->peak_bytes[TKS_AFTER] / self->n_runs[TKS_AFTER])),
          TKS_TEXT (tks_change_get_status (change)),
          tks_table_take_text (table, g_strdup (pair->bucket.package)),
          TKS_ESTIMATE_CELLS (&pair->estimate),
      });
}

static double
unmatched_share (const TksHeapDiff *self, TksSide side)
{
  double unmatched = 0;
  double total = 0;

  for (gsize i = 0; i < self->pairs.len; i++)
    {
      const TksBucketPair *pair = &self->pairs.at[i];

      total += pair->mean_bytes[side];
      if (!pair->is_present[!side] || g_str_equal (pair->bucket.name, TKS_NO_SOURCE_NAME))
        unmatched += pair->mean_bytes[side];
    }
  return total > 0 ? unmatched / total : 0;
}

static int
compare_pairs (const void *a, const void *b)
{
  const TksBucket *left = &((const TksBucketPair *) a)->bucket;
  const TksBucket *right = &((const TksBucketPair *) b)->bucket;
  int order = tks_compare_across_compilers (left->name, right->name);

  return order != 0 ? order : tks_compare_across_compilers (left->module, right->module);
}

void
tks_heap_diff_finish (TksHeapDiff *self)
{
  gboolean has_margins = self->n_runs[TKS_BEFORE] + self->n_runs[TKS_AFTER] > TKS_N_SIDES;
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    TKS_JUDGED ("change", _ ("Change"), tks_cell_type_of_change (self->type)),
    { "relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE },
    { NULL, has_margins ? _ ("Margin") : NULL, TKS_CELL_TEXT, 7 },
    { NULL, _ ("Peak Before"), self->type },
    { NULL, _ ("Peak After"), self->type },
    { NULL, _ ("Remark"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT, .is_extra = TRUE },
    { "location", NULL, TKS_CELL_TEXT },
    { "before_bytes", NULL, TKS_CELL_BYTES },
    { "after_bytes", NULL, TKS_CELL_BYTES },
    { "status", NULL, TKS_CELL_TEXT },
    { "package", NULL, TKS_CELL_TEXT },
    TKS_ESTIMATE_COLUMNS (""),
  };

  /* In order of name, so that rows which tie do not depend on which side is which. */
  g_clear_pointer (&self->indices, g_hash_table_unref);
  if (self->pairs.len > 0)
    qsort (self->pairs.at, self->pairs.len, sizeof *self->pairs.at, compare_pairs);
  judge (self);
  self->table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  tks_table_set_order (self->table, "change");
  for (guint32 i = 0; i < self->pairs.len; i++)
    add_row (self, i);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    self->unmatched[side] = unmatched_share (self, side);
}

void
tks_heap_diff_clear (TksHeapDiff *self)
{
  g_clear_pointer (&self->stats[TKS_BEFORE], tks_heap_stats_unref);
  g_clear_pointer (&self->stats[TKS_AFTER], tks_heap_stats_unref);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->indices, g_hash_table_unref);
  g_clear_pointer (&self->strings, tks_strings_free);
  tks_column_clear (&self->pairs);
}
