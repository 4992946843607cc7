/* Loads the file that a command was given, and reports what it has lost. */
#pragma once

#include "cli/tks-invocation.h"

/* @path may be "-". Fills in what the invocation says of @query by markers and times. */
TksRun *tks_input_load (const TksInvocation *invocation, const char *path, TksQuery *query,
                        GError **error);

/* The part of that which narrows @range to the markers. */
gboolean tks_input_narrow (const TksInvocation *invocation, const TksRun *run, TksSpan *range,
                           GError **error);
