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
  TKS_REGROUP_PACKAGE,
} TksRegrouping;

gboolean tks_heap_can_regroup (const TksHeap *heap, TksRegrouping regrouping);

/* Fails, saying what can be done, unless @heap can be regrouped so and chosen by @modules. */
gboolean tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping, GStrv modules,
                                    GError **error);

/* Returns NULL if nothing changes. */
TksGroups *tks_run_regroup (TksRun *run, TksRegrouping regrouping, GStrv modules,
                            const TksOwnership *ownership);

/* How the buckets of a run are grouped. */
typedef struct
{
  TksRegrouping regrouping;
  TksOwnership ownership;
  guint8 *is_mine; /* For each cost centre; NULL unless that matters. */
} TksGrouper;

TksGrouper tks_grouper_new (const TksRun *run, TksRegrouping regrouping,
                            const TksOwnership *ownership);

/* A TksGroupFunc. */
TksBucket tks_grouper_group (const TksRun *run, const TksBucket *bucket, TksStrings *strings,
                             gconstpointer grouper);

static inline void
tks_grouper_clear (TksGrouper *self)
{
  g_free (self->is_mine);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksGrouper, tks_grouper_clear)
