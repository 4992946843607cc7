/* The reports on one run. Each is a command of thunkscope-cli. */
#pragma once

#include "view/tks-needs.h"

typedef struct
{
  const char *name;
  const char *summary; /* Not translated. */
  const char *flags;   /* As for a TksCommand. */
  TksNeed need;
  TksReport *(*make) (const TksView *view, GError **error);
  gboolean shows_all_rows;
} TksReportKind;

/* Ended by a row of zeros. */
extern const TksReportKind tks_reports[];

TksReport *tks_top_report_new (const TksView *view, GError **error);
TksReport *tks_heap_report_new (const TksView *view, GError **error);
