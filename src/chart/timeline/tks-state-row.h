/* A row of a timeline that shows states. Each column of pixels stacks the exact shares of its time,
 * so a stretch that is wide enough is a solid box, and a crowd of them a true average. */
#pragma once

#include "chart/timeline/tks-timeline-rows.h"
#include "chart/tks-card.h"

void tks_state_row_paint (TksRow row, const TksSchedule *schedule, TksCanvas *canvas,
                          const TksScale *scale, TksRect area);

/* Adds the share of each state within @range. */
void tks_state_row_describe (TksRow row, const TksSchedule *schedule, const TksTheme *theme,
                             TksSpan range, TksCard *card);

/* Finds the stretch that covers most of @range, among the first few that touch it. Its state is the
 * row's. */
gboolean tks_state_row_hit (TksRow row, const TksSchedule *schedule, TksSpan range,
                            TksStretch *stretch);

/* Finds the first stretch that ends after @time_ns, or the last one that starts before it. */
gboolean tks_state_row_step (TksRow row, const TksSchedule *schedule, guint64 time_ns,
                             gboolean goes_on, TksStretch *stretch);

void tks_stretch_describe (TksRow row, const TksSchedule *schedule, const TksTheme *theme,
                           const TksStretch *stretch, TksCard *card);
