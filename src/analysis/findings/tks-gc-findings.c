/* What collections cost, and why. */
#include "analysis/findings/tks-inquiry.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define MIN_GC_SHARE 0.25
#define MIN_COLLECTIONS 10
#define MIN_MAJORS 5
#define LARGE_NURSERY (32 * TKS_MIB)
#define REST_NS 20000000

/* Copying takes one or two. */
#define SLOW_NS_PER_BYTE 4

#define NOTICED_PAUSE_NS 100000000
#define MIN_PAUSE_NS 10000000
#define PAUSE_FACTOR 10

typedef struct
{
  guint64 n_majors;
  guint64 major_ns;
  guint64 copied_bytes;
  guint64 forced_ns; /* In majors that came although the old generation had hardly grown. */
  guint64 idle_ns;   /* In those of them that came after a rest. */
} Majors;

/* The runtime's own threads wake briefly even then. */
static gboolean
follows_rest (const TksRuntime *runtime, const TksCollection *collection)
{
  TksSpan before = { collection->requested_ns - MIN (REST_NS, collection->requested_ns),
                     collection->requested_ns };
  guint64 busy_ns = 0;

  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    {
      guint64 running[TKS_MAX_STATES];
      guint64 gc[TKS_MAX_STATES];

      tks_track_measure (&runtime->caps.at[cap].threads.runs, before, running);
      tks_track_measure (&runtime->caps.at[cap].gc, before, gc);
      busy_ns += running[0] + gc[TKS_GC_WORKING];
    }
  return tks_runtime_has_runs (runtime) && busy_ns < REST_NS / 10;
}

/* Large objects join the old generation without being copied, so the heap's size counts too. */
static gboolean
is_forced (const TksInquiry *self, const TksCollection *major, const TksCollection *previous,
           guint64 copied_bytes)
{
  const TksGauge *blocks = &self->run->runtime.blocks_size;
  TksRows rows = tks_rows_within (blocks, ((TksSpan){ previous->end_ns, major->start_ns }));
  guint64 grown = rows.end > rows.first + 1
                      ? blocks->at[rows.end - 1].bytes
                            - MIN (blocks->at[rows.first].bytes, blocks->at[rows.end - 1].bytes)
                      : tks_gc_figures (self->run, (TksSpan){ previous->end_ns + 1, major->end_ns })
                                .allocated_bytes
                            / 40;

  return MAX (copied_bytes, grown) < previous->copied_bytes / 10;
}

static Majors
measure_majors (const TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows rows = tks_collections_touching (runtime, self->range);
  const TksCollection *previous = NULL;
  guint64 copied_bytes = 0;
  Majors majors = { 0 };

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      guint64 pause_ns = tks_span_overlap (tks_collection_get_span (collection), self->range);

      if (!tks_runtime_is_major (runtime, collection))
        {
          copied_bytes += collection->copied_bytes;
          continue;
        }
      majors.n_majors++;
      majors.major_ns += pause_ns;
      majors.copied_bytes += collection->start_ns >= self->range.start_ns ? collection->copied_bytes
                                                                          : 0;
      if (follows_rest (runtime, collection))
        majors.idle_ns += pause_ns;
      else if (previous != NULL && is_forced (self, collection, previous, copied_bytes))
        majors.forced_ns += pause_ns;
      previous = collection;
      copied_bytes = 0;
    }
  return majors;
}

static gboolean
has_flag (const TksInquiry *self, const char *prefix)
{
  g_autofree char *value = tks_program_dup_rts_flag (&self->run->program, prefix);

  return value != NULL;
}

static gboolean
is_nonmoving (const TksInquiry *self)
{
  return self->run->runtime.nonmoving.len > 0 || has_flag (self, "--nonmoving-gc")
         || has_flag (self, "-xn");
}

/* -H makes the area as large as the rest of the heap allows, whatever -A says. */
static gboolean
has_large_nursery (const TksInquiry *self)
{
  return self->run->runtime.nursery_bytes >= LARGE_NURSERY || has_flag (self, "-H");
}

/* A larger area helps if data dies within it, or if collections cost more than their copying does.
 * Otherwise as much is copied, with more misses of the cache. */
static void
explain_minors (const TksInquiry *self, TksFinding *finding, const Majors *majors)
{
  const TksGcFigures *gc = &self->gc;
  gboolean is_long_lived = gc->max_live_bytes != TKS_UNKNOWN && gc->max_live_bytes >= LARGE_NURSERY
                           && (gc->all.elapsed_ns - majors->major_ns) / SLOW_NS_PER_BYTE
                                  < gc->copied_bytes - majors->copied_bytes;

  if (has_large_nursery (self))
    tks_finding_advise (
        finding, NULL,
        _ ("Minor collections take most of that, although the allocation area is large: much of what the program allocates stays live."));
  else if (is_long_lived)
    tks_finding_advise (
        finding, NULL,
        _ ("Minor collections take most of that, as they copy data that then lives long. No flag helps much: keep less, or in arrays or a compact region."));
  else
    tks_finding_advise (
        finding, self->run->runtime.caps.len > 8 ? "-A32m" : "-A64m",
        _ ("Minor collections take most of that. A larger allocation area makes them rarer, and gives data time to die: try %s."));
}

static void
explain_majors (const TksInquiry *self, TksFinding *finding, const Majors *majors)
{
  g_autofree char *factor = tks_program_dup_rts_flag (&self->run->program, "-F");

  if (majors->idle_ns > majors->major_ns / 2)
    tks_finding_advise (
        finding, "-I0",
        _ ("Most of that is major collections that the runtime starts whenever the program rests. Turn those off with %s."));
  else if (self->run->runtime.n_generations == 1)
    tks_finding_advise (finding, "-G2",
                        _ ("With one generation, each collection copies all live data. Try %s."));
  else if (majors->forced_ns > majors->major_ns / 2)
    tks_finding_advise (
        finding, NULL,
        _ ("Most of that is major collections that the heap did not need. Look for calls of performGC."));
  else if (majors->n_majors >= MIN_MAJORS && !has_large_nursery (self)
           && self->gc.max_live_bytes < LARGE_NURSERY)
    tks_finding_advise (
        finding, "-A64m",
        _ ("Major collections take most of that, as short-lived data reaches the old generation. A larger allocation area gives it time to die: try %s."));
  else if (majors->n_majors >= MIN_MAJORS && (factor == NULL || g_ascii_strtod (factor, NULL) < 3)
           && !has_flag (self, "-M"))
    tks_finding_advise (
        finding, "-F4",
        _ ("Major collections take most of that, as each copies all live data. %s makes them rarer, and takes more memory."));
  else
    tks_finding_advise (finding, NULL,
                        _ ("Major collections take most of that, as each copies all live data."));
}

void
tks_find_costly_gc (TksInquiry *self)
{
  double cost = tks_share_of (self->gc.all.elapsed_ns, self->elapsed_ns);

  if (cost < MIN_GC_SHARE)
    return;

  Majors majors = measure_majors (self);
  gboolean sees_growth = tks_inquiry_sees_growth (self);
  g_autofree char *elapsed = tks_format_duration ((double) self->gc.all.elapsed_ns);
  g_autofree char *share = tks_format_share (cost);
  TksFinding *finding = tks_inquiry_add (
      self, "gc-time", _ ("Garbage collection is costly"), cost,
      g_strdup_printf (_ ("Garbage collection takes %s of the time, %s in all."), share, elapsed));

  finding->caption = g_strdup_printf (_ ("%s in all"), elapsed);

  /* Data that stays is copied twice by minor collections, whatever the flags. */
  if (sees_growth && self->gc.copied_bytes / 8 < self->gc.max_live_bytes)
    tks_finding_advise (finding, NULL,
                        _ ("It copies the data that keeps growing, so look into that first."));
  else if (majors.major_ns > self->gc.all.elapsed_ns / 2)
    explain_majors (self, finding, &majors);
  else
    explain_minors (self, finding, &majors);
}

static void
explain_major_pause (const TksInquiry *self, TksFinding *finding)
{
  const TksProgram *program = &self->run->program;
  gboolean lacks_threads = program->rts_name != NULL && !tks_program_is_threaded (program);

  if (is_nonmoving (self) && lacks_threads)
    tks_finding_advise (
        finding, NULL,
        _ ("The non-moving collector runs beside the program only if that is linked with -threaded."));
  else if (is_nonmoving (self) || tks_program_predates (program, 8, 10)
           || self->run->runtime.n_generations < 2 || has_flag (self, "-c"))
    return;
  else
    tks_finding_advise (
        finding, "--nonmoving-gc",
        lacks_threads ? _ (
            "It lasts as long as the live data is large. If latency matters, link with -threaded and try %s.")
                      : _ (
                          "It lasts as long as the live data is large. If latency matters, try %s."));
}

/* Returns NULL unless the longest pause would be noticed, or dwarfs all others. */
static const TksCollection *
find_longest_pause (const TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows rows = tks_inquiry_list_collections (self);
  const TksCollection *longest = NULL;
  guint64 longest_ns = 0;
  guint64 next_ns = 0;

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      guint64 pause_ns = collection->end_ns - collection->start_ns;

      next_ns = MAX (next_ns, MIN (pause_ns, longest_ns));
      longest = pause_ns > longest_ns ? collection : longest;
      longest_ns = MAX (longest_ns, pause_ns);
    }
  return longest_ns >= NOTICED_PAUSE_NS
                 || (rows.end - rows.first >= MIN_COLLECTIONS && longest_ns >= MIN_PAUSE_NS
                     && longest_ns / PAUSE_FACTOR >= next_ns)
             ? longest
             : NULL;
}

void
tks_find_long_pause (TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  const TksCollection *pause = find_longest_pause (self);

  if (pause == NULL)
    return;

  gboolean is_major = tks_runtime_is_major (runtime, pause);
  const TksFinding *gc_time = tks_inquiry_get (self, "gc-time");
  gboolean is_told_to_grow = gc_time != NULL && gc_time->flag != NULL;
  g_autofree char *length = tks_format_duration ((double) (pause->end_ns - pause->start_ns));
  g_autofree char *start = tks_format_duration ((double) pause->start_ns);
  g_autofree char *copied = tks_format_bytes ((double) pause->copied_bytes);
  TksFinding *finding = tks_inquiry_add (
      self, "long-pause", _ ("A long pause"),
      tks_share_of (tks_span_overlap (tks_collection_get_span (pause), self->range),
                    self->elapsed_ns),
      !runtime->has_gc_statistics
          ? g_strdup_printf (_ ("The collection at %s stops the program for %s."), start, length)
          : g_strdup_printf (
              is_major ? _ ("The major collection at %s stops the program for %s, and copies %s.")
                       : _ ("The minor collection at %s stops the program for %s, and copies %s."),
              start, length, copied));

  finding->subject = (guint32) (pause - runtime->collections.at);
  tks_finding_set_figure (
      finding, TKS_CELL_DURATION, TKS_AMOUNT (pause->end_ns - pause->start_ns),
      g_strdup_printf (is_major ? _ ("Major collection at %s") : _ ("Collection at %s"), start));
  if (pause->copied_bytes < TKS_MIB)
    return;
  if (is_major)
    explain_major_pause (self, finding);
  else if (runtime->nursery_bytes >= LARGE_NURSERY && !is_told_to_grow)
    tks_finding_advise (finding, "-A4m",
                        _ ("If latency matters, try a smaller allocation area, such as %s."));
}
