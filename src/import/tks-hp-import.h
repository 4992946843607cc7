/* The .hp file that the +RTS -h flags write. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

TksRun *tks_import_hp (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error);
