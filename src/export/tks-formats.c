#include "export/tks-formats.h"

#include "analysis/findings/tks-advice.h"
#include "analysis/runtime/tks-schedule.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-error.h"
#include "export/tks-named-tables.h"
#include "export/tks-writers.h"

#include <glib/gi18n.h>
#include <locale.h>

typedef gboolean (*Check) (const TksExport *export, GError **error);

static gboolean
needs_tree (const TksExport *export, GError **error)
{
  TksQuery query = tks_export_get_tree_query (export);

  return tks_time_query_check (export->run, &query, error);
}

static gboolean
needs_flame (const TksExport *export, GError **error)
{
  return export->run->graph != NULL || needs_tree (export, error);
}

static gboolean
needs_heap (const TksExport *export, GError **error)
{
  const TksRun *run = export->run;

  return run->heap.censuses.len > 0 || run->runtime.heap_size.len > 0
         || tks_advice_fail (tks_advise_on_heap (run), error);
}

static gboolean
needs_chart (const TksExport *export, GError **error)
{
  return needs_flame (export, NULL) || needs_heap (export, error);
}

/* A page shows whatever there is, but a flag that names something else is a mistake. */
static gboolean
needs_named_tree (const TksExport *export, GError **error)
{
  return (export->query.source == TKS_SOURCE_DEFAULT
          && tks_query_count_transforms (&export->query) == 0)
         || needs_tree (export, error);
}

static gboolean
needs_timeline (const TksExport *export, GError **error)
{
  return tks_run_has_schedule (export->run) || export->run->markers.len > 0
         || tks_advice_fail (tks_advise_on_runtime (export->run), error);
}

static gboolean
needs_events (const TksExport *export, GError **error)
{
  return export->run->events.store != NULL
         || tks_advice_fail (tks_advise_on_events (export->run), error);
}

static gboolean
needs_table (const TksExport *export, GError **error)
{
  return export->table != NULL || tks_named_table_check (export, error);
}

static gboolean
needs_two_trees (const TksExport *export, GError **error)
{
  return export->pairing->has_trees
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("The runs do not both have call stacks of one kind"));
}

static gboolean
needs_two_heaps (const TksExport *export, GError **error)
{
  TksDiffQuery query = tks_export_get_diff_query (export);

  return tks_heaps_are_comparable (export->pairing->runs, &query)
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("The runs do not both have heap profiles of one kind"));
}

static gboolean
needs_nothing (const TksExport *export, GError **error)
{
  return TRUE;
}

static const struct
{
  const char *name;
  const char *suffix;
  gboolean (*write) (const TksExport *export, TksOutput *output, GError **error);
  Check check;
  Check check_comparison; /* NULL if it cannot hold one. */
} formats[] = {
  [TKS_EXPORT_SPEEDSCOPE] = { "speedscope", ".json", tks_write_speedscope, needs_tree },
  [TKS_EXPORT_FOLDED] = { "folded", NULL, tks_write_folded, needs_tree },
  [TKS_EXPORT_PPROF] = { "pprof", ".pb.gz", tks_write_pprof, needs_tree },
  [TKS_EXPORT_TRACE] = { "trace", ".trace.json", tks_write_trace, needs_timeline },
  [TKS_EXPORT_HTML] = { "html", ".html", tks_write_html, needs_named_tree, needs_nothing },
  [TKS_EXPORT_FLAME] = { "flame", ".flame.svg", tks_write_picture, needs_flame, needs_two_trees },
  [TKS_EXPORT_HEAP_CHART] = { "heap-chart", ".heap.svg", tks_write_picture, needs_heap,
                              needs_two_heaps },
  [TKS_EXPORT_CSV] = { "csv", NULL, tks_write_csv, needs_table, needs_nothing },
  [TKS_EXPORT_CHART_JSON] = { "chart-json", ".chart.json", tks_write_chart_json, needs_heap },
  [TKS_EXPORT_THUMBNAIL] = { "thumbnail", ".png", tks_write_picture, needs_chart },
  [TKS_EXPORT_SLICE] = { "slice", ".slice.eventlog", tks_write_slice, needs_events },
};

const char *const *
tks_export_list_names (void)
{
  static const char *names[G_N_ELEMENTS (formats) + 1];

  for (gsize i = 0; i < G_N_ELEMENTS (formats) && names[i] == NULL; i++)
    names[i] = formats[i].name;
  return names;
}

const char *
tks_export_get_suffix (const TksExport *self)
{
  return formats[self->format].suffix;
}

gboolean
tks_export_check (const TksExport *self, GError **error)
{
  if (self->pairing == NULL)
    return tks_heap_check_regrouping (&self->run->heap, self->regrouping, self->modules, error)
           && formats[self->format].check (self, error);
  if (formats[self->format].check_comparison != NULL)
    return formats[self->format].check_comparison (self, error);
  return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                   _ ("A comparison can be exported as html, flame, heap-chart or csv"));
}

gboolean
tks_export_write (const TksExport *self, TksOutput *output, GError **error)
{
  locale_t plain = newlocale (LC_ALL_MASK, "C", (locale_t) 0);
  locale_t previous = uselocale (plain);
  gboolean is_written = formats[self->format].write (self, output, error);

  uselocale (previous);
  freelocale (plain);
  return is_written && tks_output_finish (output, error);
}
