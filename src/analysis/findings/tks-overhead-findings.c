/* What the recording itself did to the run. */
#include "analysis/findings/tks-inquiry.h"
#include "analysis/heap/tks-suspects.h"
#include "analysis/time/tks-lost-ticks.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define MIN_CENSUS_SHARE 0.25
#define MIN_FLUSH_SHARE 0.05
#define PLENTY_OF_CENSUSES 80
#define MIN_SAMPLER_EVENTS 10000
#define STOPPED_FOR_FOREIGN_CALL 6

/* The collections within which a census was taken. */
static guint64
measure_censuses (const TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows rows = tks_collections_touching (runtime, self->range);
  guint64 total_ns = 0;

  for (gsize i = rows.first; i < rows.end && self->run->heap.censuses.len > 0; i++)
    {
      TksSpan pause = tks_collection_get_span (&runtime->collections.at[i]);

      if (!tks_runtime_is_major (runtime, &runtime->collections.at[i]))
        continue;

      TksRows censuses = tks_rows_within (&self->run->heap.censuses, pause);
      total_ns += censuses.end > censuses.first ? tks_span_overlap (pause, self->range) : 0;
    }
  return total_ns;
}

static void
find_costly_censuses (TksInquiry *self)
{
  const TksHeapStats *stats = self->stats;
  gsize n_censuses = stats->censuses.end - stats->censuses.first;
  guint64 total_ns = measure_censuses (self);
  double cost = tks_share_of (total_ns, self->elapsed_ns);

  if (cost < MIN_CENSUS_SHARE)
    return;

  g_autofree char *total = tks_format_duration ((double) total_ns);
  g_autofree char *share = tks_format_share (cost);
  g_autofree char *flag = tks_heap_dup_interval_flag (&self->run->heap, n_censuses);
  TksFinding *finding = tks_inquiry_add (
      self, "census-overhead", _ ("The heap profile slows the run"), cost,
      g_strdup_printf (
          _ ("Heap censuses and the collections that they force take %s of the time, %s in all, so measure time in a run without them."),
          share, total));

  if (n_censuses >= PLENTY_OF_CENSUSES && self->run->heap.period_ns > 0
      && self->run->heap.period_ns <= (guint64) 5 * 1000000000)
    tks_finding_advise (finding, flag, _ ("%s takes fewer, and still enough."));
}

/* Of the events, as each run is two of them. */
static double
measure_share_of_runs (const TksRun *run, guint status)
{
  guint64 n_runs = 0;

  for (gsize cap = 0; cap < run->runtime.caps.len; cap++)
    {
      const TksTrack *runs = &run->runtime.caps.at[cap].threads.runs;

      if (status == 0)
        n_runs += runs->len;
      else
        for (TksTrackReader reader = tks_track_read (runs); !reader.is_done;
             tks_track_reader_next (&reader))
          n_runs += reader.stretch.detail == status;
    }
  return tks_share_of (2 * n_runs, run->n_events);
}

static void
find_costly_flushes (TksInquiry *self)
{
  guint64 total_ns = tks_measure_flushes (&self->run->runtime, TKS_NO_CAP, self->range);
  double cost = tks_share_of (total_ns, self->elapsed_ns);

  if (cost < MIN_FLUSH_SHARE)
    return;

  g_autofree char *total = tks_format_duration ((double) total_ns);
  g_autofree char *share = tks_format_share (cost);
  TksFinding *finding = tks_inquiry_add (
      self, "flush-overhead", _ ("Writing the log slows the run"), cost,
      g_strdup_printf (
          _ ("The runtime spends %s of the time, %s in all, on flushing the eventlog. That is the log’s own overhead, not the program’s."),
          share, total));

  if (measure_share_of_runs (self->run, 0) > 0.5)
    tks_finding_advise (finding, "-l-s",
                        _ ("Most events are the scheduler’s: %s leaves them out."));
  else
    tks_finding_advise (finding, NULL,
                        _ ("Write it to a faster disk with -ol, or log fewer events."));
}

/* ghc-stack-profiler makes several safe foreign calls for each frame that it reads. */
static void
find_sampler_events (TksInquiry *self)
{
  const TksRun *run = self->run;

  if (run->profiles[TKS_PROFILE_STACKS].samples.len == 0 || run->n_events < MIN_SAMPLER_EVENTS)
    return;

  double share = measure_share_of_runs (run, STOPPED_FOR_FOREIGN_CALL);
  g_autofree char *text = tks_format_share (share);
  if (share <= 0.5)
    return;

  TksFinding *finding = tks_inquiry_add (
      self, "sampler-overhead", _ ("The sampler fills the log"), share / 10,
      g_strdup_printf (
          _ ("%s of the events are stops for foreign calls, of which the stack sampler makes several for each frame."),
          text));
  finding->figure = TKS_REAL (share);
  tks_finding_advise (finding, "-l-s", _ ("%s leaves them out, with the names of the threads."));
}

void
tks_find_overhead (TksInquiry *self)
{
  double lost = tks_run_measure_lost_ticks (self->run, self->range);

  if (self->elapsed_ns < TKS_MIN_INQUIRY_NS)
    return;
  if (lost >= TKS_NOTABLE_TICK_LOSS)
    tks_inquiry_add (self, "lost-ticks", _ ("Ticks were lost"), lost,
                     tks_lost_ticks_explain (lost));
  find_costly_censuses (self);
  find_costly_flushes (self);
  find_sampler_events (self);
}
