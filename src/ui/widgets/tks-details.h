/* The pane beside a chart, which says what is picked. */
#pragma once

#include "chart/tks-card.h"

#include <adwaita.h>

#define TKS_TYPE_DETAILS (tks_details_get_type ())
G_DECLARE_FINAL_TYPE (TksDetails, tks_details, TKS, DETAILS, AdwBin)

/* Replaces all that is shown. */
void tks_details_show (TksDetails *self, const TksCard *card);

/* These add to it. */
void tks_details_add (TksDetails *self, const char *heading, GtkWidget *content);
void tks_details_add_hint (TksDetails *self, const char *hint);

/* @frames holds TksFrame pointers, the innermost first. */
void tks_details_add_stack (TksDetails *self, const GPtrArray *frames);

/* A card as widgets, which a screen reader can read and a user can copy from. */
GtkWidget *tks_card_view_new (const TksCard *card);
