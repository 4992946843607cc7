/* Loads the file that a command was given, and reports what it has lost. */
#pragma once

#include "analysis/compare/tks-pairing.h"
#include "cli/tks-invocation.h"

/* @path may be "-". Fills in what the invocation says of @query by markers and times. */
TksRun *tks_input_load (const TksInvocation *invocation, const char *path, TksQuery *query,
                        GError **error);

/* Likewise for the two @files of a comparison, narrowing their @ranges. */
TksPairing *tks_input_load_pair (const TksInvocation *invocation, char *const *files,
                                 TksSpan ranges[TKS_N_SIDES], GError **error);
