#include "view/options/tks-tree-options.h"

#include "analysis/heap/tks-heap-stats.h"
#include "analysis/tks-enums.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksTreeOptions, field)
#define TRANSFORM(name) name, TKS_OPTION_SHORTHAND, .stands_for = "transforms=" name "=", .help =

static const TksOption table[] = {
  { "source", AT (CHOICE, query.kind), N_ ("Which tree, when the file has several"),
    .get_choices = tks_tree_kind_get_type },
  { "at", AT (TIME, at_ns), N_ ("Take the heap in the census nearest to this time, not its mean"),
    N_ ("TIME"), .initial = TKS_UNKNOWN },
  { "weight", AT (CHOICE, query.weight), N_ ("What to count; a .prof file has all three"),
    .get_choices = tks_weight_get_type },
  { "builtins", AT (CHOICE, query.built_ins),
    N_ ("Which built-in cost centres count; “busy” drops only IDLE, and “none” matches +RTS -p"),
    .get_choices = tks_built_ins_get_type },
  { "dialect", AT (CHOICE, query.dialect),
    N_ ("Read sampled stacks as ghc-stack-profiler 0.1 and 0.2 write them (a), or as later ones do (b)"),
    .get_choices = tks_dialect_get_type },
  { "lanes", AT (CHOICE, query.lanes), .get_choices = tks_lanes_get_type },
  { "per-capability", TKS_OPTION_SHORTHAND, .stands_for = "lanes=capability",
    .help = N_ ("Put each capability’s stacks under a frame of its own") },
  { "per-thread", TKS_OPTION_SHORTHAND, .stands_for = "lanes=thread",
    .help = N_ ("Put each thread’s stacks under a frame of its own") },
  { "no-aggregation", AT (SWITCH, merges_lanes), N_ ("Merge all capabilities and threads") },
  { "transforms", AT (TRANSFORMS, query.transforms) },
  { TRANSFORM ("capability") N_ ("Keep only this capability’s samples"), "N" },
  { TRANSFORM ("thread") N_ ("Keep only this thread’s samples"), "N" },
  { TRANSFORM ("focus") N_ ("Keep the stacks with this function, from there on"), N_ ("FUNCTION") },
  { TRANSFORM ("focus-subtree") N_ ("Keep the stacks that start with this path, such as main;run"),
    N_ ("PATH") },
  { TRANSFORM ("merge") N_ ("Merge this function into its callers"), N_ ("FUNCTION") },
  { TRANSFORM ("collapse") N_ ("Give this function the cost of all that it calls"),
    N_ ("FUNCTION") },
  { TRANSFORM ("collapse-module") N_ ("Make one frame of consecutive frames of this module"),
    N_ ("MODULE") },
  { TRANSFORM ("collapse-package") N_ ("Make one frame of consecutive frames of this package"),
    N_ ("PACKAGE") },
  { TRANSFORM ("collapse-recursion") N_ ("Make one frame of this function’s nested calls"),
    N_ ("FUNCTION") },
  { TRANSFORM ("drop") N_ ("Drop the stacks with this function"), N_ ("FUNCTION") },
  { "group-by", AT (CHOICE, grouping), N_ ("What a row is; the default is a function"),
    .get_choices = tks_grouping_get_type },
  { "boxes", AT (CHOICE, query.grouping), .get_choices = tks_grouping_get_type },
  { "colour-by", AT (CHOICE, query.colouring), N_ ("What gives a box its colour"),
    .get_choices = tks_colouring_get_type },
  { "by-package", TKS_OPTION_SHORTHAND, .stands_for = "colour-by=package" },
  { "packages", TKS_OPTION_SHORTHAND, .stands_for = "boxes=package" },
  { "sort", AT (CHOICE, order), N_ ("Rank rows by this; the default is self"),
    .get_choices = tks_function_order_get_type },
  { "view", AT (CHOICE, view), .get_choices = tks_tree_view_get_type },
  { "grow-up", AT (SWITCH, grows_up), N_ ("Put the root of a flame graph at the bottom") },
  { "inverted", AT (SWITCH, is_inverted) },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksTreeOptions, tks_tree_options, TKS_TYPE_OPTIONS, table)

static const TksOption compare_table[] = {
  { "charts", TKS_OPTION_CHOICE, offsetof (TksCompareOptions, charts),
    .get_choices = tks_compare_view_get_type },
  { "relative", TKS_OPTION_SWITCH, offsetof (TksCompareOptions, is_relative),
    N_ ("Compare shares of each run’s total") },
  { "stretched", TKS_OPTION_SWITCH, offsetof (TksCompareOptions, is_stretched) },
  { "before", TKS_OPTION_TEXTS, offsetof (TksCompareOptions, sides[TKS_BEFORE]),
    N_ ("On the Compare page, take this run or folder as before"), N_ ("FILE") },
  { "after", TKS_OPTION_TEXTS, offsetof (TksCompareOptions, sides[TKS_AFTER]),
    N_ ("And this one as after"), N_ ("FILE") },
  { "before-from", TKS_OPTION_TIME, offsetof (TksCompareOptions, ranges[TKS_BEFORE].start_ns) },
  { "before-to", TKS_OPTION_TIME, offsetof (TksCompareOptions, ranges[TKS_BEFORE].end_ns),
    .initial = G_MAXUINT64 },
  { "after-from", TKS_OPTION_TIME, offsetof (TksCompareOptions, ranges[TKS_AFTER].start_ns) },
  { "after-to", TKS_OPTION_TIME, offsetof (TksCompareOptions, ranges[TKS_AFTER].end_ns),
    .initial = G_MAXUINT64 },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksCompareOptions, tks_compare_options, TKS_TYPE_TREE_OPTIONS, compare_table)

TksQuery
tks_tree_options_get_query (const TksTreeOptions *self, const TksRun *run, TksSpan range)
{
  TksQuery query = self->query;

  query.range = range;
  query.ownership = tks_options_get_ownership (self);
  if (self->merges_lanes)
    query.lanes = TKS_LANES_MERGED;
  if (self->at_ns != TKS_UNKNOWN && query.kind == TKS_TREE_DEFAULT)
    query.kind = TKS_TREE_HEAP;
  if (self->at_ns != TKS_UNKNOWN && run->heap.censuses.len > 0)
    query.census_number = tks_heap_find_census (&run->heap, self->at_ns) + 1;
  return query;
}

void
tks_tree_options_add_transform (TksTreeOptions *self, TksTransform *transform)
{
  g_auto (TksQuery) query = tks_query_copy (&self->query);

  tks_query_add_transform (&query, transform);
  g_object_set (self, "transforms", query.transforms, NULL);
}

gboolean
tks_tree_options_remove_transform (TksTreeOptions *self, guint index)
{
  g_autoptr (GPtrArray) transforms = tks_transforms_copy (self->query.transforms);

  if (index >= transforms->len)
    return FALSE;
  g_ptr_array_remove_index (transforms, index);
  g_object_set (self, "transforms", transforms, NULL);
  return TRUE;
}

void
tks_compare_options_set_ranges (TksCompareOptions *self, TksSpan before, TksSpan after)
{
  g_object_set (self, "before-from", before.start_ns, "before-to", before.end_ns, "after-from",
                after.start_ns, "after-to", after.end_ns, NULL);
}
