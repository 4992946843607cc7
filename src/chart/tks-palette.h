/* Every colour in every chart. */
#pragma once

#include "analysis/compare/tks-change.h"
#include "analysis/heap/tks-series.h"

typedef struct
{
  double red;
  double green;
  double blue;
} TksColour;

typedef struct
{
  gboolean is_dark;
  gboolean is_high_contrast;
  TksColour background;
  TksColour text;
  TksColour dim_text;
  TksColour grid;
  TksColour card;
  TksColour accent;
  TksColour running;
  TksColour collecting;
  TksColour heap;
} TksTheme;

/* Matches libadwaita's views. */
TksTheme tks_theme_new (gboolean is_dark, gboolean is_high_contrast);

/* @share 0 gives @from, and 1 gives @to. */
TksColour tks_colour_mix (TksColour from, TksColour to, double share);

/* As 0xRRGGBB. */
static inline guint
tks_colour_to_rgb (TksColour self)
{
  return (guint) (self.red * 255 + 0.5) << 16 | (guint) (self.green * 255 + 0.5) << 8
         | (guint) (self.blue * 255 + 0.5);
}

/* Black or white, whichever reads better on @fill. */
TksColour tks_colour_for_text_on (TksColour fill);

/* The hue comes from the module or the package, and a slight shade from the name. Built-ins are
 * grey. */
TksColour tks_frame_colour (const TksTheme *theme, const TksFrame *frame, gboolean by_package);

/* Orange for more and blue for less, the deeper the larger the change; grey for noise. */
TksColour tks_change_colour (const TksTheme *theme, const TksChange *change);

/* Gives bands their colours, as numbers into the palette. A name always asks for the same colour
 * first, so a band looks alike across runs; and keeps what it got, so it does across selections. */
typedef GHashTable TksBandColours;

#define TKS_COLOUR_OF_OTHER G_MAXUINT

TksBandColours *tks_band_colours_new (void);
void tks_band_colours_free (TksBandColours *self);

/* Returns one number for each band. No two are equal while the palette lasts. */
guint *tks_band_colours_assign (TksBandColours *self, const TksSeries *series);

/* The colours of a timeline. The busier a state, the stronger its colour. */
typedef enum
{
  TKS_TONE_RUNNING,
  TKS_TONE_READY,
  TKS_TONE_GC,
  TKS_TONE_MAJOR_GC,
  TKS_TONE_GC_WAITING,
  TKS_TONE_GREY,
  TKS_TONE_BLUE,
  TKS_TONE_PURPLE,
  TKS_TONE_ROSE,
  TKS_TONE_SAND,
  TKS_TONE_OLIVE,
  TKS_N_TONES,
} TksTone;

TksColour tks_tone_colour (const TksTheme *theme, TksTone tone);
TksColour tks_gauge_colour (const TksTheme *theme, TksGaugeKind kind);
TksColour tks_band_colour (const TksTheme *theme, guint number);
