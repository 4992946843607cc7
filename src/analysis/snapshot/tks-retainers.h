/* What keeps some closures alive: their shortest paths from the roots, along pointers that are not
 * weak. */
#pragma once

#include "analysis/snapshot/tks-path-tree.h"

/* The ways do not go on from the closures in @ignored, which may be NULL. */
TksWays tks_shortest_ways_new (TksGraph *graph, const TksClosureSet *ignored);
void tks_shortest_ways_clear (TksWays *self);

typedef struct
{
  TksPathTree *tree;
  TksTable *path;    /* A table of closures: the way from a root to the nearest of them. */
  TksReport *report; /* Its first section has the totals. */
} TksRetainers;

TksRetainers *tks_retainers_new (const TksClosureSet *set, const TksClosureSet *ignored);
void tks_retainers_free (TksRetainers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksRetainers, tks_retainers_free)
