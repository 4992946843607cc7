/* What to tell someone whose file lacks the data that they want. */
#pragma once

#include "model/tks-run.h"

/* All text is translated and static. */
typedef struct
{
  const char *title;
  const char *reason;
  struct
  {
    const char *purpose;
    const char *command; /* Ready to copy. */
  } steps[4];            /* Ended by one without a command. */
} TksAdvice;

TksAdvice tks_advise_on_time (const TksRun *run);
TksAdvice tks_advise_on_stacks (const TksRun *run);
TksAdvice tks_advise_on_heap (const TksRun *run);
TksAdvice tks_advise_on_ticky (const TksRun *run);
TksAdvice tks_advise_on_runtime (const TksRun *run);
TksAdvice tks_advise_on_events (void);
TksAdvice tks_advise_on_snapshot (void);

/* Why a snapshot is not compared with another kind of file. */
const char *tks_explain_lone_snapshot (void);

/* Sets @error to the advice as plain text, and returns FALSE. */
gboolean tks_advice_fail (TksAdvice advice, GError **error);
