/* Finds names by text or by regular expression. */
#pragma once

#include "analysis/shapes/tks-tree.h"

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

/* Which of the outermost matches @node is, or TKS_NONE. */
guint32 tks_matches_find (const TksMatches *self, guint32 node);

/* The match after or before @node, which may be TKS_NONE, going round at the ends. There must be
 * at least one. */
guint32 tks_matches_step (const TksMatches *self, guint32 node, gboolean is_forward);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksMatches, tks_matches_unref)
