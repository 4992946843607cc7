#include "analysis/heap/tks-leak.h"

#include "analysis/heap/tks-climb.h"

#include <math.h>

#define MIN_GAIN_BYTES (64.0 * 1024)
#define MIN_SHARE_OF_HEAP 0.05
#define MIN_SHARE_OF_LARGEST 0.04 /* For a band, of the gain of the band that gains most. */
#define MIN_BAND_LENGTH 0.7       /* Of the heap's climb. */
#define MAX_CANDIDATES 64

/* Shares of the censuses, which follow the program's own progress: in elapsed time, the phase in
 * which the heap is large is drawn out by collecting it. */
#define MIN_LENGTH 0.3
#define MIN_THUNK_LENGTH 0.2
#define DOMINANT_LENGTH 0.6
#define MAX_AFTERMATH 0.35

typedef struct
{
  const TksHeap *heap;
  TksRows range;
  gsize n_censuses;
  const double *totals;
  gboolean skips_start;
  TksClimb climb; /* Of the totals, counted from the start of the range. */
} Search;

static gboolean
is_thunk (const TksHeap *heap, const TksBucket *bucket)
{
  const char *type = bucket->info_table != TKS_NONE
                         ? heap->info_tables.at[bucket->info_table].closure_type
                         : bucket->name;

  /* Under -hd, code has names such as <Main.sat_s3a8>. */
  if (heap->breakdown == TKS_BREAKDOWN_DESCRIPTION)
    return strstr (type, ".sat_") != NULL || strstr (type, "THUNK") != NULL;
  return g_str_has_prefix (type, "THUNK") || g_str_equal (type, "AP");
}

static gboolean
is_nameless (const TksHeap *heap, const TksBucket *bucket)
{
  return heap->breakdown == TKS_BREAKDOWN_INFO_TABLE && bucket->info_table == TKS_NONE;
}

/* A thunk holds what it would need if it ran, so it is a likelier cause than the data. */
static int
rank_as_cause (const TksHeap *heap, const TksSuspect *suspect)
{
  const TksBucket *bucket = &heap->buckets.at[suspect->bucket];
  gboolean has_place = strchr (bucket->location, ':') > bucket->location;

  return 3 * suspect->is_thunk + has_place + !is_nameless (heap, bucket);
}

static int
compare_gains (gconstpointer a, gconstpointer b)
{
  const TksSuspect *first = a;
  const TksSuspect *second = b;

  return first->gain != second->gain ? TKS_COMPARE (second->gain, first->gain)
                                     : TKS_COMPARE (first->bucket, second->bucket);
}

typedef TKS_COLUMN (TksSuspect) Suspects;

/* Those that get furthest above their size at the start of the heap's climb. */
static Suspects
list_candidates (const Search *self)
{
  const TksHeap *heap = self->heap;
  const TksCensus *first = &heap->censuses.at[self->range.first + self->climb.rows.first];
  const TksCensus *end = first + tks_climb_get_length (&self->climb);
  g_autofree guint64 *peaks = g_new0 (guint64, heap->buckets.len + 1);
  Suspects candidates = { 0 };

  for (const TksCensus *census = first; census < end; census++)
    for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
      peaks[heap->entry_buckets.at[entry]] = MAX (peaks[heap->entry_buckets.at[entry]],
                                                  heap->entry_bytes.at[entry]);
  for (gsize entry = first->first_entry; entry < first->end_entry; entry++)
    peaks[heap->entry_buckets.at[entry]] -= heap->entry_bytes.at[entry];
  for (guint32 bucket = 0; bucket < heap->buckets.len; bucket++)
    if (peaks[bucket] > 0)
      tks_column_append (&candidates, (TksSuspect){ bucket, .gain = (double) peaks[bucket] });
  if (candidates.len > 0)
    qsort (candidates.at, candidates.len, sizeof *candidates.at, compare_gains);
  candidates.len = MIN (candidates.len, MAX_CANDIDATES);
  return candidates;
}

/* A row for each candidate, through the heap's climb. */
static double *
spread_sizes (const Search *self, const Suspects *candidates)
{
  const TksHeap *heap = self->heap;
  const TksCensus *censuses = &heap->censuses.at[self->range.first + self->climb.rows.first];
  gsize length = tks_climb_get_length (&self->climb);
  double *sizes = g_new0 (double, candidates->len *length + 1);
  g_autofree guint8 *rows_plus_one = g_new0 (guint8, heap->buckets.len + 1);

  for (gsize row = 0; row < candidates->len; row++)
    rows_plus_one[candidates->at[row].bucket] = (guint8) (row + 1);
  for (gsize i = 0; i < length; i++)
    for (gsize entry = censuses[i].first_entry; entry < censuses[i].end_entry; entry++)
      {
        gsize row_plus_one = rows_plus_one[heap->entry_buckets.at[entry]];

        if (row_plus_one > 0)
          sizes[(row_plus_one - 1) * length + i] = (double) heap->entry_bytes.at[entry];
      }
  return sizes;
}

static void
fit_line (TksSuspect *suspect, const TksHeap *heap, const double *sizes)
{
  const TksCensus *censuses = &heap->censuses.at[suspect->censuses.first];
  gsize length = suspect->censuses.end - suspect->censuses.first;
  double n = (double) length;
  double t = 0, y = 0, tt = 0, ty = 0, yy = 0;

  for (gsize i = 0; i < length; i++)
    {
      double time_s = (double) (censuses[i].time_ns - censuses[0].time_ns) / 1e9;
      double gained = sizes[i] - sizes[0];

      t += time_s;
      y += gained;
      tt += time_s * time_s;
      ty += time_s * gained;
      yy += gained * gained;
    }
  suspect->growth = heap->is_untimed || tt == 0 ? (double) NAN
                                                : (n * ty - t * y) / (n * tt - t * t);
  suspect->fit = suspect->growth * (n * ty - t * y) / (n * yy - y * y);
}

/* A band that gains far more than the heap does meanwhile only takes over from another. */
static gboolean
rises_with_heap (const Search *self, const TksClimb *own)
{
  const double *totals = self->totals + self->climb.rows.first;
  gsize length = tks_climb_get_length (own);
  double from = totals[own->rows.first];
  double to = totals[own->rows.end - 1];

  for (gsize i = 1; i < length / 7; i++)
    {
      from = MIN (from, totals[own->rows.first + i]);
      to = MAX (to, totals[own->rows.end - 1 - i]);
    }
  return (double) length >= MIN_BAND_LENGTH * (double) tks_climb_get_length (&self->climb)
         && to - from >= own->gain / 2;
}

/* A little of everything is how a large program settles. A leak is made of few types, though
 * perhaps in many places. */
static double
get_least_concentration (const Search *self)
{
  TksBreakdown breakdown = self->heap->breakdown;

  if (self->skips_start)
    return 0.35;
  return breakdown == TKS_BREAKDOWN_CLOSURE_TYPE || breakdown == TKS_BREAKDOWN_DESCRIPTION
                 || breakdown == TKS_BREAKDOWN_TYPE
             ? 0.25
             : 0;
}

/* Keeps the candidates that rise with the heap, if they explain its growth. */
static void
keep_risers (const Search *self, Suspects *candidates)
{
  g_autofree double *all_sizes = spread_sizes (self, candidates);
  gsize length = tks_climb_get_length (&self->climb);
  gsize offset = self->range.first + self->climb.rows.first;
  double net_gain = 0;
  double steady_gain = 0;
  double largest_gain = 0;
  double thunk_gain = 0;
  gsize n_kept = 0;

  for (gsize row = 0; row < candidates->len; row++)
    {
      const double *sizes = all_sizes + row * length;
      TksSuspect suspect = candidates->at[row];
      TksClimb own;

      net_gain += sizes[length - 1] - sizes[0];
      if (!tks_climb_find (sizes, length, 0, &own) || !rises_with_heap (self, &own))
        continue;
      suspect.censuses = (TksRows){ offset + own.rows.first, offset + own.rows.end };
      suspect.gain = own.gain;
      suspect.is_thunk = is_thunk (self->heap, &self->heap->buckets.at[suspect.bucket]);
      fit_line (&suspect, self->heap, sizes + own.rows.first);
      steady_gain += own.gain;
      thunk_gain += suspect.is_thunk ? own.gain : 0;
      largest_gain = MAX (largest_gain, own.gain);
      if (!(suspect.growth <= 0))
        candidates->at[n_kept++] = suspect;
    }

  /* Forcing a thunk takes stack of several times its size. */
  gboolean explains = 3 * (steady_gain + thunk_gain) >= MIN (net_gain, self->climb.gain)
                      && steady_gain <= 2 * self->climb.gain
                      && largest_gain
                             >= get_least_concentration (self)
                                    * MAX (MIN (self->climb.gain, 2 * steady_gain), steady_gain);
  candidates->len = explains ? n_kept : 0;
}

static TksLeak
name_suspects (const Search *self)
{
  Suspects risers = list_candidates (self);
  TksLeak leak = { { self->range.first + self->climb.rows.first,
                     self->range.first + self->climb.rows.end } };
  gsize cause = 0;

  keep_risers (self, &risers);
  if (risers.len > 0)
    qsort (risers.at, risers.len, sizeof *risers.at, compare_gains);
  while (risers.len > 0
         && tks_column_last (&risers)->gain < MIN_SHARE_OF_LARGEST * risers.at[0].gain)
    risers.len--;
  for (gsize i = 1; i < risers.len; i++)
    if (rank_as_cause (self->heap, &risers.at[i]) > rank_as_cause (self->heap, &risers.at[cause]))
      cause = i;
  if (risers.len > 0)
    leak.suspects[leak.n_suspects++] = risers.at[cause];
  for (gsize i = 0; i < risers.len && leak.n_suspects < TKS_MAX_SUSPECTS; i++)
    if (i != cause)
      leak.suspects[leak.n_suspects++] = risers.at[i];
  tks_column_clear (&risers);
  return leak;
}

/* Data can be built on purpose, and then held or dropped. Thunks that pile up until they are forced
 * serve no purpose, so less is asked of them. */
static gboolean
has_shape_of_leak (const Search *self, gboolean is_of_thunks)
{
  const TksClimb *climb = &self->climb;
  double n_censuses = (double) self->n_censuses;
  double length = (double) tks_climb_get_length (climb);
  double n_level = (double) climb->n_level;
  gboolean is_held = (double) (climb->rows.end + climb->n_level) >= 0.9 * n_censuses - 0.5;

  if (climb->recurs && length < DOMINANT_LENGTH * n_censuses)
    return FALSE;
  if (is_of_thunks && climb->is_freed)
    return length >= MIN_THUNK_LENGTH * n_censuses && n_level < length;
  if (length < MIN_LENGTH * n_censuses
      || (double) climb->n_after_freed > MAX_AFTERMATH * n_censuses)
    return FALSE;
  if (is_held || !climb->is_freed)
    return (!climb->is_slowing || (is_of_thunks && self->n_censuses < TKS_ENOUGH_CENSUSES))
           && 3 * (n_censuses - (double) climb->rows.end) < length;
  return n_level < (climb->is_slowing ? 0.25 : 0.75) * length;
}

/* A few censuses can fall on ever higher places of a saw. Major collections between them tell. */
static gboolean
collapses_unseen (const Search *self, const TksGauge *live)
{
  const TksCensus *censuses = self->heap->censuses.at + self->range.first;
  TksRows rows = { tks_column_count_before (live, censuses[self->climb.rows.first].time_ns),
                   tks_column_count_before (live, censuses[self->climb.rows.end - 1].time_ns) };
  guint64 highest = 0;

  if (tks_climb_get_length (&self->climb) >= TKS_ENOUGH_CENSUSES || self->heap->is_untimed)
    return FALSE;
  for (gsize i = rows.first; i < rows.end; i++)
    {
      highest = MAX (highest, live->at[i].bytes);
      if (live->at[i].bytes < highest / 2 && (double) highest > self->climb.gain / 4)
        return TRUE;
    }
  return FALSE;
}

TksLeak
tks_leak_find (const TksHeap *heap, const TksGauge *live, TksRows censuses)
{

  /* The later starts pass over what a program loads before it gets to work. */
  static const double starts[] = { 0, 0.15, 0.35 };
  Search self = { heap, censuses, censuses.end - censuses.first };
  g_autofree double *totals = g_new0 (double, self.n_censuses + 1);

  self.totals = totals;
  for (gsize i = 0; i < self.n_censuses; i++)
    totals[i] = (double) heap->censuses.at[censuses.first + i].total_bytes;
  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      gsize from = (gsize) (starts[i] * (double) self.n_censuses + 0.5);

      self.skips_start = from > 0;
      if (!tks_climb_find (totals, self.n_censuses, from, &self.climb)
          || self.climb.gain
                 < MAX (MIN_GAIN_BYTES, MIN_SHARE_OF_HEAP * totals[self.climb.rows.end - 1])
          || (!has_shape_of_leak (&self, TRUE) && !has_shape_of_leak (&self, FALSE))
          || collapses_unseen (&self, live))
        continue;

      TksLeak leak = name_suspects (&self);
      if (leak.n_suspects > 0 && has_shape_of_leak (&self, leak.suspects[0].is_thunk))
        return leak;
    }
  return (TksLeak){ 0 };
}
