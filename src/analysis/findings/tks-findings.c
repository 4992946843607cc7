#include "analysis/findings/tks-findings.h"

#include "analysis/findings/tks-inquiry.h"

#include <glib/gi18n.h>

TksFinding *
tks_inquiry_add (TksInquiry *self, const char *kind, const char *title, double cost, char *message)
{
  tks_column_append (&self->findings,
                     (TksFinding){ kind, title, cost, TKS_NONE, NULL, g_string_new (message),
                                   TKS_REAL (cost), TKS_CELL_SHARE });
  g_free (message);
  return tks_column_last (&self->findings);
}

const TksFinding *
tks_inquiry_get (const TksInquiry *self, const char *kind)
{
  for (gsize i = 0; i < self->findings.len; i++)
    if (g_str_equal (self->findings.at[i].kind, kind))
      return &self->findings.at[i];
  return NULL;
}

gboolean
tks_inquiry_sees_growth (const TksInquiry *self)
{
  return tks_inquiry_get (self, "leak") != NULL
         || tks_inquiry_get (self, "growing-residency") != NULL;
}

TksRows
tks_inquiry_list_collections (const TksInquiry *self)
{
  const TksRuntime *runtime = &self->run->runtime;
  TksRows rows = tks_rows_within (&runtime->collections, self->range);

  rows.end -= rows.end > rows.first && runtime->has_exited && rows.end == runtime->collections.len;
  return rows;
}

void
tks_finding_advise (TksFinding *self, const char *flag, const char *sentence)
{
  g_autoptr (GString) text = g_string_new (sentence);
  g_autofree char *typed = g_strconcat ("+RTS ", flag, NULL);

  g_string_replace (text, "%s", typed, 1);
  self->advice_start = self->message->len + 1;
  g_string_append_printf (self->message, " %s", text->str);
  self->flag = g_strdup (flag);
}

void
tks_finding_set_figure (TksFinding *self, TksCellType type, TksCell figure, char *caption)
{
  self->figure_type = type;
  self->figure = figure;
  self->caption = caption;
}

void
tks_finding_table_add (TksTable *table, const char *kind, guint32 subject, const char *title,
                       char *figure, char *message)
{
  tks_table_add_row (table, subject,
                     (TksCell[]){ TKS_TEXT (kind),
                                  TKS_TEXT (title),
                                  TKS_TEXT (NULL),
                                  tks_table_take_text (table, message),
                                  tks_table_take_text (table, figure),
                                  TKS_TEXT (NULL),
                                  TKS_TEXT (message),
                                  { .sparkline = NULL } });
}

static int
compare_costs (gconstpointer a, gconstpointer b, gpointer unused)
{
  return TKS_COMPARE (((const TksFinding *) b)->cost, ((const TksFinding *) a)->cost);
}

/* In the order in which they are looked for. A finder can give several kinds. */
typedef struct
{
  const char *kind;
  void (*find) (TksInquiry *inquiry);
  gboolean needs_plain_gc; /* As it is without censuses, each of which forces a major collection. */
  TksEvidence evidence;
  const char *clause; /* Its %s stands for the figure. */
  TksFindingChart chart;
} Kind;

static const Kind kinds[] = {
  /* Translators: this and the next few follow ", and" in a verdict. */
  { "leak",
    tks_find_growth,
    FALSE,
    { "heap", "band", N_ ("Show the Band") },
    N_ ("memory grows by %s"),
    tks_chart_band },
  { "growing-residency",
    NULL,
    FALSE,
    { "heap", "band", N_ ("Show the Heap") },
    N_ ("live data climbs to %s"),
    tks_chart_live_data },
  { "sampler-overhead", tks_find_overhead },
  { "census-overhead", .chart = tks_chart_gc_share },
  { "fizzled-sparks",
    tks_find_wasted_sparks,
    FALSE,
    { "runtime", "sparks", N_ ("Show the Sparks") },
    N_ ("%s of the sparks fizzle"),
    tks_chart_running },
  { "idle-capabilities",
    tks_find_idle_capabilities,
    TRUE,
    { "runtime", "capabilities", N_ ("Show the Capabilities") },
    N_ ("its capabilities are %s idle"),
    tks_chart_running },
  { "gc-waiting",
    tks_find_gc_waiting,
    TRUE,
    { "runtime", "capabilities", N_ ("Show the Capabilities") },
    N_ ("waiting in parallel collections takes %s of the time"),
    tks_chart_gc_share },
  { "slow-stop",
    NULL,
    FALSE,
    { "runtime", "pauses", N_ ("Show the Pause") },
    N_ ("waiting for a thread to stop takes %s of the time"),
    tks_chart_pauses },
  { "gc-time",
    tks_find_costly_gc,
    TRUE,
    { "runtime", "pauses", N_ ("Show the Pauses") },
    N_ ("garbage collection takes %s of the time"),
    tks_chart_gc_share },
  { "long-pause",
    tks_find_long_pause,
    TRUE,
    { "runtime", "pauses", N_ ("Show the Pause") },
    N_ ("one pause lasts %s"),
    tks_chart_pauses },
  { "large-heap",
    tks_find_large_heap,
    TRUE,
    { "heap", "band", N_ ("Show the Heap") },
    N_ ("the heap takes %s, far more than is live"),
    tks_chart_heap_size },
  { "largest", .evidence = { "retainers", "constructor", N_ ("Show Retainers") } },
  { "thunks", .evidence = { "retainers", "thunks", N_ ("Show Retainers") }, N_ ("thunks take %s") },
  { "duplicates", .evidence = { "census", "duplicates", N_ ("Show the Duplicates") },
    N_ ("duplicates waste %s") },
  { "fragmentation", .evidence = { "census", "fragmentation", N_ ("Show the Blocks") },
    N_ ("pinned blocks waste %s") },
};

static const Kind *
find_kind (const char *name)
{
  static const Kind plain = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].kind, name))
      return &kinds[i];
  return &plain;
}

const TksEvidence *
tks_finding_get_evidence (const char *kind)
{
  return find_kind (kind)->evidence.page != NULL ? &find_kind (kind)->evidence : NULL;
}

char *
tks_finding_dup_clause (const TksTable *findings, gsize row)
{
  const char *clause = find_kind (tks_table_look_up (findings, row, "kind").text)->clause;
  const char *figure = tks_table_look_up (findings, row, "figure").text;

  if (clause == NULL)
    return NULL;

  GString *text = g_string_new (_ (clause));
  g_string_replace (text, "%s", figure + (*figure == '+'), 1);
  return g_string_free (text, FALSE);
}

static void
add_row (TksTable *table, const TksInquiry *inquiry, TksFinding *finding)
{
  TksFindingChart chart = find_kind (finding->kind)->chart;
  TksSparkline *line = NULL;
  char *message = g_string_free (finding->message, FALSE);

  if (chart != NULL)
    {
      line = g_new (TksSparkline, 1);
      *line = tks_finding_draw (inquiry, finding, chart);
      g_ptr_array_add (table->texts, line);
    }
  tks_table_add_row (
      table, finding->subject,
      (TksCell[]){
          TKS_TEXT (finding->kind),
          TKS_TEXT (finding->title),
          tks_table_take_text (table, finding->flag),
          tks_table_take_text (table, message),
          tks_table_take_text (table, tks_cell_format (finding->figure, finding->figure_type)),
          tks_table_take_text (table, finding->caption),
          TKS_TEXT (message + finding->advice_start),
          { .sparkline = line } });
}

static void
inquire (TksInquiry *self)
{
  gboolean has_plain_gc = tks_runtime_has_gc (&self->run->runtime)
                          && self->run->heap.censuses.len == 0
                          && self->elapsed_ns >= TKS_MIN_INQUIRY_NS;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i].find != NULL && (has_plain_gc || !kinds[i].needs_plain_gc))
      kinds[i].find (self);
}

TksTable *
tks_finding_table_new (const TksHeapStats *stats, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "kind", NULL, TKS_CELL_TEXT },   { "title", NULL, TKS_CELL_TEXT },
    { "flag", NULL, TKS_CELL_TEXT },   { "message", _ ("Finding"), TKS_CELL_TEXT },
    { "figure", NULL, TKS_CELL_TEXT }, { "caption", NULL, TKS_CELL_TEXT },
    { "advice", NULL, TKS_CELL_TEXT }, { NULL, NULL, TKS_CELL_SPARKLINE },
  };
  TksTable *table = tks_table_new (stats->run, columns, G_N_ELEMENTS (columns));
  TksInquiry self = { stats->run, stats, tks_run_cover (stats->run, range),
                      tks_run_get_elapsed (stats->run, range), tks_gc_figures (stats->run, range) };

  inquire (&self);
  g_qsort_with_data (self.findings.at, (int) self.findings.len, sizeof (TksFinding), compare_costs,
                     NULL);
  for (gsize i = 0; i < self.findings.len; i++)
    add_row (table, &self, &self.findings.at[i]);
  tks_column_clear (&self.findings);
  return table;
}
