#include "analysis/shapes/tks-query.h"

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
  return tks_span_equal (a->range, b->range) && a->kind == b->kind && a->weight == b->weight
         && a->built_ins == b->built_ins && a->dialect == b->dialect && a->lanes == b->lanes
         && a->in_time_order == b->in_time_order && a->keeps_lanes == b->keeps_lanes
         && a->keeps_places == b->keeps_places && tks_ownership_equal (&a->ownership, &b->ownership)
         && a->grouping == b->grouping && a->colouring == b->colouring
         && a->census_number == b->census_number && a->transforms == b->transforms;
}

GPtrArray *
tks_transforms_copy (const GPtrArray *transforms)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func ((GDestroyNotify) tks_transform_unref);

  for (guint i = 0; transforms != NULL && i < transforms->len; i++)
    g_ptr_array_add (copy, tks_transform_ref (transforms->pdata[i]));
  return copy;
}

void
tks_query_add_transform (TksQuery *self, TksTransform *transform)
{
  g_autoptr (GPtrArray) shared = self->transforms;

  self->transforms = tks_transforms_copy (shared);
  g_ptr_array_add (self->transforms, transform);
}

static const TksMarker *
find_marker (const TksMarkers *markers, guint64 from_ns, const TksMarker *after, const char *prefix)
{
  if (markers->len == 0)
    return NULL;
  for (const TksMarker *marker = markers->at + tks_column_count_before (markers, from_ns);
       marker < markers->at + markers->len; marker++)
    if (g_str_has_prefix (marker->text, prefix)
        && !(after >= marker && after < markers->at + markers->len))
      return marker;
  return NULL;
}

const TksMarker *
tks_run_find_marker (const TksRun *run, guint64 from_ns, const TksMarker *after, const char *prefix)
{
  const TksMarker *own = run->markers.len > 0 ? find_marker (&run->markers, from_ns, after, prefix)
                                              : NULL;

  return own != NULL || run->timing_markers.len == 0
             ? own
             : find_marker (&run->timing_markers, from_ns, after, prefix);
}
