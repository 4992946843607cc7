/* The report that +RTS -r makes a -ticky build write. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

TksRun *tks_import_ticky_report (TksByteReader *byte_reader, const TksLoadOptions *options,
                                 GError **error);
