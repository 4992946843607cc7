#include "export/html/tks-html.h"

#include "analysis/tks-enums.h"

#define MAX_POINTS 1200
#define MAX_BANDS 100
#define MAX_MARKERS 1000
#define MAX_NODES 20000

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

/* With no < in it, it cannot end the script that holds it. */
static void
append_name (GString *text, const char *name)
{
  g_autoptr (GString) printable = g_string_new (NULL);
  g_autoptr (GString) json = g_string_new (NULL);

  tks_string_append_printable (printable, name, -1);
  if (g_utf8_strlen (printable->str, -1) > TKS_HTML_MAX_NAME)
    g_string_append (g_string_truncate (printable, (gsize) (g_utf8_offset_to_pointer (
                                                                printable->str, TKS_HTML_MAX_NAME)
                                                            - printable->str)),
                     "…");
  tks_string_append_json (json, printable->str, printable->len);
  g_string_replace (json, "<", "\\u003c", 0);
  g_string_append_c (g_string_append (text, json->str), ',');
}

static void
append_colour (GString *text, TksColour colour)
{
  g_string_append_printf (text, "\"#%02x%02x%02x\",", (guint) (colour.red * 255 + 0.5),
                          (guint) (colour.green * 255 + 0.5), (guint) (colour.blue * 255 + 0.5));
}

static void
append_number (GString *text, guint64 number)
{
  tks_string_append_number (text, number);
  g_string_append_c (text, ',');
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
begin_chart (TksHtml *self, const TksHeapChart *chart, const char *caption, gboolean is_of_bands)
{
  TksRows rows = tks_rows_within (&chart->heap.markers, chart->content.range);
  gsize step = (rows.end - rows.first + MAX_MARKERS - 1) / MAX_MARKERS;
  gboolean is_untimed = is_of_bands && chart->heap.series->is_untimed;
  gsize n_markers = 0;

  g_string_append_printf (
      self->text,
      "<figure class=\"chart\"><div class=\"tools\"><h3>%s</h3></div><script type=\"application/json\">{\"kind\":\"%s\",\"top\":%.0f,\"untimed\":%s,\"markers\":[",
      caption,
      is_of_bands ? tks_enum_get_nick (TKS_TYPE_CHART_KIND, chart->content.kind) : "memory",
      chart->content.fixed_top_bytes, is_untimed ? "true" : "false");
  for (gsize i = rows.first; i < rows.end && !is_untimed; i += step, n_markers++)
    {
      append_number (g_string_append_c (self->text, '['), chart->heap.markers.at[i].time_ns);
      append_name (self->text, chart->heap.markers.at[i].text);
      tks_export_end_list (self->text, "],");
    }
  tks_export_end_list (self->text, "],\"bands\":[");
  if (is_of_bands != (chart->heap.series->n_points == 0) && !is_untimed)
    tks_html_note_omission (self, "Markers", n_markers, rows.end - rows.first, "evenly spread");
}

void
tks_html_add_heap_chart (TksHtml *self, const TksHeapChart *chart, const char *caption)
{
  const TksSeries *series = chart->heap.series;
  const char *scheme = tks_colour_scheme_find (self->view->output->colour_scheme);
  TksRows censuses = chart->heap.stats->censuses;
  TksIndexColumn points = thin_out (series->totals, 1, censuses.first - series->first_census,
                                    censuses.end - series->first_census);
  TksTheme theme = tks_theme_new (FALSE, FALSE);
  gsize n_bands = MIN (series->bands.len, MAX_BANDS + 1);

  begin_chart (self, chart, caption, TRUE);
  for (gsize band = 0; band < n_bands; band++)
    {
      gsize end = band + 1 < n_bands ? band + 1 : series->bands.len;
      gboolean is_other = end > band + 1 || series->bands.at[band].bucket == TKS_NONE;

      append_name (g_string_append (self->text, "\n{\"name\":"),
                   is_other ? "Other" : series->bands.at[band].name);
      g_string_append (self->text, "\"colour\":");
      if (scheme != NULL && !is_other)
        g_string_append_printf (self->text, "\"#%.6s\",", scheme + 6 * band % strlen (scheme));
      else
        append_colour (self->text,
                       tks_band_colour (&theme, is_other ? TKS_COLOUR_OF_OTHER
                                                         : chart->content.colours[band]));
      g_string_append (self->text, "\"bytes\":[");
      for (gsize i = 0; i < points.len; i++)
        {
          guint64 bytes = 0;

          for (gsize part = band; part < end; part++)
            bytes += tks_series_get (series, points.at[i], part);
          append_number (self->text, bytes);
        }
      tks_export_end_list (self->text, "]},");
    }
  tks_export_end_list (self->text, "],\n\"times\":[");
  for (gsize i = 0; i < points.len; i++)
    append_number (self->text, series->times[points.at[i]]);
  tks_export_end_list (self->text, "]}</script></figure>\n");

  tks_html_note_omission (self, "Censuses", points.len, censuses.end - censuses.first,
                          "the highest of each stretch");
  tks_html_note_omission (self, "Bands", n_bands, series->bands.len,
                          "with the rest added to “Other”");
  tks_column_clear (&points);
}

void
tks_html_add_memory_chart (TksHtml *self, const TksHeapChart *chart, const TksRuntime *runtime)
{
  static const char *const names[TKS_N_GAUGES] = { "Live bytes", "Blocks in use", "Heap size" };
  static const TksTone tones[TKS_N_GAUGES] = { TKS_TONE_RUNNING, TKS_TONE_BLUE, TKS_TONE_GC };
  TksTheme theme = tks_theme_new (FALSE, FALSE);

  begin_chart (self, chart, "Memory", FALSE);
  for (TksGaugeKind kind = TKS_N_GAUGES; kind-- > 0;)
    {
      const TksGauge *gauge = tks_runtime_get_drawn_gauge (runtime, kind);
      TksRows rows = tks_rows_within (gauge, chart->content.range);
      if (rows.first == rows.end)
        continue;

      TksIndexColumn points = thin_out (&gauge->at->bytes, sizeof *gauge->at / sizeof (guint64),
                                        rows.first, rows.end);
      g_string_append_printf (self->text, "\n{\"name\":\"%s\",\"colour\":", names[kind]);
      append_colour (self->text, tks_tone_colour (&theme, tones[kind]));
      g_string_append (self->text, "\"times\":[");
      for (gsize i = 0; i < points.len; i++)
        append_number (self->text, gauge->at[points.at[i]].time_ns);
      tks_export_end_list (self->text, "],\"bytes\":[");
      for (gsize i = 0; i < points.len; i++)
        append_number (self->text, gauge->at[points.at[i]].bytes);
      tks_export_end_list (self->text, "]},");
      tks_html_note_omission (self, names[kind], points.len, rows.end - rows.first,
                              "the highest reading of each stretch");
      tks_column_clear (&points);
    }
  tks_export_end_list (self->text, "]}</script></figure>\n");
}

/* The least total that leaves few enough nodes. A parent is never lighter than its child. */
static guint64
find_threshold (const TksTree *tree)
{
  guint64 low = 0;
  guint64 high = tks_tree_get_total (tree);

  while (low < high)
    {
      guint64 middle = low + (high - low) / 2;
      gsize count = 0;

      for (guint32 node = 0; node < tree->n_nodes && count <= MAX_NODES;)
        if (tree->nodes[node].total >= middle)
          count++, node++;
        else
          node = tree->nodes[node].end;
      if (count > MAX_NODES)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
append_change (GString *text, const TksTheme *theme, const TksChange *change, TksCellType type)
{
  append_colour (text, tks_change_colour (theme, change));
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_autofree char *value = tks_cell_format (tks_change_get_cell (change, side, type), type);
      append_name (text, value);
    }
}

/* A node is its depth, frame, total and own weight; in a difference also its colour and both sides.
 */
void
tks_html_add_flame (TksHtml *self, const TksTree *tree)
{
  const TksLegend *legend = &tree->legend;
  TksTheme theme = tks_theme_new (FALSE, FALSE);
  g_autofree guint32 *numbers = g_new0 (guint32, legend->n_frames);
  g_autoptr (GString) frames = g_string_new ("],\n\"frames\":[");
  guint64 threshold = find_threshold (tree);
  guint32 n_frames = 0;
  gsize n_nodes = 0;

  g_string_append_printf (
      self->text,
      "<figure class=\"flame\"><div class=\"tools\"><h3>Flame graph</h3></div><script type=\"application/json\">{\"unit\":\"%s\",\"sample_ns\":%" G_GUINT64_FORMAT
      ",\"nodes\":[",
      tks_unit_get_key (legend->unit), legend->sample_ns);
  for (guint32 i = 0; i < tree->n_nodes && n_nodes < MAX_NODES;
       i = tree->nodes[i].total >= threshold ? i + 1 : tree->nodes[i].end)
    {
      const TksTreeNode *node = &tree->nodes[i];

      if (node->total < threshold)
        continue;
      if (numbers[node->frame] == 0)
        {
          g_autofree char *name = tks_frame_dup_name (&legend->frames[node->frame]);

          numbers[node->frame] = ++n_frames;
          append_name (g_string_append (frames, "\n["), name);
          append_name (frames, legend->frames[node->frame].name);
          append_name (frames, legend->frames[node->frame].location);
          append_colour (frames, tks_frame_colour (&theme, &legend->frames[node->frame],
                                                   legend->colours_packages));
          tks_export_end_list (frames, "],");
        }
      append_number (g_string_append_c (self->text, '['), node->depth);
      append_number (self->text, numbers[node->frame] - 1);
      append_number (self->text, node->total);
      append_number (self->text, node->self);
      if (tree->changes != NULL)
        append_change (self->text, &theme, &tree->changes[i], tree->change_type);
      tks_export_end_list (self->text, "],");
      n_nodes++;
    }
  tks_export_end_list (self->text, frames->str);
  tks_export_end_list (self->text, "]}</script></figure>\n");
  tks_html_note_omission (self, "Boxes of the flame graph", n_nodes, tree->n_nodes,
                          "the widest. The others still count in their callers’ totals");
}
