/* Which columns of a table the window shows, and how. */
#pragma once

#include "analysis/shapes/tks-table.h"

#include <gtk/gtk.h>

typedef struct
{
  gboolean is_empty; /* It has nothing but blanks and zeros. */
  TksMagnitudes magnitudes;
} TksColumnSurvey;

/* One for each column. It goes over every cell, so it is for a worker. */
TksColumnSurvey *tks_table_survey (const TksTable *table);

/* The numbers of the columns that have titles: the extra ones last, and among them text first. */
TksIndexColumn tks_table_order_columns (const TksTable *table);

guint tks_column_count_characters (const TksTableColumn *column, gboolean is_first);

/* Hides the columns of @view that are empty, and the extra ones for which @width has no room. */
void tks_column_view_fit (GtkColumnView *view, const TksTable *table, const TksColumnSurvey *survey,
                          guint sort_column, int width);
