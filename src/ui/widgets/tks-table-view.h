/* Shows any TksTable, sorted by whichever column the user clicks.
 *
 * Signals: "picked", when the user selects a row; "activated", on Enter or a double click;
 * "resized". */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "chart/tks-palette.h"

#include <adwaita.h>

#define TKS_TYPE_TABLE_VIEW (tks_table_view_get_type ())
G_DECLARE_FINAL_TYPE (TksTableView, tks_table_view, TKS, TABLE_VIEW, AdwBin)

/* Returns FALSE for a row without a swatch. */
typedef gboolean (*TksSwatchFunc) (gpointer user_data, guint32 subject, TksColour *colour);

void tks_table_view_set_swatch_func (TksTableView *self, TksSwatchFunc func, gpointer user_data);

/* The order and the pick carry over while the columns stay the same. */
void tks_table_view_set_table (TksTableView *self, TksTable *table);

/* The subject of the picked row, or TKS_NONE. */
guint32 tks_table_view_get_picked (TksTableView *self);

/* Picks the row about @subject, which may be TKS_NONE, and scrolls to it. It emits nothing. */
void tks_table_view_pick (TksTableView *self, guint32 subject);

/* Likewise, but what is in view stays there. */
void tks_table_view_mark (TksTableView *self, guint32 subject);

/* A copy of the table on show, in the order shown; NULL if there is none yet. */
TksTable *tks_table_view_dup_table (TksTableView *self);

/* How many rows can be seen whole; at least one. */
guint tks_table_view_count_fitting_rows (TksTableView *self);

/* Copies the picked row, or all rows in their order, under the titles. */
void tks_table_view_copy (TksTableView *self, gboolean takes_all);
