#include "analysis/time/tks-time-tree.h"

#include "analysis/findings/tks-advice.h"
#include "analysis/heap/tks-heap-stats.h"
#include "analysis/time/tks-span-profile.h"
#include "base/tks-error.h"

#include <glib/gi18n.h>

/* In time order, a sample lasts until the next, unless that is more intervals away than this. */
#define MAX_SAMPLE_INTERVALS 2.5

const TksProfile *
tks_run_get_profile (const TksRun *run, TksTreeKind kind)
{
  if (kind == TKS_TREE_SPANS)
    return tks_run_get_span_profile (run);
  if (kind != TKS_TREE_DEFAULT && kind != TKS_TREE_HEAP)
    return &run->profiles[kind - TKS_TREE_COST_CENTRES];

  for (TksProfileKind each = 0; each < TKS_N_PROFILES && kind == TKS_TREE_DEFAULT; each++)
    if (tks_profile_has_data (&run->profiles[each]))
      return &run->profiles[each];
  return run->cost_centres;
}

static gboolean
is_hidden (const TksWeightedStacks *stacks, guint32 node, TksBuiltIns built_ins)
{
  TksFrameKind kind = stacks->profile->frames.at[stacks->stacks->nodes.at[node].frame].kind;

  return (kind == TKS_FRAME_IDLE && built_ins != TKS_BUILT_INS_ALL)
         || (kind == TKS_FRAME_RUNTIME && built_ins == TKS_BUILT_INS_NONE);
}

static guint8 *
find_excluded_lanes (const TksProfile *profile, const TksQuery *query)
{
  guint8 *is_excluded = g_new0 (guint8, profile->lanes.len + 1);

  for (guint i = 0; i < tks_query_count_transforms (query); i++)
    {
      const TksTransform *transform = g_ptr_array_index (query->transforms, i);
      if (transform->kind != TKS_TRANSFORM_LANE)
        continue;

      g_autofree guint8 *hits = tks_transform_match (transform, profile);
      for (gsize j = 0; j < profile->lanes.len; j++)
        {
          const TksLane *lane = &profile->lanes.at[j];
          is_excluded[j] |= !hits[lane->cap_frame]
                            && (lane->thread == TKS_NONE || !hits[lane->thread_frame]);
        }
    }
  return is_excluded;
}

typedef struct
{
  TksCacheEntry entry;
  TksAmountColumn by_node;
} SampleCounts;

static void
clear_sample_counts (gpointer data)
{
  tks_column_clear (&((SampleCounts *) data)->by_node);
}

static void
count_samples (TksWeightedStacks *stacks, TksRows rows, const guint8 *is_excluded)
{
  static const TksCacheEntryKind kind = { sizeof (SampleCounts), clear_sample_counts };
  const TksProfile *profile = stacks->profile;
  gsize n_nodes = profile->stacks.nodes.len;
  SampleCounts *counts = tks_cache_take (profile->cache, &kind, is_excluded, profile->lanes.len);
  TksRows fresh = tks_cache_entry_advance (counts, &profile->samples, rows);

  if (counts->by_node.len > 0)
    memcpy (stacks->weights, counts->by_node.at,
            MIN (counts->by_node.len, n_nodes) * sizeof *stacks->weights);
  for (gsize i = fresh.first; i < fresh.end; i++)
    if (!is_excluded[profile->samples.at[i].lane])
      stacks->weights[profile->samples.at[i].node] += tks_profile_get_weight (
          profile, &profile->samples.at[i]);
  if (profile->cache != NULL)
    {
      tks_column_reserve (&counts->by_node, n_nodes);
      memcpy (counts->by_node.at, stacks->weights, n_nodes * sizeof *stacks->weights);
      counts->by_node.len = n_nodes;
    }
  tks_cache_put_back (counts);
}

static void
weigh_samples (TksWeightedStacks *stacks, const TksQuery *query, gboolean keeps_samples)
{
  const TksProfile *profile = stacks->profile;
  TksRows rows = tks_rows_within (&profile->samples, query->range);
  g_autofree guint8 *is_excluded = find_excluded_lanes (profile, query);

  count_samples (stacks, rows, is_excluded);
  for (guint32 node = 0; node < profile->stacks.nodes.len; node++)
    if (stacks->weights[node] > 0 && is_hidden (stacks, node, query->built_ins))
      stacks->weights[node] = 0;
  if (!keeps_samples)
    return;

  stacks->samples = profile->samples.at + rows.first;
  stacks->n_samples = rows.end - rows.first;
  stacks->sample_nodes = tks_new_large (guint32, stacks->n_samples);
  for (gsize i = 0; i < stacks->n_samples; i++)
    {
      const TksSample *sample = &stacks->samples[i];
      stacks->sample_nodes[i] = is_excluded[sample->lane] || stacks->weights[sample->node] == 0
                                    ? TKS_NONE
                                    : sample->node;
    }
}

static void
weigh_own_samples (TksWeightedStacks *stacks, const TksQuery *query)
{
  g_autofree guint8 *is_excluded = find_excluded_lanes (stacks->profile, query);

  for (gsize i = 0; i < stacks->n_samples; i++)
    {
      guint32 *node = &stacks->sample_nodes[i];

      if (is_excluded[stacks->samples[i].lane] || is_hidden (stacks, *node, query->built_ins))
        *node = TKS_NONE;
      else
        stacks->weights[*node] += tks_profile_get_weight (stacks->profile, &stacks->samples[i]);
    }
}

static void
weigh_report (TksWeightedStacks *stacks, const TksQuery *query, TksLegend *legend)
{
  static const TksUnit units[TKS_N_WEIGHTS] = { TKS_UNIT_SAMPLES, TKS_UNIT_BYTES,
                                                TKS_UNIT_ENTRIES };
  const TksProfile *profile = stacks->profile;
  const TksAmountColumn *costs = &profile->costs[query->weight];

  for (guint32 node = 0; node < costs->len; node++)
    stacks->weights[node] = is_hidden (stacks, node, query->built_ins) ? 0 : costs->at[node];
  legend->unit = units[query->weight];
  legend->is_estimated = profile->is_estimated && query->weight != TKS_WEIGHT_ENTRIES;
  if (query->weight != TKS_WEIGHT_TIME)
    legend->sample_ns = 0;
}

static guint32
stack_of_bucket (const TksHeap *heap, guint32 bucket)
{
  return heap->buckets.at[bucket].node != TKS_NONE ? heap->buckets.at[bucket].node : TKS_ROOT;
}

static void
weigh_heap (TksWeightedStacks *stacks, TksRun *run, const TksQuery *query, TksLegend *legend)
{
  const TksHeap *heap = &run->heap;

  legend->unit = TKS_UNIT_BYTES;
  legend->sample_ns = 0;
  if (query->census_number > 0)
    {
      const TksCensus *census = &heap->censuses.at[query->census_number - 1];

      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        stacks->weights[stack_of_bucket (heap, heap->entry_buckets.at[entry])] +=
            heap->entry_bytes.at[entry];
      return;
    }

  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, query->range);
  for (guint32 bucket = 0; bucket < heap->buckets.len; bucket++)
    stacks->weights[stack_of_bucket (heap, bucket)] += tks_round_amount (
        stats->buckets[bucket].mean_bytes);
}

static void
weigh_spans (TksWeightedStacks *stacks, const TksRun *run, const TksQuery *query, TksLegend *legend)
{
  legend->unit = query->weight == TKS_WEIGHT_TIME ? TKS_UNIT_NANOSECONDS : TKS_UNIT_BYTES;
  legend->sample_ns = query->weight == TKS_WEIGHT_TIME;
  tks_span_profile_weigh (run, query->range, query->weight, stacks->weights);
}

static guint32
find_stand_in (const TksFrame *frame, guint32 index, const TksQuery *query)
{
  if (query->grouping == TKS_GROUP_BY_PACKAGE && frame->package_frame != TKS_NONE)
    return frame->package_frame;
  if (query->grouping == TKS_GROUP_BY_MODULE && frame->module_frame != TKS_NONE)
    return frame->module_frame;
  return query->keeps_places ? index : frame->function;
}

static void
choose_frames (TksWeightedStacks *stacks, const TksQuery *query)
{
  const TksProfile *profile = stacks->profile;
  gboolean merges = profile->is_respelled || query->ownership.only_mine
                    || query->grouping != TKS_GROUP_BY_FUNCTION;

  if (!merges && !profile->has_places)
    return;

  g_autofree guint8 *is_mine = query->ownership.only_mine
                                   ? tks_profile_find_mine (profile, &query->ownership)
                                   : NULL;
  g_autofree guint32 *frames = g_new (guint32, profile->frames.len);
  for (guint32 i = 0; i < profile->frames.len; i++)
    frames[i] = is_mine == NULL || is_mine[i] ? find_stand_in (&profile->frames.at[i], i, query)
                                              : TKS_NONE;
  tks_weighted_stacks_replace (stacks, frames, merges);
}

static void
reshape (TksWeightedStacks *stacks, const TksRun *run, const TksQuery *query)
{
  /* The dialects differ in direction alone, wherever a log can be mistaken for the other. */
  if (stacks->profile == &run->profiles[TKS_PROFILE_STACKS] && query->dialect != TKS_DIALECT_AUTO
      && MIN (query->dialect, TKS_DIALECT_B) != run->stack_facts.dialect)
    tks_weighted_stacks_reverse (stacks);
  choose_frames (stacks, query);
  for (guint i = 0; i < tks_query_count_transforms (query); i++)
    {
      const TksTransform *transform = g_ptr_array_index (query->transforms, i);
      if (transform->kind != TKS_TRANSFORM_LANE)
        tks_weighted_stacks_transform (stacks, transform);
    }
}

/* In time order, each lane must be one thing after another. */
TksLanes
tks_time_query_get_lanes (const TksProfile *profile, const TksQuery *query)
{
  gboolean has_threads = profile->lanes.len > 0 && profile->lanes.at[0].thread != TKS_NONE;

  if (query->in_time_order && !query->keeps_lanes && has_threads && profile->interval_ns == 0)
    return TKS_LANES_THREAD;
  if (query->in_time_order && !query->keeps_lanes)
    return profile->lanes.len > 1 ? TKS_LANES_CAPABILITY : TKS_LANES_MERGED;
  return query->lanes == TKS_LANES_THREAD && !has_threads ? TKS_LANES_MERGED : query->lanes;
}

static TksSequence *
new_sequence (const TksRun *run, const TksProfile *profile, TksSpan range)
{
  TksSequence *sequence = g_new0 (TksSequence, 1);
  guint64 spacing_ns = MAX (profile->spacing_ns, profile->interval_ns);

  sequence->samples = profile->samples.at;
  sequence->span = tks_span_clamp (range, tks_run_get_span (run));
  sequence->max_sample_ns = tks_round_amount (MAX_SAMPLE_INTERVALS
                                              * (double) (spacing_ns > 0 ? spacing_ns : 1000000));
  return sequence;
}

gboolean
tks_time_query_has_samples (const TksProfile *profile, const TksQuery *query)
{
  return profile->samples.len > 0 && query->kind != TKS_TREE_HEAP
         && query->weight == TKS_WEIGHT_TIME;
}

void
tks_time_stacks_init (TksTimeStacks *self, TksRun *run, const TksQuery *query, const TksRows *rows)
{
  const TksProfile *profile = tks_run_get_profile (run, query->kind);
  gboolean has_samples = tks_time_query_has_samples (profile, query);
  TksLanes lanes = has_samples ? tks_time_query_get_lanes (profile, query) : TKS_LANES_MERGED;
  TksWeightedStacks *stacks = &self->weighted;

  self->legend = (TksLegend){
    G_OBJECT (run),       profile->frames.at,
    profile->frames.len,  TKS_UNIT_SAMPLES,
    profile->interval_ns, .colours_packages = query->colouring == TKS_COLOUR_BY_PACKAGE
  };
  self->sequence = has_samples && query->in_time_order ? new_sequence (run, profile, query->range)
                                                       : NULL;

  gboolean regroups = lanes != TKS_LANES_MERGED || self->sequence != NULL;
  if (rows != NULL)
    tks_weighted_stacks_init_for_samples (stacks, profile, *rows);
  else
    tks_weighted_stacks_init (stacks, profile);

  if (rows != NULL)
    weigh_own_samples (stacks, query);
  else if (has_samples)
    weigh_samples (stacks, query, regroups);
  else if (query->kind == TKS_TREE_HEAP)
    weigh_heap (stacks, run, query, &self->legend);
  else if (query->kind == TKS_TREE_SPANS)
    weigh_spans (stacks, run, query, &self->legend);
  else
    weigh_report (stacks, query, &self->legend);
  reshape (stacks, run, query);
  if (regroups)
    tks_weighted_stacks_group (stacks, lanes, self->sequence);
}

TksTree *
tks_time_tree_new (TksRun *run, const TksQuery *query)
{
  TksTimeStacks stacks;

  tks_time_stacks_init (&stacks, run, query, NULL);

  TksTree *tree = tks_tree_new_take (&stacks.legend, stacks.weighted.stacks,
                                     g_steal_pointer (&stacks.weighted.weights), stacks.sequence);
  tks_weighted_stacks_clear (&stacks.weighted);
  return tree;
}

static gboolean
check_transform (const TksProfile *profile, const TksTransform *transform, GError **error)
{
  g_autofree guint8 *hits = tks_transform_match (transform, profile);
  const char *name = transform->names[g_strv_length (transform->names) - 1];

  if (memchr (hits, TRUE, profile->frames.len) != NULL)
    return TRUE;
  if (transform->kind == TKS_TRANSFORM_LANE)
    return tks_fail (error, TKS_ERROR_NO_DATA, _ ("No samples say that they come from %s"), name);
  return tks_fail (error, TKS_ERROR_NO_DATA,
                   _ ("Nothing in this profile is called “%s”. “top --limit 0” lists the names"),
                   name);
}

static gboolean
check_heap (const TksRun *run, const TksQuery *query, GError **error)
{
  if (run->heap.censuses.len == 0 || run->heap.breakdown != TKS_BREAKDOWN_COST_CENTRE)
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("Only a heap profile by cost centre has stacks. Build with -prof, and run with +RTS -hc -l"));
  if (query->weight != TKS_WEIGHT_TIME || query->lanes != TKS_LANES_MERGED)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                     _ ("A heap profile has no other weights, and no capabilities or threads"));
  return TRUE;
}

static gboolean
check_spans (const TksProfile *profile, const TksQuery *query, GError **error)
{
  if (!tks_profile_has_data (profile))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("This file has no spans. Mark them with traceEventIO \"START name\" and \"STOP name\""));
  return (profile->costs[query->weight].len > 0 && query->lanes == TKS_LANES_MERGED)
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("Spans have no lanes and no entries, and only GHC’s own have allocation"));
}

static gboolean
has_lane_filter (const TksQuery *query)
{
  for (guint i = 0; i < tks_query_count_transforms (query); i++)
    if (((const TksTransform *) query->transforms->pdata[i])->kind == TKS_TRANSFORM_LANE)
      return TRUE;
  return FALSE;
}

static gboolean
check_time (const TksRun *run, const TksProfile *profile, const TksQuery *query, GError **error)
{
  if (query->kind == TKS_TREE_SPANS)
    return check_spans (profile, query, error);
  if (!tks_profile_has_data (profile) && query->kind == TKS_TREE_RECORDING)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                     _ ("This file has no samples from “thunkscope-cli record”"));
  if (!tks_profile_has_data (profile))
    return tks_advice_fail (query->kind == TKS_TREE_STACKS ? tks_advise_on_stacks (run)
                                                           : tks_advise_on_time (run),
                            error);
  if (query->weight != TKS_WEIGHT_TIME && profile->costs[query->weight].len == 0)
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("An eventlog has no allocation or entries by function. Open the .prof file that +RTS -p writes, or keep that of the same run beside the log"));
  if (query->weight != TKS_WEIGHT_TIME && profile->samples.len > 0
      && (!tks_span_is_whole (query->range) || query->lanes != TKS_LANES_MERGED
          || has_lane_filter (query)))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("Allocation and entries come from the .prof file, and so are of the whole run and of all capabilities"));
  if (query->lanes != TKS_LANES_MERGED && profile->samples.len == 0)
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("A .prof file does not tell capabilities or threads apart. Open the .eventlog file that +RTS -p -l writes"));
  if (query->lanes != tks_time_query_get_lanes (profile, query))
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                     _ ("Cost-centre samples name their capability, but not their thread"));
  return TRUE;
}

gboolean
tks_time_query_check (const TksRun *run, const TksQuery *query, GError **error)
{
  const TksProfile *profile = tks_run_get_profile (run, query->kind);

  if (!(query->kind == TKS_TREE_HEAP ? check_heap (run, query, error)
                                     : check_time (run, profile, query, error)))
    return FALSE;
  for (guint i = 0; i < tks_query_count_transforms (query); i++)
    if (!check_transform (profile, g_ptr_array_index (query->transforms, i), error))
      return FALSE;
  return TRUE;
}
