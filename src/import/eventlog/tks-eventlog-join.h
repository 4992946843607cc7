/* An eventlog on its way to being a run. Decoded batches are joined to it in file order, so
 * whatever spans two blocks, such as a census or a collection, needs no special case. */
#pragma once

#include "base/tks-publisher.h"
#include "import/eventlog/tks-cost-centre-import.h"
#include "import/eventlog/tks-damage-log.h"
#include "import/eventlog/tks-heap-import.h"
#include "import/eventlog/tks-recording-import.h"
#include "import/eventlog/tks-restart.h"
#include "import/eventlog/tks-runtime-import.h"
#include "import/eventlog/tks-stack-import.h"
#include "import/eventlog/tks-ticky-import.h"
#include "import/names/tks-naming.h"

typedef struct
{
  TksRun *run;         /* Not owned. */
  TksStrings *strings; /* For what the previews of a stream share. */
  TksDamageLog damage;
  TksRestart restart;
  gboolean is_in_cut_block;
  guint8 is_unreadable[TKS_N_COMMON_IDS]; /* And has been reported as that. */
  TksCostCentreImport cost_centres;
  TksHeapImport heap;

  TksRuntimeImport runtime;
  TksStackMessages stack_messages;
  TksRecordingImport recording;
  TksTickyImport ticky;
  TksRecentStrings recent_messages;
  const char *path; /* Of a file that is followed; or NULL. */
  TksNamer *namer;  /* For its previews. */
} TksJoin;

void tks_join_init (TksJoin *self, TksRun *run);
void tks_join_add (TksJoin *self, TksDecoder *decoder);

/* Sorts the run's tables. It is then still to be named. */
void tks_join_finish (TksJoin *self, const TksInfoTables *info_tables);
void tks_join_clear (TksJoin *self);

/* In tks-eventlog-preview.c. Returns a finished run of what has been joined so far, up to
 * @settled_ns, which shares its long columns. The join can go on, but can no longer be finished. */
TksRun *tks_join_preview (TksJoin *self, TksPublisher *publisher, guint64 settled_ns);

/* While blocks pour in, those of different capabilities overlap in time. Up to the time that all
 * the busy ones have reached, little more will come. */
guint64 tks_join_find_settled_time (const TksJoin *self);
