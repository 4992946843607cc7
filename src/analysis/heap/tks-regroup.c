#include "analysis/heap/tks-regroup.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

#include "model/tks-location.h"

gboolean
tks_heap_can_regroup (const TksHeap *heap, TksRegrouping regrouping)
{
  if (regrouping == TKS_REGROUP_BUCKET)
    return TRUE;
  if (regrouping == TKS_REGROUP_COST_CENTRE)
    return heap->breakdown == TKS_BREAKDOWN_COST_CENTRE;
  if (regrouping != TKS_REGROUP_MODULE && regrouping != TKS_REGROUP_FILE)
    return heap->info_tables.len > 0;

  for (gsize i = 0; i < heap->buckets.len; i++)
    if (*(regrouping == TKS_REGROUP_MODULE ? heap->buckets.at[i].module
                                           : heap->buckets.at[i].location)
        != '\0')
      return TRUE;
  return FALSE;
}

static const char *
qualify (TksStrings *strings, const char *module, const char *name)
{
  return *module != '\0' ? tks_strings_printf (strings, "%s.%s", module, name) : name;
}

/* The group's name is empty if the bucket does not say. */
static TksBucket
group_for (const TksRun *run, const TksBucket *bucket, TksStrings *strings, gconstpointer user_data)
{
  TksRegrouping regrouping = *(const TksRegrouping *) user_data;
  static const TksInfoTable no_table = { "", "", "", "", "", "" };
  const TksInfoTable *table = bucket->info_table != TKS_NONE
                                  ? &run->heap.info_tables.at[bucket->info_table]
                                  : &no_table;
  TksBucket group = { "", "", "", NULL, TKS_NONE, TKS_NONE };

  if (regrouping == TKS_REGROUP_MODULE)
    group.name = group.module = bucket->module;
  else if (regrouping == TKS_REGROUP_TYPE)
    group.name = table->type;
  else if (regrouping == TKS_REGROUP_CLOSURE_TYPE)
    group.name = table->closure_type;
  else if (regrouping == TKS_REGROUP_FILE)
    group.name = group.location = tks_strings_add (
        strings, bucket->location, (gssize) tks_location_parse (bucket->location).file_length);
  else if (regrouping == TKS_REGROUP_BINDING && table != &no_table)
    group = (TksBucket){ qualify (strings, table->module,
                                  *table->binding != '\0' ? table->binding : table->table_name),
                         table->module,
                         table->location,
                         NULL,
                         TKS_NONE,
                         TKS_NONE };
  else if (regrouping == TKS_REGROUP_COST_CENTRE && bucket->node != TKS_NONE)
    {
      const TksFrame *leaf =
          &run->cost_centres->frames.at[run->cost_centres->stacks.nodes.at[bucket->node].frame];
      group = (TksBucket){ qualify (strings, leaf->kind == TKS_FRAME_CODE ? leaf->module : "",
                                    leaf->name),
                           leaf->module,
                           leaf->location,
                           NULL,
                           TKS_NONE,
                           TKS_NONE };
    }
  return group;
}

TksGroups *
tks_run_regroup (TksRun *run, TksRegrouping regrouping, GStrv modules)
{
  if (regrouping == TKS_REGROUP_BUCKET && modules == NULL)
    return NULL;
  return tks_groups_new (run, regrouping != TKS_REGROUP_BUCKET ? group_for : NULL, &regrouping,
                         modules);
}

gboolean
tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping, GStrv modules,
                           GError **error)
{
  if (!tks_heap_can_regroup (heap, regrouping)
      || (modules != NULL && !tks_heap_can_regroup (heap, TKS_REGROUP_MODULE)))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("These buckets cannot be grouped or chosen that way. An eventlog of +RTS -hi has modules, types, closure types, bindings and files, and one of -hc has cost centres, modules and files"));
  return TRUE;
}
