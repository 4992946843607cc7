#pragma once

#include "base/tks-source.h"
#include "import/tks-load-options.h"

TksRun *tks_import_eventlog (TksSource *source, const TksLoadOptions *options, GError **error);
