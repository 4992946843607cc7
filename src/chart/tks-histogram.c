#include "chart/tks-histogram.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

/* A single bar should not fill the chart. */
#define MIN_SLOTS 4

static double
get_slot_width (const TksTable *histogram, TksRect area)
{
  return area.width / (double) MAX (tks_table_count_rows (histogram), MIN_SLOTS);
}

static char *
format_limit (const TksTable *histogram, gsize row)
{
  double limit_ns = (double) tks_table_get (histogram, row, TKS_HISTOGRAM_LIMIT).amount;
  return tks_format_instant (limit_ns, limit_ns);
}

/* Each label ends at its bar's upper limit. They are placed from the longest down, where they fit.
 */
static void
paint_limits (const TksTable *histogram, TksCanvas *canvas, TksRect labels)
{
  double free_until = labels.x + labels.width;

  for (gsize row = tks_table_count_rows (histogram); row-- > 0;)
    {
      g_autofree char *text = format_limit (histogram, row);
      double width = tks_canvas_measure (canvas, text, TKS_TEXT_PLAIN);
      double right = labels.x + (double) (row + 1) * get_slot_width (histogram, labels);

      if (right > free_until + 0.5 || right - width < labels.x)
        continue;
      tks_canvas_fill (canvas, (TksRect){ round (right) - 2, labels.y, 1, 3 },
                       canvas->theme.dim_text, 1);
      tks_canvas_text (canvas, text,
                       (TksRect){ right - width, labels.y + 2, width, labels.height - 2 },
                       canvas->theme.dim_text, TKS_TEXT_PLAIN);
      free_until = right - width - 10;
    }
}

void
tks_histogram_paint (const TksTable *histogram, TksCanvas *canvas, TksRect area, TksColour colour)
{
  double slot = get_slot_width (histogram, area);
  double full_height = area.height - canvas->line_height - 3;
  guint64 max_count = 1;

  for (gsize row = 0; row < tks_table_count_rows (histogram); row++)
    max_count = MAX (max_count, tks_table_get (histogram, row, TKS_HISTOGRAM_COUNT).amount);
  for (gsize row = 0; row < tks_table_count_rows (histogram); row++)
    {
      guint64 count = tks_table_get (histogram, row, TKS_HISTOGRAM_COUNT).amount;
      /* The rare long ones are what people look for. */
      double height = count > 0 ? MAX (round (full_height * (double) count / (double) max_count), 2)
                                : 0;
      double left = round (area.x + (double) row * slot);

      tks_canvas_fill (canvas,
                       (TksRect){ left, area.y + full_height - height,
                                  MAX (round (area.x + (double) (row + 1) * slot) - left - 1, 1),
                                  height },
                       colour, 1);
    }
  tks_canvas_fill (canvas, (TksRect){ area.x, area.y + full_height, area.width, 1 },
                   canvas->theme.grid, 1);
  paint_limits (histogram, canvas,
                (TksRect){ area.x, area.y + full_height, area.width, canvas->line_height + 3 });
}

gsize
tks_histogram_hit (const TksTable *histogram, TksRect area, double x)
{
  return MIN ((gsize) (MAX (x - area.x, 0) / get_slot_width (histogram, area)),
              tks_table_count_rows (histogram));
}

void
tks_histogram_describe (const TksTable *histogram, TksRect area, double x, TksCard *card)
{
  gsize row = tks_histogram_hit (histogram, area, x);

  if (row >= tks_table_count_rows (histogram))
    return;

  g_autofree char *limit = format_limit (histogram, row);
  /* Translators: %s is a duration. */
  card->title = g_strdup_printf (_ ("Up to %s"), limit);
  tks_card_add (
      card, _ ("Count"),
      tks_cell_format (tks_table_get (histogram, row, TKS_HISTOGRAM_COUNT), TKS_CELL_COUNT), NULL);
}

void
tks_histogram_mark (const TksTable *histogram, TksCanvas *canvas, TksRect area, gsize row)
{
  double slot = get_slot_width (histogram, area);

  if (row < tks_table_count_rows (histogram))
    tks_canvas_fill (canvas,
                     (TksRect){ area.x + (double) row * slot, area.y, slot - 1,
                                area.height - canvas->line_height - 3 },
                     canvas->theme.text, 0.1);
}
