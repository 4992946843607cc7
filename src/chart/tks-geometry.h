#pragma once

#include "model/tks-runtime.h"

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} TksRect;

static inline gboolean
tks_rect_contains (const TksRect *self, double x, double y)
{
  return x >= self->x && x < self->x + self->width && y >= self->y && y < self->y + self->height;
}

/* Maps the values from @start to @end onto the pixels from @start_px to @end_px. */
typedef struct
{
  double start;
  double end;
  double start_px;
  double end_px;
} TksScale;

static inline TksScale
tks_scale_for_span (TksSpan span, const TksRect *area)
{
  double start = (double) span.start_ns;
  return (TksScale){ start, MAX ((double) span.end_ns, start * (1 + 1e-15) + 1), area->x,
                     area->x + area->width };
}

static inline double
tks_scale_to_px (const TksScale *self, double value)
{
  return self->start_px
         + (value - self->start) / (self->end - self->start) * (self->end_px - self->start_px);
}

static inline double
tks_scale_from_px (const TksScale *self, double px)
{
  return self->start
         + (px - self->start_px) / (self->end_px - self->start_px) * (self->end - self->start);
}

/* The time at a pixel, which may lie outside the scale. */
static inline guint64
tks_scale_time_at (const TksScale *self, double px)
{
  double ns = CLAMP (tks_scale_from_px (self, px), self->start, self->end);
  return ns >= 0 && ns < 1.8e19 ? (guint64) (ns + 0.5) : G_MAXUINT64;
}

/* The time between two pixels, in either order. */
static inline TksSpan
tks_scale_span_between (const TksScale *self, double px, double other_px)
{
  return (TksSpan){ tks_scale_time_at (self, MIN (px, other_px)),
                    tks_scale_time_at (self, MAX (px, other_px)) };
}

/* How much of the value one pixel covers. */
static inline double
tks_scale_get_resolution (const TksScale *self)
{
  return (self->end - self->start) / MAX (ABS (self->end_px - self->start_px), 1);
}
