#include "analysis/findings/tks-findings.h"

#include "analysis/findings/tks-inquiry.h"

#include <glib/gi18n.h>

TksFinding *
tks_inquiry_add (TksInquiry *self, const char *kind, const char *title, double cost, char *message)
{
  tks_column_append (&self->findings,
                     (TksFinding){ kind, title, cost, TKS_NONE, NULL, g_string_new (message) });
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
  g_string_append_printf (self->message, " %s", text->str);
  self->flag = g_strdup (flag);
}

void
tks_finding_table_add (TksTable *table, const char *kind, guint32 subject, const char *title,
                       const char *flag, char *message)
{
  tks_table_add_row (table, subject,
                     (TksCell[]){ TKS_TEXT (kind), TKS_TEXT (title),
                                  tks_table_take_text (table, g_strdup (flag)),
                                  tks_table_take_text (table, message) });
}

static int
compare_costs (gconstpointer a, gconstpointer b, gpointer unused)
{
  return TKS_COMPARE (((const TksFinding *) b)->cost, ((const TksFinding *) a)->cost);
}

/* In the order in which they are looked for. A finder can give several kinds. */
static const struct
{
  const char *kind;
  void (*find) (TksInquiry *inquiry);
  gboolean needs_plain_gc; /* As it is without censuses, each of which forces a major collection. */
  TksEvidence evidence;
} kinds[] = {
  { "leak", tks_find_growth, FALSE, { "heap", "band", N_ ("Show the Band") } },
  { "growing-residency", .evidence = { "heap", "band", N_ ("Show the Heap") } },
  { "sampler-overhead", tks_find_overhead },
  { "fizzled-sparks",
    tks_find_wasted_sparks,
    FALSE,
    { "runtime", "sparks", N_ ("Show the Sparks") } },
  { "idle-capabilities",
    tks_find_idle_capabilities,
    TRUE,
    { "runtime", "capabilities", N_ ("Show the Capabilities") } },
  { "gc-waiting",
    tks_find_gc_waiting,
    TRUE,
    { "runtime", "capabilities", N_ ("Show the Capabilities") } },
  { "slow-stop", .evidence = { "runtime", "pauses", N_ ("Show the Pause") } },
  { "gc-time", tks_find_costly_gc, TRUE, { "runtime", "pauses", N_ ("Show the Pauses") } },
  { "long-pause", tks_find_long_pause, TRUE, { "runtime", "pauses", N_ ("Show the Pause") } },
  { "large-heap", tks_find_large_heap, TRUE, { "heap", "band", N_ ("Show the Heap") } },
  { "largest", .evidence = { "retainers", "constructor", N_ ("Show Retainers") } },
  { "thunks", .evidence = { "retainers", "thunks", N_ ("Show Retainers") } },
  { "duplicates", .evidence = { "census", "duplicates", N_ ("Show the Duplicates") } },
  { "fragmentation", .evidence = { "census", "fragmentation", N_ ("Show the Blocks") } },
};

const TksEvidence *
tks_finding_get_evidence (const char *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].kind, kind) && kinds[i].evidence.page != NULL)
      return &kinds[i].evidence;
  return NULL;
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
    { "kind", NULL, TKS_CELL_TEXT },
    { "title", NULL, TKS_CELL_TEXT },
    { "flag", NULL, TKS_CELL_TEXT },
    { "message", _ ("Finding"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (stats->run, columns, G_N_ELEMENTS (columns));
  TksInquiry self = { stats->run, stats, tks_run_cover (stats->run, range),
                      tks_run_get_elapsed (stats->run, range), tks_gc_figures (stats->run, range) };

  inquire (&self);
  g_qsort_with_data (self.findings.at, (int) self.findings.len, sizeof (TksFinding), compare_costs,
                     NULL);
  for (gsize i = 0; i < self.findings.len; i++)
    {
      TksFinding *finding = &self.findings.at[i];

      tks_finding_table_add (table, finding->kind, finding->subject, finding->title, finding->flag,
                             g_string_free (finding->message, FALSE));
      g_free (finding->flag);
    }
  tks_column_clear (&self.findings);
  return table;
}
