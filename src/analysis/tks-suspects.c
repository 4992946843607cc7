#include "analysis/tks-suspects.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define MAX_SUSPECTS 5
#define MIN_GAIN_BYTES (32.0 * 1024)

/* A stretch is measured in censuses, which follow the program's own progress: in elapsed time, the
 * phase in which the heap is large is drawn out by collecting it. */
#define MIN_STRETCH_SHARE 0.3
#define MIN_STRETCH_CENSUSES 5

#define N_SEGMENTS 9
#define N_ENVELOPE_SLOTS 48

/* Buckets are spread out into dense series this many values at a time. */
#define DENSE_VALUES ((gsize) 256 * 1024)

static double
least_of (const float *sizes, gsize first, gsize end)
{
  float least = sizes[first];

  for (gsize i = first + 1; i < end; i++)
    least = MIN (least, sizes[i]);
  return (double) least;
}

/* The stretch ends where the band's floor first comes near its highest, and starts where the band
 * was last near its lowest before that. Floors see through spikes and sawteeth. */
static TksRows
find_stretch (const float *sizes, gsize n_sizes)
{
  gsize slot = MAX (n_sizes / N_ENVELOPE_SLOTS, 1);
  double lowest = (double) sizes[0];
  double base = lowest;
  double top = lowest;
  gsize top_at = 0;

  for (gsize i = 0; i + slot <= n_sizes; i += slot)
    {
      double floor = least_of (sizes, i, i + slot);

      lowest = MIN (lowest, floor);
      if (floor - lowest > 1.01 * (top - base))
        {
          base = lowest;
          top = floor;
          top_at = i + 2 * slot > n_sizes ? n_sizes - 1 : i + slot - 1;
        }
    }

  gsize start = top_at;
  while (start > 0 && (double) sizes[start] > base + 0.01 * (top - base))
    start--;
  return (TksRows){ start, top_at + 1 };
}

static int
compare_floats (const void *a, const void *b)
{
  return TKS_COMPARE (*(const float *) a, *(const float *) b);
}

static double
median_change (const float *sizes, TksRows stretch)
{
  gsize n_changes = stretch.end - stretch.first - 1;
  g_autofree float *changes = g_new0 (float, n_changes);

  for (gsize i = 0; i < n_changes; i++)
    changes[i] = fabsf (sizes[stretch.first + i + 1] - sizes[stretch.first + i]);
  qsort (changes, n_changes, sizeof *changes, compare_floats);
  return (double) changes[n_changes / 2];
}

/* Returns how far the band's floor rises through the stretch, or 0 unless it does so steadily: in
 * most of its segments and in both of its halves, with no real fall, and by more than its noise. */
static double
steady_gain (const float *sizes, TksRows stretch)
{
  gsize length = stretch.end - stretch.first;
  gsize n_segments = MIN (length, N_SEGMENTS);
  double floors[N_SEGMENTS] = { 0 };
  gsize n_rises = 0;

  for (gsize i = 0; i < n_segments; i++)
    floors[i] = least_of (sizes, stretch.first + length * i / n_segments,
                          stretch.first + length * (i + 1) / n_segments);

  double gain = floors[n_segments - 1] - floors[0];
  double first_half = floors[n_segments / 2] - floors[0];
  if (gain < MIN_GAIN_BYTES || first_half < 0.1 * gain || first_half > 0.85 * gain)
    return 0;
  for (gsize i = 1; i < n_segments; i++)
    {
      if (floors[i] < floors[i - 1] - 0.15 * gain)
        return 0;
      n_rises += floors[i] > floors[i - 1] + 0.01 * gain;
    }
  return 2 * n_rises >= n_segments - 1 && gain >= 3 * median_change (sizes, stretch) ? gain : 0;
}

static double
largest_rise (const float *sizes, gsize first, gsize end)
{
  float lowest = G_MAXFLOAT;
  float rise = 0;

  for (gsize i = first; i < end; i++)
    {
      lowest = MIN (lowest, sizes[i]);
      rise = MAX (rise, sizes[i] - lowest);
    }
  return (double) rise;
}

/* Returns the gain, or 0 if the band is no suspect. */
static double
judge (const float *sizes, gsize n_sizes, TksRows *stretch)
{
  *stretch = find_stretch (sizes, n_sizes);

  gsize length = stretch->end - stretch->first;
  if (length < MIN_STRETCH_CENSUSES
      || (double) (length - 1) < MIN_STRETCH_SHARE * (double) (n_sizes - 1))
    return 0;

  /* A band that does the same again at another time is a sawtooth with long teeth. */
  double gain = steady_gain (sizes, *stretch);
  double before = largest_rise (sizes, 0, stretch->first);
  double after = largest_rise (sizes, stretch->end, n_sizes);
  return MAX (before, after) < 0.5 * gain ? gain : 0;
}

static double
slope_of (const TksCensus *censuses, const float *sizes, TksRows stretch)
{
  double n = (double) (stretch.end - stretch.first);
  double sum_t = 0;
  double sum_y = 0;
  double sum_tt = 0;
  double sum_ty = 0;

  for (gsize i = stretch.first; i < stretch.end; i++)
    {
      double t = (double) (censuses[i].time_ns - censuses[stretch.first].time_ns) / 1e9;
      sum_t += t;
      sum_y += (double) sizes[i];
      sum_tt += t * t;
      sum_ty += t * (double) sizes[i];
    }
  return sum_tt > 0 ? (n * sum_ty - sum_t * sum_y) / (n * sum_tt - sum_t * sum_t) : (double) NAN;
}

typedef struct
{
  TksSuspect suspects[MAX_SUSPECTS + 1];
  double gains[MAX_SUSPECTS + 1];
  gsize length;
} Ranking;

static void
consider (Ranking *ranking, const TksHeapStats *stats, guint32 bucket, const float *sizes)
{
  const TksHeap *heap = &stats->run->heap;
  gsize n_sizes = stats->censuses.end - stats->censuses.first;
  gsize place = ranking->length;
  TksRows stretch;
  double gain = judge (sizes, n_sizes, &stretch);

  if (gain == 0)
    return;
  for (; place > 0 && ranking->gains[place - 1] < gain; place--)
    {
      ranking->gains[place] = ranking->gains[place - 1];
      ranking->suspects[place] = ranking->suspects[place - 1];
    }
  ranking->length = MIN (ranking->length + 1, MAX_SUSPECTS);
  ranking->gains[place] = gain;
  ranking->suspects[place] = (TksSuspect){
    .bucket = bucket,
    .first_census = stats->censuses.first + stretch.first,
    .last_census = stats->censuses.first + stretch.end - 1,
    .growth = heap->is_untimed
                  ? (double) NAN
                  : slope_of (heap->censuses.at + stats->censuses.first, sizes, stretch),
  };
}

static double
swing_of (const TksHeapStats *stats, guint32 bucket)
{
  return (double) (stats->buckets[bucket].peak_bytes - stats->buckets[bucket].least_bytes);
}

static int
compare_swings (gconstpointer a, gconstpointer b, gpointer stats)
{
  return TKS_COMPARE (swing_of (stats, *(const guint32 *) b),
                      swing_of (stats, *(const guint32 *) a));
}

static void
consider_batch (Ranking *ranking, const TksHeapStats *stats, const guint32 *buckets,
                gsize n_buckets)
{
  const TksHeap *heap = &stats->run->heap;
  gsize n_sizes = stats->censuses.end - stats->censuses.first;
  g_autofree float *sizes = g_new0 (float, n_buckets *n_sizes);
  g_autofree guint32 *rows_plus_one = g_new0 (guint32, heap->buckets.len);

  for (guint32 row = 0; row < n_buckets; row++)
    rows_plus_one[buckets[row]] = row + 1;
  for (gsize i = 0; i < n_sizes; i++)
    {
      const TksCensus *census = &heap->censuses.at[stats->censuses.first + i];

      /* Above the bucket's least, where a float still tells small changes apart. */
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        {
          guint32 bucket = heap->entry_buckets.at[entry];
          if (G_UNLIKELY (rows_plus_one[bucket] > 0))
            sizes[(rows_plus_one[bucket] - 1) * n_sizes + i] =
                (float) (heap->entry_bytes.at[entry] - stats->buckets[bucket].least_bytes);
        }
    }
  for (gsize row = 0; row < n_buckets; row++)
    consider (ranking, stats, buckets[row], sizes + row * n_sizes);
}

static Ranking
rank_buckets (const TksHeapStats *stats)
{
  const TksHeap *heap = &stats->run->heap;
  gsize n_sizes = stats->censuses.end - stats->censuses.first;
  TksIndexColumn candidates = { 0 };
  Ranking ranking = { 0 };

  for (guint32 bucket = 0; bucket < heap->buckets.len; bucket++)
    if (swing_of (stats, bucket) >= MIN_GAIN_BYTES
        && stats->buckets[bucket].n_listings + 1.0
               >= MAX (MIN_STRETCH_SHARE * (double) n_sizes, MIN_STRETCH_CENSUSES))
      tks_column_append (&candidates, bucket);
  g_qsort_with_data (candidates.at, (int) candidates.len, sizeof (guint32), compare_swings,
                     (gpointer) stats);

  /* No gain exceeds its bucket's swing, so a full list ends the search. */
  gsize batch = MAX (DENSE_VALUES / MAX (n_sizes, 1), candidates.len / 8 + 1);
  for (gsize i = 0; i < candidates.len
                    && (ranking.length < MAX_SUSPECTS
                        || swing_of (stats, candidates.at[i]) > ranking.gains[MAX_SUSPECTS - 1]);
       i += batch)
    consider_batch (&ranking, stats, candidates.at + i, MIN (batch, candidates.len - i));
  tks_column_clear (&candidates);
  return ranking;
}

typedef struct
{
  TksHeapSketch sketch;
  Ranking ranking;
} Verdict;

TksSuspects
tks_suspects_find (const TksHeapStats *stats)
{
  static const TksTallyKind kind = { sizeof (Verdict) };
  const TksHeap *heap = &stats->run->heap;
  Verdict *verdict = tks_heap_stats_take_sketch (stats, &kind);
  TksSuspects suspects = { 0 };

  if (verdict->sketch.is_due)
    verdict->ranking = rank_buckets (stats);
  for (gsize i = 0; i < verdict->ranking.length; i++)
    {
      TksSuspect suspect = verdict->ranking.suspects[i];
      guint64 last_bytes = tks_census_get_bytes (heap, &heap->censuses.at[stats->censuses.end - 1],
                                                 suspect.bucket);

      suspect.from_bytes = tks_census_get_bytes (heap, &heap->censuses.at[suspect.first_census],
                                                 suspect.bucket);
      suspect.to_bytes = tks_census_get_bytes (heap, &heap->censuses.at[suspect.last_census],
                                               suspect.bucket);
      suspect.is_freed = (double) last_bytes - (double) suspect.from_bytes
                         < 0.5 * verdict->ranking.gains[i];
      tks_column_append (&suspects, suspect);
    }
  tks_tally_put_back (verdict);
  return suspects;
}

char *
tks_bucket_dup_description (const TksRun *run, guint32 index)
{
  const TksBucket *bucket = &run->heap.buckets.at[index];
  const TksInfoTable *info = bucket->info_table != TKS_NONE
                                 ? &run->heap.info_tables.at[bucket->info_table]
                                 : NULL;
  g_autofree char *name = info != NULL && *info->binding != '\0' && *info->type != '\0'
                              ? g_strdup_printf ("%s :: %s", info->binding, info->type)
                              : g_strdup (bucket->name);

  if (*bucket->location == '\0' || *bucket->location == '<' || bucket->location == bucket->name)
    return g_steal_pointer (&name);
  /* Translators: the name of a function or value, then its place in the source. */
  return g_strdup_printf (_ ("%s at %s"), name, bucket->location);
}

char *
tks_suspect_dup_evidence (const TksSuspect *self, const TksHeapStats *stats)
{
  const TksCensus *censuses = stats->run->heap.censuses.at;
  g_autofree char *from = tks_format_bytes ((double) self->from_bytes);
  g_autofree char *to = tks_format_bytes ((double) self->to_bytes);
  gulong n_censuses = stats->censuses.end - stats->censuses.first;
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   ngettext ("It grows from %s to %s through %lu of %lu census",
                             "It grows from %s to %s through %lu of %lu censuses", n_censuses),
                   from, to, (gulong) (self->last_census - self->first_census + 1), n_censuses);
  if (isfinite (self->growth))
    {
      g_autofree char *growth = tks_format_growth (self->growth);
      g_autofree char *start = tks_format_duration ((double) censuses[self->first_census].time_ns);
      g_autofree char *end = tks_format_duration ((double) censuses[self->last_census].time_ns);
      /* Translators: continues "It grows from…". A rate such as "+5 MiB/s", and two times. */
      g_string_append_printf (text, _ (", at %s between %s and %s"), growth, start, end);
    }
  /* Translators: ends "It grows from…". */
  g_string_append (text, self->is_freed ? _ (", and is freed later.") : _ (", and is not freed."));
  return g_string_free (text, FALSE);
}

TksTable *
tks_suspect_table_new (const TksHeapStats *stats)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { "module", NULL, TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    { "growth_bytes_per_s", _ ("Growth"), TKS_CELL_GROWTH },
    { "from_bytes", NULL, TKS_CELL_BYTES },
    { "to_bytes", NULL, TKS_CELL_BYTES },
    { "from_ns", NULL, TKS_CELL_INSTANT },
    { "to_ns", NULL, TKS_CELL_INSTANT },
    { "freed", NULL, TKS_CELL_FLAG },
    { "evidence", _ ("Evidence"), TKS_CELL_TEXT },
  };
  const TksHeap *heap = &stats->run->heap;
  TksTable *table = tks_table_new (stats->run, columns, G_N_ELEMENTS (columns));
  TksSuspects suspects = tks_suspects_find (stats);

  for (const TksSuspect *suspect = suspects.at;
       suspect != NULL && suspect < suspects.at + suspects.len; suspect++)
    {
      const TksBucket *bucket = &heap->buckets.at[suspect->bucket];

      tks_table_add_row (
          table, suspect->bucket,
          (TksCell[]){
              TKS_TEXT (bucket->name),
              TKS_TEXT (bucket->module),
              TKS_TEXT (bucket->location),
              TKS_REAL (suspect->growth),
              TKS_AMOUNT (suspect->from_bytes),
              TKS_AMOUNT (suspect->to_bytes),
              TKS_AMOUNT (heap->is_untimed ? TKS_UNKNOWN
                                           : heap->censuses.at[suspect->first_census].time_ns),
              TKS_AMOUNT (heap->is_untimed ? TKS_UNKNOWN
                                           : heap->censuses.at[suspect->last_census].time_ns),
              TKS_AMOUNT (suspect->is_freed),
              tks_table_take_text (table, tks_suspect_dup_evidence (suspect, stats)),
          });
    }
  tks_column_clear (&suspects);
  return table;
}
