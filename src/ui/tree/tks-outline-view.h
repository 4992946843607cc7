/* The call tree as a table whose rows open and close.
 *
 * Signals: "picked", when the user picks a row. */
#pragma once

#include "analysis/shapes/tks-tree.h"
#include "ui/widgets/tks-table-view.h"

#include <adwaita.h>

#define TKS_TYPE_OUTLINE_VIEW (tks_outline_view_get_type ())
G_DECLARE_FINAL_TYPE (TksOutlineView, tks_outline_view, TKS, OUTLINE_VIEW, AdwBin)

/* Shows @tree with the row of @picked, which may be TKS_NONE, opened up to and picked. */
void tks_outline_view_show (TksOutlineView *self, TksTree *tree, gboolean is_inverted,
                            guint32 picked);

/* The node of @tree that the picked row stands for, or TKS_NONE. */
guint32 tks_outline_view_get_picked (TksOutlineView *self, const TksTree *tree);

TksTableView *tks_outline_view_get_table (TksOutlineView *self);
