/* Turns ghc-stack-profiler's messages into samples. It runs when a run is finished or previewed:
 * the writer moves between capabilities, so only their times put messages in order. */
#pragma once

#include "import/eventlog/tks-stack-messages.h"
#include "model/tks-info-tables.h"

void tks_import_stacks (TksRun *run, TksStrings *strings, TksStackMessages *messages,
                        const TksInfoTables *info_tables);
