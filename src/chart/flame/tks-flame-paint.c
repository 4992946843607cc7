#include "chart/flame/tks-flame-paint.h"

#include <glib/gi18n.h>

#define TEXT_PADDING 5

double
tks_flame_get_row_height (const TksCanvas *canvas)
{
  return canvas->line_height + 5;
}

/* A pixel of background separates boxes, unless it would be most of the box. */
static TksRect
painted_part (const TksFlameBox *box)
{
  return (TksRect){ box->rect.x, box->rect.y, box->rect.width - (box->rect.width > 2),
                    box->rect.height - (box->rect.height > 4) };
}

static void
paint_label (TksCanvas *canvas, const TksFrame *frame, TksRect box, TksColour fill, TksColour ink)
{
  TksRect room = { box.x + TEXT_PADDING, box.y, box.width - TEXT_PADDING - 2, box.height };

  if (room.width < 1.3 * canvas->line_height || room.height < canvas->line_height)
    return;
  gboolean has_origin = frame->kind == TKS_FRAME_CODE || frame->kind == TKS_FRAME_LANE;
  tks_canvas_name (canvas, frame->name, has_origin ? frame->module : NULL,
                   has_origin ? frame->package : NULL, room, ink,
                   tks_colour_mix (ink, fill, canvas->theme.is_high_contrast ? 0 : 0.33),
                   TKS_TEXT_PLAIN);
}

void
tks_flame_paint (TksCanvas *canvas, const TksTree *tree, const TksFlameBoxes *boxes,
                 const TksMatches *matches)
{
  const TksTheme *theme = &canvas->theme;
  g_auto (TksIdMap) colour_indices = { 0 };
  TKS_COLUMN (TksColour) colours = { 0 };

  for (gsize i = 0; i < boxes->len; i++)
    {
      const TksFlameBox *box = &boxes->at[i];
      TksRect rect = painted_part (box);

      if (box->node == TKS_NONE)
        {
          tks_canvas_fill (canvas, rect, tks_colour_mix (theme->background, theme->text, 0.12), 1);
          continue;
        }

      guint32 frame = tree->nodes[box->node].frame;
      guint32 index = tks_id_map_lookup (&colour_indices, frame);
      if (index == TKS_NONE)
        {
          index = (guint32) colours.len;
          tks_id_map_set (&colour_indices, frame, index);
          tks_column_append (&colours, tks_frame_colour (theme, &tree->legend.frames[frame],
                                                         tree->legend.colours_packages));
        }

      gboolean is_faded = matches != NULL && !matches->frames[frame];
      TksColour fill = is_faded ? tks_colour_mix (theme->background, theme->text, 0.07)
                       : tree->changes != NULL
                           ? tks_change_colour (theme, &tree->changes[box->node])
                           : colours.at[index];
      tks_canvas_fill (canvas, rect, fill, 1);
      paint_label (canvas, &tree->legend.frames[frame], rect, fill,
                   is_faded ? theme->dim_text : tks_colour_for_text_on (fill));
    }
  tks_column_clear (&colours);
}

void
tks_flame_outline (TksCanvas *canvas, const TksFlameBox *box, TksColour colour, double line_width)
{
  TksRect rect = painted_part (box);

  tks_canvas_set_colour (canvas, colour, 1);
  cairo_set_line_width (canvas->cr, line_width);
  cairo_rectangle (canvas->cr, rect.x + line_width / 2, rect.y + line_width / 2,
                   MAX (rect.width - line_width, 0), rect.height - line_width);
  cairo_stroke (canvas->cr);
}

static void
describe_change (const TksChange *change, TksCellType type, TksCard *card)
{
  tks_card_add (card, _ ("Total before"),
                tks_cell_format (tks_change_get_cell (change, TKS_BEFORE, type), type), NULL);
  tks_card_add (card, _ ("Total after"),
                tks_cell_format (tks_change_get_cell (change, TKS_AFTER, type), type), NULL);
  tks_card_add (card, _ ("Change"),
                tks_cell_format (TKS_REAL (tks_change_get_difference (change)),
                                 tks_cell_type_of_change (type)),
                NULL);
  if (*tks_change_get_remark (change) != '\0')
    tks_card_add (card, _ ("Remark"), g_strdup (tks_change_get_remark (change)), NULL);
}

void
tks_flame_describe (const TksTree *tree, guint32 node, TksCard *card)
{
  const TksFrame *frame = tks_tree_get_frame (tree, node);

  card->title = tks_frame_dup_name (frame);
  card->subtitle = g_strdup (frame->location);
  if (frame->kind == TKS_FRAME_CODE && *frame->package != '\0'
      && !g_str_equal (frame->package, "main"))
    tks_card_add (card, _ ("Package"), g_strdup (frame->package), NULL);
  if (tree->changes != NULL)
    {
      describe_change (&tree->changes[node], tree->change_type, card);
      return;
    }
  tks_card_add (card, _ ("Total"), tks_tree_format_weight (tree, tree->nodes[node].total), NULL);
  if (!tree->is_inverted)
    tks_card_add (card, _ ("Self"), tks_tree_format_weight (tree, tree->nodes[node].self), NULL);
}
