#include "ui/widgets/tks-histogram-view.h"

#include "chart/tks-histogram.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define HEIGHT 96

struct _TksHistogramView
{
  TksChart parent_instance;

  TksTable *histogram;
  TksTone tone;
  TksRect area;
  gsize cursor; /* The bar that the keys are at. */
};

G_DEFINE_FINAL_TYPE (TksHistogramView, tks_histogram_view, TKS_TYPE_CHART)

static void
tks_histogram_view_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TKS_HISTOGRAM_VIEW (chart)->area = (TksRect){ 0, 0, width, height };
}

static void
tks_histogram_view_paint (TksChart *chart, TksCanvas *canvas)
{
  TksHistogramView *self = TKS_HISTOGRAM_VIEW (chart);
  tks_histogram_paint (self->histogram, canvas, self->area,
                       tks_tone_colour (&canvas->theme, self->tone));
}

static void
tks_histogram_view_paint_overlay (TksChart *chart, TksCanvas *canvas, TksPointer pointer,
                                  TksCard *card)
{
  TksHistogramView *self = TKS_HISTOGRAM_VIEW (chart);

  if (pointer.is_inside)
    tks_histogram_describe (self->histogram, self->area, pointer.x, card);
  if (pointer.is_inside || gtk_widget_has_focus (GTK_WIDGET (self)))
    tks_histogram_mark (self->histogram, canvas, self->area,
                        pointer.is_inside
                            ? tks_histogram_hit (self->histogram, self->area, pointer.x)
                            : self->cursor);
}

static void
choose (TksHistogramView *self, gsize row)
{
  const TksTable *bars = self->histogram;

  if (row < tks_table_count_rows (bars) && bars->columns.len <= TKS_HISTOGRAM_EARLIER)
    gtk_widget_activate_action (GTK_WIDGET (self), "page.list-lengths", "(tt)",
                                row > 0 ? tks_table_get (bars, row - 1, TKS_HISTOGRAM_LIMIT).amount
                                        : 0,
                                tks_table_get (bars, row, TKS_HISTOGRAM_LIMIT).amount);
}

static void
on_click (TksHistogramView *self, int n_presses, double x)
{
  choose (self, tks_histogram_hit (self->histogram, self->area, x));
}

static gboolean
on_key_pressed (TksHistogramView *self, guint keyval)
{
  if (keyval == GDK_KEY_Return)
    choose (self, self->cursor);
  else if (keyval == GDK_KEY_Left)
    self->cursor -= self->cursor > 0;
  else if (keyval == GDK_KEY_Right)
    self->cursor += self->cursor + 1 < tks_table_count_rows (self->histogram);
  else
    return GDK_EVENT_PROPAGATE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

static void
tks_histogram_view_finalize (GObject *object)
{
  tks_table_unref (TKS_HISTOGRAM_VIEW (object)->histogram);
  G_OBJECT_CLASS (tks_histogram_view_parent_class)->finalize (object);
}

static void
tks_histogram_view_class_init (TksHistogramViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_histogram_view_finalize;
  TKS_CHART_CLASS (klass)->layout = tks_histogram_view_layout;
  TKS_CHART_CLASS (klass)->paint = tks_histogram_view_paint;
  TKS_CHART_CLASS (klass)->paint_overlay = tks_histogram_view_paint_overlay;
}

static void
tks_histogram_view_init (TksHistogramView *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, HEIGHT);

  tks_add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                      G_CALLBACK (on_key_pressed));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Histogram"), -1);
}

GtkWidget *
tks_histogram_view_new (TksTable *histogram, TksTone tone)
{
  TksHistogramView *self = g_object_new (TKS_TYPE_HISTOGRAM_VIEW, NULL);
  g_autofree guint32 *rows = tks_table_sort (histogram, TKS_UNSORTED, FALSE);
  g_autofree char *text = tks_table_to_text (histogram, rows, tks_table_count_rows (histogram));

  self->histogram = tks_table_ref (histogram);
  self->tone = tone;
  if (histogram->columns.len <= TKS_HISTOGRAM_EARLIER)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "pointer");
  self->cursor = tks_table_count_rows (histogram) - 1;
  tks_chart_set_description (self, text);
  return GTK_WIDGET (self);
}
