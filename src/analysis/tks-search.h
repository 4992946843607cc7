/* Finds names by text or by regular expression. */
#pragma once

#include "analysis/tks-tree.h"

/* Case is ignored unless @text has a capital letter. */
GRegex *tks_pattern_new (const char *text, gboolean is_regex, GError **error);

/* The frames of one tree whose Module.name matches. Reference-counted, and never changed. */
typedef struct
{
  guint8 *frames;       /* For each frame, whether it matches. */
  guint64 weight;       /* Of the stacks that have a match, each counted once. */
  TksIndexColumn nodes; /* The outermost matches, in preorder. */
} TksMatches;

TksMatches *tks_matches_new (const TksTree *tree, const GRegex *pattern);
TksMatches *tks_matches_ref (TksMatches *self);
void tks_matches_unref (TksMatches *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksMatches, tks_matches_unref)
