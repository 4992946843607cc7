/* The residency of a -hc profile as a weighted tree: over the selection, or at one census. */
#pragma once

#include "ui/tree/tks-tree-explorer.h"

#define TKS_TYPE_HEAP_FLAME (tks_heap_flame_get_type ())
G_DECLARE_FINAL_TYPE (TksHeapFlame, tks_heap_flame, TKS, HEAP_FLAME, AdwBin)

/* It starts at @census, if the user asks for one. */
TksHeapFlame *tks_heap_flame_new (TksSession *session, gsize census);

TksTreeExplorer *tks_heap_flame_get_explorer (TksHeapFlame *self);

/* What chooses the census. The caller puts it in a toolbar. */
GtkWidget *tks_heap_flame_get_controls (TksHeapFlame *self);

void tks_heap_flame_refresh (TksHeapFlame *self);
