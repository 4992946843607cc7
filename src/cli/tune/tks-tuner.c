#include "cli/tune/tks-tuner.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-invocation.h"
#include "cli/tune/tks-trial.h"
#include <glib/gi18n.h>

#define SHARE_FOR_SEARCH 0.5
#define N_FINALISTS 3
#define MIN_FINALS 4
#define MAX_FINALS 8

/* One run must be this much better for the search to go on from it. */
#define WORTHWHILE 0.97

/* A run that takes this many times as long as the default, and a second more, is stopped. */
#define MAX_SLOWDOWN 3

/* For each goal, what is tried, from the most promising. "-N" stands for several counts. */
static const struct
{
  TksKnob knob;
  const char *flags;
} plans[TKS_N_GOALS][TKS_N_KNOBS] = {
  [TKS_GOAL_TIME] = { { TKS_KNOB_NURSERY, "-A64m -A16m -A256m -A1m" },
                      { TKS_KNOB_CAPABILITIES, "-N" },
                      { TKS_KNOB_PARALLEL_GC, "-qg -qg1 -qn2" },
                      { TKS_KNOB_FACTOR, "-F4" },
                      { TKS_KNOB_CHUNKS, "-n2m" },
                      { TKS_KNOB_COLLECTOR, "--nonmoving-gc" } },
  [TKS_GOAL_MEMORY] = { { TKS_KNOB_FACTOR, "-F1.2 -F1.5" },
                        { TKS_KNOB_COLLECTOR, "-c --nonmoving-gc" },
                        { TKS_KNOB_NURSERY, "-A1m -A256k -A16m" },
                        { TKS_KNOB_CAPABILITIES, "-N1" },
                        { TKS_KNOB_PARALLEL_GC, "-qg" },
                        { TKS_KNOB_CHUNKS, "" } },
  [TKS_GOAL_PAUSE] = { { TKS_KNOB_COLLECTOR, "--nonmoving-gc" },
                       { TKS_KNOB_NURSERY, "-A1m -A256k -A16m -A64m" },
                       { TKS_KNOB_CAPABILITIES, "-N" },
                       { TKS_KNOB_PARALLEL_GC, "-qg -qg1 -qn2" },
                       { TKS_KNOB_FACTOR, "-F4" },
                       { TKS_KNOB_CHUNKS, "-n2m" } },
};

static const TksNoise noises[TKS_N_GOALS] = { TKS_NOISE_OF_TIME,
                                              { 0.01, 1 << 20 },
                                              TKS_NOISE_OF_TAIL };

static TksCandidate *
get_default (const TksTuner *self)
{
  return self->candidates->pdata[0];
}

static void
free_candidate (gpointer candidate)
{
  g_free (((TksCandidate *) candidate)->flags);
  g_free (candidate);
}

static TksCandidate *
add_candidate (TksTuner *self, const char *const settings[TKS_N_KNOBS])
{
  TksCandidate *candidate = g_new0 (TksCandidate, 1);
  GString *flags = g_string_new (NULL);

  for (TksKnob knob = 0; knob < TKS_N_KNOBS; knob++)
    if ((candidate->settings[knob] = settings[knob]) != NULL)
      g_string_append (g_string_append (flags, flags->len > 0 ? " " : ""), settings[knob]);
  candidate->flags = g_string_free (flags, FALSE);
  g_ptr_array_add (self->candidates, candidate);
  return candidate;
}

static guint64
get_spent (const TksTuner *self)
{
  return (guint64) (g_get_monotonic_time () - self->start_us) * 1000;
}

/* Whether a run like those of @like would end within @share of the budget. */
static gboolean
has_time (const TksTuner *self, const TksCandidate *like, double share)
{
  return !self->was_interrupted && self->error == NULL
         && (double) get_spent (self) + like->figures[TKS_GOAL_TIME].mean
                < share * (double) self->budget_ns;
}

static void
show_progress (const TksTuner *self, const TksCandidate *candidate, const TksTrial *trial)
{
  const char *ends[] = { NULL, _ ("failed"), _ ("stopped, as it took too long"),
                         _ ("stopped, as it took too much memory"), _ ("interrupted") };
  g_autofree char *time = tks_format_duration ((double) trial->duration_ns);
  g_autofree char *memory = tks_format_bytes ((double) trial->heap_bytes);
  g_autofree char *pause = tks_format_duration ((double) trial->pause_ns);
  g_autofree char *figures = g_strdup_printf (_ ("%s, %s, pauses up to %s"), time, memory, pause);
  g_autofree char *used = tks_format_share (
      MIN (tks_share_of (get_spent (self), self->budget_ns), 1));

  tks_warn (_ ("Run %u, at %s of the budget: %s: %s"), self->n_runs, used,
            *candidate->flags != '\0' ? candidate->flags : _ ("default"),
            trial->end == TKS_TRIAL_DONE ? figures : ends[trial->end]);
}

static void
fail_by_default (TksTuner *self, const TksTrial *trial)
{
  if (trial->end == TKS_TRIAL_FAILED)
    tks_fail (&self->error, TKS_ERROR_NO_DATA, _ ("The program fails with its own flags: %s"),
              trial->complaint);
  else if (trial->end == TKS_TRIAL_TOO_BIG)
    tks_fail (&self->error, TKS_ERROR_NO_DATA, "%s",
              _ ("The program needs more memory than is free. Give it a smaller input"));
  else if (self->n_runs == 1)
    tks_fail (
        &self->error, TKS_ERROR_NO_DATA, "%s",
        trial->end == TKS_TRIAL_TOO_SLOW ? _ (
            "One run takes longer than the budget. Give it a smaller input, or a larger --budget")
                                         : _ ("It was interrupted before one run had ended"));
}

static void
run_once (TksTuner *self, TksCandidate *candidate, gboolean is_final)
{
  guint64 left_ns = self->budget_ns - MIN (get_spent (self), self->budget_ns);
  guint64 patience_ns = tks_round_amount (
      MAX_SLOWDOWN * get_default (self)->figures[TKS_GOAL_TIME].mean + 1e9);
  g_auto (TksTrial) trial = { self->command, candidate->flags,
                              candidate == get_default (self) ? left_ns
                                                              : MIN (left_ns, patience_ns),
                              self->free_bytes };

  if (!tks_trial_run (&trial, &self->error))
    return;
  self->n_runs++;
  show_progress (self, candidate, &trial);
  self->was_interrupted = trial.end == TKS_TRIAL_INTERRUPTED;
  if (trial.end != TKS_TRIAL_DONE)
    {
      gboolean is_to_blame = trial.end != TKS_TRIAL_INTERRUPTED
                             && (trial.end != TKS_TRIAL_TOO_SLOW || patience_ns < left_ns);

      if (candidate == get_default (self))
        fail_by_default (self, &trial);
      else
        candidate->is_out = is_to_blame || candidate->figures->n == 0;
      return;
    }

  const guint64 figures[TKS_N_GOALS] = { trial.duration_ns, trial.heap_bytes, trial.pause_ns };

  for (TksGoal goal = 0; goal < TKS_N_GOALS; goal++)
    tks_moments_append (&candidate->figures[goal], (double) figures[goal]);
  if (is_final)
    tks_moments_append (&candidate->finals, (double) figures[self->goal]);
  candidate->n_capabilities = trial.n_capabilities;
}

static guint64
read_nursery (const char *flag)
{
  char *unit = NULL;
  guint64 size = flag != NULL ? g_ascii_strtoull (flag + strlen ("-A"), &unit, 10) : 0;

  return flag != NULL ? size << (*unit == 'm' ? 20 : 10) : 0;
}

/* Whether the binary takes @flag, whether that would change @base, and whether it would fit. */
static gboolean
is_worth_trying (const TksTuner *self, const TksCandidate *base, TksKnob knob, const char *flag)
{
  guint64 n_capabilities = knob == TKS_KNOB_CAPABILITIES
                               ? g_ascii_strtoull (flag + strlen ("-N"), NULL, 10)
                               : base->n_capabilities;
  guint64 nursery = read_nursery (knob == TKS_KNOB_NURSERY ? flag
                                                           : base->settings[TKS_KNOB_NURSERY]);

  /* What survives a nursery is copied, and a larger factor lets the old generation double. */
  if (2
          * (base->figures[TKS_GOAL_MEMORY].mean * (g_str_equal (flag, "-F4") ? 1 : 0.5)
             + (double) (nursery * n_capabilities))
      > (double) self->free_bytes)
    return FALSE;
  switch (knob)
    {
    case TKS_KNOB_CAPABILITIES:
      return tks_way_has (self->build.way, "thr") && n_capabilities != base->n_capabilities;
    case TKS_KNOB_PARALLEL_GC:
      return n_capabilities > (g_str_equal (flag, "-qn2") ? 2 : 1);
    case TKS_KNOB_CHUNKS:
      return n_capabilities > 1 && nursery >= 8 << 20;
    case TKS_KNOB_COLLECTOR:
      return g_str_equal (flag, "-c") || !tks_version_predates (self->build.version, 8, 10);
    default:
      return TRUE;
    }
}

static GStrv
list_alternatives (const char *flags)
{
  g_autoptr (GString) text = g_string_new (flags);

  if (g_str_equal (flags, "-N"))
    {
      g_string_truncate (text, 0);
      for (guint count = g_get_num_processors (); count > 1; count /= 2)
        g_string_append_printf (text, "-N%u ", count);
      g_string_append (text, "-N1");
    }
  return g_strsplit (text->str, " ", -1);
}

static double
get_score (const TksTuner *self, const TksCandidate *candidate)
{
  return candidate->figures[self->goal].mean;
}

/* One knob after another, from the best so far. That is run again in between, so that a slow spell
 * of the machine does not pass for the work of a flag. */
static void
search (TksTuner *self)
{
  TksCandidate *best = get_default (self);

  for (guint step = 0; step < TKS_N_KNOBS; step++)
    {
      TksKnob knob = plans[self->goal][step].knob;
      g_auto (GStrv) alternatives = list_alternatives (plans[self->goal][step].flags);
      TksCandidate *base = best;
      guint first = self->candidates->len;

      /* Even a tight budget tries one. */
      for (GStrv flag = alternatives;
           *flag != NULL
           && has_time (self, base, self->candidates->len == 1 ? 1 : SHARE_FOR_SEARCH);
           flag++)
        if (is_worth_trying (self, base, knob, *flag))
          {
            TksCandidate changed = *base;

            changed.settings[knob] = g_intern_string (*flag);
            run_once (self, add_candidate (self, changed.settings), FALSE);
          }
      if (self->candidates->len > first && has_time (self, base, SHARE_FOR_SEARCH))
        run_once (self, base, FALSE);
      for (guint i = first; i < self->candidates->len; i++)
        {
          TksCandidate *candidate = self->candidates->pdata[i];

          if (!candidate->is_out
              && get_score (self, candidate)
                     < MIN (WORTHWHILE * get_score (self, base), get_score (self, best)))
            best = candidate;
        }
    }
}

static int
compare_candidates (gconstpointer a, gconstpointer b, gpointer self)
{
  return TKS_COMPARE (get_score (self, *(TksCandidate *const *) a),
                      get_score (self, *(TksCandidate *const *) b));
}

GPtrArray *
tks_tuner_rank (const TksTuner *self)
{
  GPtrArray *ranked = g_ptr_array_new ();

  for (guint i = 0; i < self->candidates->len; i++)
    if (!((TksCandidate *) self->candidates->pdata[i])->is_out)
      g_ptr_array_add (ranked, self->candidates->pdata[i]);
  g_ptr_array_sort_with_data (ranked, compare_candidates, (gpointer) self);
  return ranked;
}

/* The leaders are picked anew for each round, so one that was only lucky drops out. Each round
 * starts with another of them. Returns FALSE if there is no time for one. */
static gboolean
run_round (TksTuner *self, guint round)
{
  g_autoptr (GPtrArray) field = tks_tuner_rank (self);
  double left_ns = (double) self->budget_ns - (double) get_spent (self);
  double n_affordable = left_ns / get_default (self)->figures[TKS_GOAL_TIME].mean
                        / (round < MIN_FINALS ? MIN_FINALS - round : 1);

  g_ptr_array_remove (field, get_default (self));
  g_ptr_array_set_size (field, (int) MIN (field->len, CLAMP (n_affordable - 1, 1, N_FINALISTS)));
  g_ptr_array_add (field, get_default (self));
  for (guint i = 0; i < field->len && field->len > 1; i++)
    {
      TksCandidate *candidate = field->pdata[(i + round) % field->len];

      if (!has_time (self, candidate, 1))
        return FALSE;
      run_once (self, candidate, TRUE);
    }
  return field->len > 1;
}

gboolean
tks_tuner_run (TksTuner *self, GError **error)
{
  self->candidates = g_ptr_array_new_with_free_func (free_candidate);
  self->start_us = g_get_monotonic_time ();
  self->free_bytes = tks_measure_free_memory ();
  run_once (self, add_candidate (self, (const char *[TKS_N_KNOBS]){ NULL }), FALSE);
  search (self);
  for (guint round = 0; round < MAX_FINALS && self->error == NULL && run_round (self, round);)
    round++;
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

TksEstimate
tks_tuner_judge (const TksTuner *self, const TksCandidate *candidate)
{
  const TksMoments sides[] = { get_default (self)->finals, candidate->finals };
  guint n_rivals = 0;

  if (candidate == get_default (self) || MIN (sides[TKS_BEFORE].n, sides[TKS_AFTER].n) < 2)
    return (TksEstimate){ .margin = (double) NAN };
  for (guint i = 1; i < self->candidates->len; i++)
    n_rivals += ((TksCandidate *) self->candidates->pdata[i])->finals.n >= 2;
  return tks_estimate (sides, &noises[self->goal], TKS_RISK_OF_ALL / n_rivals);
}

void
tks_tuner_clear (TksTuner *self)
{
  g_clear_pointer (&self->candidates, g_ptr_array_unref);
}
