/* How full the heap's blocks are. The collector cannot move what is in a pinned block, so one live
 * array keeps all of it. */
#include "analysis/snapshot/tks-listing-private.h"

#include <glib/gi18n.h>

#define MEGABLOCK_BYTES ((guint64) 1 << 20)
#define N_STEPS 10

/* The live bytes of each stretch of memory that has any. */
typedef struct
{
  guint64 size;
  TksIdMap indices;
  TksAmountColumn live;
} Usage;

enum
{
  PINNED_PAGES,
  OTHER_PAGES,
  MEGABLOCKS,
  N_USAGES,
};

static void
use (Usage *self, guint64 start, guint64 size)
{
  while (size > 0)
    {
      guint64 part = MIN (size, self->size - start % self->size);
      guint32 index = tks_id_map_lookup (&self->indices, start / self->size);

      if (index == TKS_NONE)
        {
          index = (guint32) self->live.len;
          tks_id_map_set (&self->indices, start / self->size, index);
          tks_column_append (&self->live, 0);
        }
      self->live.at[index] += part;
      start += part;
      size -= part;
    }
}

/* Step 0 is up to a tenth, with that included. */
static guint
step_of (guint64 live, guint64 size)
{
  return (guint) MIN ((live * N_STEPS - 1) / size, N_STEPS - 1);
}

static TksTable *
histogram_new (const Usage usages[N_USAGES])
{
  const TksTableColumn columns[] = {
    { "up_to_share", _ ("Used, Up To"), TKS_CELL_SHARE },
    { "pinned_pages", _ ("Pinned Pages"), TKS_CELL_COUNT },
    { "other_pages", _ ("Other Pages"), TKS_CELL_COUNT },
    { "megablocks", _ ("Megablocks"), TKS_CELL_COUNT },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  TksCell cells[N_STEPS][1 + N_USAGES] = { 0 };

  table->is_whole = TRUE;
  for (gsize usage = 0; usage < N_USAGES; usage++)
    for (gsize i = 0; i < usages[usage].live.len; i++)
      cells[step_of (usages[usage].live.at[i], usages[usage].size)][1 + usage].amount++;
  for (guint32 step = 0; step < N_STEPS; step++)
    {
      cells[step][0] = TKS_REAL ((step + 1.0) / N_STEPS);
      tks_table_add_row (table, step, cells[step]);
    }
  return table;
}

/* The arrays in the blocks that are at most a tenth full, by their contents. */
static TksTable *
holder_table_new (const TksListing *self, const TksIndexColumn *blocks, const TksRowTotals *totals)
{
  const TksTableColumn columns[] = {
    { "value", _ ("Contents"), TKS_CELL_TEXT },
    { "count", _ ("Arrays"), TKS_CELL_COUNT },
    { "address", NULL, TKS_CELL_TEXT },
  };
  TksGraph *graph = self->graph;
  TksTable *table = tks_table_new (graph, columns, G_N_ELEMENTS (columns));
  g_auto (TksContents) contents = { 0 };

  tks_table_set_order (table, "count");
  for (guint32 node = 0; node < graph->n_nodes; node++)
    {
      guint32 block = self->rows_of[node];
      if (block >= blocks->len || tks_graph_get_info (graph, node)->type != TKS_ARR_WORDS
          || step_of (totals[block].bytes, graph->image->blocks.at[blocks->at[block]].bytes.length)
                 > 0)
        continue;

      guint32 row = tks_contents_intern (&contents, graph, node,
                                         (guint32) tks_table_count_rows (table));
      if (row == tks_table_count_rows (table))
        tks_table_add_row (
            table, row,
            (TksCell[]){
                tks_table_take_text (table, tks_closure_dup_value (graph, node)), TKS_AMOUNT (0),
                tks_table_take_text (table, tks_format_address (graph->addresses.at[node])) });
      table->cells.at[row * table->columns.len + 1].amount++;
    }
  return table;
}

static void
add_blocks (TksListing *self, const TksIndexColumn *blocks, const TksRowTotals *totals)
{
  const TksTableColumn columns[] = {
    { "address", _ ("Block"), TKS_CELL_TEXT, 14 }, { "count", _ ("Closures"), TKS_CELL_COUNT },
    { "block_bytes", NULL, TKS_CELL_BYTES },       { "live_bytes", _ ("Live"), TKS_CELL_BYTES },
    { "live_share", _ ("Used"), TKS_CELL_SHARE },  { "wasted_bytes", _ ("Wasted"), TKS_CELL_BYTES },
    { "value", _ ("Holds"), TKS_CELL_TEXT },
  };
  guint64 all_bytes = 0;
  guint64 all_wasted = 0;

  tks_listing_begin (self, _ ("Pinned Blocks"), columns, G_N_ELEMENTS (columns));
  tks_table_set_order (self->table, "wasted_bytes");
  for (guint32 row = 0; row < blocks->len; row++)
    {
      const TksHeapBlock *block = &self->graph->image->blocks.at[blocks->at[row]];
      guint64 live = MIN (totals[row].bytes, block->bytes.length);

      all_bytes += block->bytes.length;
      all_wasted += block->bytes.length - live;
      tks_table_add_row (
          self->table, row,
          (TksCell[]){ tks_table_take_text (self->table, tks_format_address (block->start)),
                       TKS_AMOUNT (totals[row].count), TKS_AMOUNT (block->bytes.length),
                       TKS_AMOUNT (live), TKS_REAL (tks_share_of (live, block->bytes.length)),
                       TKS_AMOUNT (block->bytes.length - live),
                       tks_table_take_text (
                           self->table, tks_closure_dup_value (self->graph, totals[row].first)) });
    }
  tks_report_add (self->report, "pinned_blocks", _ ("Blocks"), TKS_CELL_COUNT,
                  TKS_AMOUNT (blocks->len));
  tks_report_add (self->report, "pinned_bytes", _ ("Their size"), TKS_CELL_BYTES,
                  TKS_AMOUNT (all_bytes));
  tks_report_add (self->report, "live_bytes", _ ("Live"), TKS_CELL_BYTES,
                  TKS_AMOUNT (all_bytes - all_wasted));
  tks_report_add (self->report, "wasted_bytes", _ ("Wasted"), TKS_CELL_BYTES,
                  TKS_AMOUNT (all_wasted));
}

void
tks_list_pinned (TksListing *self)
{
  TksGraph *graph = self->graph;
  Usage usages[N_USAGES] = { { TKS_PAGE_BYTES }, { TKS_PAGE_BYTES }, { MEGABLOCK_BYTES } };
  g_auto (TksIdMap) rows = { 0 };
  TksIndexColumn blocks = { 0 }; /* Of each row. */

  for (guint32 node = 0; node < graph->n_nodes; node++)
    {
      guint32 block = tks_image_find_block (graph->image, graph->addresses.at[node]);
      if (block == TKS_NONE || !tks_graph_is_closure (graph, node))
        continue;

      gboolean is_pinned = (graph->image->blocks.at[block].flags & TKS_BLOCK_PINNED) != 0;
      use (&usages[is_pinned ? PINNED_PAGES : OTHER_PAGES], graph->addresses.at[node],
           graph->sizes.at[node]);
      use (&usages[MEGABLOCKS], graph->addresses.at[node], graph->sizes.at[node]);
      if (is_pinned && tks_id_map_lookup (&rows, block) == TKS_NONE)
        {
          tks_id_map_set (&rows, block, (guint32) blocks.len);
          tks_column_append (&blocks, block);
        }
      self->rows_of[node] = tks_id_map_lookup (&rows, block);
    }

  g_autofree TksRowTotals *totals = tks_listing_add_up (self, blocks.len, FALSE);
  add_blocks (self, &blocks, totals);
  tks_report_begin_section (self->report, NULL, _ ("How Full the Heap Is"));
  tks_report_set_table (self->report, "histogram", histogram_new (usages));
  tks_report_begin_section (self->report, NULL, _ ("What Keeps Nearly Empty Blocks"));
  tks_report_set_table (self->report, "holders", holder_table_new (self, &blocks, totals));

  for (gsize i = 0; i < N_USAGES; i++)
    {
      tks_id_map_clear (&usages[i].indices);
      tks_column_clear (&usages[i].live);
    }
  tks_column_clear (&blocks);
}
