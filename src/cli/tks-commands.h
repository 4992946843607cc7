#pragma once

#include "cli/tks-invocation.h"

extern const TksCommand tks_command_slice;
extern const TksCommand tks_command_diff;
extern const TksCommand tks_command_events;
extern const TksCommand tks_command_export;
extern const TksCommand tks_command_recipes;
extern const TksCommand tks_command_record;
extern const TksCommand tks_command_tune;

/* It has nothing to run, and stands for those in the list, which is ended by NULL. */
extern const TksCommand tks_command_snapshot;
extern const TksCommand *const tks_snapshot_commands[];
