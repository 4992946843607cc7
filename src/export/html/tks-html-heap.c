#include "export/html/tks-html.h"

#include "analysis/shapes/tks-survey.h"
#include "analysis/tks-enums.h"
#include "base/tks-enum.h"

#define MAX_POINTS 1200
#define MAX_BANDS 100
#define MAX_MARKERS 1000

const char *
tks_colour_scheme_find (const char *name)
{
  static const char *const schemes[][2] = {
    { "category10", "1f77b4ff7f0e2ca02cd627289467bd8c564be377c27f7f7fbcbd2217becf" },
    { "category20",
      "1f77b4aec7e8ff7f0effbb782ca02c98df8ad62728ff98969467bdc5b0d58c564bc49c94e377c2f7b6d27f7f7fc7c7c7bcbd22dbdb8d17becf9edae5" },
    { "category20b",
      "393b795254a36b6ecf9c9ede6379398ca252b5cf6bcedb9c8c6d31bd9e39e7ba52e7cb94843c39ad494ad6616be7969c7b4173a55194ce6dbdde9ed6" },
    { "category20c",
      "3182bd6baed69ecae1c6dbefe6550dfd8d3cfdae6bfdd0a231a35474c476a1d99bc7e9c0756bb19e9ac8bcbddcdadaeb636363969696bdbdbdd9d9d9" },
    { "dark2", "1b9e77d95f027570b3e7298a66a61ee6ab02a6761d666666" },
    { "set1", "e41a1c377eb84daf4a984ea3ff7f00ffff33a65628f781bf999999" },
    { "set2", "66c2a5fc8d628da0cbe78ac3a6d854ffd92fe5c494b3b3b3" },
    { "tableau10", "4c78a8f58518e4575672b7b254a24beeca3bb279a2ff9da69d755dbab0ac" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (schemes); i++)
    if (g_strcmp0 (name, schemes[i][0]) == 0)
      return schemes[i][1];
  return NULL;
}

/* Of each group of neighbours the highest is kept, so no spike is lost. */
static TksIndexColumn
thin_out (const guint64 *values, gsize stride, gsize first, gsize end)
{
  gsize group_size = (end - first + MAX_POINTS - 1) / MAX_POINTS;
  TksIndexColumn kept = { 0 };

  for (gsize i = first; i < end; i++)
    if ((i - first) % group_size == 0)
      tks_column_append (&kept, (guint32) i);
    else if (values[i * stride] > values[*tks_column_last (&kept) * stride])
      *tks_column_last (&kept) = (guint32) i;
  return kept;
}

static void
begin_chart (TksHtml *self, const TksHeapChart *chart, const char *caption, gboolean is_of_bands,
             guint64 length_ns)
{
  const TksSeries *series = chart->heap.series;
  TksSpan range = chart->content.range;
  TksRows rows = tks_rows_within (&chart->heap.markers, range);
  gsize step = (rows.end - rows.first + MAX_MARKERS - 1) / MAX_MARKERS;
  gboolean is_untimed = is_of_bands && series->is_untimed;
  gsize n_markers = 0;

  range.end_ns = range.start_ns + MAX (MAX (range.end_ns - range.start_ns, length_ns), 1);
  if (is_untimed)
    range = (TksSpan){ 1, MAX (series->n_points, 2) };
  tks_html_begin_figure (self, "chart", caption);
  g_string_append_printf (
      self->text,
      "\"kind\":\"%s\",\"top\":%.0f,\"untimed\":%s,\"range\":[%" G_GUINT64_FORMAT
      ",%" G_GUINT64_FORMAT "],\"markers\":[",
      is_of_bands ? tks_enum_get_nick (TKS_TYPE_CHART_KIND, chart->content.kind) : "memory",
      chart->content.fixed_top_bytes, is_untimed ? "true" : "false", range.start_ns, range.end_ns);
  for (gsize i = rows.first; i < rows.end && !is_untimed; i += step, n_markers++)
    {
      tks_json_append_number (g_string_append_c (self->text, '['),
                              chart->heap.markers.at[i].time_ns);
      tks_json_append_name (self->text, chart->heap.markers.at[i].text);
      tks_export_end_list (self->text, "],");
    }
  tks_export_end_list (self->text, "],\"bands\":[");
  if (is_of_bands != (series->n_points == 0) && !is_untimed)
    tks_html_note_omission (self, "Markers", n_markers, rows.end - rows.first, "evenly spread");
}

static void
begin_band (GString *text, const char *module, const char *name)
{
  g_autofree char *key = tks_dup_key (module, name);

  tks_json_append_name (g_string_append (text, "\n{\"key\":"), key);
  tks_json_append_name (g_string_append (text, "\"name\":"), name);
  g_string_append (text, "\"colours\":");
}

/* It adds up the series' own @bands, which are all but "Other" unless there is just one. */
static void
append_band (TksHtml *self, const TksHeapChart *chart, const TksIndexColumn *bands,
             const TksIndexColumn *points)
{
  const TksSeries *series = chart->heap.series;
  const char *scheme = tks_colour_scheme_find (self->view->output->colour_scheme);
  guint32 band = bands->at[0];
  guint32 bucket = bands->len == 1 ? series->bands.at[band].bucket : TKS_NONE;

  if (bucket == TKS_NONE)
    begin_band (self->text, NULL, "Other");
  else
    begin_band (self->text, series->stats->heap->buckets.at[bucket].module,
                series->bands.at[band].name);
  if (scheme != NULL && bucket != TKS_NONE)
    {
      const char *digits = scheme + 6 * (gsize) band % strlen (scheme);

      g_string_append_printf (self->text, "[\"#%.6s\",\"#%.6s\"],", digits, digits);
    }
  else
    TKS_JSON_APPEND_THEMED (
        self->text, tks_band_colour (&theme, bucket == TKS_NONE ? TKS_COLOUR_OF_OTHER
                                                                : chart->content.colours[band]));
  g_string_append (self->text, "\"bytes\":[");
  for (gsize i = 0; i < points->len; i++)
    {
      guint64 bytes = 0;

      for (gsize part = 0; part < bands->len; part++)
        bytes += tks_series_get (series, points->at[i], bands->at[part]);
      tks_json_append_number (self->text, bytes);
    }
  tks_export_end_list (self->text, "]},");
}

void
tks_html_add_heap_chart (TksHtml *self, const TksHeapChart *chart, const char *caption,
                         guint64 length_ns)
{
  const TksSeries *series = chart->heap.series;
  TksRows censuses = chart->heap.stats->censuses;
  TksIndexColumn points = thin_out (series->totals, 1, censuses.first - series->first_census,
                                    censuses.end - series->first_census);
  TksIndexColumn others = { 0 };

  begin_chart (self, chart, caption, TRUE, length_ns);
  for (guint32 band = 0; band < series->bands.len; band++)
    if (series->bands.at[band].bucket != TKS_NONE
        && (band < MAX_BANDS || series->bands.at[band].is_pinned))
      append_band (self, chart, &(TksIndexColumn){ &band, 1 }, &points);
    else
      tks_column_append (&others, band);
  if (others.len > 0)
    append_band (self, chart, &others, &points);
  tks_export_end_list (self->text, "],\n\"times\":[");
  for (gsize i = 0; i < points.len; i++)
    tks_json_append_number (self->text, series->times[points.at[i]]);
  tks_html_end_figure (self);
  tks_html_note_omission (self, "Censuses", points.len, censuses.end - censuses.first,
                          "the highest of each stretch");
  tks_html_note_omission (self, "Bands", series->bands.len - others.len + 1, series->bands.len,
                          "with the rest added to “Other”");
  tks_column_clear (&others);
  tks_column_clear (&points);
}

void
tks_html_add_memory_chart (TksHtml *self, const TksHeapChart *chart, const TksRuntime *runtime)
{
  static const char *const names[TKS_N_GAUGES] = { "Live bytes", "Blocks in use", "Heap size" };
  static const TksTone tones[TKS_N_GAUGES] = { TKS_TONE_RUNNING, TKS_TONE_BLUE, TKS_TONE_GC };

  g_string_append (self->text, "<div class=\"group\">");
  begin_chart (self, chart, "Memory", FALSE, 0);
  for (TksGaugeKind kind = TKS_N_GAUGES; kind-- > 0;)
    {
      const TksGauge *gauge = tks_runtime_get_drawn_gauge (runtime, kind);
      TksRows rows = tks_rows_within (gauge, chart->content.range);

      if (rows.first == rows.end)
        continue;

      TksIndexColumn points = thin_out (&gauge->at->bytes, sizeof *gauge->at / sizeof (guint64),
                                        rows.first, rows.end);

      begin_band (self->text, NULL, names[kind]);
      TKS_JSON_APPEND_THEMED (self->text, tks_tone_colour (&theme, tones[kind]));
      g_string_append (self->text, "\"times\":[");
      for (gsize i = 0; i < points.len; i++)
        tks_json_append_number (self->text, gauge->at[points.at[i]].time_ns);
      tks_export_end_list (self->text, "],\"bytes\":[");
      for (gsize i = 0; i < points.len; i++)
        tks_json_append_number (self->text, gauge->at[points.at[i]].bytes);
      tks_export_end_list (self->text, "]},");
      tks_html_note_omission (self, names[kind], points.len, rows.end - rows.first,
                              "the highest reading of each stretch");
      tks_column_clear (&points);
    }
  tks_html_end_figure (self);
  g_string_append (self->text, "</div>");
}
