/* The whole run in one low strip: activity, collections, heap, markers and the selection. */
#pragma once

#include "analysis/runtime/tks-activity.h"
#include "chart/tks-card.h"

typedef struct
{
  TksRect lane; /* Of the markers. */
  TksRect plot;
  TksRect axis;
  TksScale scale;
  double heap_height; /* Of the run's own peak, as a share of the plot. */
} TksStripLayout;

/* What two strips have in common, so that they can be read against each other. All zeros leaves
 * each to itself. */
typedef struct
{
  guint64 length_ns;
  guint64 peak_bytes;
  gboolean has_markers;
} TksStripScales;

/* Makes room for @run. */
void tks_strip_scales_add (TksStripScales *self, const TksRun *run);

double tks_strip_get_height (const TksCanvas *canvas);
TksStripLayout tks_strip_layout (const TksCanvas *canvas, const TksRun *run,
                                 const TksStripScales *shared, double width);

/* @activity may be NULL while it is being worked out. */
void tks_strip_paint (TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                      const TksActivity *activity);

/* Veils what lies outside @selection, and gives it handles. */
void tks_selection_paint (TksCanvas *canvas, const TksScale *scale, TksRect plot,
                          TksSpan selection);

void tks_strip_describe (const TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                         const TksActivity *activity, double x, TksCard *card);
