#include "cli/tks-input.h"

#include "analysis/findings/tks-summary.h"
#include "analysis/heap/tks-heap-stats.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-progress-bar.h"
#include "import/tks-loader.h"
#include "view/tks-needs.h"
#include "view/tks-run-files.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_WARNINGS 5

/* The local file system alone: the default one starts D-Bus services, which a server lacks. */
static GFile *
new_file (const char *path)
{
  return g_vfs_get_file_for_path (g_vfs_get_local (), path);
}

static TksRun *
load (const TksInvocation *invocation, const char *path, GError **error)
{
  const TksInputOptions *input = invocation->input;
  g_autoptr (TksProgressBar) bar = tks_progress_bar_start ();
  TksLoadOptions options = { .progress = tks_progress_bar_get_progress (bar),
                             .keeps = invocation->keeps,
                             .names = { input->executable, input->database,
                                        input->keeps_raw_names } };

  if (g_str_equal (path, "-"))
    {
      g_autoptr (GInputStream) stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return tks_load_stream (stream, &options, NULL, error);
    }

  g_autoptr (GFile) file = new_file (path);
  return tks_load_file (file, &options, NULL, error);
}

static void
warn_of_problems (const TksRun *run, const char *name)
{
  for (gsize i = 0; i < MIN (run->problems.len, MAX_WARNINGS); i++)
    {
      const TksProblem *problem = &run->problems.at[i];
      g_autofree char *message = tks_problem_dup_message (problem);
      g_autofree char *offset = tks_format_count (problem->offset);
      g_autofree char *lost = tks_format_bytes ((double) problem->bytes_lost);

      if (problem->bytes_lost > 0)
        tks_warn (_ ("%s: at byte %s, %s lost: %s"), name, offset, lost, message);
      else
        tks_warn (_ ("%s: at byte %s: %s"), name, offset, message);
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
  const char *end = invocation->input->end_marker;
  gboolean lacks_end;

  if (!tks_input_options_narrow (invocation->input, run, range, &lacks_end, error))
    return FALSE;
  if (lacks_end && tks_view_find_flag (&invocation->view, "fail-above") != NULL)
    return tks_fail (error, TKS_ERROR_NO_DATA,
                     _ ("No later marker begins with “%s”, so the run cannot be judged"), end);

  /* A killed program never reaches its last marker, and what it did reach is still wanted. */
  if (lacks_end)
    tks_warn (_ ("No later marker begins with “%s”, so the range runs to the end"), end);
  return TRUE;
}

static TksRun *
load_range (const TksInvocation *invocation, const char *path, TksSpan *range, GError **error)
{
  const char *name = g_str_equal (path, "-") ? _ ("standard input") : path;
  g_autoptr (TksRun) run = load (invocation, path, error);

  if (run != NULL)
    {
      warn_of_problems (run, name);
      if (invocation->input->is_strict && run->problems.len > 0)
        tks_fail (error, TKS_ERROR_DAMAGED, "%s",
                  _ ("The input is damaged or incomplete, and --strict was given"));
      else if (narrow (invocation, run, range, error))
        return g_steal_pointer (&run);
    }
  g_prefix_error (error, "%s: ", name);
  return NULL;
}

static char *
dup_title (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup ("standard input") : g_filename_display_basename (path);
}

gboolean
tks_input_load (TksInvocation *invocation, const char *path, GError **error)
{
  TksView *view = &invocation->view;

  g_clear_object (&view->run);
  g_free (view->title);
  view->title = dup_title (path);
  view->range = invocation->input->range;
  view->run = load_range (invocation, path, &view->range, error);
  return view->run != NULL;
}

/* A transform may name a function that only one of the builds has. */
static gboolean
check_trees (const TksView *view, GError **error)
{
  TksRun *const *runs = view->pairing->runs;
  const GPtrArray *transforms = view->tree->query.transforms;
  TksQuery query = tks_view_get_query (view);

  if (tks_view_find_flag (view, TKS_TREE_FLAGS) == NULL)
    return TRUE;
  if (view->pairing->has_trees)
    query.kind = view->pairing->kind;
  query.transforms = NULL;
  if (!tks_check_tree (view, runs[TKS_BEFORE], &query, error)
      || !tks_check_tree (view, runs[TKS_AFTER], &query, error))
    return FALSE;

  for (guint i = 0; transforms != NULL && i < transforms->len; i++)
    {
      g_auto (TksQuery) single = query;

      tks_query_add_transform (&single, tks_transform_ref (transforms->pdata[i]));
      if (!tks_time_query_check (runs[TKS_BEFORE], &single, NULL)
          && !tks_time_query_check (runs[TKS_AFTER], &single, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
find_range (const TksInputOptions *input, TksSide side, TksSpan *range, GError **error)
{
  TksSpan own = input->ranges[side];

  range->start_ns = own.start_ns != TKS_UNKNOWN ? own.start_ns : input->range.start_ns;
  range->end_ns = own.end_ns != TKS_UNKNOWN ? own.end_ns : input->range.end_ns;
  return range->start_ns <= range->end_ns
         || tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("A range of time ends before it starts"));
}

/* Takes the first run out of @more, and returns its path; or NULL. */
static char *
list_runs (const char *path, GPtrArray **more, GError **error)
{
  g_autoptr (GFile) file = new_file (path);

  *more = g_ptr_array_new_with_free_func (g_object_unref);
  if (g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdup (path);
  if (!tks_list_runs (file, *more, NULL, error))
    {
      g_prefix_error (error, "%s: ", path);
      return NULL;
    }

  g_autoptr (GFile) first = g_ptr_array_steal_index (*more, 0);

  return g_file_get_path (first);
}

/* Each run has its own markers. */
static TksRun *
load_further (gpointer data, GFile *file, TksSide side, TksSpan *range, GError **error)
{
  const TksInvocation *invocation = data;

  return find_range (invocation->input, side, range, error)
             ? load_range (invocation, g_file_peek_path (file), range, error)
             : NULL;
}

gboolean
tks_input_load_pair (TksInvocation *invocation, char *const *files, GError **error)
{
  TksView *view = &invocation->view;
  g_autofree char *before_path = NULL;
  g_autofree char *after_path = NULL;
  g_autoptr (TksRun) before = NULL;
  g_autoptr (TksRun) after = NULL;

  if (!tks_view_refuse (view, "at", _ ("Runs are compared over ranges of time"), error)
      || !find_range (invocation->input, TKS_BEFORE, &view->range, error)
      || !find_range (invocation->input, TKS_AFTER, &view->after_range, error)
      || (before_path = list_runs (files[TKS_BEFORE], &view->more[TKS_BEFORE], error)) == NULL
      || (after_path = list_runs (files[TKS_AFTER], &view->more[TKS_AFTER], error)) == NULL
      || (before = load_range (invocation, before_path, &view->range, error)) == NULL)
    return FALSE;
  if (!g_str_equal (before_path, after_path))
    after = load_range (invocation, after_path, &view->after_range, error);
  else if (narrow (invocation, before, &view->after_range, error))
    after = g_object_ref (before);
  if (after == NULL)
    return FALSE;

  g_autoptr (TksPairing) pairing = tks_pairing_new (before, after, view->tree->query.kind);
  g_autofree char *before_title = dup_title (files[TKS_BEFORE]);
  g_autofree char *after_title = dup_title (files[TKS_AFTER]);

  view->load = load_further;
  view->load_data = invocation;
  tks_view_set_pairing (view, pairing, before_title, after_title);
  return check_trees (view, error);
}

gboolean
tks_input_load_setups (TksInvocation *invocation, const char *path, TksSetups *setups,
                       GError **error)
{
  g_autoptr (GPtrArray) more = NULL;
  g_autofree char *first_path = list_runs (path, &more, error);
  gsize first_setup = setups->len;

  for (guint i = 0; first_path != NULL && i <= more->len; i++)
    {
      TksSpan range = invocation->input->range;
      g_autoptr (TksRun) run = load_range (
          invocation, i == 0 ? first_path : g_file_peek_path (more->pdata[i - 1]), &range, error);

      if (run == NULL)
        return FALSE;

      g_autoptr (TksReport) figures = tks_figures_new (run, range);

      tks_setups_add (setups, first_setup, path, run, figures);
    }
  return first_path != NULL;
}
