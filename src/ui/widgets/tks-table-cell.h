/* One cell of a table: its text, with an expander and a swatch before it or a bar behind it; or a
 * sparkline. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "chart/tks-palette.h"

#include <gtk/gtk.h>

#define TKS_TYPE_TABLE_CELL (tks_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (TksTableCell, tks_table_cell, TKS, TABLE_CELL, GtkWidget)

GtkWidget *tks_table_cell_new (const TksTableColumn *column, gboolean is_first,
                               gboolean has_swatches);

/* @swatch may be NULL, which leaves its place empty. @branch is NULL outside an outline. */
void tks_table_cell_set (TksTableCell *self, TksCell value, TksMagnitudes others,
                         const TksColour *swatch, const TksBranch *branch);

gboolean tks_table_cell_has_expander_at (TksTableCell *self, double x);
