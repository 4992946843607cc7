#include "analysis/snapshot/tks-snapshot-summary.h"

#include "analysis/findings/tks-findings.h"
#include "analysis/snapshot/tks-listing.h"
#include "analysis/tks-enums.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

/* Less than this is start-up, and less than this part of the heap is not worth mending. */
#define MIN_NOTABLE_BYTES ((guint64) 64 << 10)
#define NOTABLE_PART 20

void
tks_report_snapshot (TksReport *report, TksGraph *graph)
{
  guint64 n_threads = 0;
  guint64 block_bytes = 0;

  tks_report_begin_section (report, "snapshot", _ ("Heap snapshot"));
  if (graph == NULL)
    return;
  for (guint32 node = 0; node < graph->n_nodes; node++)
    n_threads += tks_graph_get_info (graph, node)->type == TKS_TSO;
  for (gsize i = 0; i < graph->image->blocks.len; i++)
    block_bytes += graph->image->blocks.at[i].bytes.length;

  gboolean has_sources = tks_infos_have_sources (&graph->infos);
  tks_report_graph (report, graph);
  tks_report_add (report, "threads", _ ("Threads"), TKS_CELL_COUNT, TKS_AMOUNT (n_threads));
  tks_report_add (report, "roots", _ ("Roots"), TKS_CELL_COUNT,
                  TKS_AMOUNT (tks_graph_count_edges (graph, TKS_ROOTS_NODE)));
  tks_report_add (report, "saved_objects", _ ("Saved objects"), TKS_CELL_COUNT,
                  TKS_AMOUNT (graph->saved_objects.len));
  tks_report_add (report, "blocks", _ ("Blocks"), TKS_CELL_COUNT,
                  TKS_AMOUNT (graph->image->blocks.len));
  tks_report_add (report, "block_bytes", _ ("Memory in blocks"), TKS_CELL_BYTES,
                  TKS_AMOUNT (block_bytes));
  tks_report_note (report, _ ("With the allocation area and garbage"));
  tks_report_add (report, "profiled", _ ("Profiled build"), TKS_CELL_FLAG,
                  TKS_AMOUNT (graph->image->is_profiled));
  tks_report_add (report, "has_sources", _ ("Source locations"), TKS_CELL_FLAG,
                  TKS_AMOUNT (has_sources));
  if (!has_sources)
    tks_report_note (report, _ ("Build with -finfo-table-map -fdistinct-constructor-tables"));
}

static gboolean
is_notable (const TksGraph *graph, guint64 bytes)
{
  return bytes >= MIN_NOTABLE_BYTES && bytes >= graph->n_bytes / NOTABLE_PART;
}

static void
find_largest (TksTable *findings, TksGraph *graph, TksListingKind kind)
{
  g_autoptr (TksListing) listing = tks_listing_new (graph, kind, FALSE);
  const TksTable *table = listing->table;
  g_autofree guint32 *rows = tks_table_sort (table, table->sort_column, TRUE);

  if (tks_table_count_rows (table) == 0
      || !is_notable (graph, tks_table_look_up (table, rows[0], "bytes").amount))
    return;

  const char *binding = tks_table_look_up (table, rows[0], "binding").text;
  const char *place =
      tks_table_look_up (table, rows[0], kind == TKS_LISTING_THUNKS ? "location" : "module").text;
  const char *name = *binding != '\0' ? binding : tks_table_get (table, rows[0], 0).text;
  /* Translators: a name, and its module or its place in the source. */
  g_autofree char *origin = *place != '\0' ? g_strdup_printf (_ ("“%s” (%s)"), name, place)
                                           : g_strdup (name);
  g_autofree char *size = tks_format_bytes (
      (double) tks_table_look_up (table, rows[0], "bytes").amount);
  g_autofree char *share = tks_format_share (tks_table_look_up (table, rows[0], "share").real);
  if (kind == TKS_LISTING_THUNKS)
    /* Translators: where they come from, a size, and a percentage. */
    tks_finding_table_add (
        findings, "thunks", rows[0], _ ("Thunks fill the heap"), g_strdup (size),
        g_strdup_printf (
            _ ("Unevaluated thunks of %s take %s, %s of the heap. Try making that value strict."),
            origin, size, share));
  else
    /* Translators: a constructor or closure type, a size, and a percentage. */
    tks_finding_table_add (
        findings, "largest", rows[0], _ ("The largest part"), g_strdup (size),
        g_strdup_printf (_ ("The largest part of the heap is %s, with %s, or %s."), origin, size,
                         share));
}

static void
find_waste (TksTable *findings, TksGraph *graph, TksListingKind kind)
{
  g_autoptr (TksListing) listing = tks_listing_new (graph, kind, FALSE);
  guint64 wasted = tks_report_find (listing->report, NULL, "wasted_bytes")->value.amount;
  g_autofree char *size = tks_format_bytes ((double) wasted);

  if (is_notable (graph, wasted))
    tks_finding_table_add (
        findings, tks_enum_get_nick (TKS_TYPE_LISTING_KIND, kind), TKS_NONE, _ ("Memory is wasted"),
        g_strdup (size),
        kind == TKS_LISTING_FRAGMENTATION
            ? g_strdup_printf (
                _ ("Pinned blocks have %s of gaps that the collector cannot close. Try ShortByteString for small strings that live long."),
                size)
            : g_strdup_printf (
                _ ("Copies of the same strings and byte arrays waste %s. Try sharing them."),
                size));
}

void
tks_snapshot_add_findings (TksTable *findings, TksGraph *graph)
{
  guint n_missing = (guint) graph->n_missing;

  find_largest (findings, graph, TKS_LISTING_CONSTRUCTOR);
  find_largest (findings, graph, TKS_LISTING_THUNKS);
  find_waste (findings, graph, TKS_LISTING_DUPLICATES);
  find_waste (findings, graph, TKS_LISTING_FRAGMENTATION);
  if (n_missing > 0)
    tks_finding_table_add (
        findings, "missing", TKS_NONE, _ ("Closures are missing"), tks_format_count (n_missing),
        g_strdup_printf (
            ngettext (
                "The snapshot lacks %u closure that others point at, and so whatever only that holds.",
                "The snapshot lacks %u closures that others point at, and so whatever only those hold.",
                n_missing),
            n_missing));
}

void
tks_snapshot_add_largest (TksTable *bands, TksGraph *graph, gsize n_rows)
{
  g_autoptr (TksListing) listing = tks_listing_new (graph, TKS_LISTING_CONSTRUCTOR, FALSE);
  const TksTable *census = listing->table;
  g_autofree guint32 *rows = tks_table_dup_order (census);

  for (gsize i = 0; i < MIN (n_rows, tks_table_count_rows (census)); i++)
    tks_table_add_row (
        bands, rows[i],
        (TksCell[]){
            tks_table_take_text (bands, g_strdup (tks_table_get (census, rows[i], 0).text)),
            tks_table_look_up (census, rows[i], "share"),
            tks_table_look_up (census, rows[i], "bytes"),
            tks_table_take_text (bands,
                                 g_strdup (tks_table_look_up (census, rows[i], "module").text)),
            TKS_TEXT (NULL) });
}
