/* What to tell someone whose file lacks the data that they want. */
#pragma once

#include "analysis/findings/tks-recipe.h"
#include "model/tks-run.h"

typedef struct
{
  const char *title; /* This and the next are translated and static. */
  const char *reason;
  TksRecipe recipes[4];      /* Ended by TKS_RECIPE_NONE. */
  char ghc_version[16];      /* Empty if the recipes are to be for a current one. */
  const char *record_flags;  /* With which “record” takes the same; or NULL. */
  const char *control;       /* What a running program is told, to take it from now on; or NULL. */
  const TksProgram *program; /* Whose command line the commands have; or NULL. */
} TksAdvice;

/* NULL if that recipe needs a newer compiler. */
char *tks_advice_dup_command (const TksAdvice *self, gsize index, TksTool tool);

/* NULL if recording would not help. */
char *tks_advice_dup_record_command (const TksAdvice *self);

TksAdvice tks_advise_on_time (const TksRun *run);
TksAdvice tks_advise_on_stacks (const TksRun *run);
TksAdvice tks_advise_on_heap (const TksRun *run);
TksAdvice tks_advise_on_ticky (const TksRun *run);
TksAdvice tks_advise_on_runtime (const TksRun *run);
TksAdvice tks_advise_on_events (const TksRun *run);
TksAdvice tks_advise_on_snapshot (const TksRun *run);

/* Why a snapshot is not compared with another kind of file. */
const char *tks_explain_lone_snapshot (void);

/* Sets @error to the advice as plain text, and returns FALSE. */
gboolean tks_advice_fail (TksAdvice advice, GError **error);

/* Why a log does not say when threads ran. */
const char *tks_explain_lack_of_runs (void);
