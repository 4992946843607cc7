/* A timeline as someone is looking at it: its rows, what is pinned, folded and picked, and how far
 * it is scrolled. The pinned rows stay at the top. */
#pragma once

#include "chart/timeline/tks-state-row.h"

typedef struct
{
  TksRow row;
  TksRect rect;
  TksRect clip;
} TksRowBox;

typedef struct
{
  const TksSchedule *schedule; /* Borrowed. Nothing is shown without one. */
  TksRowList offered;          /* Those that pass the filter. */
  TksRowList pinned;
  gboolean is_folded[TKS_N_ROW_GROUPS];
  TksRow picked;
  TksSpan range;
  gboolean has_mark;
  TksSpan mark; /* Outlined across all rows. */
  double scroll_px;

  /* From tks_timeline_arrange(). */
  TksRowList rows;      /* With headings, the pinned ones first. */
  TksAmountColumn tops; /* Of each row and of the end, in tenths of a line. */
  gsize n_fixed;        /* The rows that do not scroll. */
  gsize group_sizes[TKS_N_ROW_GROUPS];

  /* From the latest layout. */
  TksRect axis;
  TksRect plot; /* Beside the names. */
  TksScale scale;
  double page_px; /* Of the scrolling part: what is in view, and all of it. */
  double full_px;
  TKS_COLUMN (TksRowBox) boxes;
} TksTimeline;

void tks_timeline_init (TksTimeline *self);
void tks_timeline_clear (TksTimeline *self);

/* Call it when the range, the rows on offer, the pins or the folds have changed. */
void tks_timeline_arrange (TksTimeline *self);

/* Whether a thread's track is in view, pinned or picked, or would be in view if the schedule had
 * the histories. Without them, the threads have a heading alone. */
gboolean tks_timeline_needs_threads (const TksTimeline *self);

/* Pins or unpins a row, and folds or unfolds a heading. */
void tks_timeline_toggle (TksTimeline *self, TksRow row);

/* Unfolds and scrolls as little as will show @row. */
void tks_timeline_reveal (TksTimeline *self, const TksCanvas *canvas, TksRow row);

void tks_timeline_layout (TksTimeline *self, const TksCanvas *canvas, double width, double height);
void tks_timeline_paint (const TksTimeline *self, TksCanvas *canvas);

/* Paints the mark and the pick, and the pin of @hovered, which may be NULL. */
void tks_timeline_paint_marks (const TksTimeline *self, TksCanvas *canvas,
                               const TksRowBox *hovered);

/* NULL where there is no row. */
const TksRowBox *tks_timeline_hit (const TksTimeline *self, double y);
gboolean tks_timeline_has_pin_at (const TksTimeline *self, const TksCanvas *canvas, double x);

/* The time under the pixel at @x, never empty. */
TksSpan tks_timeline_get_time_at (const TksTimeline *self, double x);

/* What @row shows of @range as a whole. */
void tks_timeline_describe (const TksTimeline *self, const TksTheme *theme, TksRow row,
                            TksSpan range, TksCard *card);

/* What it shows at pixel @x: one stretch if that fills the pixel. */
void tks_timeline_describe_pixel (const TksTimeline *self, const TksTheme *theme, TksRow row,
                                  double x, TksCard *card);
