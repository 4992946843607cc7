/* Markers on a time axis. The cost follows the chart's width, not their number. */
#pragma once

#include "chart/tks-card.h"

/* Paints a line across @plot for each marker, and in @lane as many labels as fit. Where markers are
 * too close for lines, @lane shows their density instead. */
void tks_markers_paint (TksCanvas *canvas, const TksMarkers *markers, const TksScale *scale,
                        TksRect lane, TksRect plot);

/* Adds the markers near pixel @x to @card. */
void tks_markers_describe (const TksMarkers *markers, const TksScale *scale, double x,
                           TksCard *card);
void tks_messages_describe (const TksMarkers *messages, const TksScale *scale, double x,
                            TksCard *card);

/* Covers the times in which @run logged nothing, which would otherwise look idle. */
void tks_gaps_paint (TksCanvas *canvas, const TksRun *run, const TksScale *scale, TksRect plot);
