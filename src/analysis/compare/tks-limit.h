/* One limit of --fail-above, as it is typed. docs/compare.md has the forms. */

#pragma once

#include "analysis/compare/tks-runtime-diff.h"
#include "analysis/compare/tks-totals.h"

typedef enum
{
  TKS_LIMIT_TOTAL,
  TKS_LIMIT_FUNCTION,
  TKS_LIMIT_PAUSE,
  TKS_LIMIT_SPAN,
} TksLimitKind;

typedef struct
{
  const char *text;
  char *subject; /* What comes before the last "=". */
  TksLimitKind kind;
  char *name; /* Of the total, the function or the span. */
  TksRank rank;
  TksCellType type; /* Of a budget; TKS_CELL_SHARE for a rise. */
  double amount;    /* A rise is in percent. */
} TksLimit;

/* It borrows @text. Clear it in any case. With @one_side, there is nothing to rise from. */
gboolean tks_limit_parse (TksLimit *self, const char *text, gboolean one_side, GError **error);
void tks_limit_clear (TksLimit *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksLimit, tks_limit_clear)
