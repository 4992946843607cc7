#include "analysis/heap/tks-similar.h"

#include <glib/gi18n.h>

#define MAX_ROWS 5
#define MIN_SIMILARITY 0.5

typedef struct
{
  double product; /* Of its changes and the model's. */
  double square;  /* Of its changes. */
  double latest_bytes;
  gsize after_latest; /* The census after the latest that listed it; 0 if none has. */
} Sums;

static void
add_change (Sums *sums, double change, double model_change)
{
  sums->product += change * model_change;
  sums->square += change * change;
}

/* Censuses are sparse, so the fall to 0 is added when the bucket is next seen, or at the end. */
static void
add_fall (Sums *sums, const double *model, gsize census)
{
  if (sums->after_latest == 0 || sums->after_latest == census)
    return;
  add_change (sums, -sums->latest_bytes, model[sums->after_latest] - model[sums->after_latest - 1]);
  sums->latest_bytes = 0;
}

static Sums *
compare_changes (const TksHeapStats *stats, guint32 bucket)
{
  const TksHeap *heap = stats->heap;
  const TksCensus *censuses = heap->censuses.at + stats->censuses.first;
  gsize n_censuses = stats->censuses.end - stats->censuses.first;
  g_autofree double *model = g_new0 (double, n_censuses + 1);
  Sums *sums = g_new0 (Sums, heap->buckets.len);

  for (gsize i = 0; i < n_censuses; i++)
    model[i] = (double) tks_census_get_bytes (heap, &censuses[i], bucket);
  for (gsize i = 0; i < n_censuses; i++)
    for (gsize entry = censuses[i].first_entry; entry < censuses[i].end_entry; entry++)
      {
        Sums *own = &sums[heap->entry_buckets.at[entry]];
        double bytes = (double) heap->entry_bytes.at[entry];

        add_fall (own, model, i);
        if (i > 0)
          add_change (own, bytes - own->latest_bytes, model[i] - model[i - 1]);
        own->latest_bytes = bytes;
        own->after_latest = i + 1;
      }
  for (gsize i = 0; i < heap->buckets.len; i++)
    add_fall (&sums[i], model, n_censuses);
  return sums;
}

TksTable *
tks_similar_table_new (const TksHeapStats *stats, guint32 bucket)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { "similarity", _ ("Similarity"), TKS_CELL_RATIO },
    { "peak_bytes", _ ("Peak"), TKS_CELL_BYTES },
  };
  const TksHeap *heap = stats->heap;
  TksTable *table = tks_table_new (stats->owner, columns, G_N_ELEMENTS (columns));
  g_autofree Sums *sums = compare_changes (stats, bucket);
  double model_square = sums[bucket].square;

  sums[bucket].square = 0;
  for (int row = 0; row < MAX_ROWS && model_square > 0; row++)
    {
      guint32 best = TKS_NONE;
      double best_similarity = MIN_SIMILARITY;

      for (guint32 i = 0; i < heap->buckets.len; i++)
        if (sums[i].square > 0
            && sums[i].product / sqrt (sums[i].square * model_square) > best_similarity)
          {
            best = i;
            best_similarity = sums[i].product / sqrt (sums[i].square * model_square);
          }
      if (best == TKS_NONE)
        break;
      tks_table_add_row (table, best,
                         (TksCell[]){ TKS_TEXT (heap->buckets.at[best].name),
                                      TKS_REAL (best_similarity),
                                      TKS_AMOUNT (stats->buckets[best].peak_bytes) });
      sums[best].square = 0;
    }
  return table;
}
