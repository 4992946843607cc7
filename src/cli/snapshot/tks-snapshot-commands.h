/* What the commands under “snapshot” share. */
#pragma once

#include "analysis/snapshot/tks-listing.h"
#include "cli/tks-invocation.h"

extern const TksCommand tks_command_retainers;
extern const TksCommand tks_command_save;

/* Parses the flags and loads the one file, which must be a snapshot. The view keeps it. */
TksGraph *tks_snapshot_load (TksInvocation *invocation, const GOptionEntry *entries,
                             GError **error);

/* Returns the node at the address in @text, or TKS_NONE with @error. */
guint32 tks_find_closure (const TksGraph *graph, const char *text, GError **error);
