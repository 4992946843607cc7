/* Collections, memory readings and the runs of threads. These pair up only in the order in which
 * each capability wrote them: after a sort by time, a collection's statistics follow its end. */
#pragma once

#include "import/eventlog/tks-decoder.h"
#include "import/eventlog/tks-gc-recorder.h"
#include "model/tks-run.h"

typedef struct
{
  guint64 last_ns; /* Of its latest event. */
  guint64 sparks_read_ns;
  guint64 closed_ns; /* When its latest buffer was written out; 0 if unknown. */
  TksRunRecorder runs;
  TksGcRecorder phases;
  TksCollection collection;
  gboolean is_collecting;
  gboolean leads_collection; /* It wrote the statistics, which only one capability does. */
} TksCapImport;

typedef struct
{
  TksRuntime *runtime;
  TKS_COLUMN (TksCapImport) caps;
  guint64 megablock_bytes;
  gboolean has_cap_blocks;
  gboolean has_first_thread;
  guint64 global_closed_ns;
  const TksEventTypes *types;
  gboolean is_in_phase[TKS_N_PHASES]; /* Of the non-moving collector, which marks within a sync. */
  guint64 phase_since_ns;
} TksRuntimeImport;

void tks_runtime_import_init (TksRuntimeImport *self, TksRuntime *runtime);
void tks_runtime_import_header (TksRuntimeImport *self, const TksEventTypes *types);

/* Comes before the events of each block. */
void tks_runtime_import_buffer (TksRuntimeImport *self, const TksIndexedBlock *block);

/* Notes that @cap exists, and was heard from at @last_ns. */
void tks_runtime_import_block (TksRuntimeImport *self, guint16 cap, guint64 last_ns);

/* Returns FALSE for an event of another kind. */
gboolean tks_runtime_import_event (TksRuntimeImport *self, const TksEvent *event);

/* Empties @piece, which lasts until @last_ns. */
void tks_runtime_import_piece (TksRuntimeImport *self, TksPiece *piece, guint64 last_ns);

/* The thread that @cap is running, or 0. */
guint32 tks_runtime_import_get_thread (const TksRuntimeImport *self, guint16 cap);

/* Events of @cap are missing from here on; of any capability, for TKS_NO_CAP. Whatever is open is
 * closed, so that it does not pair up with an end that is not its own. */
void tks_runtime_import_interrupt (TksRuntimeImport *self, guint16 cap);

void tks_runtime_import_finish (TksRuntimeImport *self, guint64 last_ns);
void tks_runtime_import_clear (TksRuntimeImport *self);
