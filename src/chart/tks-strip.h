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
} TksStripLayout;

double tks_strip_get_height (const TksCanvas *canvas);
TksStripLayout tks_strip_layout (const TksCanvas *canvas, const TksRun *run, double width);

/* @activity may be NULL while it is being worked out. */
void tks_strip_paint (TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                      const TksActivity *activity);

/* Veils what lies outside @selection, and gives it handles. */
void tks_selection_paint (TksCanvas *canvas, const TksScale *scale, TksRect plot,
                          TksSpan selection);

void tks_strip_describe (const TksCanvas *canvas, const TksStripLayout *layout, const TksRun *run,
                         const TksActivity *activity, double x, TksCard *card);
