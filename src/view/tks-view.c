#include "view/tks-view.h"

#include "base/tks-enum.h"
#include "base/tks-error.h"
#include "import/tks-loader.h"

#include <glib/gi18n.h>

static TksRun *
load_plainly (gpointer data, GFile *file, TksSide side, TksSpan *range, GError **error)
{
  const TksRun *first = data;
  TksRun *run = tks_load_file (file, &(TksLoadOptions){ .names.keeps_raw = first->names.is_raw },
                               g_cancellable_get_current (), error);
  g_autofree char *name = g_file_get_parse_name (file);

  if (run == NULL)
    g_prefix_error (error, "%s: ", name);
  return run;
}

TksView
tks_view_new (void)
{
  TksView self = {
    .range = TKS_WHOLE_RUN,
    .after_range = TKS_WHOLE_RUN,
    .load = load_plainly,
    .tree = g_object_new (TKS_TYPE_COMPARE_OPTIONS, NULL),
    .heap = g_object_new (TKS_TYPE_HEAP_OPTIONS, NULL),
    .ticky = g_object_new (TKS_TYPE_TICKY_OPTIONS, NULL),
    .events = g_object_new (TKS_TYPE_EVENT_OPTIONS, NULL),
    .snapshot = g_object_new (TKS_TYPE_SNAPSHOT_OPTIONS, NULL),
    .output = g_object_new (TKS_TYPE_OUTPUT_OPTIONS, NULL),
    .typed = g_ptr_array_new (),
  };

  tks_options_share_ownership (self.tree, self.heap);
  return self;
}

void
tks_view_clear (TksView *self)
{
  g_clear_object (&self->run);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->profile_path, g_free);
  g_clear_object (&self->pairing);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    g_clear_pointer (&self->more[side], g_ptr_array_unref);
  g_clear_object (&self->tree);
  g_clear_object (&self->heap);
  g_clear_object (&self->ticky);
  g_clear_object (&self->events);
  g_clear_object (&self->snapshot);
  g_clear_object (&self->output);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->typed, g_ptr_array_unref);
}

void
tks_view_set_pairing (TksView *self, TksPairing *pairing, const char *before_title,
                      const char *after_title)
{
  g_set_object (&self->pairing, pairing);
  g_set_object (&self->run, pairing->runs[TKS_BEFORE]);
  g_free (self->title);
  self->title = g_strconcat (before_title, " → ", after_title, NULL);
}

gboolean
tks_view_group_frames (TksView *self, const char *grouping, GError **error)
{
  return (!g_str_equal (grouping, "file")
          && tks_options_parse (self->tree, "boxes", grouping, NULL))
         || tks_fail_choice (error, "--group-by", "function, module, package", grouping);
}

TksQuery
tks_view_get_query (const TksView *self)
{
  return tks_tree_options_get_query (self->tree, self->run, self->range);
}

TksDiffQuery
tks_view_get_diff_query (const TksView *self)
{
  return (TksDiffQuery){ tks_view_get_query (self),
                         { self->range, self->after_range },
                         TKS_COMPARE_OPTIONS (self->tree)->is_relative,
                         self->tree->order == TKS_FUNCTIONS_BY_TOTAL,
                         .more = { self->more[TKS_BEFORE], self->more[TKS_AFTER] },
                         self->load,
                         self->load_data != NULL ? self->load_data : self->run };
}

gboolean
tks_view_compare (const TksView *self, TksComparison **comparison, GError **error)
{
  *comparison = NULL;
  if (self->pairing == NULL)
    return TRUE;

  TksDiffQuery query = tks_view_get_diff_query (self);

  query.wants_trees = TRUE;
  *comparison = tks_comparison_new (self->pairing, &query);
  return tks_comparison_check (*comparison, error);
}

const char *
tks_view_find_flag (const TksView *self, const char *flags)
{
  g_auto (GStrv) names = g_strsplit (flags, " ", -1);

  for (guint i = 0; i < self->typed->len; i++)
    if (g_strv_contains ((const char *const *) names, self->typed->pdata[i]))
      return self->typed->pdata[i];
  return NULL;
}

gboolean
tks_view_refuse (const TksView *self, const char *flags, const char *reason, GError **error)
{
  const char *flag = tks_view_find_flag (self, flags);

  /* Translators: the name of a flag, then a sentence that gives the reason. */
  return flag == NULL
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--%s does not apply here. %s"), flag, reason);
}
