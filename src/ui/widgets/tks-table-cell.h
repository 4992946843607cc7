/* One cell of a table: its text, with a swatch before it or a bar behind it. */
#pragma once

#include "chart/tks-palette.h"

#include <gtk/gtk.h>

#define TKS_TYPE_TABLE_CELL (tks_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (TksTableCell, tks_table_cell, TKS, TABLE_CELL, GtkWidget)

GtkWidget *tks_table_cell_new (TksCellType type, gboolean has_swatch);

/* @swatch may be NULL, which leaves its place empty. */
void tks_table_cell_set (TksTableCell *self, TksCell value, const TksColour *swatch);
