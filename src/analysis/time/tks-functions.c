#include "analysis/time/tks-functions.h"

#include "model/tks-location.h"

#include <glib/gi18n.h>

TksCost *
tks_costs_new (const TksTree *tree, const guint32 *groups, gsize n_groups)
{
  TksCost *costs = g_new0 (TksCost, n_groups);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const TksTreeNode *node = &tree->nodes[i];
      TksCost *cost = &costs[groups[node->frame]];

      cost->self += node->self;
      if (i >= cost->counted_until)
        {
          cost->total += node->total;
          cost->counted_until = node->end;
        }
    }
  return costs;
}

static const char *
group_name (const TksFrame *frame, TksGrouping grouping)
{
  if (grouping == TKS_GROUP_BY_PACKAGE && *frame->package != '\0')
    return frame->package;
  if (grouping == TKS_GROUP_BY_FUNCTION
      || (frame->kind != TKS_FRAME_CODE && frame->kind != TKS_FRAME_MODULE))
    return frame->name;
  if (grouping == TKS_GROUP_BY_PACKAGE)
    return TKS_NO_PACKAGE_NAME;
  if (grouping == TKS_GROUP_BY_MODULE)
    return *frame->module != '\0' ? frame->module : "<no module>";
  return *frame->file != '\0' ? frame->file : "<no file>";
}

guint32 *
tks_frames_group (const TksLegend *legend, TksGrouping grouping)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  guint32 *groups = g_new (guint32, legend->n_frames);

  for (guint32 i = 0; i < legend->n_frames; i++)
    {
      const char *name = group_name (&legend->frames[i], grouping);
      gpointer first;

      groups[i] = i;
      if (grouping == TKS_GROUP_BY_FUNCTION)
        continue;
      if (g_hash_table_lookup_extended (firsts, name, NULL, &first))
        groups[i] = GPOINTER_TO_UINT (first);
      else
        g_hash_table_insert (firsts, (gpointer) name, GUINT_TO_POINTER (i));
    }
  return groups;
}

static gboolean
has_libraries (const TksLegend *legend)
{
  /* Every profiled build has cost centres for the CAFs of base. */
  for (gsize i = 0; i < legend->n_frames; i++)
    if (legend->frames[i].kind == TKS_FRAME_CODE && !legend->frames[i].is_mine
        && *legend->frames[i].package != '\0' && !g_str_has_prefix (legend->frames[i].name, "CAF"))
      return TRUE;
  return FALSE;
}

static TksTable *
new_table (const TksLegend *legend, TksGrouping grouping)
{
  const char *titles[] = { _ ("Function"), _ ("Module"), _ ("File"), _ ("Package") };
  TksCellType weight_type = tks_legend_get_cell_type (legend);
  gboolean is_by_function = grouping == TKS_GROUP_BY_FUNCTION;
  const TksTableColumn columns[] = {
    { "name", titles[grouping], TKS_CELL_TEXT },
    { NULL, _ ("Self"), weight_type },
    /* xgettext:no-c-format */
    { "self_share", _ ("Self %"), TKS_CELL_SHARE },
    { NULL, _ ("Total"), weight_type },
    /* xgettext:no-c-format */
    { "total_share", _ ("Total %"), TKS_CELL_SHARE },
    { "self", tks_legend_has_ticks (legend) ? _ ("Samples") : NULL, TKS_CELL_COUNT,
      .is_extra = TRUE },
    { "total", NULL, TKS_CELL_COUNT },
    { "module", is_by_function ? _ ("Module") : NULL, TKS_CELL_TEXT, .is_extra = TRUE },
    { "location", is_by_function ? _ ("Location") : NULL, TKS_CELL_TEXT },
    { "package", grouping <= TKS_GROUP_BY_MODULE && has_libraries (legend) ? _ ("Package") : NULL,
      TKS_CELL_TEXT, .is_extra = TRUE },
    { "raw_name", NULL, TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (legend->owner, columns, G_N_ELEMENTS (columns));

  tks_table_set_order (table, "self_share");
  return table;
}

TksTable *
tks_function_table_new_for_costs (const TksTree *tree, TksGrouping grouping, const guint32 *groups,
                                  const TksCost *costs, const guint8 *only_frames)
{
  const TksLegend *legend = &tree->legend;
  TksTable *table = new_table (legend, grouping);

  g_autofree guint8 *is_wanted = g_new0 (guint8, legend->n_frames);
  guint64 whole = tks_tree_get_total (tree);

  for (guint32 i = 0; i < legend->n_frames; i++)
    is_wanted[groups[i]] |= legend->frames[i].kind != TKS_FRAME_LANE
                            && (only_frames == NULL || only_frames[i]);
  for (guint32 i = 0; i < legend->n_frames; i++)
    {
      const TksFrame *frame = &legend->frames[i];
      const char *place = grouping == TKS_GROUP_BY_FILE ? frame->file : frame->location;

      if (costs[i].total > 0 && is_wanted[i])
        tks_table_add_row (
            table, i,
            (TksCell[]){
                TKS_TEXT (group_name (frame, grouping)),
                tks_legend_to_cell (legend, costs[i].self),
                TKS_REAL (tks_share_of (costs[i].self, whole)),
                tks_legend_to_cell (legend, costs[i].total),
                TKS_REAL (tks_share_of (costs[i].total, whole)),
                TKS_AMOUNT (costs[i].self),
                TKS_AMOUNT (costs[i].total),
                TKS_TEXT (grouping <= TKS_GROUP_BY_MODULE ? frame->module : NULL),
                TKS_TEXT (grouping == TKS_GROUP_BY_FUNCTION || grouping == TKS_GROUP_BY_FILE
                              ? place
                              : NULL),
                TKS_TEXT (frame->package),
                TKS_TEXT (grouping == TKS_GROUP_BY_FUNCTION ? frame->raw_name : NULL),
            });
    }
  return table;
}

TksTable *
tks_function_table_new (const TksTree *tree, TksGrouping grouping, const guint8 *only_frames)
{
  g_autofree guint32 *groups = tks_frames_group (&tree->legend, grouping);
  g_autofree TksCost *costs = tks_costs_new (tree, groups, tree->legend.n_frames);

  return tks_function_table_new_for_costs (tree, grouping, groups, costs, only_frames);
}

TksCost *
tks_line_costs_new (const TksTree *tree, const char *file, guint n_lines)
{
  g_autofree guint32 *lines = g_new0 (guint32, tree->legend.n_frames);

  for (gsize i = 0; i < tree->legend.n_frames; i++)
    if (g_str_equal (tree->legend.frames[i].file, file))
      {
        guint line = tks_location_parse (tree->legend.frames[i].location).line;
        lines[i] = line <= n_lines ? line : 0;
      }
  return tks_costs_new (tree, lines, (gsize) n_lines + 1);
}
