#include "analysis/time/tks-span-profile.h"

#include "analysis/runtime/tks-span-nesting.h"
#include "analysis/shapes/tks-cell.h"

typedef struct
{
  TksProfile profile;
  TksStrings *strings;
  const TksUserSpans *spans;
  guint32 *parents;
  guint32 *nodes; /* For each span. */
} Spans;

static void
free_spans (gpointer data)
{
  Spans *self = data;

  tks_profile_clear (&self->profile);
  tks_strings_free (self->strings);
  g_free (self->parents);
  g_free (self->nodes);
  g_free (self);
}

static void
weigh_allocation (const Spans *self, const TksRun *run, TksSpan range, guint64 *weights)
{
  g_autofree guint64 *own = g_new0 (guint64, self->spans->spans.len + 1);
  TksRows rows = tks_user_spans_within (self->spans, range);

  for (gsize i = rows.first; i < rows.end; i++)
    {
      TksUserSpan span = tks_user_spans_get (self->spans, i);
      guint64 bytes = tks_span_measure_allocation (run, &span);

      own[i] = bytes != TKS_UNKNOWN ? bytes : 0;
      if (self->parents[i] != TKS_NONE)
        own[self->parents[i]] -= MIN (own[i], own[self->parents[i]]);
    }
  for (gsize i = rows.first; i < rows.end; i++)
    weights[self->nodes[i]] += own[i];
}

static void
weigh (const Spans *self, const TksRun *run, TksSpan range, TksWeight weight, guint64 *weights)
{
  if (weight == TKS_WEIGHT_TIME)
    tks_spans_add_self (self->spans, self->parents, tks_run_cover (run, range), self->nodes,
                        weights);
  else if (weight == TKS_WEIGHT_ALLOC)
    weigh_allocation (self, run, range, weights);
}

static void
add_costs (Spans *self, const TksRun *run, TksWeight weight)
{
  TksAmountColumn *costs = &self->profile.costs[weight];

  tks_column_pad (costs, self->profile.stacks.nodes.len, 0);
  weigh (self, run, TKS_WHOLE_RUN, weight, costs->at);
}

/* A span that names no module is of that of the span around it. */
static guint32
find_frame (Spans *self, const TksUserSpan *span, guint32 outer)
{
  TksProfile *profile = &self->profile;
  const char *nothing = tks_strings_add (self->strings, "", 0);
  const char *module = outer != TKS_ROOT
                           ? profile->frames.at[profile->stacks.nodes.at[outer].frame].module
                           : nothing;

  if (span->module != TKS_NONE)
    module = tks_strings_add (self->strings, self->spans->modules.at[span->module], -1);
  return tks_profile_intern_frame (
      profile,
      (TksFrame){ module,
                  tks_strings_add (self->strings, self->spans->names.at[span->name].text, -1),
                  nothing, .is_mine = TRUE });
}

static void
add_stacks (Spans *self)
{
  g_auto (TksIdMap) known = { 0 };

  for (gsize i = 0; i < self->spans->spans.len; i++)
    {
      TksUserSpan span = tks_user_spans_get (self->spans, i);
      guint32 outer = self->parents[i] != TKS_NONE ? self->nodes[self->parents[i]] : TKS_ROOT;
      guint64 key = (guint64) outer << 32 | span.name;

      self->nodes[i] = span.module == TKS_NONE ? tks_id_map_lookup (&known, key) : TKS_NONE;
      if (self->nodes[i] != TKS_NONE)
        continue;
      self->nodes[i] = tks_stacks_child (&self->profile.stacks, outer,
                                         find_frame (self, &span, outer));
      if (span.module == TKS_NONE)
        tks_id_map_set (&known, key, self->nodes[i]);
    }
}

static gpointer
new_spans (const TksRun *run)
{
  Spans *self = g_new (Spans, 1);

  *self = (Spans){ .strings = tks_strings_new (), .spans = tks_run_get_user_spans (run) };
  self->parents = tks_spans_nest (self->spans);
  self->nodes = g_new0 (guint32, self->spans->spans.len + 1);
  tks_profile_init (&self->profile, (TksFrame){ "", "<all>", "", TKS_FRAME_STRUCTURE });
  self->profile.interval_ns = 1;
  add_stacks (self);
  if (self->spans->spans.len > 0)
    add_costs (self, run, TKS_WEIGHT_TIME);
  if (run->timing_markers.len > 0)
    add_costs (self, run, TKS_WEIGHT_ALLOC);
  tks_profile_finish (&self->profile, self->strings, NULL, NULL);
  return self;
}

static const Spans *
get_spans (const TksRun *run)
{
  return tks_run_derive (run, "tks-span-profile", new_spans, free_spans);
}

const TksProfile *
tks_run_get_span_profile (const TksRun *run)
{
  return &get_spans (run)->profile;
}

void
tks_span_profile_weigh (const TksRun *run, TksSpan range, TksWeight weight, guint64 *weights)
{
  weigh (get_spans (run), run, range, weight, weights);
}
