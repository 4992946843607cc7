/* The one typed table that text, JSON and the window all show. Reference-counted, and not changed
 * once it has been handed out. */
#pragma once

#include "analysis/tks-cell.h"
#include "base/tks-column.h"

#include <glib-object.h>

typedef struct
{
  const char *key;   /* Its name in JSON; NULL if it is only for people. */
  const char *title; /* Translated; NULL if it is only for programs. */
  TksCellType type;
} TksTableColumn;

/* A row's place in an outline. */
typedef struct
{
  guint32 depth;
  guint8 can_open;
  guint8 is_open;
} TksBranch;

typedef struct
{
  GObject *owner; /* Keeps the text of the cells alive. */
  TKS_COLUMN (TksTableColumn) columns;
  TKS_COLUMN (TksCell) cells; /* Row by row. */
  TksIndexColumn subjects;    /* What each row is about: a frame, a bucket. */
  guint sort_column;          /* The order in which to show it at first. */
  gboolean sort_descending;
  gboolean is_outline; /* Then it has @branches, and cannot be sorted. */
  TKS_COLUMN (TksBranch) branches;
} TksTable;

#define TKS_UNSORTED G_MAXUINT

TksTable *tks_table_new (gpointer owner, const TksTableColumn *columns, gsize n_columns);
TksTable *tks_table_ref (TksTable *self);
void tks_table_unref (TksTable *self);

/* Takes one cell for each column. */
void tks_table_add_row (TksTable *self, guint32 subject, const TksCell *cells);

static inline gsize
tks_table_count_rows (const TksTable *self)
{
  return self->subjects.len;
}

static inline TksCell
tks_table_get (const TksTable *self, gsize row, guint column)
{
  return self->cells.at[row * self->columns.len + column];
}

/* A copy with only the rows that have @pattern in some text that people see. */
TksTable *tks_table_filter (const TksTable *self, const GRegex *pattern);

/* The row about @subject, or TKS_NONE. */
guint32 tks_table_find_row (const TksTable *self, guint32 subject);

/* Returns TKS_UNSORTED if no column has @key. */
guint tks_table_find_column (const TksTable *self, const char *key);

/* Makes the column with @key the first order: text rising, figures falling. */
void tks_table_set_order (TksTable *self, const char *key);

/* Returns the numbers of all rows, sorted. Rows that tie keep their order. */
guint32 *tks_table_sort (const TksTable *self, guint column, gboolean descending);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksTable, tks_table_unref)
