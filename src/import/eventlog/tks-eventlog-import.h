#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

TksRun *tks_import_eventlog (TksByteReader *byte_reader, const TksLoadOptions *options,
                             GError **error);
