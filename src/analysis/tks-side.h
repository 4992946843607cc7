/* The two sides of a comparison. */

#pragma once

#include <glib.h>

typedef enum
{
  TKS_BEFORE,
  TKS_AFTER,
  TKS_N_SIDES,
} TksSide;

typedef void (*TksSideFunc) (TksSide side, gpointer user_data);

/* Calls @func for both sides at once, and returns when both are done. */
void tks_for_both_sides (TksSideFunc func, gpointer user_data);
