/* The data of a heap chart, in the form of eventlog2html's --json: x is in seconds, y in bytes, c
 * is the band's name and k its rank, with 0 for OTHER. The output is flushed before an entry and
 * never after, so that the last comma is still there to be taken back. */
#include "export/tks-export.h"

static void
append_point (GString *text, guint64 time_ns, guint64 bytes, gsize rank, const char *name)
{
  tks_string_append_seconds (g_string_append (text, "\n{\"x\":"), time_ns, 0);
  tks_string_append_number (g_string_append (text, ",\"y\":"), bytes);
  tks_string_append_number (g_string_append (text, ",\"k\":"), rank);
  tks_string_append_json (g_string_append (text, ",\"c\":"), name, strlen (name));
  tks_string_append (text, "},");
}

static gboolean
write_samples (const TksHeapChart *chart, TksOutput *output, GError **error)
{
  const TksSeries *series = chart->heap.series;
  gsize n_named = series->bands.len
                  - (series->bands.len > 0 && tks_column_last (&series->bands)->bucket == TKS_NONE);

  for (gsize band = 0; band <= n_named; band++)
    for (gsize census = chart->heap.stats->censuses.first; census < chart->heap.stats->censuses.end;
         census++)
      {
        gsize point = census - series->first_census;

        if (!tks_output_flush (output, error))
          return FALSE;
        append_point (tks_output_get_buffer (output),
                      series->times[point] * (series->is_untimed ? 1000000000 : 1),
                      band < series->bands.len ? tks_series_get (series, point, band) : 0,
                      n_named - band, band < n_named ? series->bands.at[band].name : "OTHER");
      }
  return TRUE;
}

static gboolean
write_traces (const TksMarkers *markers, TksSpan range, TksOutput *output, GError **error)
{
  GString *text = tks_output_get_buffer (output);
  TksRows rows = tks_rows_within (markers, range);

  for (gsize i = rows.first; i < rows.end; i++)
    {
      if (!tks_output_flush (output, error))
        return FALSE;
      tks_string_append_seconds (g_string_append (text, "\n{\"tx\":"), markers->at[i].time_ns, 0);
      tks_string_append_json (g_string_append (text, ",\"desc\":"), markers->at[i].text,
                              strlen (markers->at[i].text));
      tks_string_append (text, "},");
    }
  return TRUE;
}

static gboolean
write_gauges (const TksRuntime *runtime, TksSpan range, TksOutput *output, GError **error)
{
  static const char *const names[TKS_N_GAUGES] = { "Live Bytes", "Blocks Size", "Heap Size" };

  for (TksGaugeKind kind = TKS_N_GAUGES; kind-- > 0;)
    {
      const TksGauge *gauge = tks_runtime_get_gauge (runtime, kind);
      TksRows rows = tks_rows_within (gauge, range);

      for (gsize i = rows.first; i < rows.end; i++)
        {
          if (!tks_output_flush (output, error))
            return FALSE;
          append_point (tks_output_get_buffer (output), gauge->at[i].time_ns, gauge->at[i].bytes,
                        kind, names[kind]);
        }
    }
  return TRUE;
}

gboolean
tks_write_chart_json (const TksView *view, TksOutput *output, GError **error)
{
  GString *text = g_string_append (tks_output_get_buffer (output), "{\"samples\":[");
  TksHeapChart charts[TKS_N_SIDES];

  tks_heap_charts_init (charts, view, NULL);

  gboolean is_written = write_samples (charts, output, error);
  tks_export_end_list (text, "],\n\"traces\":[");
  is_written = is_written && write_traces (&charts->heap.markers, view->range, output, error);
  tks_export_end_list (text, "],\n\"heap\":[");
  is_written = is_written && write_gauges (&view->run->runtime, view->range, output, error);
  tks_export_end_list (text, "]}\n");
  tks_heap_chart_clear (charts);
  return is_written;
}
