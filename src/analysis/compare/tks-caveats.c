#include "analysis/compare/tks-caveats.h"

#include "analysis/compare/tks-setups.h"
#include "analysis/findings/tks-advice.h"
#include "analysis/time/tks-lost-ticks.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

static const struct
{
  const char *section;
  const char *key;
  const char *title;
} settings[] = {
  { NULL, "format", N_ ("The kinds of file differ, so only what both hold is compared") },
  { NULL, "ghc_version", N_ ("The GHC versions differ") },
  { NULL, "rts", N_ ("The runtimes differ") },
  { NULL, "rts_flags", N_ ("The RTS flags differ") },
  { NULL, "capabilities", N_ ("The numbers of capabilities differ") },
  { "snapshot", "profiled",
    N_ ("Only one is a profiled build, whose closures are 16 bytes larger") },
  { "heap", "breakdown", N_ ("The heap breakdowns differ, so buckets are not compared") },
  { "time", "interval_ns", N_ ("The sampling intervals differ, so time is compared, not samples") },
};

/* Each run needs names of its own for its output files, and those change nothing. */
static char *
dup_telling_flags (const TksRun *run)
{
  g_auto (GStrv) flags = tks_run_list_telling_flags (run);

  return *flags != NULL ? g_strjoinv (" ", flags) : g_strdup (_ ("none"));
}

/* Returns NULL if the file does not say. */
static char *
dup_setting (const TksRun *run, const TksReport *summary, gsize setting)
{
  const TksFact *fact = tks_report_find (summary, settings[setting].section, settings[setting].key);

  if (fact != NULL && g_str_equal (fact->key, "rts_flags") && run->program.arguments.len > 0)
    return dup_telling_flags (run);
  return fact != NULL && tks_cell_is_known (fact->value, fact->type)
             ? tks_cell_format (fact->value, fact->type)
             : NULL;
}

void
tks_add_caveat (TksTable *table, const char *kind, char *message)
{
  tks_table_add_row (table, TKS_NONE,
                     (TksCell[]){ TKS_TEXT (kind), tks_table_take_text (table, message) });
}

static void
add_lost_ticks (TksTable *table, TksReport *const summaries[TKS_N_SIDES])
{
  double shares[TKS_N_SIDES];

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      const TksFact *fact = tks_report_find (summaries[side], "time", "lost_tick_share");
      shares[side] = fact != NULL ? fmax (fact->value.real, 0) : 0;
    }
  if (MAX (shares[TKS_BEFORE], shares[TKS_AFTER]) < TKS_NOTABLE_TICK_LOSS)
    return;

  g_autofree char *before = tks_format_share (shares[TKS_BEFORE]);
  g_autofree char *after = tks_format_share (shares[TKS_AFTER]);
  tks_add_caveat (
      table, "lost_tick_share",
      g_strdup_printf (
          _ ("The profiler lost %s of its ticks before and %s after. A change that this could explain counts as noise."),
          before, after));
}

TksTable *
tks_caveat_table_new (TksPairing *pairing, TksReport *const summaries[TKS_N_SIDES])
{
  const TksTableColumn columns[] = { { "kind", NULL, TKS_CELL_TEXT },
                                     { "message", _ ("Caveat"), TKS_CELL_TEXT } };
  TksTable *table = tks_table_new (pairing, columns, G_N_ELEMENTS (columns));

  table->is_whole = TRUE;
  if ((pairing->runs[TKS_BEFORE]->graph == NULL) != (pairing->runs[TKS_AFTER]->graph == NULL))
    {
      tks_add_caveat (table, "format", g_strdup (tks_explain_lone_snapshot ()));
      return table;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *before = dup_setting (pairing->runs[TKS_BEFORE], summaries[TKS_BEFORE], i);
      g_autofree char *after = dup_setting (pairing->runs[TKS_AFTER], summaries[TKS_AFTER], i);

      if (before != NULL && after != NULL && !g_str_equal (before, after))
        /* Translators: a sentence such as "The GHC versions differ", and the two values. */
        tks_add_caveat (table, settings[i].key,
                        g_strdup_printf (_ ("%s: “%s” before, “%s” after."), _ (settings[i].title),
                                         before, after));
    }

  double spacing_before =
      (double) pairing->runs[TKS_BEFORE]->profiles[TKS_PROFILE_STACKS].spacing_ns;
  double spacing_after = (double) pairing->runs[TKS_AFTER]->profiles[TKS_PROFILE_STACKS].spacing_ns;
  if (pairing->has_trees && pairing->kind == TKS_TREE_STACKS
      && fabs (spacing_after - spacing_before) > 0.1 * MAX (spacing_before, spacing_after))
    tks_add_caveat (
        table, "spacing_ns",
        g_strdup (_ (
            "Stacks were sampled at different rates. Compare shares of the total, not counts.")));
  add_lost_ticks (table, summaries);

  return table;
}
