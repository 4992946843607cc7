#include "export/html/tks-html.h"

#include "analysis/shapes/tks-survey.h"

#define MAX_NODES 20000

/* The least total that leaves few enough nodes. A parent is never lighter than its child. */
static guint64
find_threshold (const TksTree *tree)
{
  guint64 low = 0;
  guint64 high = tks_tree_get_total (tree);

  while (low < high)
    {
      guint64 middle = low + (high - low) / 2;
      gsize count = 0;

      for (guint32 node = 0; node < tree->n_nodes && count <= MAX_NODES;)
        if (tree->nodes[node].total >= middle)
          count++, node++;
        else
          node = tree->nodes[node].end;
      if (count > MAX_NODES)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
append_change (GString *text, const TksChange *change, TksCellType type)
{
  TKS_JSON_APPEND_THEMED (text, tks_change_colour (&theme, change));
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_autofree char *value = tks_cell_format (tks_change_get_cell (change, side, type), type);

      tks_json_append_name (text, value);
    }
}

static void
append_frame (GString *text, const TksFrame *frame, gboolean colours_packages)
{
  g_autofree char *key = tks_dup_key (frame->module, frame->name);

  tks_json_append_name (g_string_append (text, "\n["), key);
  tks_json_append_name (text, frame->name);
  tks_json_append_name (text, frame->location);
  TKS_JSON_APPEND_THEMED (text, tks_frame_colour (&theme, frame, colours_packages));
  tks_export_end_list (text, "],");
}

/* A node is its depth, frame, total and own weight; in a difference also its colour and both sides.
 */
void
tks_html_add_flame (TksHtml *self, const TksTree *tree)
{
  const TksLegend *legend = &tree->legend;
  g_autofree guint32 *numbers = g_new0 (guint32, legend->n_frames);
  g_autoptr (GString) frames = g_string_new ("],\n\"frames\":[");
  guint64 threshold = find_threshold (tree);
  guint32 n_frames = 0;
  gsize n_nodes = 0;

  tks_html_begin_figure (self, "flame", "Flame graph");
  g_string_append_printf (self->text,
                          "\"unit\":\"%s\",\"sample_ns\":%" G_GUINT64_FORMAT ",\"nodes\":[",
                          tks_unit_get_key (legend->unit), legend->sample_ns);
  for (guint32 i = 0; i < tree->n_nodes && n_nodes < MAX_NODES;
       i = tree->nodes[i].total >= threshold ? i + 1 : tree->nodes[i].end)
    {
      const TksTreeNode *node = &tree->nodes[i];

      if (node->total < threshold)
        continue;
      if (numbers[node->frame] == 0)
        {
          numbers[node->frame] = ++n_frames;
          append_frame (frames, &legend->frames[node->frame], legend->colours_packages);
        }
      tks_json_append_number (g_string_append_c (self->text, '['), node->depth);
      tks_json_append_number (self->text, numbers[node->frame] - 1);
      tks_json_append_number (self->text, node->total);
      tks_json_append_number (self->text, node->self);
      if (tree->changes != NULL)
        append_change (self->text, &tree->changes[i], tree->change_type);
      tks_export_end_list (self->text, "],");
      n_nodes++;
    }
  tks_export_end_list (self->text, frames->str);
  tks_html_end_figure (self);
  tks_html_note_omission (self, "Boxes of the flame graph", n_nodes, tree->n_nodes,
                          "the widest. The others still count in their callers’ totals");
}
