#pragma once

#include "analysis/shapes/tks-search.h"
#include "chart/flame/tks-flame-layout.h"
#include "chart/tks-card.h"

double tks_flame_get_row_height (const TksCanvas *canvas);

/* With @matches, the frames that do not match fade. */
void tks_flame_paint (TksCanvas *canvas, const TksTree *tree, const TksFlameBoxes *boxes,
                      const TksMatches *matches);

void tks_flame_outline (TksCanvas *canvas, const TksFlameBox *box, TksColour colour,
                        double line_width);

void tks_flame_describe (const TksTree *tree, guint32 node, TksCard *card);
