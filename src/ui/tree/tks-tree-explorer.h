/* Every way to read a weighted tree: the four views over the flat table, with transforms, search,
 * details and source. It is the Time page, and the Heap page has one for its stacks. */
#pragma once

#include "ui/pages/tks-page.h"

#define TKS_TYPE_TREE_EXPLORER (tks_tree_explorer_get_type ())
G_DECLARE_FINAL_TYPE (TksTreeExplorer, tks_tree_explorer, TKS, TREE_EXPLORER, TksPage)
