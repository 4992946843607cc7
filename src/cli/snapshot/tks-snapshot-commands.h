/* What the commands under “snapshot” share. */
#pragma once

#include "analysis/snapshot/tks-listing.h"
#include "cli/tks-invocation.h"

extern const TksCommand tks_command_retainers;
extern const TksCommand tks_command_save;

/* Loads the invocation's one file, which must be a snapshot. */
TksGraph *tks_snapshot_load (TksInvocation *invocation, GError **error);

/* Reads the value of --by, which may be NULL. Returns -1 with @error. */
int tks_parse_census (const char *name, GError **error);

/* Returns the node at the address in @text, or TKS_NONE with @error. */
guint32 tks_find_closure (const TksGraph *graph, const char *text, GError **error);
