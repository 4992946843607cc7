/* The report that +RTS -r makes a -ticky build write. */
#pragma once

#include "base/tks-source.h"
#include "import/tks-load-options.h"

TksRun *tks_import_ticky_report (TksSource *source, const TksLoadOptions *options, GError **error);
