#include "cli/tks-input.h"

#include "analysis/tks-heap-stats.h"
#include "analysis/tks-time-tree.h"
#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-progress-bar.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_WARNINGS 5

static TksRun *
load (const char *path, TksKeep keeps, GError **error)
{
  g_autoptr (TksProgressBar) bar = tks_progress_bar_start ();
  TksLoadOptions options = { .progress = tks_progress_bar_get_progress (bar), .keeps = keeps };

  if (g_str_equal (path, "-"))
    {
      g_autoptr (GInputStream) stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return tks_load_stream (stream, &options, NULL, error);
    }

  /* The local file system alone: the default one starts D-Bus services, which a server lacks. */
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  return tks_load_file (file, &options, NULL, error);
}

static void
warn_of_problems (const TksRun *run, const char *name)
{
  for (gsize i = 0; i < MIN (run->problems.len, MAX_WARNINGS); i++)
    {
      const TksProblem *problem = &run->problems.at[i];
      g_autofree char *offset = tks_format_count (problem->offset);
      g_autofree char *lost = tks_format_bytes ((double) problem->bytes_lost);

      if (problem->bytes_lost > 0)
        tks_warn (_ ("%s: at byte %s, %s lost: %s"), name, offset, lost, problem->message);
      else
        tks_warn (_ ("%s: at byte %s: %s"), name, offset, problem->message);
    }
  if (run->problems.len > MAX_WARNINGS)
    {
      guint n_more = (guint) run->problems.len - MAX_WARNINGS;
      tks_warn (ngettext ("%s: and %u more problem, which “summary” lists",
                          "%s: and %u more problems, which “summary” lists", n_more),
                name, n_more);
    }
}

static gboolean
narrow (const TksInvocation *invocation, const TksRun *run, TksSpan *range, GError **error)
{
  gsize first = 0;

  if (!tks_run_has_time_axis (run)
      && (!tks_span_is_whole (*range) || invocation->start_marker != NULL
          || invocation->end_marker != NULL))
    return tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        run->graph != NULL
            ? _ ("A heap snapshot is of one moment, so no range of time can be taken from it")
            : _ (
                "A .prof file has totals alone, so no range of time can be taken from it. Open the .eventlog file that +RTS -p -l writes"));
  if (invocation->start_marker != NULL)
    {
      const TksMarker *start = tks_run_find_marker (run, 0, invocation->start_marker);
      if (start == NULL)
        return tks_fail (
            error, TKS_ERROR_NO_DATA,
            _ ("No marker begins with “%s”. Markers come from traceMarker, not traceEvent"),
            invocation->start_marker);
      range->start_ns = MAX (range->start_ns, start->time_ns);
      first = (gsize) (start - run->markers.at) + 1;
    }
  if (invocation->end_marker != NULL)
    {
      /* A killed program never reaches its last marker, and what it did reach is still wanted. */
      const TksMarker *end = tks_run_find_marker (run, first, invocation->end_marker);
      if (end != NULL)
        range->end_ns = MIN (range->end_ns, end->time_ns);
      else
        tks_warn (_ ("No later marker begins with “%s”, so the range runs to the end"),
                  invocation->end_marker);
    }
  return range->start_ns <= range->end_ns
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("The markers and the times given have no time in common"));
}

TksRun *
tks_input_load (const TksInvocation *invocation, const char *path, TksQuery *query, GError **error)
{
  const char *name = g_str_equal (path, "-") ? _ ("standard input") : path;
  g_autoptr (TksRun) run = load (path, invocation->keeps, error);

  if (run != NULL)
    {
      warn_of_problems (run, name);
      if (invocation->has_census_time && run->heap.censuses.len > 0)
        query->census_number = tks_heap_find_census (&run->heap, invocation->census_ns) + 1;
      if (invocation->strict && run->problems.len > 0)
        tks_fail (error, TKS_ERROR_DAMAGED, "%s",
                  _ ("The input is damaged or incomplete, and --strict was given"));
      else if (narrow (invocation, run, &query->range, error))
        return g_steal_pointer (&run);
    }
  g_prefix_error (error, "%s: ", name);
  return NULL;
}

/* A transform may name a function that only one of the builds has. */
static gboolean
check_tree_flags (const TksPairing *pairing, const TksQuery *flags, GError **error)
{
  TksQuery query = *flags;
  TksQuery plain = TKS_QUERY_INIT;

  plain.range = query.range;
  plain.built_ins = query.built_ins;
  if (tks_query_equal (&query, &plain))
    return TRUE;
  if (pairing->has_trees)
    query.source = pairing->source;
  query.transforms = NULL;
  if (!tks_time_query_check (pairing->runs[TKS_BEFORE], &query, error)
      || !tks_time_query_check (pairing->runs[TKS_AFTER], &query, error))
    return FALSE;

  for (guint i = 0; i < tks_query_count_transforms (flags); i++)
    {
      g_auto (TksQuery) single = query;

      tks_query_add_transform (&single,
                               tks_transform_ref (g_ptr_array_index (flags->transforms, i)));
      if (!tks_time_query_check (pairing->runs[TKS_BEFORE], &single, NULL)
          && !tks_time_query_check (pairing->runs[TKS_AFTER], &single, error))
        return FALSE;
    }
  return TRUE;
}

TksPairing *
tks_input_load_pair (const TksInvocation *invocation, char *const *files,
                     TksSpan ranges[TKS_N_SIDES], GError **error)
{
  TksQuery queries[] = { { ranges[TKS_BEFORE] }, { ranges[TKS_AFTER] } };
  g_autoptr (TksRun) before = tks_input_load (invocation, files[TKS_BEFORE], &queries[TKS_BEFORE],
                                              error);
  g_autoptr (TksRun) after = NULL;

  if (before == NULL)
    return NULL;
  if (!g_str_equal (files[TKS_BEFORE], files[TKS_AFTER]))
    after = tks_input_load (invocation, files[TKS_AFTER], &queries[TKS_AFTER], error);
  else if (narrow (invocation, before, &queries[TKS_AFTER].range, error))
    after = g_object_ref (before);

  ranges[TKS_BEFORE] = queries[TKS_BEFORE].range;
  ranges[TKS_AFTER] = queries[TKS_AFTER].range;
  if (after == NULL)
    return NULL;

  g_autoptr (TksPairing) pairing = tks_pairing_new (before, after, invocation->query.source);
  return check_tree_flags (pairing, &invocation->query, error) ? g_steal_pointer (&pairing) : NULL;
}
