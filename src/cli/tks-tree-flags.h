/* The flags that choose and reshape a call tree. */
#pragma once

#include "cli/tks-invocation.h"

/* The group's user data is the TksInvocation. */
void tks_add_tree_flags (GOptionGroup *group);
