#include "chart/tks-card.h"

#define PADDING 8
#define GAP 18
#define POINTER_CLEARANCE 14
#define MAX_WIDTH_LINES 28

void
tks_card_clear (TksCard *self)
{
  for (gsize i = 0; i < self->rows.len; i++)
    {
      g_free (self->rows.at[i].label);
      g_free (self->rows.at[i].value);
    }
  tks_column_clear (&self->rows);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->subtitle, g_free);
}

void
tks_card_add (TksCard *self, const char *label, char *value, const TksColour *swatch)
{
  tks_column_append (&self->rows, (TksCardRow){ g_strdup (label), value, swatch != NULL,
                                                swatch != NULL ? *swatch : (TksColour){ 0 } });
}

static gboolean
has_subtitle (const TksCard *self)
{
  return self->subtitle != NULL && *self->subtitle != '\0';
}

static double
natural_width (const TksCard *self, TksCanvas *canvas)
{
  double width = tks_canvas_measure (canvas, self->title, TKS_TEXT_BOLD);

  if (has_subtitle (self))
    width = MAX (width, tks_canvas_measure (canvas, self->subtitle, TKS_TEXT_PLAIN));
  for (gsize i = 0; i < self->rows.len; i++)
    {
      const TksCardRow *row = &self->rows.at[i];
      double label_width = tks_canvas_measure (canvas, row->label, TKS_TEXT_PLAIN)
                           + (row->has_swatch ? canvas->line_height + 2 : 0);
      width = MAX (width,
                   label_width + GAP + tks_canvas_measure (canvas, row->value, TKS_TEXT_PLAIN));
    }
  return width;
}

/* After the pointer if there is room, else before it, and in any case within bounds. */
static double
place (double pointer, double size, double low, double high)
{
  double start = pointer + POINTER_CLEARANCE + size <= high ? pointer + POINTER_CLEARANCE
                                                            : pointer - POINTER_CLEARANCE - size;
  return round (MAX (MIN (start, high - size), low));
}

static void
paint_background (TksCanvas *canvas, TksRect box)
{
  for (int spread = 3; spread > 0; spread--)
    {
      tks_canvas_rounded_box (canvas,
                              (TksRect){ box.x - spread, box.y - spread + 1, box.width + 2 * spread,
                                         box.height + 2 * spread },
                              7 + spread);
      tks_canvas_set_colour (canvas, (TksColour){ 0 }, 0.05);
      cairo_fill (canvas->cr);
    }
  tks_canvas_rounded_box (canvas,
                          (TksRect){ box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1 }, 7);
  tks_canvas_set_colour (canvas, canvas->theme.card, 1);
  cairo_fill_preserve (canvas->cr);
  tks_canvas_set_colour (canvas, canvas->theme.text, canvas->theme.is_high_contrast ? 1 : 0.18);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
}

static void
paint_row (const TksCardRow *row, TksCanvas *canvas, TksRect line)
{
  double indent = row->has_swatch
                      ? tks_canvas_swatch (canvas, line.x, line.y, line.height, row->swatch)
                      : 0;
  double value_width = MIN (tks_canvas_measure (canvas, row->value, TKS_TEXT_PLAIN),
                            line.width * 0.75);

  tks_canvas_text (canvas, row->label,
                   (TksRect){ line.x + indent, line.y,
                              line.width - indent - value_width - GAP / 2.0, line.height },
                   canvas->theme.dim_text, TKS_TEXT_PLAIN);
  tks_canvas_text (canvas, row->value,
                   (TksRect){ line.x + line.width - value_width, line.y, value_width, line.height },
                   canvas->theme.text, TKS_TEXT_RIGHT);
}

void
tks_card_paint (const TksCard *self, TksCanvas *canvas, double x, double y, TksRect bounds)
{
  double line_height = canvas->line_height + 1;
  double max_width = MIN (MAX_WIDTH_LINES * line_height, bounds.width - 2 * PADDING - 8);
  TksRect line = { .width = MIN (natural_width (self, canvas), max_width), .height = line_height };
  TksRect box = { .width = line.width + 2 * PADDING,
                  .height = (double) (1 + has_subtitle (self) + self->rows.len) * line_height
                            + 2 * PADDING - 2 };

  box.x = place (x, box.width, bounds.x + 4, bounds.x + bounds.width - 4);
  box.y = place (y, box.height, bounds.y + 2, bounds.y + bounds.height - 4);
  paint_background (canvas, box);

  line.x = box.x + PADDING;
  line.y = box.y + PADDING - 1;
  tks_canvas_text (canvas, self->title, line, canvas->theme.text, TKS_TEXT_BOLD);
  if (has_subtitle (self))
    {
      line.y += line_height;
      tks_canvas_text (canvas, self->subtitle, line, canvas->theme.dim_text, TKS_TEXT_PLAIN);
    }
  for (gsize i = 0; i < self->rows.len; i++)
    {
      line.y += line_height;
      paint_row (&self->rows.at[i], canvas, line);
    }
}

char *
tks_card_to_text (const TksCard *self)
{
  GString *text = g_string_new (self->title);

  if (has_subtitle (self))
    g_string_append_printf (text, "\n%s", self->subtitle);
  for (gsize i = 0; i < self->rows.len; i++)
    g_string_append_printf (text, "\n%s: %s", self->rows.at[i].label, self->rows.at[i].value);
  return g_string_free (text, FALSE);
}
