#include "analysis/compare/tks-function-diff.h"

#include "analysis/compare/tks-stable-name.h"
#include "analysis/time/tks-lost-ticks.h"
#include <glib/gi18n.h>

/* A text report prints percentages with one decimal. */
#define ESTIMATE_ROUNDING 0.0005

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

void
tks_function_diff_init (TksFunctionDiff *self, const TksLegend *legend, gboolean is_relative,
                        const TksOwnership *ownership)
{
  *self = (TksFunctionDiff){ *legend,
                             is_relative ? TKS_CELL_SHARE : tks_legend_get_cell_type (legend),
                             *ownership,
                             tks_strings_new (),
                             g_tree_new_full (compare_keys, NULL, g_free, g_free),
                             .noise = TKS_NOISE_OF_NOTHING };
  if (legend->unit == TKS_UNIT_SAMPLES || legend->unit == TKS_UNIT_NANOSECONDS)
    self->noise = (TksNoise) TKS_NOISE_OF_TIME;
  if (self->type != TKS_CELL_DURATION)
    self->noise.chance_amount = 0;
}

void
tks_function_diff_clear (TksFunctionDiff *self)
{
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->functions, g_tree_unref);
  g_clear_pointer (&self->strings, tks_strings_free);
}

double
tks_function_diff_get_worth (const TksFunctionDiff *self, const TksTree *tree)
{
  if (self->type == TKS_CELL_SHARE)
    return 1 / (double) MAX (tks_tree_get_total (tree), 1);
  return self->legend.sample_ns > 0 ? (double) tree->legend.sample_ns : 1;
}

static TksFunctionChange *
find_function (TksFunctionDiff *self, TksSide side, const TksFrame *frame, guint32 subject)
{
  g_autofree char *name = tks_stable_name (frame->name);
  g_autofree char *stable = subject == TKS_ROOT ? g_strdup ("")
                                                : tks_dup_stable_key (frame->module, name);
  g_autofree char *key = g_strdup_printf ("%s\1%d", stable, frame->kind);
  TksFunctionChange *function = g_tree_lookup (self->functions, key);

  if (function == NULL)
    {
      function = g_new0 (TksFunctionChange, 1);
      function->subject = subject != TKS_NONE ? subject
                                              : (guint32) self->legend.n_frames
                                                    + (guint32) g_tree_nnodes (self->functions);
      g_tree_insert (self->functions, g_steal_pointer (&key), function);
    }

  /* The later build has the source that is being worked on. */
  if (!function->is_present[side] && !function->is_present[TKS_AFTER])
    function->frame = (TksFrame){ tks_strings_add (self->strings, frame->module, -1),
                                  tks_strings_add (self->strings, name, -1),
                                  tks_strings_add (self->strings, frame->location, -1),
                                  frame->kind,
                                  .package = tks_strings_add (self->strings, frame->package, -1),
                                  .is_mine = frame->kind == TKS_FRAME_CODE
                                             && tks_ownership_has (&self->ownership, frame->module,
                                                                   frame->package,
                                                                   frame->is_mine) };
  function->is_present[side] = TRUE;
  return function;
}

static void
add_cost (TksFunctionDiff *self, TksFunctionChange *function, TksCostKind kind, TksSide side,
          const TksTree *tree, guint64 weight)
{
  tks_moments_add (&function->costs[kind][side], self->n_runs[side],
                   (double) weight * tks_function_diff_get_worth (self, tree));
  function->times_ns[kind][side] += (double) weight * (double) tree->legend.sample_ns;
}

/* The noise has the mean over a side's runs. */
static void
add_noise (TksFunctionDiff *self, TksSide side, const TksTree *tree, double lost_share)
{
  double worth = tks_function_diff_get_worth (self, tree);
  double whole = worth * (double) tks_tree_get_total (tree);
  double lost = self->type == TKS_CELL_DURATION && lost_share >= TKS_NOTABLE_TICK_LOSS
                    ? lost_share / (1 - lost_share)
                    : 0;
  guint n_runs = ++self->n_runs[side];

  tks_moments_append (&self->wholes[side], whole);
  if (self->legend.unit == TKS_UNIT_SAMPLES)
    {
      self->noise.sample[side] += (worth - self->noise.sample[side]) / n_runs;
      self->noise.lost[side] += (lost - self->noise.lost[side]) / n_runs;
    }
  if (tree->legend.is_estimated && n_runs == 1)
    self->noise.rounding += ESTIMATE_ROUNDING * whole;
}

/* What one run's tree has of a frame. */
typedef struct
{
  TksFunctionChange *function;
  guint64 weights[TKS_N_COSTS];
} FrameCosts;

static void
add_frame (TksFunctionDiff *self, TksSide side, const TksTree *tree, const FrameCosts *costs)
{
  costs->function->counted_until = 0;
  costs->function->weights[side] += (double) costs->weights[TKS_COST_SELF];
  for (TksCostKind kind = 0; kind < TKS_N_COSTS; kind++)
    if (costs->weights[kind] > 0)
      add_cost (self, costs->function, kind, side, tree, costs->weights[kind]);
}

void
tks_function_diff_add (TksFunctionDiff *self, TksSide side, const TksTree *tree,
                       double lost_tick_share, const guint32 *subjects)
{
  g_autofree FrameCosts *of_frame = g_new0 (FrameCosts, tree->legend.n_frames);
  g_autofree FrameCosts **owners = g_new0 (FrameCosts *, tree->max_depth + 2);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const TksTreeNode *node = &tree->nodes[i];
      FrameCosts *costs = &of_frame[node->frame];
      guint32 subject = node->frame == TKS_ROOT ? TKS_ROOT : TKS_NONE;

      if (costs->function == NULL)
        costs->function = find_function (self, side, tks_tree_get_frame (tree, i),
                                         subjects != NULL ? subjects[node->frame] : subject);

      TksFunctionChange *function = costs->function;
      FrameCosts *owner = owners[node->depth + 1] = function->frame.is_mine ? costs
                                                                            : owners[node->depth];

      if (i >= function->counted_until)
        {
          costs->weights[TKS_COST_TOTAL] += node->total;
          function->counted_until = node->end;
        }
      costs->weights[TKS_COST_SELF] += node->self;
      (owner != NULL && function->frame.kind == TKS_FRAME_CODE ? owner : costs)
          ->weights[TKS_COST_CHARGED] += node->self;
    }
  for (gsize i = 0; i < tree->legend.n_frames; i++)
    if (of_frame[i].function != NULL)
      add_frame (self, side, tree, &of_frame[i]);
  add_noise (self, side, tree, lost_tick_share);
}

GPtrArray *
tks_function_diff_list (const TksFunctionDiff *self)
{
  GPtrArray *functions = g_ptr_array_new ();

  for (GTreeNode *node = g_tree_node_first (self->functions); node != NULL;
       node = g_tree_node_next (node))
    g_ptr_array_add (functions, g_tree_node_value (node));
  return functions;
}

static gboolean
is_large (const TksFunctionDiff *self, const TksMoments costs[TKS_N_SIDES])
{
  return costs[TKS_BEFORE].mean + costs[TKS_AFTER].mean
         >= TKS_LARGE_SHARE * (self->wholes[TKS_BEFORE].mean + self->wholes[TKS_AFTER].mean);
}

static void
judge (const TksFunctionDiff *self, const GPtrArray *functions, TksCostKind kind)
{
  gsize n_large = 0;

  for (guint i = 0; i < functions->len; i++)
    {
      TksMoments *costs = ((TksFunctionChange *) functions->pdata[i])->costs[kind];

      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        tks_moments_close (&costs[side], self->n_runs[side]);
      n_large += is_large (self, costs);
    }
  for (guint i = 0; i < functions->len; i++)
    {
      TksFunctionChange *function = functions->pdata[i];
      double risk = tks_share_risk (TKS_RISK_OF_FUNCTIONS / TKS_N_COSTS,
                                    is_large (self, function->costs[kind]), n_large,
                                    functions->len);

      function->estimates[kind] = tks_estimate (function->costs[kind], &self->noise, risk);
      memcpy (function->estimates[kind].change.is_present, function->is_present,
              sizeof function->is_present);
    }
}

static TksCell
get_time (const TksFunctionDiff *self, const TksFunctionChange *function, TksCostKind kind,
          TksSide side)
{
  return TKS_AMOUNT (self->legend.sample_ns > 0
                         ? tks_round_amount (function->times_ns[kind][side] / self->n_runs[side])
                         : TKS_UNKNOWN);
}

static void
add_row (const TksFunctionDiff *self, const TksFunctionChange *function)
{
  TksTable *table = self->table;
  const TksFrame *frame = &function->frame;
  const TksEstimate *own = &function->estimates[TKS_COST_SELF];
  const TksEstimate *total = &function->estimates[TKS_COST_TOTAL];
  const char *name = frame->kind == TKS_FRAME_PACKAGE && *frame->package != '\0' ? frame->package
                                                                                 : frame->name;
  TksChange either = own->change;

  either.is_significant |= total->change.is_significant;
  tks_table_add_row (
      table, function->subject,
      (TksCell[]){
          tks_table_take_text (table, g_strdup (name)),
          TKS_DIFFERENCE_CELLS (own),
          TKS_REAL (tks_change_get_relative (&own->change)),
          tks_table_take_text (table, tks_estimate_dup_margin (own)),
          tks_change_get_cell (&own->change, TKS_BEFORE, self->type),
          tks_change_get_cell (&own->change, TKS_AFTER, self->type),
          TKS_DIFFERENCE_CELLS (total),
          tks_change_get_cell (&total->change, TKS_BEFORE, self->type),
          tks_change_get_cell (&total->change, TKS_AFTER, self->type),
          TKS_TEXT (tks_change_get_remark (&either)),
          tks_table_take_text (table, g_strdup (frame->module)),
          get_time (self, function, TKS_COST_SELF, TKS_BEFORE),
          get_time (self, function, TKS_COST_SELF, TKS_AFTER),
          TKS_AMOUNT (tks_round_amount (function->weights[TKS_BEFORE] / self->n_runs[TKS_BEFORE])),
          TKS_AMOUNT (tks_round_amount (function->weights[TKS_AFTER] / self->n_runs[TKS_AFTER])),
          TKS_TEXT (tks_change_get_status (&own->change)),
          TKS_ESTIMATE_CELLS (own),
          tks_table_take_text (table, g_strdup (frame->package)),
          tks_table_take_text (table, g_strdup (frame->location)),
          get_time (self, function, TKS_COST_TOTAL, TKS_BEFORE),
          get_time (self, function, TKS_COST_TOTAL, TKS_AFTER),
          TKS_REAL (tks_change_get_difference (&total->change)),
          TKS_ESTIMATE_CELLS (total),
      });
}

static TksTable *
new_table (const TksFunctionDiff *self, TksCostKind order)
{
  TksCellType change = tks_cell_type_of_change (self->type);
  gboolean has_margins = self->n_runs[TKS_BEFORE] + self->n_runs[TKS_AFTER] > TKS_N_SIDES;
  const TksTableColumn columns[] = {
    { "name", _ ("Function"), TKS_CELL_TEXT },
    TKS_JUDGED ("change", _ ("Self Change"), change),
    { "relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE },
    { NULL, has_margins ? _ ("Margin") : NULL, TKS_CELL_TEXT, 7 },
    { NULL, _ ("Self Before"), self->type, .is_extra = TRUE },
    { NULL, _ ("Self After"), self->type, .is_extra = TRUE },
    TKS_JUDGED (NULL, _ ("Total Change"), change),
    { NULL, _ ("Total Before"), self->type, .is_extra = TRUE },
    { NULL, _ ("Total After"), self->type, .is_extra = TRUE },
    { NULL, _ ("Remark"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT, .is_extra = TRUE },
    { "before_ns", NULL, TKS_CELL_DURATION },
    { "after_ns", NULL, TKS_CELL_DURATION },
    { "before_self", NULL, TKS_CELL_COUNT },
    { "after_self", NULL, TKS_CELL_COUNT },
    { "status", NULL, TKS_CELL_TEXT },
    TKS_ESTIMATE_COLUMNS (""),
    { "package", NULL, TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    { "before_total_ns", NULL, TKS_CELL_DURATION },
    { "after_total_ns", NULL, TKS_CELL_DURATION },
    { "total_change", NULL, change },
    TKS_ESTIMATE_COLUMNS ("total_"),
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  tks_table_set_order (table, "change");
  if (order == TKS_COST_TOTAL)
    do
      table->sort_column++;
    while (!columns[table->sort_column].is_judged);
  return table;
}

void
tks_function_diff_finish (TksFunctionDiff *self, TksCostKind order, gboolean lists_callers)
{
  g_autoptr (GPtrArray) functions = tks_function_diff_list (self);

  for (TksCostKind kind = 0; kind < TKS_N_COSTS; kind++)
    judge (self, functions, kind);
  self->table = new_table (self, order);
  for (guint i = 0; i < functions->len; i++)
    {
      const TksFunctionChange *function = functions->pdata[i];

      if (function->weights[TKS_BEFORE] + function->weights[TKS_AFTER] > 0
          || (lists_callers && function->subject != TKS_ROOT
              && function->frame.kind != TKS_FRAME_LANE))
        add_row (self, function);
      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        if (function->weights[side] > 0 && !function->is_present[!side])
          self->unmatched[side] += function->costs[TKS_COST_SELF][side].mean
                                   / self->wholes[side].mean;
    }
}
