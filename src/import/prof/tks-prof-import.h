/* GHC's time and allocation reports: text from +RTS -p, -P and -pa, and JSON from -pj. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

#define TKS_PROF_TITLE "Time and Allocation Profiling Report"

TksRun *tks_import_text_prof (TksByteReader *byte_reader, const TksLoadOptions *options,
                              GError **error);
TksRun *tks_import_json_prof (TksByteReader *byte_reader, const TksLoadOptions *options,
                              GError **error);
