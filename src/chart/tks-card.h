/* The read-out that follows the pointer over a chart. */
#pragma once

#include "chart/tks-canvas.h"

typedef struct
{
  char *label;
  char *value;
  gboolean has_swatch;
  TksColour swatch;
} TksCardRow;

/* All zeros is an empty card. It owns its text. */
typedef struct
{
  char *title;
  char *subtitle; /* Or NULL. */
  TKS_COLUMN (TksCardRow) rows;
} TksCard;

void tks_card_clear (TksCard *self);

/* Takes over @value. @swatch may be NULL. */
void tks_card_add (TksCard *self, const char *label, char *value, const TksColour *swatch);

/* Paints it near a point, and within @bounds. */
void tks_card_paint (const TksCard *self, TksCanvas *canvas, double x, double y, TksRect bounds);

/* For those who cannot see it. */
char *tks_card_to_text (const TksCard *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksCard, tks_card_clear)
