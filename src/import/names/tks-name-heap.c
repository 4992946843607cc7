/* The names of heap buckets, for each breakdown. */
#include "import/names/tks-naming-private.h"

#include "base/tks-units.h"
#include "import/names/tks-companion.h"
#include "program/tks-spelling.h"

#define DEFAULT_LABEL_LENGTH 25

static void
place (TksNamer *self, TksBucket *bucket, const char *unit)
{
  TksPackage package = tks_namer_find_package (self, unit, bucket->module, bucket->location);

  bucket->package = package.name;
  bucket->is_mine = package.is_mine;
}

void
tks_namer_name_stacks_raw (TksNamer *self)
{
  TksHeap *heap = &self->run->heap;

  tks_column_foreach (bucket, &heap->buckets)
    if (bucket->label == NULL)
      bucket->name = tks_namer_keep (
          self, tks_profile_dup_stack_name (self->run->cost_centres, bucket->node, NULL), "");
}

static void
name_by_stack (TksNamer *self, TksBucket *bucket)
{
  const TksProfile *profile = self->run->cost_centres;
  const TksFrame *leaf = &profile->frames.at[profile->stacks.nodes.at[bucket->node].frame];

  if (profile->is_respelled)
    bucket->name = tks_namer_keep (self, tks_profile_dup_stack_name (profile, bucket->node, NULL),
                                   "");
  bucket->module = leaf->module;
  bucket->location = leaf->location;
  bucket->package = leaf->package;
  bucket->is_mine = leaf->is_mine;
}

static void
name_by_info_table (TksNamer *self, TksBucket *bucket)
{
  TksRun *run = self->run;
  TksResolved resolved;
  guint64 address;

  if (!tks_parse_address (bucket->label, &address))
    return;
  if (address == 0)
    bucket->name = bucket->raw_name = TKS_NO_SOURCE_NAME;
  if (address == 0 || !tks_namer_resolve (self, address, &resolved))
    {
      run->names.n_nameless += address != 0;
      return;
    }

  TksInfoTable table = resolved.table;
  if (*table.binding != '\0' && !table.is_from_symbols)
    bucket->raw_name = tks_strings_printf (run->strings, "%s (%s)", table.binding,
                                           table.table_name);
  else if (*table.table_name != '\0')
    bucket->raw_name = table.table_name;

  bucket->name = self->sources.keeps_raw ? bucket->raw_name : tks_namer_get_title (self, &resolved);
  bucket->module = table.module;
  bucket->location = table.location;
  bucket->info_table = (guint32) run->heap.info_tables.len;
  if (!self->sources.keeps_raw)
    table.binding = resolved.binding;
  tks_column_append (&run->heap.info_tables, table);
  run->names.n_private += resolved.is_private;
  place (self, bucket, resolved.unit);
}

static void
name_by_closure_type (TksNamer *self, TksBucket *bucket)
{
  g_auto (TksQualified) constructor = { 0 };

  if (!tks_qualified_read (&constructor, bucket->label) || *constructor.unit == '\0')
    return;
  bucket->module = tks_strings_add (
      self->run->strings,
      self->sources.keeps_raw ? constructor.module : tks_spell_module (constructor.module), -1);
  if (!self->sources.keeps_raw)
    bucket->name = tks_namer_keep (self, tks_spell_constructor (constructor.name), "");
  place (self, bucket, constructor.unit);
}

/* A constructor's name, or <Module.binding_unique>. */
static void
name_by_description (TksNamer *self, TksBucket *bucket)
{
  gsize length = strlen (bucket->label);
  g_autofree char *inner = length > 2 && *bucket->label == '<'
                               ? g_strndup (bucket->label + 1, length - 2)
                               : NULL;
  g_auto (TksQualified) binding = { 0 };

  if (inner == NULL)
    bucket->name = tks_namer_keep (self, tks_spell_constructor (bucket->label), "");
  if (inner == NULL || !tks_qualified_read (&binding, inner))
    return;
  bucket->name = tks_namer_keep (self, tks_spell_table (binding.name), TKS_ANONYMOUS);
  bucket->module = tks_strings_add (self->run->strings, binding.module, -1);
  place (self, bucket, binding.unit);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static GStrv
list_members (const TksRun *run, const char *label)
{
  GStrv members = tks_run_list_retainers (run, label);
  g_autofree char *flag = tks_program_dup_rts_flag (&run->program, "-L");
  guint64 limit = flag != NULL ? g_ascii_strtoull (flag, NULL, 10) : DEFAULT_LABEL_LENGTH;

  /* Labels that were cut may hide what tells their sets apart, so those keep their numbers. */
  if (members == NULL)
    return *label == '(' && strchr (label, ')') != NULL && strlen (label) + 1 < limit
               ? g_strsplit (strchr (label, ')') + 1, ",", -1)
               : NULL;
  for (GStrv member = members; *member != NULL; member++)
    {
      g_auto (TksQualified) leaf = { 0 };
      gboolean is_main = !tks_qualified_read (&leaf, *member);

      if (is_main || !g_str_equal (leaf.name, "CAF"))
        {
          g_free (*member);
          *member = g_strdup (is_main ? "MAIN" : leaf.name);
        }
    }
  return members;
}

static void
name_by_retainer_set (TksNamer *self, TksBucket *bucket)
{
  g_auto (GStrv) members = list_members (self->run, bucket->label);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (members == NULL)
    return;
  for (GStrv member = members; *member != NULL; member++)
    {
      g_autofree char *name = tks_spell_cost_centre (*member);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  g_ptr_array_sort (names, compare_texts);
  bucket->name = names->len > 0 ? tks_namer_keep (self, g_strjoinv (", ", (GStrv) names->pdata), "")
                                : "MAIN";
}

void
tks_namer_name_heap (TksNamer *self)
{
  TksHeap *heap = &self->run->heap;
  gboolean has_equals = !self->sources.keeps_raw
                        && (heap->breakdown == TKS_BREAKDOWN_DESCRIPTION
                            || heap->breakdown == TKS_BREAKDOWN_RETAINER);

  tks_column_foreach (bucket, &heap->buckets)
    {
      bucket->raw_name = bucket->name;
      if (bucket->label == NULL)
        name_by_stack (self, bucket);
      else if (heap->breakdown == TKS_BREAKDOWN_INFO_TABLE)
        name_by_info_table (self, bucket);
      else if (heap->breakdown == TKS_BREAKDOWN_CLOSURE_TYPE)
        name_by_closure_type (self, bucket);
      else if (heap->breakdown == TKS_BREAKDOWN_MODULE)
        {
          bucket->module = bucket->label;
          place (self, bucket, "");
        }
      else if (has_equals)
        (heap->breakdown == TKS_BREAKDOWN_RETAINER ? name_by_retainer_set
                                                   : name_by_description) (self, bucket);
    }

  /* A run that grows has only borrowed its censuses. */
  if (has_equals && !tks_run_is_growing (self->run))
    tks_heap_merge_equal_buckets (heap);
}
