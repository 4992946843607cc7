/* The transform that a user means by picking a node. */

#pragma once

#include "analysis/shapes/tks-transform.h"
#include "analysis/shapes/tks-tree.h"

/* Returns NULL if @kind makes no sense for @node. */
TksTransform *tks_transform_for_node (const TksTree *tree, guint32 node, TksTransformKind kind);
