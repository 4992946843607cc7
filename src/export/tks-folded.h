/* Folded stacks, as flamegraph.pl, inferno and speedscope read them. */
#pragma once

#include "analysis/tks-tree.h"
#include "base/tks-output.h"

/* One line for each distinct stack, sorted by its bytes: the names from the root to the leaf joined
 * by semicolons, a space, and the weight. A cost centre is Module.label, from MAIN.MAIN on. With
 * @are_sampled_stacks, a frame is its module, a space and its name, and there is no root. */
gboolean tks_export_folded (const TksTree *tree, gboolean are_sampled_stacks, TksOutput *output,
                            GError **error);
