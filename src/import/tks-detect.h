/* Knows a file by its content, never by its name. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

typedef TksRun *(*TksImporter) (TksByteReader *byte_reader, const TksLoadOptions *options,
                                GError **error);

/* For a file that cannot be read, @error says what it is instead and what to do. */
TksImporter tks_detect_importer (TksByteReader *byte_reader, GError **error);
