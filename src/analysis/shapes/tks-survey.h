/* What the window and the web page need to know to lay a table out. */

#pragma once

#include "analysis/shapes/tks-table.h"

typedef struct
{
  gboolean is_empty; /* It has nothing but blanks and zeros. */
  TksMagnitudes magnitudes;
} TksColumnSurvey;

/* One for each column. It goes over every cell, so it is for a worker. */
TksColumnSurvey *tks_table_survey (const TksTable *table);

/* The numbers of the columns that have titles: the extra ones last, and among them text first. */
TksIndexColumn tks_table_order_columns (const TksTable *table);

/* What names a row outside its table: its time, or else its module and name. */
char *tks_table_dup_row_key (const TksTable *table, gsize row);
char *tks_dup_range_key (guint64 start_ns, guint64 end_ns);
char *tks_dup_key (const char *module, const char *name);

/* Of a row that is a pause or a single span. */
gboolean tks_table_get_row_range (const TksTable *table, gsize row, guint64 *start_ns,
                                  guint64 *end_ns);

/* NULL if the table has no such column. */
const char *tks_table_find_text (const TksTable *table, gsize row, const char *key);
