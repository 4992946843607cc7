#include "analysis/snapshot/tks-listing-private.h"
#include "base/tks-error.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

gboolean
tks_listing_check (const TksGraph *graph, TksListingKind kind, GError **error)
{
  return (kind != TKS_LISTING_COST_CENTRE && kind != TKS_LISTING_COST_CENTRE_STACK)
         || graph->image->is_profiled
         || tks_fail (
             error, TKS_ERROR_NO_DATA, "%s",
             _ ("Only the closures of a profiled program have cost centres. Build it with -prof, as for the heap by cost centre in “thunkscope-cli recipes”"));
}

/* A closure counts unless another of its row dominates it. */
static void
add_retained (const TksListing *self, TksRowTotals *totals, gsize n_rows)
{
  const TksDominators *dominators = tks_graph_get_dominators (self->graph);
  g_autofree guint32 *covered_until = g_new0 (guint32, n_rows + 1);

  for (guint32 position = 0; position < self->graph->n_nodes; position++)
    {
      guint32 node = dominators->order[position];
      guint32 row = self->rows_of[node];

      if (row == TKS_NONE || position < covered_until[row])
        continue;
      totals[row].retained += dominators->retained[node];
      covered_until[row] = dominators->ends[position];
    }
}

TksRowTotals *
tks_listing_add_up (const TksListing *self, gsize n_rows, gboolean with_retained)
{
  TksRowTotals *totals = g_new0 (TksRowTotals, n_rows + 1);

  for (guint32 node = self->graph->n_nodes; node-- > 0;)
    if (self->rows_of[node] != TKS_NONE)
      {
        TksRowTotals *total = &totals[self->rows_of[node]];
        guint32 size = self->graph->sizes.at[node];

        *total = (TksRowTotals){ total->count + 1, total->bytes + size, MAX (total->largest, size),
                                 with_retained ? 0 : TKS_UNKNOWN, node };
      }
  if (with_retained)
    add_retained (self, totals, n_rows);
  return totals;
}

void
tks_listing_begin (TksListing *self, const char *title, const TksTableColumn *columns,
                   gsize n_columns)
{
  self->table = tks_table_new (self->graph, columns, n_columns);
  tks_report_begin_section (self->report, NULL, title);
  tks_report_set_table (self->report, "rows", self->table);
}

TksListing *
tks_listing_new (TksGraph *graph, TksListingKind kind, gboolean with_retained)
{
  TksListing *self = g_atomic_rc_box_new0 (TksListing);

  *self = (TksListing){ g_object_ref (graph), kind, tks_new_large (guint32, graph->n_nodes),
                        .report = tks_report_new () };
  memset (self->rows_of, 0xff, graph->n_nodes * sizeof *self->rows_of);
  if (kind == TKS_LISTING_THREADS)
    tks_list_threads (self);
  else if (kind == TKS_LISTING_DUPLICATES)
    tks_list_duplicates (self);
  else if (kind == TKS_LISTING_FRAGMENTATION)
    tks_list_pinned (self);
  else
    tks_list_census (self, with_retained);
  return self;
}

TksListing *
tks_listing_ref (TksListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_listing (gpointer data)
{
  TksListing *self = data;

  tks_report_free (self->report);
  g_free (self->rows_of);
  g_object_unref (self->graph);
}

void
tks_listing_unref (TksListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}

char *
tks_listing_dup_row_title (const TksListing *self, guint32 row)
{
  g_autofree char *name = tks_cell_format (tks_table_get (self->table, row, 0),
                                           self->table->columns.at[0].type);

  if (self->kind == TKS_LISTING_THREADS)
    return g_strdup_printf (_ ("Thread %s"), name);
  /* Translators: %s is an address. */
  return self->kind == TKS_LISTING_FRAGMENTATION ? g_strdup_printf (_ ("Pinned block %s"), name)
                                                 : g_steal_pointer (&name);
}

void
tks_report_graph (TksReport *report, const TksGraph *graph)
{
  guint64 n_lost = graph->n_missing + graph->n_malformed;

  tks_report_add (report, "closures", _ ("Closures"), TKS_CELL_COUNT,
                  TKS_AMOUNT (graph->n_closures));
  tks_report_add (report, "bytes", _ ("Live size"), TKS_CELL_BYTES, TKS_AMOUNT (graph->n_bytes));
  tks_report_add (report, "missing", n_lost > 0 ? _ ("Missing or malformed") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (n_lost));
  tks_report_add (report, "malformed", graph->n_malformed > 0 ? _ ("Of those, malformed") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (graph->n_malformed));
  tks_report_add (report, "incomplete", graph->n_incomplete > 0 ? _ ("Read only in part") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (graph->n_incomplete));
}
