/* A row of a timeline that shows a level or a rate: memory and sparks. The runtime writes these at
 * each collection, so a rate is an average from one collection to the next. */
#pragma once

#include "chart/timeline/tks-timeline-rows.h"
#include "chart/tks-card.h"

static inline gboolean
tks_row_has_levels (TksRow row)
{
  return row.kind >= TKS_ROW_HEAP && row.kind <= TKS_ROW_SPARK_POOL;
}

/* Its height fits the highest value in view, which it returns as text. */
char *tks_level_row_paint (TksRow row, const TksRuntime *runtime, TksCanvas *canvas,
                           const TksScale *scale, TksRect area);

void tks_level_row_describe (TksRow row, const TksRuntime *runtime, const TksTheme *theme,
                             TksSpan range, TksCard *card);
