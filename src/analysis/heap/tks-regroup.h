/* Another breakdown of a heap profile, without running the program again. */
#pragma once

#include "analysis/heap/tks-groups.h"

typedef enum
{
  TKS_REGROUP_BUCKET,
  TKS_REGROUP_COST_CENTRE,
  TKS_REGROUP_MODULE,
  TKS_REGROUP_TYPE,
  TKS_REGROUP_CLOSURE_TYPE,
  TKS_REGROUP_BINDING,
  TKS_REGROUP_FILE,
} TksRegrouping;

gboolean tks_heap_can_regroup (const TksHeap *heap, TksRegrouping regrouping);

/* Fails, saying what can be done, unless @heap can be regrouped so and chosen by @modules. */
gboolean tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping, GStrv modules,
                                    GError **error);

/* Returns NULL if nothing changes. */
TksGroups *tks_run_regroup (TksRun *run, TksRegrouping regrouping, GStrv modules);
