/* Flame graphs and heap charts as SVG, PNG and PDF, by the window's own painters. */
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"
#include "chart/area/tks-area-paint.h"
#include "chart/flame/tks-flame-scene.h"
#include "export/tks-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define USUAL_WIDTH 1400
#define USUAL_HEAP_HEIGHT 640
#define USUAL_THUMBNAIL_SIDE 256
#define MAX_FLAME_HEIGHT 6000
#define MARGIN 6

/* A thumbnail is laid out at this size, and then scaled. */
#define THUMBNAIL_WIDTH 420
#define THUMBNAIL_HEIGHT 320

typedef enum
{
  FLAME,
  HEAP_CHART,
  THUMBNAIL,
} Subject;

typedef struct
{
  const TksView *view;
  Subject subject;
  TksCanvas *canvas;
  TksFlameScene scene; /* It has a tree, or else there are charts. */
  TksHeapChart charts[TKS_N_SIDES];
  guint n_charts;
  char *caption;
  double width;
  double top; /* Below the caption. */
  double height;
} Picture;

static void
lay_out_flame (Picture *self, TksTree *tree, double fixed_height)
{
  TksFlameScene *scene = &self->scene;
  double needed = 2 * tks_flame_get_row_height (self->canvas);

  tks_flame_scene_set_tree (scene, tree, NULL);
  tks_flame_scene_layout (scene, self->canvas, self->width, MAX_FLAME_HEIGHT);
  for (gsize i = 0; i < scene->boxes.len; i++)
    needed = MAX (needed, scene->boxes.at[i].rect.y + scene->boxes.at[i].rect.height);
  self->height = fixed_height > 0 ? fixed_height : self->top + needed + MARGIN;
  scene->grows_up = self->view->tree->grows_up;
  tks_flame_scene_layout (scene, self->canvas, self->width,
                          MAX (self->height - self->top - MARGIN, 1));
}

static double
choose_width (const TksView *view, double usual)
{
  return view->output->width > 0 ? (double) view->output->width : usual;
}

static void
prepare (Picture *self, const TksComparison *comparison)
{
  const TksView *view = self->view;
  TksQuery query = tks_export_get_tree_query (view);
  gboolean is_thumbnail = self->subject == THUMBNAIL;
  double fixed_height = is_thumbnail ? THUMBNAIL_HEIGHT : (double) view->output->height;

  query.in_time_order = view->tree->view == TKS_VIEW_TIME_ORDER;
  self->width = is_thumbnail ? THUMBNAIL_WIDTH : choose_width (view, USUAL_WIDTH);
  self->top = is_thumbnail ? MARGIN : 2 * self->canvas->line_height;
  if (self->subject == HEAP_CHART
      || (is_thumbnail && view->run->graph == NULL
          && (query.kind == TKS_TREE_HEAP || !tks_time_query_check (view->run, &query, NULL))))
    {
      self->n_charts = tks_heap_charts_init (self->charts, view, comparison);
      self->height = fixed_height > 0 ? fixed_height : USUAL_HEAP_HEIGHT;
      self->caption = comparison != NULL ? g_strdup (_ ("Before on the left, after on the right"))
                                         : tks_heap_dup_breakdown_title (&view->run->heap);
      return;
    }

  g_autoptr (TksTree) tree = comparison != NULL ? tks_tree_ref (comparison->time.both)
                                                : tks_export_make_tree (view, &query);
  self->caption = comparison != NULL
                      ? g_strdup (_ ("Orange costs more than before, blue less, and grey is noise"))
                      : tks_legend_format (&tree->legend, tks_tree_get_total (tree));
  lay_out_flame (self, tree, fixed_height);
}

static void
paint_chart (Picture *self, const TksHeapChart *chart, double width)
{
  TksAreaLayout layout = { 0 };

  tks_area_layout (&layout, self->canvas, &chart->content, width, self->height - self->top);

  if (self->subject == THUMBNAIL)
    {
      double zoom = MIN (width / layout.plot.width, 8);

      cairo_scale (self->canvas->cr, zoom, (self->height - self->top) / layout.plot.height);
      cairo_translate (self->canvas->cr, -layout.plot.x, -layout.plot.y);
    }
  tks_area_paint (self->canvas, &layout, TKS_NONE);
  tks_area_paint_legend (self->canvas, &layout, tks_area_get_peak_cursor (&layout), TKS_NONE,
                         TKS_NONE);
  tks_area_layout_clear (&layout);
}

static void
paint (Picture *self)
{
  TksCanvas *canvas = self->canvas;
  TksRect heading = { 2 * MARGIN, 0, self->width - 4 * MARGIN, self->top };

  tks_canvas_fill (canvas, (TksRect){ 0, 0, self->width, self->height }, canvas->theme.background,
                   1);
  if (self->subject != THUMBNAIL)
    {
      tks_canvas_text (canvas, self->view->title,
                       (TksRect){ heading.x, 0, heading.width / 2, heading.height },
                       canvas->theme.text, TKS_TEXT_BOLD);
      tks_canvas_text (canvas, self->caption != NULL ? self->caption : "",
                       (TksRect){ self->width / 2, 0, heading.width / 2, heading.height },
                       canvas->theme.dim_text, TKS_TEXT_RIGHT);
    }
  cairo_translate (canvas->cr, 0, self->top);
  tks_flame_scene_paint (&self->scene, canvas);
  for (guint i = 0; i < self->n_charts; i++)
    {
      paint_chart (self, &self->charts[i], floor (self->width / self->n_charts));
      cairo_translate (canvas->cr, floor (self->width / self->n_charts), 0);
    }
}

/* Takes over @text. */
static void
append_tooltip (GString *svg, TksRect area, char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  g_string_append_printf (
      svg, "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill-opacity=\"0\"><title>",
      area.x, area.y, area.width, area.height);
  for (gsize i = 0; lines[i] != NULL; i++)
    tks_string_append_markup (g_string_append (svg, i > 0 ? "\n" : ""), lines[i], -1);
  g_string_append (svg, "</title></rect>\n");
  g_free (text);
}

/* cairo writes letters as outlines. Tooltips bring back the names, whole and searchable. */
static void
add_tooltips (Picture *self, GString *svg)
{
  g_string_truncate (svg, (gsize) (g_strrstr (svg->str, "</svg>") - svg->str));
  for (gsize i = 0; i < self->scene.boxes.len; i++)
    {
      const TksFlameBox *box = &self->scene.boxes.at[i];
      g_auto (TksCard) card = { 0 };

      if (box->node == TKS_NONE)
        continue;
      tks_flame_scene_describe (&self->scene, box, &card);
      append_tooltip (
          svg, (TksRect){ box->rect.x, box->rect.y + self->top, box->rect.width, box->rect.height },
          tks_card_to_text (&card));
    }
  for (guint i = 0; i < self->n_charts; i++)
    {
      const TksSeries *series = self->charts[i].heap.series;
      GString *names = g_string_new (NULL);

      for (gsize band = 0; band < series->bands.len; band++)
        g_string_append (g_string_append (names, band > 0 ? "\n" : ""),
                         series->bands.at[band].name);
      append_tooltip (svg,
                      (TksRect){ i * self->width / self->n_charts, self->top,
                                 self->width / self->n_charts, self->height - self->top },
                      g_string_free (names, FALSE));
    }
  g_string_append (svg, "</svg>\n");
  tks_export_hide_homes (self->view, svg);
}

static cairo_status_t
append_bytes (void *buffer, const unsigned char *data, unsigned int length)
{
  g_string_append_len (buffer, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
new_surface (TksPictureType type, double width, double height, GString *buffer)
{
  if (type == TKS_PICTURE_SVG)
    return cairo_svg_surface_create_for_stream (append_bytes, buffer, width, height);
  if (type == TKS_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, buffer, width, height);
  return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) round (width), (int) round (height));
}

static cairo_status_t
render (Picture *self, TksPictureType type, GString *buffer)
{
  const TksView *view = self->view;
  double zoom = self->subject == THUMBNAIL ? choose_width (view, USUAL_THUMBNAIL_SIDE) / self->width
                                           : 1;
  cairo_surface_t *surface = new_surface (type, zoom * self->width, zoom * self->height, buffer);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  if (type == TKS_PICTURE_SVG)
    cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  self->canvas->cr = cairo_create (surface);
  cairo_scale (self->canvas->cr, zoom, zoom);
  paint (self);
  g_clear_pointer (&self->canvas->cr, cairo_destroy);
  if (type == TKS_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, buffer);
  cairo_surface_finish (surface);
  status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (type == TKS_PICTURE_SVG && status == CAIRO_STATUS_SUCCESS)
    add_tooltips (self, buffer);
  return status;
}

static gboolean
write_picture (const TksView *view, Subject subject, TksOutput *output, GError **error)
{
  g_autoptr (TksCanvas) canvas = tks_canvas_new_offscreen (
      tks_theme_new (view->output->is_dark, FALSE));
  g_autoptr (TksComparison) comparison = NULL;
  Picture self = { view, subject, canvas };

  if (!tks_view_compare (view, &comparison, error))
    return FALSE;

  tks_flame_scene_init (&self.scene);
  prepare (&self, comparison);

  cairo_status_t status = render (&self,
                                  subject == THUMBNAIL ? TKS_PICTURE_PNG : view->output->picture,
                                  tks_output_get_buffer (output));
  tks_flame_scene_clear (&self.scene);
  for (guint i = 0; i < self.n_charts; i++)
    tks_heap_chart_clear (&self.charts[i]);
  g_free (self.caption);
  return status == CAIRO_STATUS_SUCCESS
         || tks_fail (error, TKS_ERROR_NO_DATA, _ ("Could not draw the picture: %s"),
                      cairo_status_to_string (status));
}

gboolean
tks_write_flame (const TksView *view, TksOutput *output, GError **error)
{
  return write_picture (view, FLAME, output, error);
}

gboolean
tks_write_heap_chart (const TksView *view, TksOutput *output, GError **error)
{
  return write_picture (view, HEAP_CHART, output, error);
}

gboolean
tks_write_thumbnail (const TksView *view, TksOutput *output, GError **error)
{
  return write_picture (view, THUMBNAIL, output, error);
}
