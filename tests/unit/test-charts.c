#include "analysis/time/tks-time-tree.h"
#include "chart/area/tks-area-paint.h"
#include "chart/flame/tks-flame-paint.h"
#include "support/tks-test-runs.h"

static char *
describe_flame (const char *stacks, TksFlameViewport viewport)
{
  g_autoptr (TksRun) run = tks_test_run_new (stacks);
  g_autoptr (TksTree) tree = tks_time_tree_new (run, &TKS_QUERY_INIT);
  GString *text = g_string_new (NULL);
  TksFlameBoxes boxes = { 0 };

  tks_flame_layout (&boxes, tree, &viewport);
  for (int row = 0; row < 10; row++)
    for (int x = 0; x < viewport.scale.end_px; x++)
      {
        const TksFlameBox *box = tks_flame_hit (&boxes, x, row * viewport.row_height);
        if (box != NULL && box->rect.x == x)
          g_string_append_printf (text, "%s@%d,%d+%g ", tks_tree_get_frame (tree, box->node)->name,
                                  row, x, box->rect.width);
      }
  tks_column_clear (&boxes);
  return g_string_free (text, FALSE);
}

static void
test_flame_layout (void)
{
  const char *stacks = "b a;c a;d a;d a";
  g_autofree char *whole = describe_flame (
      stacks, (TksFlameViewport){ { 0, 5, 0, 100 }, 10, 0, FALSE, 0, 100 });
  g_autofree char *zoomed = describe_flame (
      stacks, (TksFlameViewport){ { 2, 4, 0, 100 }, 10, -10, FALSE, 0, 100 });
  g_autofree char *narrow = describe_flame (
      stacks, (TksFlameViewport){ { 0, 5, 0, 4 }, 10, 0, FALSE, 0, 20 });

  g_assert_cmpstr (whole, ==, "MAIN@0,0+100 a@1,0+80 b@1,80+20 d@2,0+40 c@2,40+20 ");
  g_assert_cmpstr (zoomed, ==, "a@0,0+100 c@1,0+50 ");
  g_assert_cmpstr (narrow, ==, "MAIN@0,0+4 a@1,0+3 ");
}

static char *
describe_ticks (TksAxisKind kind, TksScale scale)
{
  TksTicks ticks = tks_ticks_choose (kind, &scale, 100);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < ticks.n_ticks; i++)
    {
      g_autofree char *label = tks_ticks_format (&ticks, i);
      g_string_append_printf (text, "%s|", label);
    }
  return g_string_free (text, FALSE);
}

static void
test_ticks_are_round (void)
{
  g_autofree char *seconds = describe_ticks (TKS_AXIS_TIME, (TksScale){ 0, 1.7e9, 0, 400 });
  g_autofree char *close_up = describe_ticks (TKS_AXIS_TIME,
                                              (TksScale){ 2e9 + 500, 2e9 + 3500, 0, 300 });
  g_autofree char *bytes = describe_ticks (TKS_AXIS_BYTES, (TksScale){ 0, 33e6, 400, 0 });

  g_assert_cmpstr (seconds, ==, "0|0.5 s|1.0 s|1.5 s|");
  g_assert_cmpstr (close_up, ==, "2.000001 s|2.000002 s|2.000003 s|");
  g_assert_cmpstr (bytes, ==, "0|10 MiB|20 MiB|30 MiB|");
}

static double
luminance (TksColour colour)
{
  return 0.2126 * pow (colour.red, 2.2) + 0.7152 * pow (colour.green, 2.2)
         + 0.0722 * pow (colour.blue, 2.2);
}

static void
test_frame_text_is_readable (void)
{
  for (int i = 0; i < 400; i++)
    {
      g_autofree char *name = g_strdup_printf ("M%d", i);
      TksTheme theme = tks_theme_new (i % 2, i % 4 > 1);
      TksColour fill = tks_frame_colour (&theme, &(TksFrame){ name, name, "", .package = "" },
                                         FALSE);
      double ratio = (luminance (fill) + 0.05) / (luminance (tks_colour_for_text_on (fill)) + 0.05);

      /* WCAG's level AA. */
      g_assert_cmpfloat (MAX (ratio, 1 / ratio), >=, 4.5);
    }
}

/* Twenty buckets of 1 to 20 bytes in each census; and the last spikes in census 5000. */
static TksRun *
new_spiky_run (void)
{
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);
  TksCensusBuilder builder = { &run->heap };

  for (guint32 i = 0; i < 20; i++)
    tks_column_append (&run->heap.buckets, (TksBucket){ tks_strings_printf (run->strings, "b%u", i),
                                                        "", "", NULL, TKS_NONE, TKS_NONE });
  for (guint64 census = 0; census <= 10000; census++)
    {
      tks_census_builder_open (&builder, census * 1000);
      for (guint32 i = 0; i < 20; i++)
        tks_census_builder_add (&builder, i, census == 5000 && i == 19 ? 1000 : i + 1);
      tks_census_builder_close (&builder);
    }
  tks_census_builder_finish (&builder);
  run->last_ns = 10000000;
  return run;
}

static void
test_area_chart (void)
{
  g_autoptr (TksRun) run = new_spiky_run ();
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, TKS_WHOLE_RUN);
  g_autoptr (TksSeries) series = tks_series_new (stats, &(TksBandOptions){ 16 });
  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
  g_autoptr (GHashTable) memory = tks_band_colours_new ();
  g_autofree guint *colours = tks_band_colours_assign (memory, series);
  TksAreaLayout layout = { 0 };

  g_assert_cmpuint (series->bands.len, ==, 17);
  g_assert_cmpstr (series->bands.at[0].name, ==, "b19");
  g_assert_cmpuint (tks_series_get (series, 0, 16), ==, 1 + 2 + 3 + 4);
  for (gsize i = 0; i < series->bands.len; i++)
    for (gsize j = 0; j < i; j++)
      g_assert_cmpuint (colours[i], !=, colours[j]);

  tks_area_layout (&layout, canvas,
                   &(TksAreaContent){ series, colours, &run->markers, tks_run_get_span (run) },
                   1000, 600);
  g_assert_cmpuint (layout.peak, ==, 5000);
  g_assert_cmpuint (tks_area_hit_band (&layout, layout.plot.x + 9, tks_scale_to_px (&layout.y, 5)),
                    ==, 16);
  g_assert_cmpuint (
      tks_area_hit_band (&layout, layout.plot.x + 9, tks_scale_to_px (&layout.y, 200)), ==, 0);
  g_assert_cmpuint (
      tks_area_hit_band (&layout, layout.plot.x + 9, tks_scale_to_px (&layout.y, 220)), ==,
      TKS_NONE);
  tks_area_layout_clear (&layout);
}

/* The spike is a tenth of a pixel wide, and all else is in the lowest quarter of the plot. */
static void
test_spikes_are_painted (void)
{
  g_autoptr (TksRun) run = new_spiky_run ();
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, TKS_WHOLE_RUN);
  g_autoptr (TksSeries) series = tks_series_new (stats, &(TksBandOptions){ .n_bands = 3 });
  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (tks_theme_new (FALSE, FALSE));
  const TksChartKind kinds[] = { TKS_CHART_STACKED, TKS_CHART_STREAM, TKS_CHART_LINES };
  TksAreaLayout layout = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1000, 600);
      guint n_painted = 0;

      canvas->cr = cairo_create (surface);
      tks_area_layout (&layout, canvas,
                       &(TksAreaContent){ series, (guint[]){ 0, 1, 2, 3 }, &run->markers,
                                          tks_run_get_span (run), kinds[i] },
                       1000, 600);
      layout.y_ticks.n_ticks = 0;
      tks_area_paint (canvas, &layout, TKS_NONE);
      cairo_surface_flush (surface);

      const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
      gsize row = (gsize) (layout.plot.y + layout.plot.height / 10);
      for (gsize x = (gsize) layout.plot.x; (double) x < layout.plot.x + layout.plot.width; x++)
        n_painted += pixels[row * 1000 + x] != 0;
      g_assert_cmpuint (n_painted, >=, 1);
      g_assert_cmpuint (n_painted, <=, 2);
      cairo_destroy (canvas->cr);
      cairo_surface_destroy (surface);
    }
  tks_area_layout_clear (&layout);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flame/layout", test_flame_layout);
  g_test_add_func ("/flame/readable-text", test_frame_text_is_readable);
  g_test_add_func ("/axis/round-ticks", test_ticks_are_round);
  g_test_add_func ("/area/bands-spikes-and-hits", test_area_chart);
  g_test_add_func ("/area/spikes-are-painted", test_spikes_are_painted);
  return g_test_run ();
}
