#include "analysis/heap/tks-heap-table.h"

#include <glib/gi18n.h>

/* Each point is the largest size in its share of the time, so no spike is lost. */
static TksSparkline *
draw_sparklines (const TksHeapStats *stats)
{
  const TksHeap *heap = stats->heap;
  TksSparkline *lines = g_new0 (TksSparkline, heap->buckets.len + 1);
  gboolean has_census[TKS_SPARKLINE_POINTS] = { FALSE };
  gsize n_gaps = MAX (stats->censuses.end - stats->censuses.first, 2) - 1;

  for (gsize i = stats->censuses.first; i < stats->censuses.end; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];
      double elapsed_s =
          (double) (census->time_ns - heap->censuses.at[stats->censuses.first].time_ns) / 1e9;
      double share = stats->span_s > 0 ? elapsed_s / stats->span_s
                                       : (double) (i - stats->censuses.first) / (double) n_gaps;
      int point = (int) (MIN (share, 1) * (TKS_SPARKLINE_POINTS - 1) + 0.5);

      has_census[point] = TRUE;
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        {
          guint32 bucket = heap->entry_buckets.at[entry];
          float height = (float) heap->entry_bytes.at[entry]
                         / (float) MAX (stats->buckets[bucket].peak_bytes, 1);
          guint8 *drawn = &lines[bucket].heights[point];

          *drawn = MAX (*drawn, (guint8) (height * TKS_SPARKLINE_TOP));
        }
    }
  for (gsize bucket = 0; bucket < heap->buckets.len; bucket++)
    for (int point = 0; point < TKS_SPARKLINE_POINTS; point++)
      if (!has_census[point])
        lines[bucket].heights[point] = TKS_SPARKLINE_GAP;
  return lines;
}

typedef struct
{
  TksThrottled throttled;
  TksSparkline *lines;
  gsize n_lines;
} Shapes;

static void
clear_shapes (gpointer data)
{
  g_free (((Shapes *) data)->lines);
}

/* A bucket that is newer than the lines has no line yet. */
static TksSparkline *
dup_sparklines (const TksHeapStats *stats)
{
  static const TksCacheEntryKind kind = { sizeof (Shapes), clear_shapes };
  Shapes *shapes = tks_heap_stats_take_throttled (stats, &kind);
  gsize n_buckets = stats->heap->buckets.len;
  TksSparkline *lines = g_new (TksSparkline, n_buckets + 1);

  if (shapes->throttled.is_due)
    {
      g_free (shapes->lines);
      shapes->lines = draw_sparklines (stats);
      shapes->n_lines = n_buckets;
    }
  memset (lines, TKS_SPARKLINE_GAP, n_buckets * sizeof *lines);
  memcpy (lines, shapes->lines, MIN (shapes->n_lines, n_buckets) * sizeof *lines);
  tks_cache_put_back (shapes);
  return lines;
}

static TksTable *
new_table (const TksHeapStats *stats, gboolean is_for_window)
{
  gboolean has_info = stats->heap->info_tables.len > 0;
  gboolean has_modules = FALSE;
  gboolean has_packages = FALSE;
  gboolean has_locations = FALSE;

  for (gsize i = 0; i < stats->heap->buckets.len; i++)
    {
      const TksBucket *bucket = &stats->heap->buckets.at[i];
      has_modules |= *bucket->module != '\0' && bucket->module != bucket->name;
      has_packages |= bucket->package != NULL && *bucket->package != '\0' && !bucket->is_mine
                      && bucket->package != bucket->name && bucket->node == TKS_NONE;
      has_locations |= *bucket->location != '\0' && bucket->location != bucket->name;
    }

  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { NULL, is_for_window ? _ ("Shape") : NULL, TKS_CELL_SPARKLINE },
    { "at_bytes", is_for_window ? _ ("At Cursor") : NULL, TKS_CELL_BYTES },
    { "peak_bytes", _ ("Peak"), TKS_CELL_BYTES },
    { "at_peak_bytes", is_for_window ? NULL : _ ("At Heap Peak"), TKS_CELL_BYTES },
    { "mean_bytes", _ ("Mean"), TKS_CELL_BYTES, .is_extra = TRUE },
    { "growth_bytes_per_s", _ ("Growth"), TKS_CELL_GROWTH },
    { "fit", _ ("Fit"), TKS_CELL_RATIO, .is_extra = TRUE },
    { "integrated_byte_seconds", _ ("Integrated"), TKS_CELL_BYTE_SECONDS, .is_extra = TRUE },
    { "deviation_bytes", _ ("Deviation"), TKS_CELL_BYTES, .is_extra = TRUE },
    { "closure_type", has_info ? _ ("Closure") : NULL, TKS_CELL_TEXT, .is_extra = TRUE },
    { "type", has_info ? _ ("Type") : NULL, TKS_CELL_TEXT, .is_extra = TRUE },
    { "binding", has_info && is_for_window ? _ ("Binding") : NULL, TKS_CELL_TEXT,
      .is_extra = TRUE },
    { "module", has_modules ? _ ("Module") : NULL, TKS_CELL_TEXT, .is_extra = TRUE },
    { "location", has_locations ? _ ("Location") : NULL, TKS_CELL_TEXT },
    { "package", has_packages ? _ ("Package") : NULL, TKS_CELL_TEXT, .is_extra = TRUE },
    { "label", NULL, TKS_CELL_TEXT },
    { "raw_name", NULL, TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (stats->owner, columns, G_N_ELEMENTS (columns));

  tks_table_set_order (table, "peak_bytes");
  return table;
}

TksTable *
tks_heap_table_new (const TksHeapStats *stats, gboolean is_for_window)
{
  static const TksInfoTable no_info = { 0 };
  const TksHeap *heap = stats->heap;
  TksTable *table = new_table (stats, is_for_window);
  TksSparkline *sparklines = is_for_window ? dup_sparklines (stats) : NULL;

  table->attachment = g_bytes_new_take (sparklines, sparklines != NULL);
  tks_column_reserve (&table->cells, stats->n_listed * table->columns.len);
  for (guint32 i = 0; i < heap->buckets.len; i++)
    {
      const TksBucket *bucket = &heap->buckets.at[i];
      const TksBucketStats *figures = &stats->buckets[i];
      const TksInfoTable *info = bucket->info_table != TKS_NONE
                                     ? &heap->info_tables.at[bucket->info_table]
                                     : &no_info;

      if (figures->n_listings > 0)
        tks_table_add_row (
            table, i,
            (TksCell[]){
                TKS_TEXT (bucket->name),
                { .sparkline = sparklines != NULL ? &sparklines[i] : NULL },
                TKS_AMOUNT (TKS_UNKNOWN),
                TKS_AMOUNT (figures->peak_bytes),
                TKS_AMOUNT (figures->at_peak_bytes),
                TKS_AMOUNT (tks_round_amount (figures->mean_bytes)),
                TKS_REAL (figures->growth),
                TKS_REAL (figures->fit),
                TKS_REAL (stats->span_s > 0 ? figures->mean_bytes * stats->span_s : (double) NAN),
                TKS_AMOUNT (tks_round_amount (figures->deviation)),
                TKS_TEXT (info->closure_type),
                TKS_TEXT (info->type),
                TKS_TEXT (info->binding),
                TKS_TEXT (bucket->module),
                TKS_TEXT (bucket->location),
                TKS_TEXT (bucket->package),
                TKS_TEXT (bucket->label),
                TKS_TEXT (bucket->raw_name),
            });
    }
  return table;
}

TksTable *
tks_heap_table_at_census (const TksTable *table, const TksHeapStats *stats, gsize census)
{
  const TksHeap *heap = stats->heap;
  TksTable *copy = tks_table_filter (table, NULL);
  guint column = tks_table_find_column (copy, "at_bytes");
  g_autofree guint64 *sizes = g_new0 (guint64, heap->buckets.len + 1);

  for (gsize entry = heap->censuses.at[census].first_entry;
       entry < heap->censuses.at[census].end_entry; entry++)
    sizes[heap->entry_buckets.at[entry]] = heap->entry_bytes.at[entry];
  for (gsize row = 0; row < tks_table_count_rows (copy); row++)
    copy->cells.at[row * copy->columns.len + column] = TKS_AMOUNT (sizes[copy->subjects.at[row]]);
  if (copy->columns.at[column].title == NULL)
    copy->columns.at[column].title = _ ("At That Time");
  return copy;
}
