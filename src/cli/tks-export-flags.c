#include "cli/tks-export-flags.h"

#include "base/tks-error.h"
#include "cli/tks-tree-flags.h"
#include "export/html/tks-html.h"
#include "export/tks-formats.h"
#include "export/tks-named-tables.h"

#include <glib/gi18n.h>

#define MIN_SIDE 16
#define MAX_SIDE 16000

/* Those that need another look before they go into the export. */
typedef struct
{
  gboolean compares;
  gboolean shows_version;
  gboolean shows_memory;
  gboolean is_ignored;
  int n_bands;
  gint64 max_buckets;
  gint64 top_bytes;
  char *order;
  char *kind;
  char *grouping;
  GStrv modules;
} Flags;

static void
clear_flags (Flags *self)
{
  g_free (self->order);
  g_free (self->kind);
  g_free (self->grouping);
  g_strfreev (self->modules);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, clear_flags)

static gboolean
read_format (TksInvocation *invocation, TksExport *export, GError **error)
{
  int format = tks_parse_choice ("export", invocation->files != NULL ? invocation->files[0] : "",
                                 tks_export_list_names (), error);

  if (format < 0)
    return FALSE;
  export->format = format == TKS_EXPORT_HTML && invocation->json ? TKS_EXPORT_CHART_JSON
                                                                 : (TksExportFormat) format;
  if (invocation->json && export->format != TKS_EXPORT_CHART_JSON)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s",
                     _ ("An export has its own format, so --json applies only to html"));
  if (export->format == TKS_EXPORT_SLICE)
    invocation->keeps = TKS_KEEP_TABLES_AND_EVENTS;
  return invocation->output_path == NULL
         || tks_export_read_ending (export, invocation->output_path, error);
}

/* --group-by is top's for the table of functions, and heap's for all else. */
static gboolean
read_choices (const Flags *flags, TksExport *export, GError **error)
{
  static const char *const orders[] = { "size", "stddev", "gradient", "name", "number", NULL };
  gboolean groups_functions = g_strcmp0 (export->table_name, "functions") == 0;
  int order = tks_parse_choice ("--sort", flags->order, orders, error);
  int kind = order < 0 ? -1
                       : tks_parse_choice ("--chart", flags->kind, tks_chart_kind_names, error);
  int grouping = kind < 0 ? -1
                          : tks_parse_choice (
                              "--group-by", flags->grouping,
                              groups_functions ? tks_grouping_names : tks_regrouping_names, error);

  export->bands.order = (TksBandOrder) MIN (order, TKS_BANDS_BY_NAME);
  export->chart_kind = (TksChartKind) kind;
  if (groups_functions)
    export->grouping = (TksGrouping) grouping;
  else
    export->regrouping = (TksRegrouping) grouping;
  return grouping >= 0;
}

static gboolean
is_side (int pixels)
{
  return pixels == 0 || (pixels >= MIN_SIDE && pixels <= MAX_SIDE);
}

static gboolean
read_figures (const TksInvocation *invocation, const Flags *flags, TksExport *export,
              GError **error)
{
  const char *negative = _ ("It cannot be negative");

  export->bands.n_bands = (guint) MAX (flags->n_bands, 0);
  export->max_buckets = (guint64) flags->max_buckets;
  export->fixed_top_bytes = (double) MAX (flags->top_bytes, 0);
  export->modules = flags->modules != NULL ? g_strjoinv (",", flags->modules) : NULL;
  export->marker_filter.included_outranks = TRUE;
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    export->shows_gauge[kind] = flags->shows_memory;
  if (export->colour_scheme != NULL && tks_colour_scheme_find (export->colour_scheme) == NULL)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT, _ ("%s takes one of %s, not “%s”"), "--colour-scheme",
        "category10, category20, category20b, category20c, dark2, set1, set2, tableau10",
        export->colour_scheme);
  if ((flags->n_bands < 0 && !tks_invocation_refuse (invocation, "bands", negative, error))
      || (flags->max_buckets < 0
          && !tks_invocation_refuse (invocation, "limit-detailed", negative, error))
      || (flags->top_bytes < 0 && !tks_invocation_refuse (invocation, "y-axis", negative, error)))
    return FALSE;
  return (is_side (export->width) && is_side (export->height))
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("A picture’s sides are from %d to %d pixels"),
                      MIN_SIDE, MAX_SIDE);
}

GOptionEntry
tks_show_arguments_flag (TksExport *export)
{
  return (GOptionEntry){
    "show-arguments",
    0,
    0,
    G_OPTION_ARG_NONE,
    &export->shows_arguments,
    N_ ("Keep the program’s own arguments and its paths, which can hold secrets")
  };
}

gboolean
tks_export_flags_parse (TksInvocation *invocation, GStrv *arguments, TksExport *export,
                        TksExportMode *mode, GError **error)
{
  g_auto (Flags) flags = { .n_bands = TKS_DEFAULT_BANDS, .max_buckets = -1 };
  TksMarkerFilter *markers = &export->marker_filter;
  const GOptionEntry entries[] = {
    { "compare", 0, 0, G_OPTION_ARG_NONE, &flags.compares,
      N_ ("Compare the two files, before and after") },
    { "relative", 0, 0, G_OPTION_ARG_NONE, &export->is_relative,
      N_ ("Compare shares of each run’s total") },
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &export->table_name, N_ ("Which table to write as CSV"),
      N_ ("NAME") },
    { "width", 0, 0, G_OPTION_ARG_INT, &export->width, N_ ("The width of a picture, in pixels"),
      "N" },
    { "height", 0, 0, G_OPTION_ARG_INT, &export->height, N_ ("Its height"), "N" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &export->is_dark, N_ ("Paint it in the dark style") },
    { "grow-up", 0, 0, G_OPTION_ARG_NONE, &export->grows_up,
      N_ ("Put the root of a flame graph at the bottom") },
    { "chart", 0, 0, G_OPTION_ARG_FILENAME, &flags.kind, N_ ("The kind of heap chart"),
      "stacked|normalised|stream|lines|shapes" },
    { "memory", 0, 0, G_OPTION_ARG_NONE, &flags.shows_memory,
      N_ ("Lay live bytes, blocks in use and heap size over it") },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &flags.grouping, N_ ("Add buckets up by this"),
      "cost-centre|module|type|closure-type|binding|file" },
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.modules,
      N_ ("Keep only this module’s buckets; * matches anything"), N_ ("MODULE") },
    { "bands", 0, 0, G_OPTION_ARG_INT, &flags.n_bands,
      N_ ("Give so many buckets a band; 0 gives each its own"), "N" },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &flags.order, N_ ("The order of the bands"),
      "size|stddev|gradient|name|number" },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &export->bands.is_reversed, N_ ("Reverse that order") },
    { "y-axis", 0, 0, G_OPTION_ARG_INT64, &flags.top_bytes, N_ ("End the size axis here"),
      N_ ("BYTES") },
    { "limit-detailed", 0, 0, G_OPTION_ARG_INT64, &flags.max_buckets,
      N_ ("List so many buckets on a page; 0 lists none"), "N" },
    { "colour-scheme", 0, 0, G_OPTION_ARG_FILENAME, &export->colour_scheme,
      N_ ("Colour a page’s bands by a scheme such as tableau10"), N_ ("NAME") },
    { "no-traces", 0, 0, G_OPTION_ARG_NONE, &markers->takes_nothing, N_ ("Show no markers") },
    { "include-trace-events", 0, 0, G_OPTION_ARG_NONE, &markers->takes_messages,
      N_ ("Take traceEvent messages for markers too") },
    { "include", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &markers->included,
      N_ ("Only markers that contain TEXT"), N_ ("TEXT") },
    { "exclude", 'x', 0, G_OPTION_ARG_FILENAME_ARRAY, &markers->excluded,
      N_ ("No markers that contain TEXT"), N_ ("TEXT") },
    tks_show_arguments_flag (export),
    { "chart-json", 'j', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &invocation->json },
    { "heap-profile", 'p', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &flags.is_ignored },
    { "no-include-js", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &flags.is_ignored },
    { "version", 'v', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &flags.shows_version },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, arguments, entries, TKS_ANY_NUMBER, error))
    return FALSE;
  *mode = flags.shows_version ? TKS_MODE_VERSION
          : flags.compares    ? TKS_MODE_COMPARISON
                              : TKS_MODE_EACH_FILE;
  export->has_lanes = tks_invocation_find_flag (invocation, TKS_LANE_FLAGS) != NULL;
  invocation->keeps = g_strcmp0 (export->table_name, TKS_EVENTS_TABLE) == 0 ? TKS_KEEP_EVENTS
                                                                            : TKS_KEEP_TABLES;
  return flags.shows_version
         || (read_format (invocation, export, error) && read_choices (&flags, export, error)
             && read_figures (invocation, &flags, export, error));
}
