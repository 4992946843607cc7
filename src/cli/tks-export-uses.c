#include "cli/tks-export-uses.h"

#include "analysis/findings/tks-advice.h"
#include "cli/tks-tree-flags.h"
#include "export/tks-formats.h"
#include "export/tks-named-tables.h"
#include "export/tks-writers.h"

#include <glib/gi18n.h>

/* The parts of an export that flags act on. */
typedef enum
{
  RANGE = 1 << 0,
  TREE = 1 << 1,
  GROUPS = 1 << 2,
  MODULES = 1 << 3,
  BANDS = 1 << 4,
  PLOT = 1 << 5,
  GAUGES = 1 << 6,
  MARKERS = 1 << 7,
  PAGE = 1 << 8,
  EVENTLOG2HTML = 1 << 9,
  CANVAS = 1 << 10,
  HEIGHT = 1 << 11,
  FLAME = 1 << 12,
  TABLE = 1 << 13,
  SHARES = 1 << 14,
  ARGUMENTS = 1 << 15,
  BUCKETS = GROUPS | MODULES,
} Parts;

#define BAND_FLAGS "bands sort reverse"
#define PAGE_FLAGS "limit-detailed colour-scheme"
#define MARKER_FLAGS "include exclude include-trace-events"

static const struct
{
  Parts part;
  const char *flags;
} flags_of_parts[] = {
  { RANGE, TKS_RANGE_FLAGS }, { TREE, TKS_TREE_FLAGS },
  { GROUPS, "group-by" },     { MODULES, "module" },
  { BANDS, BAND_FLAGS },      { PLOT, "chart y-axis" },
  { GAUGES, "memory" },       { MARKERS, MARKER_FLAGS " no-traces" },
  { PAGE, PAGE_FLAGS },       { EVENTLOG2HTML, "heap-profile no-include-js" },
  { CANVAS, "width dark" },   { HEIGHT, "height" },
  { FLAME, "grow-up" },       { TABLE, "table" },
  { SHARES, "relative" },     { ARGUMENTS, "show-arguments" },
};

static const Parts parts_of_formats[] = {
  [TKS_EXPORT_SPEEDSCOPE] = TREE,
  [TKS_EXPORT_FOLDED] = TREE,
  [TKS_EXPORT_PPROF] = TREE,
  [TKS_EXPORT_TRACE] = 0,
  [TKS_EXPORT_HTML] = TREE | BUCKETS | BANDS | PLOT | MARKERS | PAGE | EVENTLOG2HTML | SHARES
                      | ARGUMENTS,
  [TKS_EXPORT_FLAME] = TREE | CANVAS | HEIGHT | FLAME | SHARES | ARGUMENTS,
  [TKS_EXPORT_HEAP_CHART] = BUCKETS | BANDS | PLOT | GAUGES | MARKERS | CANVAS | HEIGHT,
  [TKS_EXPORT_CSV] = TABLE,
  [TKS_EXPORT_CHART_JSON] = BUCKETS | BANDS | MARKERS | EVENTLOG2HTML,
  [TKS_EXPORT_THUMBNAIL] = TREE | CANVAS,
  [TKS_EXPORT_SLICE] = ARGUMENTS,
};

static const struct
{
  const char *name;
  Parts parts;
} parts_of_tables[] = {
  { "functions", TREE | GROUPS | SHARES },
  { "heap", BUCKETS | SHARES },
  { "series", BUCKETS | BANDS },
  { "suspects", BUCKETS },
  { "markers", MARKERS },
  { "summary", ARGUMENTS },
  { TKS_EVENTS_TABLE, ARGUMENTS },
};

static Parts
find_parts (const TksExport *export, const char *table)
{
  Parts parts = parts_of_formats[export->format] | (g_strcmp0 (table, "problems") != 0 ? RANGE : 0);

  for (gsize i = 0; i < G_N_ELEMENTS (parts_of_tables); i++)
    if (g_strcmp0 (table, parts_of_tables[i].name) == 0)
      parts |= parts_of_tables[i].parts;
  /* Without --table, --group-by has been read as that of the heap. */
  if (g_strcmp0 (table, "functions") == 0 && export->table_name == NULL)
    parts &= ~GROUPS;
  return parts & (export->pairing != NULL ? ~BUCKETS : ~SHARES);
}

/* What a format can hold, the runs may lack. */
static gboolean
check_contents (const TksInvocation *invocation, const TksExport *export, const char *table,
                GError **error)
{
  const TksRun *run = export->run;
  TksQuery query = table != NULL ? export->query : tks_export_get_tree_query (export);
  gboolean has_tree_flags = tks_invocation_find_flag (invocation, TKS_TREE_FLAGS) != NULL;

  if (table != NULL && !tks_refuse_lanes (invocation, error))
    return FALSE;
  if (has_tree_flags && export->pairing == NULL
      && !tks_check_tree_flags (invocation, run, &query, error))
    return FALSE;
  if (run->heap.censuses.len == 0
      && tks_invocation_find_flag (invocation, BAND_FLAGS " " PAGE_FLAGS " chart") != NULL)
    return tks_advice_fail (tks_advise_on_heap (run), error);
  if (export->format == TKS_EXPORT_HTML && run->heap.censuses.len == 0
      && run->runtime.heap_size.len == 0
      && !tks_invocation_refuse (invocation, MARKER_FLAGS " y-axis",
                                 _ ("The page has no heap chart"), error))
    return FALSE;
  return (!export->marker_filter.takes_nothing
          || tks_invocation_refuse (invocation, MARKER_FLAGS,
                                    _ ("--no-traces leaves out all markers"), error))
         && (tks_chart_kind_shows_bytes (export->chart_kind)
             || tks_invocation_refuse (invocation, "y-axis memory",
                                       _ ("This kind of chart has no axis of bytes"), error))
         && (run->runtime.heap_size.len > 0
             || tks_invocation_refuse (invocation, "memory",
                                       _ ("Only an eventlog with GC events has those figures"),
                                       error));
}

gboolean
tks_export_check_uses (const TksInvocation *invocation, const TksExport *export, GError **error)
{
  const char *table = export->format == TKS_EXPORT_CSV ? tks_named_table_get_name (export) : NULL;
  Parts parts = find_parts (export, table);
  g_autofree char *command = g_strconcat ("export ", tks_export_list_names ()[export->format],
                                          export->pairing != NULL ? " --compare" : "",
                                          table != NULL ? " --table " : NULL, table, NULL);
  g_autofree char *reason = g_strdup_printf (_ ("“%s” has no use for it"), command);

  for (gsize i = 0; i < G_N_ELEMENTS (flags_of_parts); i++)
    if ((parts & flags_of_parts[i].part) == 0
        && !tks_invocation_refuse (invocation, flags_of_parts[i].flags, reason, error))
      return FALSE;
  return check_contents (invocation, export, table, error);
}
