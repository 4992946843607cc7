#pragma once

#include "base/tks-source.h"
#include "import/tks-loader.h"

TksRun *tks_import_eventlog (TksSource *source, const TksLoadOptions *options, GError **error);
