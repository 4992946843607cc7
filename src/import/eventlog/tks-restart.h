/* Tells what follows a second header. Logging restarts within one run, as for each client of
 * eventlog-socket; but the logs of two runs can also be joined, or come from one address. */
#pragma once

#include "import/eventlog/tks-decoder.h"

typedef enum
{
  TKS_SAME_RUN,
  TKS_OTHER_RUN,  /* From the latest header on. */
  TKS_MIXED_RUNS, /* Likewise, but that showed only when some of it had been taken. */
} TksRestartVerdict;

typedef struct
{
  TksRestartVerdict verdict;
  guint64 offset;        /* Of the latest header; 0 if that is the first. */
  gboolean awaits_block; /* None with events has come since. */
  guint32 pid;           /* 0 if unknown. */
} TksRestart;

void tks_restart_add_header (TksRestart *self, guint64 offset);

/* Call it before the @part of @decoder is added to @run, which gets a gap if it resumes there. */
TksRestartVerdict tks_restart_judge (TksRestart *self, TksRun *run, const TksDecoder *decoder,
                                     const TksDecodedPart *part, gsize first_item);
