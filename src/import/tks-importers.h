/* An importer for each kind of input, and the choice among them. */
#pragma once

#include "base/tks-byte-reader.h"
#include "import/tks-load-options.h"

typedef TksRun *TksImporter (TksByteReader *byte_reader, const TksLoadOptions *options,
                             GError **error);

TksImporter tks_import_eventlog;
TksImporter tks_import_hp;           /* What the +RTS -h flags write. */
TksImporter tks_import_text_prof;    /* +RTS -p, -P and -pa */
TksImporter tks_import_json_prof;    /* +RTS -pj */
TksImporter tks_import_ticky_report; /* +RTS -r */
TksImporter tks_import_snapshot;     /* ghc-debug 0.1 to 0.7 */

#define TKS_PROF_TITLE "Time and Allocation Profiling Report"

/* A snapshot has no magic number, so this goes by its header and first request. */
gboolean tks_looks_like_snapshot (const guint8 *start, gsize length);

/* Knows a file by its content, never by its name. For one that cannot be read, @error says what it
 * is instead and what to do. */
TksImporter *tks_detect_importer (TksByteReader *byte_reader, GError **error);
