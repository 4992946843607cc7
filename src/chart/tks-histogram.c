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

static gboolean
is_of_two (const TksTable *histogram)
{
  return histogram->columns.len > TKS_HISTOGRAM_EARLIER;
}

static guint64
get_count (const TksTable *histogram, gsize row, guint column)
{
  return column < histogram->columns.len ? tks_table_get (histogram, row, column).amount : 0;
}

/* The rare long ones are what people look for. Two sides differ most there, so their bars grow as
 * the root of the count. */
static TksRect
get_bar (const TksTable *histogram, TksRect plot, gsize row, double share)
{
  double slot = get_slot_width (histogram, plot);
  double height =
      share > 0 ? MAX (round (plot.height * (is_of_two (histogram) ? sqrt (share) : share)), 2) : 0;
  double left = round (plot.x + (double) row * slot);

  return (TksRect){ left, plot.y + plot.height - height,
                    MAX (round (plot.x + (double) (row + 1) * slot) - left - 1, 1), height };
}

void
tks_histogram_paint (const TksTable *histogram, TksCanvas *canvas, TksRect area, TksColour colour)
{
  TksRect plot = { area.x, area.y, area.width, area.height - canvas->line_height - 3 };
  guint64 max_count = 1;

  for (gsize row = 0; row < tks_table_count_rows (histogram); row++)
    max_count = MAX (max_count, MAX (get_count (histogram, row, TKS_HISTOGRAM_COUNT),
                                     get_count (histogram, row, TKS_HISTOGRAM_EARLIER)));
  for (gsize row = 0; row < tks_table_count_rows (histogram); row++)
    {
      TksRect bar = get_bar (
          histogram, plot, row,
          tks_share_of (get_count (histogram, row, TKS_HISTOGRAM_COUNT), max_count));
      double inset = is_of_two (histogram) ? floor (bar.width / 5) : 0;

      tks_canvas_fill (
          canvas,
          get_bar (histogram, plot, row,
                   tks_share_of (get_count (histogram, row, TKS_HISTOGRAM_EARLIER), max_count)),
          canvas->theme.text, 0.22);
      tks_canvas_fill (canvas, (TksRect){ bar.x + inset, bar.y, bar.width - 2 * inset, bar.height },
                       colour, 1);
    }
  tks_canvas_fill (canvas, (TksRect){ area.x, area.y + plot.height, area.width, 1 },
                   canvas->theme.grid, 1);
  paint_limits (histogram, canvas,
                (TksRect){ area.x, area.y + plot.height, area.width, canvas->line_height + 3 });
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
  if (is_of_two (histogram))
    tks_card_add (card, _ ("Before"),
                  tks_format_count (get_count (histogram, row, TKS_HISTOGRAM_EARLIER)), NULL);
  tks_card_add (
      card, is_of_two (histogram) ? _ ("After") : _ ("Count"),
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
