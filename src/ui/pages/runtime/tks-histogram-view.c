#include "ui/pages/runtime/tks-histogram-view.h"

#include "chart/tks-histogram.h"

#include <glib/gi18n.h>

#define HEIGHT 96

struct _TksHistogramView
{
  TksChart parent_instance;

  TksTable *histogram;
  TksTone tone;
  TksRect area;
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
  tks_chart_set_description (self, text);
  return GTK_WIDGET (self);
}
