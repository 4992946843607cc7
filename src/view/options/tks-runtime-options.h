/* Which list goes with the timeline. */
#pragma once

#include "analysis/runtime/tks-span-table.h"
#include "view/options/tks-options.h"

typedef enum
{
  TKS_LIST_PAUSES,
  TKS_LIST_THREADS,
  TKS_LIST_CAPABILITIES,
  TKS_LIST_SPARKS,
  TKS_LIST_SPANS,
  TKS_LIST_SUMMARY,
  TKS_LIST_SLOWEST,
  TKS_N_LISTS, /*< skip >*/
} TksRuntimeList;

#define TKS_TYPE_RUNTIME_OPTIONS (tks_runtime_options_get_type ())
G_DECLARE_FINAL_TYPE (TksRuntimeOptions, tks_runtime_options, TKS, RUNTIME_OPTIONS, TksOptions)

struct _TksRuntimeOptions
{
  TksOptions parent_instance;
  TksRuntimeList list;
  TksLengths lengths; /* Of the pauses or the slowest spans that are listed. */
  char *span;         /* The one name of those spans; or NULL. */
};
