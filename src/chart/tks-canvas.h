/* What charts are painted with: a theme, a font, and, while painting, a cairo context. */
#pragma once

#include "chart/tks-geometry.h"
#include "chart/tks-palette.h"

#include <pango/pangocairo.h>

typedef enum
{
  TKS_TEXT_PLAIN = 0,
  TKS_TEXT_BOLD = 1 << 0,
  TKS_TEXT_CENTRE = 1 << 1,
  TKS_TEXT_RIGHT = 1 << 2,
} TksTextStyle;

typedef struct
{
  cairo_t *cr;
  TksTheme theme;
  double line_height; /* A whole number of pixels. Sizes follow it, and so the user's font. */

  double baseline;
  PangoContext *context;
  guint context_serial;
  PangoFontDescription *fonts[2]; /* Plain and bold. */
  GHashTable *layouts[2];         /* By text. Shaping it anew would be most of a repaint. */
} TksCanvas;

/* Uses a smaller size of @context's font. */
TksCanvas *tks_canvas_new (PangoContext *context, TksTheme theme);

/* For painting without a window. */
TksCanvas *tks_canvas_new_offscreen (TksTheme theme);
void tks_canvas_free (TksCanvas *self);

/* FALSE once the font or the resolution of @context is no longer the canvas's. */
gboolean tks_canvas_is_current (const TksCanvas *self, PangoContext *context);

double tks_canvas_measure (TksCanvas *self, const char *text, TksTextStyle style);

/* Paints one line within @box, centred in its height, and cut with an ellipsis if it is too wide.
 * The text is never markup. */
void tks_canvas_text (TksCanvas *self, const char *text, TksRect box, TksColour colour,
                      TksTextStyle style);

/* Likewise for a name, followed in @dim by as many of its @module and its @package as fit whole. */
void tks_canvas_name (TksCanvas *self, const char *name, const char *module, const char *package,
                      TksRect box, TksColour colour, TksColour dim, TksTextStyle style);

void tks_canvas_set_colour (TksCanvas *self, TksColour colour, double alpha);
void tks_canvas_fill (TksCanvas *self, TksRect box, TksColour colour, double alpha);

/* Adds to the path. */
void tks_canvas_rounded_box (TksCanvas *self, TksRect box, double radius);

/* Paints a legend's square at @x, centred in the @height below @y. Returns the width it takes. */
double tks_canvas_swatch (TksCanvas *self, double x, double y, double height, TksColour colour);

/* Saves the context and clips it. Undo it with cairo_restore(). */
void tks_canvas_clip (TksCanvas *self, TksRect box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksCanvas, tks_canvas_free)
