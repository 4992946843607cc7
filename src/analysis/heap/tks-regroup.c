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
  if (regrouping == TKS_REGROUP_PACKAGE)
    regrouping = TKS_REGROUP_MODULE;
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
group_for (const TksRun *run, const TksBucket *bucket, TksStrings *strings,
           TksRegrouping regrouping)
{
  static const TksInfoTable no_table = { "", "", "", "", "", "" };
  const TksInfoTable *table = bucket->info_table != TKS_NONE
                                  ? &run->heap.info_tables.at[bucket->info_table]
                                  : &no_table;
  TksBucket group = { "", "", "", NULL, TKS_NONE, TKS_NONE };

  if (regrouping == TKS_REGROUP_MODULE)
    group.name = group.module = bucket->module;
  else if (regrouping == TKS_REGROUP_PACKAGE)
    group.name = bucket->package != NULL && *bucket->package != '\0' ? bucket->package
                                                                     : TKS_NO_PACKAGE_NAME;
  else if (regrouping == TKS_REGROUP_TYPE)
    group.name = table->type;
  else if (regrouping == TKS_REGROUP_CLOSURE_TYPE)
    group.name = table->closure_type;
  else if (regrouping == TKS_REGROUP_FILE)
    group.name = group.location = tks_strings_add (
        strings, bucket->location, (gssize) tks_location_parse (bucket->location).file_length);
  else if (regrouping == TKS_REGROUP_BINDING && table != &no_table)
    group = (TksBucket){ qualify (strings, table->module,
                                  *table->binding != '\0' ? table->binding
                                  : run->names.is_raw     ? table->table_name
                                                          : bucket->name),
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
  if (regrouping != TKS_REGROUP_TYPE && regrouping != TKS_REGROUP_CLOSURE_TYPE)
    group.package = bucket->package;
  group.is_mine = bucket->is_mine;
  return group;
}

TksGrouper
tks_grouper_new (const TksRun *run, TksRegrouping regrouping, const TksOwnership *ownership)
{
  return (TksGrouper){ regrouping, *ownership,
                       ownership->only_mine ? tks_profile_find_mine (run->cost_centres, ownership)
                                            : NULL };
}

/* A stack is charged to its innermost frame of the user's. What has no stack has no such frame. */
static TksBucket
charge (const TksGrouper *self, const TksProfile *profile, const TksBucket *bucket,
        TksStrings *strings)
{
  static const TksBucket libraries = {
    TKS_LIBRARIES_NAME, "", "", NULL, TKS_NONE, TKS_NONE, .package = TKS_LIBRARIES_NAME
  };
  guint32 node = bucket->node;

  if (bucket->package == NULL)
    return *bucket;
  if (node == TKS_NONE)
    return tks_ownership_has (&self->ownership, bucket->module, bucket->package, bucket->is_mine)
               ? *bucket
               : libraries;

  while (!self->is_mine[profile->stacks.nodes.at[node].frame])
    node = profile->stacks.nodes.at[node].parent;

  const TksFrame *leaf = &profile->frames.at[profile->stacks.nodes.at[node].frame];
  if (node != bucket->node && leaf->kind != TKS_FRAME_CODE)
    return libraries;

  g_autofree char *name = tks_profile_dup_stack_name (profile, node, self->is_mine);
  return (TksBucket){ tks_strings_add (strings, name, -1),
                      leaf->module,
                      leaf->location,
                      NULL,
                      node,
                      TKS_NONE,
                      .package = leaf->package,
                      .is_mine = TRUE };
}

TksBucket
tks_grouper_group (const TksRun *run, const TksBucket *bucket, TksStrings *strings,
                   gconstpointer grouper)
{
  const TksGrouper *self = grouper;
  TksBucket charged = self->ownership.only_mine ? charge (self, run->cost_centres, bucket, strings)
                                                : *bucket;

  if (self->regrouping == TKS_REGROUP_BUCKET || g_str_equal (charged.name, TKS_LIBRARIES_NAME))
    return charged;
  return group_for (run, &charged, strings, self->regrouping);
}

TksGroups *
tks_run_regroup (TksRun *run, TksRegrouping regrouping, GStrv modules,
                 const TksOwnership *ownership)
{
  gboolean changes = regrouping != TKS_REGROUP_BUCKET || ownership->only_mine;
  g_auto (TksGrouper) grouper = tks_grouper_new (run, regrouping, ownership);

  return changes || modules != NULL
             ? tks_groups_new (run, changes ? tks_grouper_group : NULL, &grouper, modules)
             : NULL;
}

gboolean
tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping, GStrv modules,
                           GError **error)
{
  if (!tks_heap_can_regroup (heap, regrouping)
      || (modules != NULL && !tks_heap_can_regroup (heap, TKS_REGROUP_MODULE)))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("These buckets cannot be grouped or chosen that way. An eventlog of +RTS -hi has modules, packages, types, closure types, bindings and files, and one of -hc has cost centres, modules, packages and files"));
  return TRUE;
}
