/* A heap snapshot of ghc-debug 0.1 to 0.7. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

/* A snapshot has no magic number, so this goes by its header and first request. */
gboolean tks_looks_like_snapshot (const guint8 *start, gsize length);

TksRun *tks_import_snapshot (TksByteReader *byte_reader, const TksLoadOptions *options,
                             GError **error);
