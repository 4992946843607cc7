#include "export/tks-formats.h"

#include "base/tks-enum.h"
#include "base/tks-error.h"
#include "base/tks-locale.h"
#include "export/tks-export.h"
#include "view/options/tks-input-options.h"
#include "view/reports/tks-tables.h"

#include <glib/gi18n.h>

static gboolean
needs_tree (const TksView *view, GError **error)
{
  TksQuery query = tks_export_get_tree_query (view);

  return tks_check_tree (view, view->run, &query, error);
}

/* What can do without a tree still refuses a flag that names one. */
static gboolean
needs_named_tree (const TksView *view, GError **error)
{
  return tks_view_find_flag (view, TKS_TREE_FLAGS) == NULL || needs_tree (view, error);
}

static gboolean
needs_flame (const TksView *view, GError **error)
{
  return (view->run->graph != NULL ? needs_named_tree : needs_tree) (view, error);
}

static gboolean
needs_chart (const TksView *view, GError **error)
{
  return needs_named_tree (view, error)
         && (needs_flame (view, NULL) || tks_needs_memory (view, error));
}

static gboolean
needs_timeline (const TksView *view, GError **error)
{
  return view->run->markers.len > 0 || tks_needs_schedule (view, error);
}

static gboolean
needs_two_trees (const TksView *view, GError **error)
{
  return view->pairing->has_trees
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("The runs do not both have call stacks of one kind"));
}

static gboolean
needs_two_heaps (const TksView *view, GError **error)
{
  TksDiffQuery query = tks_view_get_diff_query (view);

  return (tks_heaps_are_comparable (view->pairing->runs, &query)
          || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                       _ ("The runs do not both have heap profiles of one kind")))
         && tks_needs_memory (view, error);
}

#define TREE TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_TREE_FLAGS TKS_OWNERSHIP_FLAGS "group-by "
#define HEAP                                                                         \
  TKS_RANGE_FLAGS TKS_NAME_FLAGS TKS_OWNERSHIP_FLAGS TKS_BUCKET_FLAGS TKS_BAND_FLAGS \
      TKS_MARKER_FLAGS "no-traces "
#define IGNORED "heap-profile no-include-js "

const TksExportFormat tks_export_formats[] = {
  { "html", ".html", N_ ("_Web Page…"), 0,
    TREE HEAP IGNORED
    "colour-by chart y-axis limit-detailed colour-scheme relative show-arguments page pick note with-source",
    tks_write_html, needs_named_tree, tks_needs_nothing },
  { "flame", ".flame.svg", N_ ("_Flame Graph…"), 0,
    TREE "colour-by width height dark grow-up relative show-arguments", tks_write_flame,
    needs_flame, needs_two_trees },
  { "heap-chart", ".heap.svg", N_ ("_Heap Chart…"), 0, HEAP "chart y-axis memory width height dark",
    tks_write_heap_chart, tks_needs_memory, needs_two_heaps },
  { "csv", NULL, N_ ("_Table as CSV…"), 0, NULL, tks_write_csv, tks_needs_table,
    tks_needs_no_lanes },
  { "speedscope", ".json", N_ ("For _speedscope…"), 1, TREE, tks_write_speedscope, needs_tree },
  { "pprof", ".pb.gz", N_ ("For _pprof…"), 1, TREE, tks_write_pprof, needs_tree },
  { "trace", ".trace.json", N_ ("For P_erfetto…"), 1, TKS_RANGE_FLAGS, tks_write_trace,
    needs_timeline },
  { "folded", NULL, N_ ("F_olded Stacks…"), 1, TREE, tks_write_folded, needs_tree },
  { "chart-json", ".chart.json", N_ ("Heap Chart _Data as JSON…"), 1, HEAP IGNORED,
    tks_write_chart_json, tks_needs_memory },
  { "slice", ".slice.eventlog", N_ ("Se_lection as Eventlog…"), 2, TKS_RANGE_FLAGS "show-arguments",
    tks_write_slice, tks_needs_events, .content = TKS_CONTENT_EVENTLOG },
  { "thumbnail", ".png", NULL, 0, TREE "width dark", tks_write_thumbnail, needs_chart },
  { NULL },
};

const TksExportFormat *
tks_export_find_format (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TksExportFormat *format = tks_export_formats; format->name != NULL; format++)
    if (g_str_equal (format->name, name))
      return format;
    else
      g_string_append (g_string_append (names, names->len > 0 ? ", " : ""), format->name);
  tks_fail_choice (error, "export", names->str, name);
  return NULL;
}

gboolean
tks_export_is_picture (const TksExportFormat *self)
{
  return self->suffix != NULL && g_str_has_suffix (self->suffix, ".svg");
}

gboolean
tks_export_read_ending (const TksExportFormat *self, TksView *view, const char *path,
                        GError **error)
{
  g_autofree char *unpacked = tks_path_dup_unpacked (path);
  const char *ending = strrchr (unpacked, '.');

  if (!tks_export_is_picture (self) || ending == NULL || strchr (ending, '/') != NULL)
    return TRUE;

  g_autofree char *nick = g_ascii_strdown (ending + 1, -1);
  return tks_options_parse (view->output, "picture", nick, NULL)
         || tks_fail (error, TKS_ERROR_ARGUMENT,
                      _ ("The name of a picture ends in .svg, .png or .pdf, and not “%s”"), ending);
}

gboolean
tks_export_check (const TksExportFormat *self, const TksView *view, GError **error)
{
  if (view->pairing == NULL)
    return tks_heap_check_regrouping (&view->run->heap, view->heap->regrouping, view->heap->modules,
                                      error)
           && self->need (view, error);
  if (self->need_for_two != NULL)
    return self->need_for_two (view, error);
  return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                   _ ("A comparison can be exported as html, flame, heap-chart or csv"));
}

gboolean
tks_export_write (const TksExportFormat *self, const TksView *view, TksOutput *output,
                  GError **error)
{
  g_auto (TksPlainText) plain = tks_plain_text_begin ();

  return self->write (view, output, error) && tks_output_finish (output, error);
}
