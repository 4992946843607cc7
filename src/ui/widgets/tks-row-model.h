/* A list of so many rows, whose items say nothing but their position.
 *
 * GtkColumnView rebuilds some two hundred rows of widgets whenever items change. With positions as
 * the items, a new table or a new order changes only the length, and the cells that exist are
 * given new text. */
#pragma once

#include <gio/gio.h>

#define TKS_TYPE_ROW_MODEL (tks_row_model_get_type ())
G_DECLARE_FINAL_TYPE (TksRowModel, tks_row_model, TKS, ROW_MODEL, GObject)

/* Building those widgets takes a quarter of a second. So only the first @n_needed rows, and a few
 * more, are there at once, and the rest follow between frames. */
void tks_row_model_set_length (TksRowModel *self, guint length, guint n_needed);
