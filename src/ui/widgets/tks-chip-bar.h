/* A row of small buttons, each of which names something in force and removes it. It is hidden while
 * it is empty. */
#pragma once

#include <adwaita.h>

#define TKS_TYPE_CHIP_BAR (tks_chip_bar_get_type ())
G_DECLARE_FINAL_TYPE (TksChipBar, tks_chip_bar, TKS, CHIP_BAR, AdwBin)

/* If one of them has the focus, @heir gets it. */
void tks_chip_bar_clear (TksChipBar *self, gpointer heir);
void tks_chip_bar_add (TksChipBar *self, const char *title, const char *action, GVariant *target);
