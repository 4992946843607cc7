/* The one typed table that text, JSON and the window all show. Reference-counted, and not changed
 * once it has been handed out. */
#pragma once

#include "analysis/shapes/tks-cell.h"
#include "base/tks-column.h"

#include <glib-object.h>

typedef struct
{
  const char *key;   /* Its name in JSON; NULL if it is only for people. */
  const char *title; /* Translated; NULL if it is only for programs. */
  TksCellType type;
  guint n_characters;    /* How wide the window makes it; 0 suits its type. */
  gboolean is_extra;     /* The window puts it last, and leaves it out where there is no room. */
  gboolean may_be_empty; /* An empty text is then a value, and not unknown. */
  gboolean is_judged;    /* It holds changes, and the next column says which are more than noise. */
} TksTableColumn;

#define TKS_JUDGED(key, title, type) \
  { key, title, type, .is_judged = TRUE }, { NULL, NULL, TKS_CELL_FLAG }

typedef enum
{
  TKS_TREND_NONE,
  TKS_TREND_BETTER,
  TKS_TREND_WORSE,
} TksTrend;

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
  gboolean is_whole;   /* It makes sense only with all its rows. */
  gboolean is_excerpt; /* Of a longer list, which someone else scrolls. It cannot be sorted. */
  gboolean has_figures_as_text; /* Its first column names a row, and all others are figures. */
  GBytes *attachment;           /* Or NULL. What its cells point to, beside the owner's text. */
  GPtrArray *texts;             /* Likewise. */
  gboolean is_outline;          /* Then it has @branches, and cannot be sorted. */
  TKS_COLUMN (TksBranch) branches;

  /* A table that is too long to hold has these in place of cells. It can only be printed. */
  TksCell (*compute_cell) (gconstpointer attachment, gsize row, guint column);
  gsize n_computed_rows;
} TksTable;

#define TKS_UNSORTED G_MAXUINT

TksTable *tks_table_new (gpointer owner, const TksTableColumn *columns, gsize n_columns);
TksTable *tks_table_ref (TksTable *self);
void tks_table_unref (TksTable *self);

/* For a table of very many rows. realloc() copies under a lock that the main thread may need. */
void tks_table_reserve (TksTable *self, gsize n_rows);

/* Takes one cell for each column. */
void tks_table_add_row (TksTable *self, guint32 subject, const TksCell *cells);

static inline gsize
tks_table_count_rows (const TksTable *self)
{
  return self->subjects.len + self->n_computed_rows;
}

static inline TksCell
tks_table_get (const TksTable *self, gsize row, guint column)
{
  if (G_UNLIKELY (self->compute_cell != NULL))
    return self->compute_cell (g_bytes_get_data (self->attachment, NULL), row, column);
  return self->cells.at[row * self->columns.len + column];
}

static inline gboolean
tks_table_aligns_right (const TksTable *self, guint column)
{
  return self->has_figures_as_text ? column > 0 : self->columns.at[column].type != TKS_CELL_TEXT;
}

TksTrend tks_table_get_trend (const TksTable *self, gsize row, guint column);

/* Whether it has judged changes, and all of them are noise. */
gboolean tks_table_row_is_noise (const TksTable *self, gsize row);

/* A cell with @text, which the table takes over. */
TksCell tks_table_take_text (TksTable *self, char *text);

/* The titles and the @n_rows @rows, with tabs between the cells that people see. */
char *tks_table_to_text (const TksTable *self, const guint32 *rows, gsize n_rows);

/* A copy with only the rows that have @pattern in some text that people see; all, if it is NULL. */
TksTable *tks_table_filter (const TksTable *self, const GRegex *pattern);

/* Likewise, with those for which @keeps is TRUE. */
TksTable *tks_table_select (const TksTable *self,
                            gboolean (*keeps) (const TksTable *table, gsize row,
                                               gconstpointer data),
                            gconstpointer data);

/* A copy with the rows from @first up to, but without, @end. */
TksTable *tks_table_slice (const TksTable *self, gsize first, gsize end);

/* Returns TKS_UNSORTED if no column has @key. */
guint tks_table_find_column (const TksTable *self, const char *key);

static inline TksCell
tks_table_look_up (const TksTable *self, gsize row, const char *key)
{
  return tks_table_get (self, row, tks_table_find_column (self, key));
}

/* Makes the column with @key the first order: text rising, figures falling. */
void tks_table_set_order (TksTable *self, const char *key);

/* Returns the numbers of all rows, sorted. Rows that tie keep their order. */
guint32 *tks_table_sort (const TksTable *self, guint column, gboolean descending);

/* The rows in the table's own order; NULL if that is the one that they are in. */
guint32 *tks_table_dup_order (const TksTable *self);

static inline gsize
tks_order_get_row (const guint32 *order, gsize place)
{
  return order != NULL ? order[place] : place;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksTable, tks_table_unref)
