/* A call tree as the rows of a table, top-down or inverted. Only rows on show are worked out. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "analysis/shapes/tks-tree.h"

typedef enum
{
  TKS_FOLD_CLOSED,
  TKS_FOLD_OPEN,
  TKS_FOLD_ALL_OPEN, /* And so is every row below it that has no fold of its own. */
} TksFold;

typedef struct
{
  guint64 key;  /* From its path, so it is the same in another selection. */
  guint32 node; /* In an inverted outline, the heaviest of those that the row stands for. */
} TksOutlineRow;

typedef struct
{
  TksTable *table; /* A row's subject is its own number. */
  TKS_COLUMN (TksOutlineRow) rows;
} TksOutline;

/* @folds has a TksFold for the key of each row that the user has opened or closed. Other rows of a
 * top-down outline are open if they are heavy. */
TksOutline *tks_outline_new (const TksTree *tree, gboolean is_inverted, const TksIdMap *folds);
void tks_outline_free (TksOutline *self);

/* Returns the key of the top-down row of @node, having opened the rows above it. */
guint64 tks_outline_reveal (const TksTree *tree, guint32 node, TksIdMap *folds);

/* The key of the inverted outline's outermost row for @frame. */
guint64 tks_outline_key_of_leaf (guint32 frame);

/* Returns TKS_NONE if no row on show has @key. */
guint32 tks_outline_find (const TksOutline *self, guint64 key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksOutline, tks_outline_free)
