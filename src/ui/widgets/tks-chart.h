/* A widget that is painted by src/chart. It adds the size, the theme, the font and the pointer,
 * and keeps the picture, so that moving the pointer repaints only what lies on top. */
#pragma once

#include "chart/tks-card.h"

#include <adwaita.h>

#define TKS_TYPE_CHART (tks_chart_get_type ())
G_DECLARE_DERIVABLE_TYPE (TksChart, tks_chart, TKS, CHART, GtkWidget)

typedef struct
{
  gboolean is_inside;
  double x;
  double y;
} TksPointer;

struct _TksChartClass
{
  GtkWidgetClass parent_class;

  void (*layout) (TksChart *self, TksCanvas *canvas, double width, double height);
  void (*paint) (TksChart *self, TksCanvas *canvas);

  /* Optional. A @card that is given a title is painted by the pointer. */
  void (*paint_overlay) (TksChart *self, TksCanvas *canvas, TksPointer pointer, TksCard *card);

  /* Optional. Ctrl+wheel and pinching magnify by @factor around pixel @x. */
  void (*zoom) (TksChart *self, double factor, double x);
};

/* A zoom factor that shows everything. */
#define TKS_ZOOM_RESET 1e-30

/* Call it when the data or the zoom has changed. The layout is current when it returns. */
void tks_chart_update (gpointer self);

/* Likewise, for a change that moves nothing. */
void tks_chart_repaint (gpointer self);

TksCanvas *tks_chart_get_canvas (gpointer self);
TksPointer tks_chart_get_pointer (gpointer self);

/* What a screen reader says about the chart's present state. */
void tks_chart_set_description (gpointer self, const char *description);

/* Copies the chart of @window that last had the focus, if that is on show, or else the largest
 * within @page. */
void tks_copy_chart (GtkWidget *window, GtkWidget *page);

/* The keys that move along a time axis: A and D, W and S, and their usual equivalents. Returns
 * FALSE for others, and else sets a zoom @factor and a @shift as a share of what is shown. */
gboolean tks_key_to_motion (guint keyval, GdkModifierType modifiers, double *factor, double *shift);

/* How many rows an arrow, a page key, Home or End moves; 0 for other keys. */
gint64 tks_key_to_rows (guint keyval, gint64 n_in_view);
