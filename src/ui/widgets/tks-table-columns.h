/* Which columns of a table the window shows, and how. */
#pragma once

#include "analysis/shapes/tks-survey.h"

#include <gtk/gtk.h>

guint tks_column_count_characters (const TksTableColumn *column, gboolean is_first);

/* Hides the columns of @view that are empty, and the extra ones for which @width has no room. */
void tks_column_view_fit (GtkColumnView *view, const TksTable *table, const TksColumnSurvey *survey,
                          guint sort_column, int width);
