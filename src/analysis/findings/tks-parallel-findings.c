/* Capabilities that wait, for work or for each other. */
#include "analysis/findings/tks-inquiry.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define MIN_SPARKS 100
#define N_PROBES 2000
#define MIN_BUSY_PROBES 50
#define MIN_WAITING_SHARE 0.1
#define MAX_WORK_BALANCE 0.25
#define SLOW_STOP_NS 50000000

typedef struct
{
  double n_busy;  /* On average, while any runs Haskell code; 0 if the log does not say. */
  guint n_needed; /* So many serve for all but a twentieth of that time. */
} Concurrency;

static Concurrency
measure_concurrency (const TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  double step_ns = (double) (self->range.end_ns - self->range.start_ns) / N_PROBES;
  g_autofree guint *n_probes_with = g_new0 (guint, runtime->caps.len + 1);
  guint n_running[N_PROBES] = { 0 };
  Concurrency found = { 0 };

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    {
      TksTrackReader runs = tks_track_read (&runtime->caps.at[cap].threads.runs);

      for (int i = 0; i < N_PROBES; i++)
        {
          guint64 time_ns = self->range.start_ns + (guint64) ((i + 0.5) * step_ns);

          tks_track_reader_seek (&runs, time_ns);
          n_running[i] += runs.stretch.start_ns <= time_ns;
        }
    }
  for (int i = 0; i < N_PROBES; i++)
    n_probes_with[n_running[i]]++;

  guint n_busy_probes = N_PROBES - n_probes_with[0];
  guint n_served = 0;
  for (guint n = 1; n <= runtime->caps.len && n_busy_probes >= MIN_BUSY_PROBES; n++)
    {
      found.n_busy += (double) n * n_probes_with[n] / n_busy_probes;
      found.n_needed += 20 * n_served < 19 * n_busy_probes;
      n_served += n_probes_with[n];
    }
  return found;
}

void
tks_find_wasted_sparks (TksInquiry *self)
{
  const TksProgram *program = &self->run->program;
  double n_caps = (double) self->run->runtime.caps.len;
  guint64 counts[TKS_N_SPARK_COUNTERS];

  if (!tks_spark_figures (self->run, self->range, counts))
    return;

  /* In a range, sparks made before it can fizzle. */
  guint64 total = tks_sparks_total (counts);
  if (total < MIN_SPARKS || counts[TKS_SPARKS_FIZZLED] <= total / 2
      || counts[TKS_SPARKS_FIZZLED] > total)
    return;

  Concurrency concurrency = measure_concurrency (self);
  double idle_share = n_caps < 2 || concurrency.n_busy == 0 ? 0.2 : 1 - concurrency.n_busy / n_caps;
  g_autofree char *all = tks_format_count (total);
  g_autofree char *fizzled = tks_format_count (counts[TKS_SPARKS_FIZZLED]);
  TksFinding *finding = tks_inquiry_add (
      self, "fizzled-sparks", _ ("Sparks fizzle"), idle_share / 2,
      g_strdup_printf (
          ngettext (
              "%s of %s spark fizzles: its value is needed before another capability starts on it.",
              "%s of %s sparks fizzle: their value is needed before another capability starts on it.",
              total),
          fizzled, all));

  finding->figure = TKS_REAL (tks_share_of (counts[TKS_SPARKS_FIZZLED], total));
  if (n_caps < 2 && program->rts_name != NULL)
    tks_finding_advise (finding, "-N", _ ("There is no other: try %s."));
  else if (idle_share >= 0.2)
    tks_finding_advise (
        finding, NULL,
        _ ("Spark larger pieces of work, and do other work first, as in a `par` b `pseq` (a + b)."));
  else
    tks_finding_advise (finding, NULL, _ ("The capabilities are busy anyway, so little is lost."));
}

void
tks_find_idle_capabilities (TksInquiry *self)
{
  guint n_caps = (guint) self->run->runtime.caps.len;
  Concurrency concurrency = n_caps > 1 ? measure_concurrency (self) : (Concurrency){ 0 };

  /* Sparks that fizzle are work for the idle ones, and the cause to mend. */
  if (concurrency.n_needed == 0 || concurrency.n_needed > n_caps / 2
      || tks_inquiry_get (self, "fizzled-sparks") != NULL)
    return;

  g_autofree char *flag = g_strdup_printf ("-N%u", concurrency.n_needed);
  double gc_share = tks_share_of (self->gc.all.elapsed_ns, self->elapsed_ns);
  TksFinding *finding = tks_inquiry_add (
      self, "idle-capabilities", _ ("Capabilities are idle"), (1 - concurrency.n_busy / n_caps) / 2,
      g_strdup_printf (
          ngettext (
              "While the program runs, on average %.1f of %u capability runs Haskell code, and hardly ever more than %u.",
              "While the program runs, on average %.1f of %u capabilities run Haskell code, and hardly ever more than %u.",
              n_caps),
          concurrency.n_busy, n_caps, concurrency.n_needed));

  finding->figure = TKS_REAL (1 - concurrency.n_busy / n_caps);

  /* An idle capability costs nothing, unless it is woken for collections that it cannot help with.
   */
  if (gc_share >= MIN_WAITING_SHARE && self->gc.work_balance < MAX_WORK_BALANCE)
    tks_finding_advise (
        finding, flag,
        _ ("The others only wait in each collection. Unless they can be given threads or sparks, %s takes less CPU time."));
  else
    tks_finding_advise (finding, NULL, _ ("It has too few threads or sparks for the others."));
}

static void
find_slow_stops (TksInquiry *self, guint64 waited_ns, const TksCollection *worst)
{
  g_autofree char *waited = tks_format_duration ((double) waited_ns);
  g_autofree char *longest = tks_format_duration ((double) (worst->start_ns - worst->requested_ns));
  TksFinding *finding = tks_inquiry_add (
      self, "slow-stop", _ ("Collections wait for a thread"),
      tks_share_of (waited_ns, self->elapsed_ns),
      g_strdup_printf (
          _ ("Collections wait %s in all, and up to %s at a time, for a capability to stop."),
          waited, longest));

  finding->subject = (guint32) (worst - self->run->runtime.collections.at);
  tks_finding_advise (
      finding, NULL,
      _ ("Its thread is in a loop that does not allocate, or in an unsafe foreign call. Build with -fno-omit-yields, or make the call safe."));
}

void
tks_find_gc_waiting (TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows rows = tks_rows_within (&runtime->collections, self->range);
  const TksFinding *idle = tks_inquiry_get (self, "idle-capabilities");
  gboolean has_advice = idle != NULL && idle->flag != NULL;
  const TksCollection *worst = NULL;
  guint64 slow_ns = 0;
  guint64 parallel_ns = 0;

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      guint64 wait_ns = collection->start_ns - collection->requested_ns;
      TksSpan waited = { collection->requested_ns, collection->start_ns };

      if (wait_ns >= SLOW_STOP_NS)
        {
          slow_ns += tks_span_overlap (waited, self->range);
          worst = worst == NULL || wait_ns > worst->start_ns - worst->requested_ns ? collection
                                                                                   : worst;
        }
      else if (collection->n_workers > 1)
        parallel_ns += tks_span_overlap ((TksSpan){ waited.start_ns, collection->end_ns },
                                         self->range);
    }
  if (worst != NULL && tks_share_of (slow_ns, self->elapsed_ns) >= MIN_WAITING_SHARE)
    find_slow_stops (self, slow_ns, worst);

  double cost = tks_share_of (parallel_ns, self->elapsed_ns) * (1 - self->gc.work_balance);
  if (has_advice || !(cost >= MIN_WAITING_SHARE && self->gc.work_balance < MAX_WORK_BALANCE))
    return;

  g_autofree char *time = tks_format_duration ((double) parallel_ns);
  g_autofree char *balance = tks_format_share (self->gc.work_balance);
  tks_finding_advise (
      tks_inquiry_add (
          self, "gc-waiting", _ ("Parallel collections mostly wait"), cost,
          g_strdup_printf (
              _ ("Parallel collections take %s, but only %s of their work is shared, so most capabilities just wait."),
              time, balance)),
      "-qg", _ ("Collecting on one of them saves that CPU time: try %s."));
}
