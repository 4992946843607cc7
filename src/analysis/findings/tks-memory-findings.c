/* Memory that grows, and memory that is held but not used. */
#include "analysis/findings/tks-inquiry.h"
#include "analysis/heap/tks-climb.h"
#include "analysis/heap/tks-suspects.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Growth has no bound, so it ranks above any share of the time. */
#define COST_OF_GROWTH 2

#define MIN_GAIN_BYTES (4 * TKS_MIB)
#define N_POINTS 60
#define MIN_CENSUSES 5

#define HEAP_FACTOR 5
#define MIN_UNUSED_BYTES (64 * TKS_MIB)
#define LARGEST_ADVISED_NURSERY (64 * TKS_MIB)

/* A reading of the live data, with how far the program had come. */
typedef struct
{
  double mutator_ns;
  double bytes;
  double copied_bytes; /* By minor collections. */
  guint64 time_ns;
} Milestone;

typedef TKS_COLUMN (Milestone) Milestones;

/* Returns the last collection before the exit, after which nothing is known. It has no reading. */
static Milestone
list_milestones (const TksInquiry *self, Milestones *milestones)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows readings = tks_rows_within (&runtime->live_in_run, self->range);
  TksRows collections = tks_inquiry_list_collections (self);
  Milestone next = { 0 };
  guint64 gc_ns = 0;

  guint64 end_ns = collections.end > collections.first
                       ? runtime->collections.at[collections.end - 1].end_ns
                       : self->range.start_ns;

  /* A program starts with nothing. */
  if (self->range.start_ns == 0)
    tks_column_append (milestones, next);
  for (gsize i = readings.first; i <= readings.end; i++)
    {
      next.time_ns = i < readings.end ? runtime->live.at[i].time_ns : MAX (end_ns, next.time_ns);
      for (; collections.first < collections.end
             && runtime->collections.at[collections.first].start_ns <= next.time_ns;
           collections.first++)
        {
          const TksCollection *collection = &runtime->collections.at[collections.first];

          gc_ns += MIN (collection->end_ns, next.time_ns) - collection->start_ns;
          if (!tks_runtime_is_major (runtime, collection))
            next.copied_bytes += (double) collection->copied_bytes;
        }
      next.mutator_ns = (double) (next.time_ns - self->range.start_ns) - (double) gc_ns;
      if (i == readings.end)
        break;
      next.bytes = (double) runtime->live.at[i].bytes;
      tks_column_append (milestones, next);
    }
  return next;
}

/* Major collections come when the old generation has doubled, so up to half of a leak lies after
 * the last. It has gone on for as long as minor collections have copied at their earlier rate. */
static Milestone
project (const Milestones *milestones, Milestone end)
{
  const Milestone *last = tks_column_last (milestones);
  double steps = MIN (
      (end.copied_bytes - last->copied_bytes) / MAX (last->copied_bytes - last[-1].copied_bytes, 1),
      (end.mutator_ns - last->mutator_ns) / MAX (last->mutator_ns - last[-1].mutator_ns, 1));

  double step_bytes = MAX (last->bytes - last[-1].bytes, 0);

  steps = MIN (steps, last->bytes / MAX (step_bytes, 1));
  return (Milestone){ last->mutator_ns + steps * (last->mutator_ns - last[-1].mutator_ns),
                      last->bytes + steps * step_bytes };
}

static void
resample (const Milestones *milestones, double end_ns, double sizes[N_POINTS])
{
  const Milestone *after = milestones->at + 1;

  for (int i = 0; i < N_POINTS; i++)
    {
      double at_ns = end_ns * i / (N_POINTS - 1);

      while (after < tks_column_last (milestones) && after->mutator_ns < at_ns)
        after++;

      double share = (at_ns - after[-1].mutator_ns)
                     / MAX (after->mutator_ns - after[-1].mutator_ns, 1);
      sizes[i] = after[-1].bytes + CLAMP (share, 0, 1) * (after->bytes - after[-1].bytes);
    }
}

static gboolean
climbs (const double sizes[N_POINTS], gsize from, TksClimb *climb)
{
  if (!tks_climb_find (sizes, N_POINTS, from, climb))
    return FALSE;

  gsize length = tks_climb_get_length (climb);
  return climb->gain >= MAX ((double) MIN_GAIN_BYTES, 0.1 * sizes[climb->rows.end - 1])
         && 5 * length >= (gsize) 2 * N_POINTS
         && (!climb->recurs || 4 * length >= (gsize) 3 * N_POINTS)
         && (climb->is_freed || (!climb->is_slowing && 3 * climb->n_level < 2 * length));
}

static void
tell_of_residency (TksInquiry *self, const Milestone *first, const Milestone *last)
{
  g_autofree char *from = tks_format_bytes (first->bytes);
  g_autofree char *to = tks_format_bytes (last->bytes);
  g_autofree char *start = tks_format_duration ((double) first->time_ns);
  g_autofree char *end = tks_format_duration ((double) last->time_ns);
  g_autofree char *interval = tks_heap_dup_interval_flag (
      &self->run->heap,
      (gsize) MIN ((self->elapsed_ns - MIN (self->gc.all.elapsed_ns, self->elapsed_ns))
                       / TKS_MIN_INQUIRY_NS,
                   1000));
  gboolean is_short = self->elapsed_ns
                      < self->gc.all.elapsed_ns + (guint64) 20 * TKS_MIN_INQUIRY_NS;
  g_autofree char *flags = g_strjoin (
      " ", tks_program_is_profiled (&self->run->program) ? "-l -hc" : "-l -hT",
      is_short ? interval : NULL, NULL);
  TksFinding *finding = tks_inquiry_add (
      self, "growing-residency", _ ("Memory grows"), COST_OF_GROWTH,
      g_strdup_printf (_ ("Live data climbs from %s at %s to %s at %s, as it would with a leak."),
                       from, start, to, end));

  tks_finding_set_figure (finding, TKS_CELL_BYTES, TKS_AMOUNT (tks_round_amount (last->bytes)),
                          g_strdup_printf (_ ("Live data, from %s"), from));
  tks_finding_advise (finding, flags, _ ("Record a heap profile with %s to see what grows."));
}

static void
find_growing_residency (TksInquiry *self)
{
  Milestones milestones = { 0 };
  Milestone end = list_milestones (self, &milestones);
  double sizes[N_POINTS];
  TksClimb climb;

  if (milestones.len >= 3)
    {
      tks_column_append (&milestones, project (&milestones, end));
      resample (&milestones, end.mutator_ns, sizes);
      milestones.len--;
    }
  if (milestones.len >= 3 && (climbs (sizes, 0, &climb) || climbs (sizes, N_POINTS / 4, &climb)))
    {
      const Milestone *first = milestones.at + (self->range.start_ns == 0);
      double start_ns = end.mutator_ns * (double) climb.rows.first / (N_POINTS - 1);

      while (first + 1 < tks_column_last (&milestones) && first[1].mutator_ns <= start_ns)
        first++;

      const Milestone *highest = first;
      for (const Milestone *later = first; later <= tks_column_last (&milestones); later++)
        highest = later->bytes > highest->bytes ? later : highest;
      if (highest->bytes >= first->bytes + (double) MIN_GAIN_BYTES / 2)
        tell_of_residency (self, first, highest);
    }
  tks_column_clear (&milestones);
}

static void
tell_of_leak (TksInquiry *self)
{
  const TksLeak *leak = &self->stats->leak;
  const char *next_step = tks_leak_explain_next_step (self->stats);
  TksFinding *finding = tks_inquiry_add (self, "leak", _ ("Memory grows"), COST_OF_GROWTH,
                                         tks_leak_dup_message (self->stats));
  gboolean has_rate = isfinite (leak->suspects[0].growth);
  double gain = 0;

  for (gsize i = 0; i < leak->n_suspects; i++)
    gain += has_rate ? leak->suspects[i].growth : leak->suspects[i].gain;
  finding->subject = leak->suspects[0].bucket;
  tks_finding_set_figure (finding, has_rate ? TKS_CELL_GROWTH : TKS_CELL_BYTES_CHANGE,
                          TKS_REAL (gain),
                          tks_bucket_dup_description (self->stats->heap, finding->subject));
  if (next_step != NULL)
    finding->advice_start = (gsize) (g_strrstr (finding->message->str, next_step)
                                     - finding->message->str);
}

void
tks_find_growth (TksInquiry *self)
{
  const TksHeapStats *stats = self->stats;
  gsize n_censuses = stats->censuses.end - stats->censuses.first;

  if (stats->leak.n_suspects > 0)
    {
      tell_of_leak (self);
      return;
    }
  if (n_censuses >= MIN_CENSUSES)
    return;
  find_growing_residency (self);

  /* In a part of a run, it is the part that is short. */
  if (n_censuses == 0 || n_censuses < self->run->heap.censuses.len || self->findings.len > 0
      || stats->peak->total_bytes < TKS_MIB)
    return;

  g_autofree char *flag = tks_heap_dup_interval_flag (&self->run->heap, n_censuses);
  TksFinding *finding = tks_inquiry_add (
      self, "few-censuses", _ ("Few censuses"), 0,
      g_strdup_printf (ngettext ("%u census is too few to rule out a leak.",
                                 "%u censuses are too few to rule out a leak.", n_censuses),
                       (guint) n_censuses));
  tks_finding_set_figure (finding, TKS_CELL_COUNT, TKS_AMOUNT (n_censuses), NULL);
  tks_finding_advise (finding, flag, _ ("Record again with %s."));
}

void
tks_find_large_heap (TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  const TksGcFigures *gc = &self->gc;
  guint64 nurseries = runtime->nursery_bytes * runtime->caps.len;
  g_autofree char *suggested_size = tks_program_dup_rts_flag (&self->run->program, "-H");
  guint64 lavish = runtime->nursery_bytes > LARGEST_ADVISED_NURSERY ? nurseries : 0;

  if (gc->max_heap_bytes == TKS_UNKNOWN || gc->max_live_bytes == TKS_UNKNOWN)
    return;

  /* An allocation area of the size that we advise is not held against a run. */
  guint64 heap = gc->max_heap_bytes - MIN (nurseries - lavish, gc->max_heap_bytes);
  gboolean is_of_flags = lavish > heap / 2 || (suggested_size != NULL && *suggested_size != '\0');
  if (heap / HEAP_FACTOR < gc->max_live_bytes || heap - gc->max_live_bytes < MIN_UNUSED_BYTES
      || (!is_of_flags && (gc->live_samples < 3 || tks_inquiry_sees_growth (self)))
      || (is_of_flags && tks_inquiry_get (self, "gc-time") != NULL))
    return;

  g_autofree char *size = tks_format_bytes ((double) gc->max_heap_bytes);
  g_autofree char *live = tks_format_bytes ((double) gc->max_live_bytes);
  TksFinding *finding = tks_inquiry_add (
      self, "large-heap", _ ("The heap is far above the live data"),
      (1 - tks_share_of (gc->max_live_bytes, heap)) / 4,
      g_strdup_printf (_ ("The heap reaches %s, but no major collection finds more than %s live."),
                       size, live));
  tks_finding_set_figure (finding, TKS_CELL_BYTES, TKS_AMOUNT (gc->max_heap_bytes),
                          g_strdup_printf (_ ("At most %s is live"), live));
  if (lavish > heap / 2)
    tks_finding_advise (finding, "-A32m", _ ("Most of it is the allocation area. Try %s."));
  else if (is_of_flags)
    tks_finding_advise (finding, NULL,
                        _ ("The runtime fills whatever -H suggests, so leave that flag out."));

  else
    tks_finding_advise (
        finding, NULL,
        _ ("It probably peaks between two of them, which a heap profile with a short interval would show."));
}
