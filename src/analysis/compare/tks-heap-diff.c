#include "analysis/compare/tks-heap-diff.h"

#include "analysis/compare/tks-stable-name.h"
#include "analysis/heap/tks-regroup.h"

#include <glib/gi18n.h>

/* What only one side records cannot tell buckets apart. */
typedef struct
{
  gboolean has_whole_stacks; /* An .hp file cuts them, and names no modules. */
  gboolean has_info_tables;
  TksGrouper grouper;
} Detail;

static void
append_stable (GString *text, const char *separator, const char *name)
{
  g_autofree char *stable = tks_stable_name (name);
  g_string_append (g_string_append (text, text->len > 0 ? separator : ""), stable);
}

static void
name_stack (GString *name, const TksProfile *profile, guint32 node, gboolean is_whole)
{
  do
    {
      const TksFrame *frame = &profile->frames.at[profile->stacks.nodes.at[node].frame];
      g_autofree char *qualified = g_str_equal (frame->name, "CAF") ? tks_frame_dup_name (frame)
                                                                    : NULL;

      append_stable (name, "/", qualified != NULL ? qualified : frame->name);
      node = profile->stacks.nodes.at[node].parent;
    }
  while (is_whole && node != TKS_ROOT && node != TKS_NONE);
}

static TksBucket
identify (const TksRun *run, const TksBucket *original, TksStrings *strings,
          gconstpointer user_data)
{
  const Detail *detail = user_data;
  TksBucket charged = tks_grouper_group (run, original, strings, &detail->grouper);
  const TksBucket *bucket = &charged;
  TksBucket group = { NULL,     bucket->module, bucket->location,          NULL,
                      TKS_NONE, TKS_NONE,       .package = bucket->package };
  g_autoptr (GString) name = g_string_new (NULL);

  if (bucket->label == NULL && (bucket->node == TKS_NONE || detail->grouper.ownership.only_mine))
    g_string_assign (name, bucket->name);
  else if (bucket->node != TKS_NONE)
    {
      name_stack (name, run->cost_centres, bucket->node, detail->has_whole_stacks);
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

gboolean
tks_heaps_are_comparable (TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query)
{
  const TksHeap *before = &runs[TKS_BEFORE]->heap;
  const TksHeap *after = &runs[TKS_AFTER]->heap;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      TksRows censuses = tks_heap_censuses_within (&runs[side]->heap, query->ranges[side]);
      if (censuses.first == censuses.end
          || (runs[side]->heap.is_untimed && !tks_span_is_whole (query->ranges[side])))
        return FALSE;
    }
  return before->breakdown == after->breakdown || before->breakdown == TKS_BREAKDOWN_UNKNOWN
         || after->breakdown == TKS_BREAKDOWN_UNKNOWN;
}

static const TksBucket *
bucket_of (const TksHeapDiff *self, const TksBucketPair *pair)
{
  TksSide side = pair->buckets[TKS_AFTER] != TKS_NONE ? TKS_AFTER : TKS_BEFORE;
  return &self->stats[side]->heap->buckets.at[pair->buckets[side]];
}

static int
compare_pairs (gconstpointer a, gconstpointer b, gpointer self)
{
  int order = tks_compare_across_compilers (bucket_of (self, a)->name, bucket_of (self, b)->name);
  return order != 0 ? order
                    : tks_compare_across_compilers (bucket_of (self, a)->module,
                                                    bucket_of (self, b)->module);
}

/* In order of name, so that rows which tie do not depend on which side is which. */
static void
pair_buckets (TksHeapDiff *self)
{
  g_autoptr (GArray) halves = g_array_new (FALSE, FALSE, sizeof (TksBucketPair));

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    for (guint32 bucket = 0; bucket < self->stats[side]->heap->buckets.len; bucket++)
      {
        TksBucketPair half = { { TKS_NONE, TKS_NONE } };

        half.buckets[side] = bucket;
        if (self->stats[side]->buckets[bucket].n_listings > 0)
          g_array_append_val (halves, half);
      }
  g_array_sort_with_data (halves, compare_pairs, self);

  for (guint i = 0; i < halves->len; i++)
    {
      const TksBucketPair *half = &g_array_index (halves, TksBucketPair, i);

      if (i > 0 && compare_pairs (half, half - 1, self) == 0)
        tks_column_last (&self->pairs)->buckets[TKS_AFTER] = half->buckets[TKS_AFTER];
      else
        tks_column_append (&self->pairs, *half);
    }
}

static void
add_row (TksHeapDiff *self, guint32 index, TksCellType type)
{
  const TksBucketPair *pair = &self->pairs.at[index];
  const TksBucket *bucket = bucket_of (self, pair);
  TksChange change = { .is_significant = TRUE };
  guint64 peaks[TKS_N_SIDES] = { 0 };

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    if (pair->buckets[side] != TKS_NONE)
      {
        peaks[side] = self->stats[side]->buckets[pair->buckets[side]].peak_bytes;
        change.is_present[side] = TRUE;
        change.values[side] = type == TKS_CELL_SHARE ? tks_share_of (
                                  peaks[side], MAX (self->stats[side]->peak->total_bytes, 1))
                                                     : (double) peaks[side];
      }
  tks_table_add_row (self->table, index,
                     (TksCell[]){
                         TKS_TEXT (bucket->name),
                         TKS_REAL (tks_change_get_difference (&change)),
                         TKS_REAL (tks_change_get_relative (&change)),
                         tks_change_get_cell (&change, TKS_BEFORE, type),
                         tks_change_get_cell (&change, TKS_AFTER, type),
                         TKS_TEXT (tks_change_get_remark (&change)),
                         TKS_TEXT (bucket->module),
                         TKS_TEXT (bucket->location),
                         TKS_AMOUNT (peaks[TKS_BEFORE]),
                         TKS_AMOUNT (peaks[TKS_AFTER]),
                         TKS_TEXT (tks_change_get_status (&change)),
                         TKS_TEXT (bucket->package),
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
      double bytes = pair->buckets[side] != TKS_NONE
                         ? self->stats[side]->buckets[pair->buckets[side]].mean_bytes
                         : 0;

      total += bytes;
      if (pair->buckets[!side] == TKS_NONE
          || g_str_equal (bucket_of (self, pair)->name, TKS_NO_SOURCE_NAME))
        unmatched += bytes;
    }
  return total > 0 ? unmatched / total : 0;
}

typedef struct
{
  TksHeapDiff *diff;
  TksRun *const *runs;
  const TksSpan *ranges;
  Detail detail;
} Renaming;

static void
rename_side (TksSide side, gpointer user_data)
{
  Renaming *renaming = user_data;
  Detail detail = renaming->detail;
  g_auto (TksGrouper) grouper = tks_grouper_new (renaming->runs[side], detail.grouper.regrouping,
                                                 &detail.grouper.ownership);

  detail.grouper = grouper;
  g_autoptr (TksGroups) renamed = tks_groups_new (renaming->runs[side], identify, &detail, NULL);

  renaming->diff->stats[side] = tks_heap_stats_new (renamed->run, renamed, renaming->ranges[side]);
}

void
tks_heap_diff_init (TksHeapDiff *self, TksRun *const runs[TKS_N_SIDES], const TksDiffQuery *query)
{
  TksCellType type = query->is_relative ? TKS_CELL_SHARE : TKS_CELL_BYTES;
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { "change", _ ("Change"), tks_cell_type_of_change (type) },
    { "relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE },
    { NULL, _ ("Peak Before"), type },
    { NULL, _ ("Peak After"), type },
    { NULL, _ ("Remark"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    { "before_bytes", NULL, TKS_CELL_BYTES },
    { "after_bytes", NULL, TKS_CELL_BYTES },
    { "status", NULL, TKS_CELL_TEXT },
    { "package", NULL, TKS_CELL_TEXT },
  };
  Detail detail = { runs[TKS_BEFORE]->format == runs[TKS_AFTER]->format,
                    runs[TKS_BEFORE]->heap.info_tables.len > 0
                        && runs[TKS_AFTER]->heap.info_tables.len > 0 };

  detail.grouper.ownership = query->query.ownership;
  if (query->query.grouping != TKS_GROUP_BY_FUNCTION)
    detail.grouper.regrouping = query->query.grouping == TKS_GROUP_BY_PACKAGE ? TKS_REGROUP_PACKAGE
                                                                              : TKS_REGROUP_MODULE;
  *self = (TksHeapDiff){ 0 };
  tks_run_both (rename_side, &(Renaming){ self, runs, query->ranges, detail });
  pair_buckets (self);

  self->table = tks_table_new (self->stats[TKS_AFTER]->owner, columns, G_N_ELEMENTS (columns));
  /* The table has text from both runs. */
  self->table->attachment = g_bytes_new_with_free_func (
      NULL, 0, g_object_unref, g_object_ref (self->stats[TKS_BEFORE]->owner));
  tks_table_set_order (self->table, "change");
  for (guint32 i = 0; i < self->pairs.len; i++)
    add_row (self, i, type);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    self->unmatched[side] = unmatched_share (self, side);
}

void
tks_heap_diff_clear (TksHeapDiff *self)
{
  g_clear_pointer (&self->stats[TKS_BEFORE], tks_heap_stats_unref);
  g_clear_pointer (&self->stats[TKS_AFTER], tks_heap_stats_unref);
  g_clear_pointer (&self->table, tks_table_unref);
  tks_column_clear (&self->pairs);
}
