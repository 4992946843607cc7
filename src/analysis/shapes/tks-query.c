#include "analysis/shapes/tks-query.h"

const char *const tks_built_ins_names[] = { "busy", "all", "none", NULL };
const char *const tks_source_names[] = { "default", "cost-centres", "stacks", "heap", NULL };
const char *const tks_lanes_names[] = { "merged", "capability", "thread", NULL };
const char *const tks_weight_names[] = { "time", "alloc", "entries", NULL };
const char *const tks_dialect_names[] = { "auto", "a", "b", NULL };

TksQuery
tks_query_copy (const TksQuery *self)
{
  if (self->transforms != NULL)
    g_ptr_array_ref (self->transforms);
  return *self;
}

void
tks_query_clear (TksQuery *self)
{
  g_clear_pointer (&self->transforms, g_ptr_array_unref);
}

gboolean
tks_query_equal (const TksQuery *a, const TksQuery *b)
{
  return tks_span_equal (a->range, b->range) && a->source == b->source && a->weight == b->weight
         && a->built_ins == b->built_ins && a->dialect == b->dialect && a->lanes == b->lanes
         && a->in_time_order == b->in_time_order && a->keeps_lanes == b->keeps_lanes
         && a->keeps_places == b->keeps_places && a->census_number == b->census_number
         && a->transforms == b->transforms;
}

static GPtrArray *
unshare_transforms (TksQuery *self)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func ((GDestroyNotify) tks_transform_unref);

  for (guint i = 0; i < tks_query_count_transforms (self); i++)
    g_ptr_array_add (copy, tks_transform_ref (g_ptr_array_index (self->transforms, i)));
  tks_query_clear (self);
  self->transforms = copy;
  return copy;
}

void
tks_query_add_transform (TksQuery *self, TksTransform *transform)
{
  g_ptr_array_add (unshare_transforms (self), transform);
}

void
tks_query_remove_transform (TksQuery *self, guint index)
{
  g_ptr_array_remove_index (unshare_transforms (self), index);
}

const TksMarker *
tks_run_find_marker (const TksRun *run, gsize first, const char *prefix)
{
  for (gsize i = first; i < run->markers.len; i++)
    if (g_str_has_prefix (run->markers.at[i].text, prefix))
      return &run->markers.at[i];
  return NULL;
}
