#include "cli/tks-tree-flags.h"

#include "analysis/time/tks-time-tree.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

/* The choices are in the order of the enumeration that they set. */
static gboolean
parse_enum (const char *flag, const char *value, const char *const *choices, int first,
            gpointer target, GError **error)
{
  int choice = tks_parse_choice (flag, value, choices, error);

  *(int *) target = first + MAX (choice, 0);
  return choice >= 0;
}

static gboolean
parse_built_ins (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return parse_enum (flag, value, tks_built_ins_names, 0, &self->query.built_ins, error);
}

static gboolean
parse_source (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return parse_enum (flag, value, tks_source_names + 1, 1, &self->query.source, error);
}

static gboolean
parse_weight (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return parse_enum (flag, value, tks_weight_names, 0, &self->query.weight, error);
}

static gboolean
parse_dialect (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  /* C is B but for the width of a field, which is never in doubt. */
  return parse_enum (flag, g_str_equal (value, "c") ? "b" : value, tks_dialect_names, 0,
                     &self->query.dialect, error);
}

static gboolean
parse_at (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  if (self->query.source == TKS_SOURCE_DEFAULT)
    self->query.source = TKS_SOURCE_HEAP;
  return tks_parse_time (value, &self->census_ns, error);
}

static gboolean
parse_lanes (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  self->query.lanes = g_str_equal (flag, "--per-thread")       ? TKS_LANES_BY_THREAD
                      : g_str_equal (flag, "--per-capability") ? TKS_LANES_BY_CAP
                                                               : TKS_LANES_MERGED;
  return TRUE;
}

static gboolean
parse_lane (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  guint64 id;

  if (!tks_parse_count (flag, value, &id, error))
    return FALSE;

  g_autofree char *name = g_strdup_printf ("%s %" G_GUINT64_FORMAT, flag + strlen ("--"), id);
  tks_query_add_transform (&self->query,
                           tks_transform_new (TKS_TRANSFORM_LANE, (const char *[]){ name, NULL }));
  return TRUE;
}

static gboolean
parse_transform (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  TksTransformKind kind = (TksTransformKind) tks_parse_choice (flag, flag + strlen ("--"),
                                                               tks_transform_names, NULL);
  g_auto (GStrv) path = g_strsplit (value, ";", -1);
  const char *const *names = (const char *[]){ value, NULL };

  /* A path may be copied from folded output, which starts at the root. */
  if (kind == TKS_TRANSFORM_FOCUS_SUBTREE && g_strv_length (path) > 1)
    names = (const char *const *) path
            + (g_str_equal (path[0], "MAIN.MAIN") || g_str_equal (path[0], "MAIN"));
  tks_query_add_transform (&self->query, tks_transform_new (kind, names));
  return TRUE;
}

#define SWITCH(name, function) name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, function

void
tks_add_tree_flags (TksInvocation *invocation)
{
  static const GOptionEntry entries[] = {
    { TKS_CALLBACK ("source", parse_source), N_ ("Which tree, when the file has several"),
      "cost-centres|stacks|heap" },
    { TKS_CALLBACK ("at", parse_at),
      N_ ("Take the heap in the census nearest to this time, not its mean"), N_ ("TIME") },
    { TKS_CALLBACK ("weight", parse_weight), N_ ("What to count; a .prof file has all three"),
      "time|alloc|entries" },
    { TKS_CALLBACK ("builtins", parse_built_ins),
      N_ ("Which built-in cost centres count; “busy” drops only IDLE, and “none” matches +RTS -p"),
      "all|busy|none" },
    { TKS_CALLBACK ("dialect", parse_dialect),
      N_ ("Read sampled stacks as ghc-stack-profiler 0.1 and 0.2 write them (a), or as later ones do (b)"),
      "auto|a|b" },
    { SWITCH ("per-capability", parse_lanes),
      N_ ("Put each capability’s stacks under a frame of its own") },
    { SWITCH ("per-thread", parse_lanes),
      N_ ("Put each thread’s stacks under a frame of its own") },
    { SWITCH ("no-aggregation", parse_lanes), N_ ("Merge all capabilities and threads") },
    { TKS_CALLBACK ("capability", parse_lane), N_ ("Keep only this capability’s samples"), "N" },
    { TKS_CALLBACK ("thread", parse_lane), N_ ("Keep only this thread’s samples"), "N" },
    { TKS_CALLBACK ("focus", parse_transform),
      N_ ("Keep the stacks with this function, from there on"), N_ ("FUNCTION") },
    { TKS_CALLBACK ("focus-subtree", parse_transform),
      N_ ("Keep the stacks that start with this path, such as main;run"), N_ ("PATH") },
    { TKS_CALLBACK ("merge", parse_transform), N_ ("Merge this function into its callers"),
      N_ ("FUNCTION") },
    { TKS_CALLBACK ("collapse", parse_transform),
      N_ ("Give this function the cost of all that it calls"), N_ ("FUNCTION") },
    { TKS_CALLBACK ("collapse-module", parse_transform),
      N_ ("Make one frame of consecutive frames of this module"), N_ ("MODULE") },
    { TKS_CALLBACK ("collapse-recursion", parse_transform),
      N_ ("Make one frame of this function’s nested calls"), N_ ("FUNCTION") },
    { TKS_CALLBACK ("drop", parse_transform), N_ ("Drop the stacks with this function"),
      N_ ("FUNCTION") },
    G_OPTION_ENTRY_NULL,
  };

  tks_invocation_add_flags (invocation, entries);
}

gboolean
tks_check_tree_flags (const TksInvocation *invocation, const TksRun *run, const TksQuery *query,
                      GError **error)
{
  gboolean is_sampled = tks_run_get_profile (run, query->source) == &run->sampled_stacks;

  return (query->source == TKS_SOURCE_HEAP
          || tks_invocation_refuse (invocation, "at",
                                    _ ("Only the tree of --source heap has censuses"), error))
         && (tks_invocation_find_flag (invocation, "at") == NULL
             || tks_invocation_refuse (invocation, TKS_RANGE_FLAGS, _ ("--at picks one census"),
                                       error))
         && tks_time_query_check (run, query, error)
         && (is_sampled
             || tks_invocation_refuse (invocation, "dialect", _ ("Only sampled stacks have one"),
                                       error))
         && ((!is_sampled && query->source != TKS_SOURCE_HEAP)
             || tks_invocation_refuse (invocation, "builtins",
                                       _ ("It is for the time that cost centres take"), error));
}

gboolean
tks_refuse_lanes (const TksInvocation *invocation, GError **error)
{
  return tks_invocation_refuse (
      invocation, "per-capability per-thread",
      _ ("A table has one row for each function. --capability N and --thread N pick a lane"),
      error);
}
