#include "analysis/time/tks-hot-spots.h"

#include "analysis/runtime/tks-gc-figures.h"
#include "analysis/time/tks-time-tree.h"

#include <glib/gi18n.h>

#define N_HOTTEST 5

/* With less of the code's time under the user's own functions, those would explain little. */
#define MIN_CHARGED_SHARE 0.5

typedef struct
{
  guint64 parts[TKS_N_SPENDINGS];
  guint64 *own;     /* For each function, by itself; */
  guint64 *charged; /* and with the libraries that it calls. */
  guint64 n_charged;
} Sums;

static TksSpending
classify (const TksFrame *frame, gboolean is_mine)
{
  if (frame->kind == TKS_FRAME_RUNTIME)
    return g_str_has_prefix (frame->name, TKS_GC_NAME) ? TKS_SPENT_GC : TKS_SPENT_RUNTIME;
  if (frame->kind == TKS_FRAME_IDLE)
    return TKS_SPENT_IDLE;
  return is_mine ? TKS_SPENT_MINE : TKS_SPENT_LIBRARIES;
}

/* The weight of the stacks that end in a frame, and of those in which it is the last of mine. */
typedef struct
{
  guint64 as_leaf;
  guint64 under_runtime; /* Those of them whose owner is not code. */
  guint64 as_owner;      /* Where a library's frame is the leaf. */
} FrameWeights;

typedef struct
{
  TksCacheEntry entry;
  TksIndexColumn owners; /* For each node. */
  TKS_COLUMN (FrameWeights) by_frame;
} Charges;

static void
clear_charges (gpointer data)
{
  tks_column_clear (&((Charges *) data)->owners);
  tks_column_clear (&((Charges *) data)->by_frame);
}

static void
charge (Charges *self, const TksProfile *profile, guint32 node, guint64 weight)
{
  guint32 leaf = profile->stacks.nodes.at[node].frame;
  guint32 owner = self->owners.at[node];

  self->by_frame.at[leaf].as_leaf += weight;
  if (owner == leaf)
    return;
  self->by_frame.at[owner].as_owner += weight;
  if (classify (&profile->frames.at[owner], FALSE) != TKS_SPENT_LIBRARIES)
    self->by_frame.at[leaf].under_runtime += weight;
}

static Charges *
take_charges (const TksProfile *profile, TksSpan range, const guint8 *is_mine)
{
  static const TksCacheEntryKind kind = { sizeof (Charges), clear_charges };
  Charges *self = tks_cache_take (profile->cache, &kind, is_mine, profile->frames.len);
  TksRows fresh = tks_cache_entry_advance (self, &profile->samples,
                                           tks_rows_within (&profile->samples, range));

  tks_column_pad (&self->by_frame, profile->frames.len, (FrameWeights){ 0 });
  for (gsize i = self->owners.len; i < profile->stacks.nodes.len; i++)
    {
      TksStackNode node = profile->stacks.nodes.at[i];
      tks_column_append (&self->owners,
                         is_mine[node.frame] ? node.frame : self->owners.at[node.parent]);
    }
  for (gsize i = fresh.first; i < fresh.end; i++)
    charge (self, profile, profile->samples.at[i].node,
            tks_profile_get_weight (profile, &profile->samples.at[i]));

  const TksAmountColumn *ticks = &profile->costs[TKS_WEIGHT_TIME];
  for (guint32 node = 0; node < ticks->len && profile->samples.len == 0; node++)
    charge (self, profile, node, ticks->at[node]);
  return self;
}

static Sums
add_up (const TksProfile *profile, TksSpan range, const TksOwnership *ownership)
{
  g_autofree guint8 *is_mine = tks_profile_find_mine (profile, ownership);
  Charges *charges = take_charges (profile, range, is_mine);
  Sums sums = { .own = g_new0 (guint64, profile->frames.len),
                .charged = g_new0 (guint64, profile->frames.len) };

  for (gsize i = 0; i < profile->frames.len; i++)
    {
      const TksFrame *frame = &profile->frames.at[i];
      FrameWeights weights = charges->by_frame.at[i];
      guint64 owned = weights.as_owner + (is_mine[i] ? weights.as_leaf : 0);

      sums.parts[classify (frame, FALSE)] += weights.as_owner;
      sums.parts[classify (frame, TRUE)] += owned - weights.as_owner;
      if (classify (frame, TRUE) != TKS_SPENT_MINE)
        continue;
      sums.own[frame->function] += weights.as_leaf - weights.under_runtime;
      sums.charged[frame->function] += owned;
      sums.n_charged += frame->kind == TKS_FRAME_CODE ? owned : 0;
    }
  tks_cache_put_back (charges);
  return sums;
}

static TksTable *
list_hottest (TksRun *run, const TksProfile *profile, guint64 *weights, guint64 total)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Function"), TKS_CELL_TEXT },
    { "share", _ ("Share"), TKS_CELL_SHARE },
    { "time_ns", profile->interval_ns > 0 ? _ ("Time") : NULL, TKS_CELL_DURATION },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));

  for (guint rank = 0; rank < N_HOTTEST && weights != NULL; rank++)
    {
      guint32 best = TKS_NONE;

      for (guint32 i = 0; i < profile->frames.len; i++)
        if (profile->frames.at[i].kind == TKS_FRAME_CODE
            && weights[i] > (best != TKS_NONE ? weights[best] : 0))
          best = i;
      if (best == TKS_NONE)
        break;

      const TksFrame *frame = &profile->frames.at[best];
      tks_table_add_row (table, best,
                         (TksCell[]){ TKS_TEXT (frame->name),
                                      TKS_REAL (tks_share_of (weights[best], total)),
                                      tks_cell_unless_zero (weights[best] * profile->interval_ns),
                                      TKS_TEXT (frame->module), TKS_TEXT (frame->location) });
      weights[best] = 0;
    }
  return table;
}

/* Of elapsed time, with the capabilities averaged. */
static void
split_by_events (const TksRun *run, TksSpan range, guint64 parts_ns[TKS_N_SPENDINGS])
{
  const TksRuntime *runtime = &run->runtime;
  guint64 left_ns = tks_run_get_elapsed (run, range);
  guint64 running_ns = 0;

  if (!tks_runtime_has_gc (runtime) && !tks_runtime_has_runs (runtime))
    return;
  parts_ns[TKS_SPENT_GC] = MIN (tks_gc_figures (run, range).all.elapsed_ns, left_ns);
  left_ns -= parts_ns[TKS_SPENT_GC];
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    {
      guint64 totals[TKS_MAX_STATES];

      tks_track_measure (&runtime->caps.at[cap].threads.runs, tks_run_cover (run, range), totals);
      running_ns += totals[0] / runtime->caps.len;
    }
  parts_ns[TKS_SPENT_HASKELL] = tks_runtime_has_runs (runtime) ? MIN (running_ns, left_ns)
                                                               : left_ns;
  parts_ns[TKS_SPENT_IDLE] = left_ns - parts_ns[TKS_SPENT_HASKELL];
}

/* A recording samples user time alone. What CPU time leaves of the elapsed time, nothing ran in. */
static void
add_unsampled (const TksRun *run, TksSpan range, guint64 parts_ns[TKS_N_SPENDINGS])
{
  const TksRecordingFacts *facts = &run->recording;
  guint64 elapsed_ns = tks_run_get_elapsed (run, range);

  if (!facts->has_totals || elapsed_ns < run->last_ns)
    return;
  parts_ns[TKS_SPENT_KERNEL] = facts->system_ns;
  parts_ns[TKS_SPENT_IDLE] = elapsed_ns - MIN (elapsed_ns, facts->user_ns + facts->system_ns);
}

static TksTable *
tabulate_split (TksRun *run, const guint64 parts_ns[TKS_N_SPENDINGS])
{
  static const char *const keys[] = { "mine",    "libraries", "haskell", "gc",
                                      "runtime", "kernel",    "idle" };
  const char *titles[] = { _ ("My code"),
                           _ ("Libraries"),
                           tks_runtime_has_runs (&run->runtime) ? _ ("Haskell code")
                                                                : _ ("Outside GC"),
                           _ ("GC"),
                           _ ("Runtime"),
                           _ ("Kernel"),
                           _ ("Idle or waiting") };
  const TksTableColumn columns[] = {
    { NULL, _ ("Part"), TKS_CELL_TEXT },
    { "part", NULL, TKS_CELL_TEXT },
    { "share", _ ("Share"), TKS_CELL_SHARE },
    { "time_ns", _ ("Time"), TKS_CELL_DURATION },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));
  guint64 total_ns = 0;

  for (TksSpending part = 0; part < TKS_N_SPENDINGS; part++)
    total_ns += parts_ns[part];
  for (TksSpending part = 0; part < TKS_N_SPENDINGS; part++)
    if (parts_ns[part] > 0)
      tks_table_add_row (table, part,
                         (TksCell[]){ TKS_TEXT (titles[part]), TKS_TEXT (keys[part]),
                                      TKS_REAL (tks_share_of (parts_ns[part], total_ns)),
                                      TKS_AMOUNT (parts_ns[part]) });
  return table;
}

TksHotSpots
tks_hot_spots_find (TksRun *run, TksSpan range, const TksOwnership *ownership)
{
  const TksProfile *profile = tks_run_get_profile (run, TKS_TREE_DEFAULT);
  Sums sums = tks_profile_has_data (profile) ? add_up (profile, range, ownership) : (Sums){ 0 };
  guint64 in_code = sums.parts[TKS_SPENT_MINE] + sums.parts[TKS_SPENT_LIBRARIES];
  TksHotSpots self = { profile, in_code + sums.parts[TKS_SPENT_GC] + sums.parts[TKS_SPENT_RUNTIME],
                       sums.parts[TKS_SPENT_GC],
                       .is_charged = sums.parts[TKS_SPENT_LIBRARIES] > 0
                                     && tks_share_of (sums.n_charged, in_code)
                                            >= MIN_CHARGED_SHARE };

  self.hottest = list_hottest (run, profile, self.is_charged ? sums.charged : sums.own, self.total);
  for (TksSpending part = 0; part < TKS_N_SPENDINGS; part++)
    sums.parts[part] *= profile->interval_ns;
  if (self.total * profile->interval_ns == 0)
    split_by_events (run, range, sums.parts);
  else if (profile == &run->profiles[TKS_PROFILE_RECORDING])
    add_unsampled (run, range, sums.parts);
  self.split = tabulate_split (run, sums.parts);
  g_free (sums.own);
  g_free (sums.charged);
  return self;
}
