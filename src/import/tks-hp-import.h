/* The .hp file that the +RTS -h flags write. */
#pragma once

#include "base/tks-source.h"
#include "import/tks-load-options.h"

TksRun *tks_import_hp (TksSource *source, const TksLoadOptions *options, GError **error);
