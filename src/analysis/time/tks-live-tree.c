#include "analysis/time/tks-live-tree.h"

#include "analysis/time/tks-stack-sums.h"

/* Below this many stacks and samples, the whole tree takes a millisecond or two. */
#define MIN_WORTHWHILE 30000

typedef struct
{
  TksCacheEntry entry;
  gboolean was_asked;
  TksQuery query;
  TksStackSums sums;
  TksIndexColumn logged_ids;  /* For each frame that the log gives. */
  GHashTable *group_ids;      /* Of those that follow them, by their kind and name. */
  TKS_COLUMN (TksCost) costs; /* By id, and so one for each that there is. */
} Live;

static void
clear_live (gpointer data)
{
  Live *self = data;

  tks_query_clear (&self->query);
  tks_stack_sums_clear (&self->sums);
  tks_column_clear (&self->logged_ids);
  g_clear_pointer (&self->group_ids, g_hash_table_unref);
  tks_column_clear (&self->costs);
}

/* The frames of modules, packages and lanes come last, and move back as the log gives more. */
static gsize
count_logged_frames (const TksProfile *profile)
{
  gsize n_frames = 0;

  while (n_frames < profile->frames.len && profile->frames.at[n_frames].kind < TKS_FRAME_MODULE)
    n_frames++;
  return n_frames;
}

static guint32
mix (guint32 hash, guint32 number)
{
  return (guint32) tks_hash_id ((guint64) hash << 32 | number);
}

/* A late definition can change what a frame is, and so where its samples go. */
static TksIndexColumn
list_premises (const TksRun *run, const TksProfile *profile, const TksQuery *query,
               TksGrouping grouping)
{
  gsize n_frames = count_logged_frames (profile);
  TksIndexColumn premises = { 0 };

  tks_column_append (&premises, grouping);
  tks_column_append (&premises, tks_time_query_get_lanes (profile, query));
  tks_column_append (&premises, run->stack_facts.dialect);
  tks_column_append (&premises, (guint32) profile->is_respelled);

  gsize first = premises.len;
  for (const TksFrame *frame = profile->frames.at; frame < profile->frames.at + n_frames; frame++)
    {
      const char *texts[] = { frame->name, frame->module, frame->package, frame->file };
      guint32 hash = mix (frame->function, frame->kind << 1 | (frame->is_mine != FALSE));

      for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
        hash = mix (hash, g_str_hash (texts[i]));
      tks_column_append (&premises, hash);
    }
  for (guint i = 0; i < tks_query_count_transforms (query); i++)
    {
      g_autofree guint8 *hits = tks_transform_match (query->transforms->pdata[i], profile);

      for (gsize frame = 0; frame < n_frames; frame++)
        premises.at[first + frame] = mix (premises.at[first + frame], hits[frame]);
    }
  return premises;
}

static guint32
add_id (Live *self)
{
  tks_column_append (&self->costs, (TksCost){ 0 });
  return (guint32) self->costs.len - 1;
}

static guint32 *
identify_frames (Live *self, const TksProfile *profile)
{
  gsize n_logged = count_logged_frames (profile);
  guint32 *ids = g_new0 (guint32, profile->frames.len);

  if (self->group_ids == NULL)
    self->group_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  tks_column_pad (&self->logged_ids, n_logged, add_id (self));
  for (gsize i = 0; i < n_logged; i++)
    ids[i] = self->logged_ids.at[i];
  for (gsize i = n_logged; i < profile->frames.len; i++)
    {
      g_autofree char *key = g_strdup_printf ("%u %s", profile->frames.at[i].kind,
                                              profile->frames.at[i].name);

      /* The root has the id 0. */
      ids[i] = GPOINTER_TO_UINT (g_hash_table_lookup (self->group_ids, key));
      if (ids[i] != 0)
        continue;
      ids[i] = add_id (self);
      g_hash_table_insert (self->group_ids, g_steal_pointer (&key), GUINT_TO_POINTER (ids[i]));
    }
  return ids;
}

/* Returns the costs of all samples so far, by group. */
static TksCost *
add_costs (Live *self, const TksTimeStacks *addition, const guint32 *ids, const guint32 *groups)
{
  gsize n_frames = addition->legend.n_frames;
  g_autoptr (TksTree) tree = tks_tree_new (&addition->legend, addition->weighted.stacks,
                                           addition->weighted.weights);
  g_autofree TksCost *added = tks_costs_new (tree, groups, n_frames);
  TksCost *costs = g_new0 (TksCost, n_frames);

  for (gsize frame = 0; frame < n_frames; frame++)
    {
      TksCost *kept = &self->costs.at[ids[frame]];

      kept->self += added[frame].self;
      kept->total += added[frame].total;
      costs[groups[frame]].self += kept->self;
      costs[groups[frame]].total += kept->total;
    }
  return costs;
}

static Live *
take_live (const TksRun *run, const TksProfile *profile, const TksQuery *query,
           TksGrouping grouping)
{
  static const TksCacheEntryKind kind = { sizeof (Live), clear_live };
  TksIndexColumn premises = list_premises (run, profile, query, grouping);
  Live *self = tks_cache_take (profile->cache, &kind, premises.at,
                               premises.len * sizeof *premises.at);

  tks_column_clear (&premises);
  if (!tks_query_equal (&self->query, query))
    tks_cache_entry_start_over (self);
  return self;
}

static gboolean
is_worthwhile (const TksRun *run, const TksQuery *query)
{
  const TksProfile *profile = query->kind != TKS_TREE_SPANS ? tks_run_get_profile (run, query->kind)
                                                            : NULL;

  return profile != NULL && profile->cache != NULL && tks_time_query_has_samples (profile, query)
         && profile->stacks.nodes.len + profile->samples.len >= MIN_WORTHWHILE;
}

static TksTree *
catch_up (Live *self, TksRun *run, TksRows fresh, TksGrouping grouping, TksTable **functions)
{
  const TksProfile *profile = tks_run_get_profile (run, self->query.kind);
  TksTimeStacks addition;

  tks_time_stacks_init (&addition, run, &self->query, self->costs.len > 0 ? &fresh : NULL);

  g_autofree guint32 *ids = identify_frames (self, profile);
  g_autofree guint32 *frames = g_new0 (guint32, self->costs.len);
  g_autofree guint32 *groups = tks_frames_group (&addition.legend, grouping);
  g_autofree TksCost *costs = add_costs (self, &addition, ids, groups);

  for (guint32 frame = 0; frame < profile->frames.len; frame++)
    frames[ids[frame]] = frame;
  tks_stack_sums_add (&self->sums, &addition, ids);

  TksTree *tree = tks_stack_sums_sketch (&self->sums, &addition, ids, frames);
  *functions = tks_function_table_new_for_costs (tree, grouping, groups, costs, NULL);
  tks_weighted_stacks_clear (&addition.weighted);
  return tree;
}

/* The first sums take three times as long as a tree. So they wait for a second update, in case each
 * update starts over, as with a selection that moves. */
static TksTree *
try_sketch (TksRun *run, const TksQuery *query, TksGrouping grouping, TksTable **functions)
{
  const TksProfile *profile = tks_run_get_profile (run, query->kind);
  Live *self = take_live (run, profile, query, grouping);
  TksRows fresh = tks_cache_entry_advance (self, &profile->samples,
                                           tks_rows_within (&profile->samples, query->range));
  TksTree *tree = self->was_asked ? catch_up (self, run, fresh, grouping, functions) : NULL;

  if (!self->was_asked)
    self->query = tks_query_copy (query);
  self->was_asked = TRUE;
  tks_cache_put_back (self);
  return tree;
}

TksTree *
tks_live_tree_new (TksRun *run, const TksQuery *query, TksGrouping grouping, TksTable **functions)
{
  TksTree *tree = is_worthwhile (run, query) ? try_sketch (run, query, grouping, functions) : NULL;

  if (tree != NULL)
    return tree;
  tree = tks_time_tree_new (run, query);
  *functions = tks_function_table_new (tree, grouping, NULL);
  return tree;
}
