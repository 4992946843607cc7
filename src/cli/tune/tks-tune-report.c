#include "cli/tune/tks-tune-report.h"

#include <glib/gi18n.h>

#define PLOT_WIDTH 56
#define PLOT_HEIGHT 12
#define LABEL_WIDTH 9

static const struct
{
  const char *key;
  const char *title;
  const char *noun;
  TksCellType type;
} figures[TKS_N_GOALS] = {
  { "duration_ns", N_ ("Elapsed"), N_ ("time"), TKS_CELL_DURATION },
  { "max_heap_bytes", N_ ("Memory in use"), N_ ("memory in use"), TKS_CELL_BYTES },
  { "max_pause_ns", N_ ("Longest pause"), N_ ("the longest pause"), TKS_CELL_DURATION },
};

static TksCell
get_cell (const TksCandidate *candidate, TksGoal figure)
{
  return TKS_AMOUNT (tks_round_amount (candidate->figures[figure].mean));
}

static char
get_mark (const GPtrArray *ranked, guint row)
{
  return *((const TksCandidate *) ranked->pdata[row])->flags == '\0'
             ? '*'
             : (char) ('a' + MIN (row, 'z' - 'a'));
}

static TksTable *
tabulate (const TksTuner *tuner, const GPtrArray *ranked)
{
  const TksTableColumn columns[] = {
    { NULL, _ ("Mark"), TKS_CELL_TEXT },
    { NULL, _ ("Flags"), TKS_CELL_TEXT },
    { "flags", NULL, TKS_CELL_TEXT, .may_be_empty = TRUE },
    { "runs", _ ("Runs"), TKS_CELL_COUNT },
    { figures[0].key, _ (figures[0].title), figures[0].type },
    { figures[1].key, _ (figures[1].title), figures[1].type },
    { figures[2].key, _ (figures[2].title), figures[2].type },
    TKS_JUDGED ("relative_change", _ ("Relative"), TKS_CELL_SHARE_CHANGE),
    TKS_ESTIMATE_COLUMNS (""),
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  const TksCandidate *usual = tuner->candidates->pdata[0];

  table->is_whole = TRUE;
  for (guint row = 0; row < ranked->len; row++)
    {
      const TksCandidate *candidate = ranked->pdata[row];
      TksEstimate estimate = tks_tuner_judge (tuner, candidate);
      TksChange change = { { usual->figures[tuner->goal].mean,
                             candidate->figures[tuner->goal].mean } };

      tks_table_add_row (table, row,
                         (TksCell[]){
                             tks_table_take_text (table, g_strnfill (1, get_mark (ranked, row))),
                             TKS_TEXT (candidate != usual ? candidate->flags : _ ("default")),
                             TKS_TEXT (candidate->flags),
                             TKS_AMOUNT (candidate->figures->n),
                             get_cell (candidate, TKS_GOAL_TIME),
                             get_cell (candidate, TKS_GOAL_MEMORY),
                             get_cell (candidate, TKS_GOAL_PAUSE),
                             TKS_REAL (tks_change_get_relative (&change)),
                             TKS_AMOUNT (estimate.change.is_significant),
                             TKS_ESTIMATE_CELLS (&estimate),
                         });
    }
  return table;
}

typedef struct
{
  TksGoal figure;
  double low;
  double high;
} Axis;

static Axis
fit_axis (const GPtrArray *ranked, TksGoal figure)
{
  Axis axis = { figure, (double) INFINITY, 0 };

  for (guint row = 0; row < ranked->len; row++)
    {
      double value = MAX (((const TksCandidate *) ranked->pdata[row])->figures[figure].mean, 1);

      axis = (Axis){ figure, MIN (axis.low, value), MAX (axis.high, value) };
    }
  return axis;
}

/* On a logarithmic scale, since nurseries grow fourfold. */
static int
place (Axis axis, const TksCandidate *candidate, int n_places)
{
  double value = MAX (candidate->figures[axis.figure].mean, 1);

  return axis.high > axis.low
             ? (int) round (log (value / axis.low) / log (axis.high / axis.low) * (n_places - 1))
             : 0;
}

static char *
format_end (Axis axis, double value)
{
  return tks_cell_format (TKS_AMOUNT (tks_round_amount (value)), figures[axis.figure].type);
}

static void
add_line (TksTable *table, const char *label, const char *rest)
{
  int padding = LABEL_WIDTH - (int) MIN (g_utf8_strlen (label, -1), LABEL_WIDTH);

  tks_table_add_row (table, TKS_NONE,
                     (TksCell[]){ tks_table_take_text (
                         table, g_strdup_printf ("%*s%s %s", padding, "", label, rest)) });
}

static void
add_plot (TksReport *report, const GPtrArray *ranked, TksGoal goal)
{
  TksTable *table = tks_table_new (NULL, &(TksTableColumn){ NULL, "", TKS_CELL_TEXT }, 1);
  Axis up = fit_axis (ranked, TKS_GOAL_TIME);
  Axis across = fit_axis (ranked, goal == TKS_GOAL_PAUSE ? goal : TKS_GOAL_MEMORY);
  g_autofree char *top = format_end (up, up.high);
  g_autofree char *bottom = format_end (up, up.low);
  g_autofree char *left = format_end (across, across.low);
  g_autofree char *right = format_end (across, across.high);
  g_autofree char *rule = g_strnfill (PLOT_WIDTH + 1, '-');
  g_autofree char *ends = g_strdup_printf (" %-*s%*s", PLOT_WIDTH / 2, left, PLOT_WIDTH / 2, right);

  for (int y = PLOT_HEIGHT - 1; y >= 0; y--)
    {
      g_autofree char *line = g_strdup_printf ("|%*s", PLOT_WIDTH, "");
      const char *label = y == 0 ? bottom : "";

      /* Where marks meet, the better one shows, unless the other is the default's. */
      for (guint row = ranked->len; row-- > 0;)
        {
          char *spot = line + 1 + place (across, ranked->pdata[row], PLOT_WIDTH);

          if (place (up, ranked->pdata[row], PLOT_HEIGHT) == y && *spot != '*')
            *spot = get_mark (ranked, row);
        }
      add_line (table, y == PLOT_HEIGHT - 1 ? top : label, line);
    }
  *rule = '+';
  add_line (table, "", rule);
  add_line (table, "", ends);
  table->is_whole = TRUE;
  tks_report_begin_section (report, NULL,
                            goal == TKS_GOAL_PAUSE
                                ? _ ("Time against the longest pause; lower left is better")
                                : _ ("Time against memory; lower left is better"));
  tks_report_set_table (report, "plot", table);
}

static char *
describe_gain (const TksTuner *tuner, const TksCandidate *best)
{
  const TksCandidate *usual = tuner->candidates->pdata[0];
  g_autoptr (GString) changes = g_string_new (NULL);

  for (guint i = 0; i < TKS_N_GOALS; i++)
    {
      TksGoal figure = (tuner->goal + i) % TKS_N_GOALS;
      TksChange change = { { usual->figures[figure].mean, best->figures[figure].mean } };
      g_autofree char *clause = tks_change_describe (&change, _ (figures[figure].noun),
                                                     figures[figure].type);

      g_string_append (g_string_append (changes, i > 0 ? ", " : ""), clause);
    }
  return g_strdup_printf (_ ("%s beats the default: %s."), best->flags, changes->str);
}

/* Of the winners that are as good as @best within noise, the one with the fewest flags. */
static const TksCandidate *
find_simplest (const TksTuner *tuner, const GPtrArray *ranked, const TksCandidate *best)
{
  const TksCandidate *simplest = best;

  for (guint row = 0; row < ranked->len; row++)
    {
      const TksCandidate *candidate = ranked->pdata[row];
      TksEstimate estimate = tks_tuner_judge (tuner, candidate);
      double gap = candidate->figures[tuner->goal].mean - best->figures[tuner->goal].mean;

      if (tks_estimate_get_trend (&estimate) == TKS_TREND_BETTER && gap < estimate.margin / 2
          && strstr (best->flags, candidate->flags) != NULL
          && strlen (candidate->flags) < strlen (simplest->flags))
        simplest = candidate;
    }
  return simplest;
}

TksReport *
tks_tune_report_new (const TksTuner *tuner, gboolean with_plot)
{
  TksReport *report = tks_report_new ();
  g_autoptr (GPtrArray) ranked = tks_tuner_rank (tuner);
  const TksCandidate *usual = tuner->candidates->pdata[0];
  const TksCandidate *best = NULL;

  for (guint row = 0; row < ranked->len && best == NULL && ranked->pdata[row] != usual; row++)
    {
      TksEstimate estimate = tks_tuner_judge (tuner, ranked->pdata[row]);

      best = tks_estimate_get_trend (&estimate) == TKS_TREND_BETTER ? ranked->pdata[row] : NULL;
    }
  tks_report_begin_section (report, NULL, _ ("Set-ups, the best first"));
  tks_report_set_table (report, "rows", tabulate (tuner, ranked));
  if (with_plot && ranked->len > 1)
    add_plot (report, ranked, tuner->goal);

  g_autofree char *gain = best != NULL ? describe_gain (tuner, best) : NULL;
  const char *nothing =
      usual->finals.n >= 3 || (ranked->len == 1 && usual->figures->n > 1)
          ? _ ("Nothing beats the default beyond noise.")
          : _ (
              "Nothing beats the default beyond noise, but there was time for too few runs to tell. Give a larger --budget.");

  tks_report_add_verdict (report, NULL, best != NULL ? gain : nothing,
                          best != NULL ? TKS_TREND_BETTER : TKS_TREND_NONE);
  tks_report_add (report, "best", NULL, TKS_CELL_TEXT,
                  TKS_TEXT (best != NULL ? best->flags : NULL));
  if (best == NULL)
    return report;

  g_autofree char *for_run = g_strdup_printf ("+RTS %s -RTS", best->flags);
  g_autofree char *for_build = g_strdup_printf (
      "ghc-options: \"-with-rtsopts=%s%s%s\"", tuner->build.built_in_flags,
      *tuner->build.built_in_flags != '\0' ? " " : "", best->flags);

  tks_report_begin_section (report, NULL, _ ("To use it"));
  if (find_simplest (tuner, ranked, best) != best)
    tks_report_add (report, NULL, _ ("Simpler, and about as good"), TKS_CELL_TEXT,
                    TKS_TEXT (find_simplest (tuner, ranked, best)->flags));
  tks_report_add (report, NULL, _ ("On the command line"), TKS_CELL_TEXT, TKS_TEXT (for_run));
  tks_report_add (report, NULL, _ ("In the .cabal file"), TKS_CELL_TEXT, TKS_TEXT (for_build));
  return report;
}
