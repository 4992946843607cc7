#include "chart/tks-share-bar.h"

#include "analysis/time/tks-hot-spots.h"

#define GAP 2
#define LEGEND_SPACING 18

TksColour
tks_share_bar_get_colour (const TksTable *parts, const TksTheme *theme, gsize row)
{
  static const TksTone tones[TKS_N_SPENDINGS] = {
    [TKS_SPENT_MINE] = TKS_TONE_RUNNING,    [TKS_SPENT_LIBRARIES] = TKS_TONE_BLUE,
    [TKS_SPENT_HASKELL] = TKS_TONE_RUNNING, [TKS_SPENT_GC] = TKS_TONE_GC,
    [TKS_SPENT_RUNTIME] = TKS_TONE_SAND,    [TKS_SPENT_KERNEL] = TKS_TONE_PURPLE,
    [TKS_SPENT_IDLE] = TKS_TONE_GREY,
  };

  return tks_table_find_column (parts, "part") != TKS_UNSORTED
             ? tks_tone_colour (theme, tones[parts->subjects.at[row]])
             : tks_band_colour (theme, (guint) row);
}

static void
paint_legend (const TksTable *parts, TksCanvas *canvas, TksRect area)
{
  double x = area.x;

  for (gsize row = 0; row < tks_table_count_rows (parts); row++)
    {
      double share = tks_table_look_up (parts, row, "share").real;
      g_autofree char *title = tks_cell_format (tks_table_get (parts, row, 0), TKS_CELL_TEXT);
      g_autofree char *percent = tks_format_share (share);
      double title_width = tks_canvas_measure (canvas, title, TKS_TEXT_PLAIN) + 6;
      double percent_width = tks_canvas_measure (canvas, percent, TKS_TEXT_BOLD);

      if (share < 0.0005 || x + area.height + title_width + percent_width > area.x + area.width)
        continue;
      x += tks_canvas_swatch (canvas, x, area.y, area.height,
                              tks_share_bar_get_colour (parts, &canvas->theme, row));
      tks_canvas_text (canvas, title, (TksRect){ x, area.y, title_width, area.height },
                       canvas->theme.text, TKS_TEXT_PLAIN);
      tks_canvas_text (canvas, percent,
                       (TksRect){ x + title_width, area.y, percent_width, area.height },
                       canvas->theme.text, TKS_TEXT_BOLD);
      x += title_width + percent_width + LEGEND_SPACING;
    }
}

void
tks_share_bar_paint (const TksTable *parts, TksCanvas *canvas, TksRect area)
{
  TksRect bar = { area.x, area.y, area.width, area.height - canvas->line_height - 8 };
  double share = 0;

  cairo_save (canvas->cr);
  tks_canvas_rounded_box (canvas, bar, 6);
  cairo_clip (canvas->cr);
  for (gsize row = 0; row < tks_table_count_rows (parts); row++)
    {
      double left = round (share * (bar.width + GAP));

      share += tks_table_look_up (parts, row, "share").real;
      tks_canvas_fill (canvas,
                       (TksRect){ bar.x + left, bar.y,
                                  MAX (round (share * (bar.width + GAP)) - left - GAP, 0),
                                  bar.height },
                       tks_share_bar_get_colour (parts, &canvas->theme, row), 1);
    }
  tks_canvas_fill (
      canvas, (TksRect){ bar.x + round (share * (bar.width + GAP)), bar.y, bar.width, bar.height },
      canvas->theme.text, 0.12);
  cairo_restore (canvas->cr);
  paint_legend (parts, canvas,
                (TksRect){ area.x, area.y + area.height - canvas->line_height, area.width,
                           canvas->line_height });
}
