/* Another breakdown of a heap profile, without running the program again. */
#pragma once

#include "model/tks-run.h"

typedef enum
{
  TKS_REGROUP_NONE,
  TKS_REGROUP_COST_CENTRE,
  TKS_REGROUP_MODULE,
  TKS_REGROUP_TYPE,
  TKS_REGROUP_CLOSURE_TYPE,
  TKS_REGROUP_BINDING,
  TKS_REGROUP_FILE,
} TksRegrouping;

/* How flags and actions spell them. Ended by NULL. */
extern const char *const tks_regrouping_names[];

gboolean tks_heap_can_regroup (const TksHeap *heap, TksRegrouping regrouping);

/* Fails, saying what can be done, unless @heap can be regrouped so and chosen by @modules. */
gboolean tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping,
                                    const char *modules, GError **error);

/* Returns a run that has nothing but the regrouped heap, or @run itself if nothing changes.
 * @modules may be NULL, or keep only the buckets of modules such as "Main, Data.Map.*". */
TksRun *tks_run_regroup (TksRun *run, TksRegrouping regrouping, const char *modules);

/* Returns the group of @bucket, with any new text in @strings. */
typedef TksBucket (*TksGroupFunc) (const TksRun *run, const TksBucket *bucket, TksStrings *strings,
                                   gconstpointer user_data);

/* Likewise, adding up the buckets whose groups have one name and module. */
TksRun *tks_run_regroup_by (TksRun *run, TksGroupFunc func, gconstpointer user_data);
