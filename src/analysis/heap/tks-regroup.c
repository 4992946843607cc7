#include "analysis/heap/tks-regroup.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

#include "model/tks-location.h"

#define UNKNOWN_GROUP "<unknown>"

const char *const tks_regrouping_names[] = { "bucket",       "cost-centre", "module", "type",
                                             "closure-type", "binding",     "file",   NULL };

gboolean
tks_heap_can_regroup (const TksHeap *heap, TksRegrouping regrouping)
{
  if (regrouping == TKS_REGROUP_NONE)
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
          &run->cost_centres.frames.at[run->cost_centres.stacks.nodes.at[bucket->node].frame];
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

static gboolean
is_in_modules (const TksBucket *bucket, GStrv patterns)
{
  gboolean has_pattern = FALSE;

  for (; *patterns != NULL; patterns++)
    {
      if (**patterns != '\0' && g_pattern_match_simple (*patterns, bucket->module))
        return TRUE;
      has_pattern |= **patterns != '\0';
    }
  return !has_pattern;
}

/* Returns the new bucket, or TKS_NONE, for each of the old. */
static guint32 *
make_groups (TksRun *regrouped, const TksRun *run, TksGroupFunc func, gconstpointer user_data,
             const char *modules)
{
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) patterns = g_strsplit_set (modules != NULL ? modules : "", ", ", -1);
  guint32 *groups = g_new0 (guint32, run->heap.buckets.len + 1);
  TksHeap *heap = &regrouped->heap;

  for (gsize i = 0; i < run->heap.buckets.len; i++)
    {
      TksBucket group = run->heap.buckets.at[i];
      gpointer known;

      groups[i] = is_in_modules (&group, patterns) ? (guint32) heap->buckets.len : TKS_NONE;
      if (groups[i] == TKS_NONE)
        continue;
      if (func != NULL)
        {
          group = func (run, &run->heap.buckets.at[i], regrouped->strings, user_data);
          group.name = *group.name != '\0' ? group.name : UNKNOWN_GROUP;

          g_autofree char *key = g_strjoin ("\n", group.module, group.name, NULL);
          if (g_hash_table_lookup_extended (indices, key, NULL, &known))
            {
              groups[i] = GPOINTER_TO_UINT (known);
              continue;
            }
          g_hash_table_insert (indices, g_steal_pointer (&key), GUINT_TO_POINTER (groups[i]));
        }
      tks_column_append (&heap->buckets, group);
    }
  for (gsize i = 0; i < run->heap.info_tables.len && func == NULL; i++)
    tks_column_append (&heap->info_tables, run->heap.info_tables.at[i]);
  return groups;
}

typedef struct
{
  TksTally tally;
  TksHeap heap; /* Without its buckets. */
  TksCensusBuilder builder;
  TksLender lender;
} Merged;

static void
clear_merged (gpointer data)
{
  Merged *self = data;

  tks_heap_clear (&self->heap);
  tks_column_clear (&self->builder.latest_entries);
  tks_lender_clear (&self->lender);
}

static void
merge_entries (TksRun *regrouped, const TksRun *run, const guint32 *groups)
{
  static const TksTallyKind kind = { sizeof (Merged), clear_merged };
  const TksHeap *heap = &run->heap;
  Merged *self = tks_tally_take (run->shelf, &kind, groups, heap->buckets.len * sizeof *groups);
  TksRows fresh = tks_tally_advance (self, &heap->censuses, ((TksRows){ 0, heap->censuses.len }));

  self->builder.heap = &self->heap;
  for (gsize i = fresh.first; i < fresh.end; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];

      tks_census_builder_open (&self->builder, census->time_ns);
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        if (groups[heap->entry_buckets.at[entry]] != TKS_NONE)
          tks_census_builder_add (&self->builder, groups[heap->entry_buckets.at[entry]],
                                  heap->entry_bytes.at[entry]);
      tks_census_builder_close (&self->builder);
    }

  gsize n_entries = self->heap.entry_bytes.len;
  tks_run_borrow_from (regrouped, &self->lender);
  tks_column_lend (&self->lender, &regrouped->heap.censuses, &self->heap.censuses, fresh.end);
  tks_column_lend (&self->lender, &regrouped->heap.entry_buckets, &self->heap.entry_buckets,
                   n_entries);
  tks_column_lend (&self->lender, &regrouped->heap.entry_bytes, &self->heap.entry_bytes, n_entries);
  regrouped->shelf = tks_tally_dup_dependants (self);
  tks_tally_put_back (self);
}

static TksRun *
regroup (TksRun *run, TksGroupFunc func, gconstpointer user_data, const char *modules)
{
  const TksHeap *heap = &run->heap;
  TksRun *regrouped = tks_run_new (run->format);
  g_autofree guint32 *groups = make_groups (regrouped, run, func, user_data, modules);

  regrouped->origin = g_object_ref (run);
  regrouped->heap.breakdown = heap->breakdown;
  regrouped->heap.period_ns = heap->period_ns;
  regrouped->heap.is_untimed = heap->is_untimed;
  if (regrouped->heap.buckets.len == heap->buckets.len)
    {
      /* Only the names have changed, as is usual in a comparison. */
      tks_column_borrow (&regrouped->heap.censuses, &heap->censuses);
      tks_column_borrow (&regrouped->heap.entry_buckets, &heap->entry_buckets);
      tks_column_borrow (&regrouped->heap.entry_bytes, &heap->entry_bytes);
      regrouped->shelf = tks_shelf_ref (run->shelf);
    }
  else
    merge_entries (regrouped, run, groups);
  return regrouped;
}

TksRun *
tks_run_regroup (TksRun *run, TksRegrouping regrouping, const char *modules)
{
  if (regrouping == TKS_REGROUP_NONE && (modules == NULL || *modules == '\0'))
    return g_object_ref (run);
  return regroup (run, regrouping != TKS_REGROUP_NONE ? group_for : NULL, &regrouping, modules);
}

TksRun *
tks_run_regroup_by (TksRun *run, TksGroupFunc func, gconstpointer user_data)
{
  return regroup (run, func, user_data, NULL);
}

gboolean
tks_heap_check_regrouping (const TksHeap *heap, TksRegrouping regrouping, const char *modules,
                           GError **error)
{
  if (!tks_heap_can_regroup (heap, regrouping)
      || (modules != NULL && *modules != '\0' && !tks_heap_can_regroup (heap, TKS_REGROUP_MODULE)))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("These buckets cannot be grouped or chosen that way. An eventlog of +RTS -hi has modules, types, closure types, bindings and files, and one of -hc has cost centres, modules and files"));
  return TRUE;
}
