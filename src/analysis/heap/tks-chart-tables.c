#include "analysis/heap/tks-chart-tables.h"

#include <glib/gi18n.h>

typedef struct
{
  TksSeries *series;
  gsize first_census;
} SeriesRows;

static void
free_series_rows (gpointer data)
{
  tks_series_unref (((SeriesRows *) data)->series);
  g_free (data);
}

static TksCell
compute_series_cell (gconstpointer data, gsize row, guint column)
{
  const SeriesRows *rows = data;
  const TksSeries *series = rows->series;
  gsize census = rows->first_census + row / series->bands.len;
  gsize point = census - series->first_census;
  gsize band = row % series->bands.len;
  guint64 bytes = tks_series_get (series, point, band);

  return (TksCell[]){
    TKS_AMOUNT (census + 1),
    TKS_AMOUNT (series->is_untimed ? TKS_UNKNOWN : series->times[point]),
    TKS_TEXT (series->bands.at[band].name),
    TKS_AMOUNT (bytes),
    TKS_REAL (tks_share_of (bytes, series->totals[point])),
    TKS_AMOUNT (series->bands.at[band].bucket == TKS_NONE),
  }[column];
}

TksTable *
tks_series_table_new (TksSeries *series, const TksHeapStats *stats)
{
  const TksTableColumn columns[] = {
    { "census", _ ("Census"), TKS_CELL_ID },  { "time_ns", _ ("Time"), TKS_CELL_INSTANT },
    { "name", _ ("Band"), TKS_CELL_TEXT },    { "bytes", _ ("Size"), TKS_CELL_BYTES },
    { "share", _ ("Share"), TKS_CELL_SHARE }, { "other", NULL, TKS_CELL_FLAG },
  };
  TksTable *table = tks_table_new (stats->owner, columns, G_N_ELEMENTS (columns));
  SeriesRows *rows = g_new (SeriesRows, 1);

  *rows = (SeriesRows){ g_atomic_rc_box_acquire (series), stats->censuses.first };
  table->attachment = g_bytes_new_with_free_func (rows, sizeof *rows, free_series_rows, rows);
  table->compute_cell = compute_series_cell;
  table->n_computed_rows = (stats->censuses.end - stats->censuses.first) * series->bands.len;
  return table;
}

TksTable *
tks_gauge_table_new (TksRun *run, TksSpan range)
{
  static const char *const kinds[TKS_N_GAUGES] = { "live", "blocks", "heap" };
  const TksTableColumn columns[] = {
    { "time_ns", _ ("Time"), TKS_CELL_INSTANT },
    { "kind", _ ("Reading"), TKS_CELL_TEXT },
    { "bytes", _ ("Size"), TKS_CELL_BYTES },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));

  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    {
      const TksGauge *gauge = tks_runtime_get_gauge (&run->runtime, kind);
      TksRows rows = tks_rows_within (gauge, range);

      for (gsize i = rows.first; i < rows.end; i++)
        tks_table_add_row (table, kind,
                           (TksCell[]){ TKS_AMOUNT (gauge->at[i].time_ns), TKS_TEXT (kinds[kind]),
                                        TKS_AMOUNT (gauge->at[i].bytes) });
    }
  table->sort_column = 0;
  return table;
}

TksTable *
tks_marker_table_new (TksRun *run, const TksMarkers *markers, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "time_ns", _ ("Time"), TKS_CELL_INSTANT },
    { "text", _ ("Text"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));
  TksRows rows = tks_rows_within (markers, range);

  for (gsize i = rows.first; i < rows.end; i++)
    tks_table_add_row (
        table, (guint32) i,
        (TksCell[]){ TKS_AMOUNT (markers->at[i].time_ns), TKS_TEXT (markers->at[i].text) });
  return table;
}
