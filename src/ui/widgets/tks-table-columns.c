#include "ui/widgets/tks-table-columns.h"

#define CELL_PADDING 13

/* For a swatch and the arrow of the order. */
#define SPARE_WIDTH 36

guint
tks_column_count_characters (const TksTableColumn *column, gboolean is_first)
{
  static const guint widths[TKS_CELL_SHARE_CHANGE + 1] = {
    [TKS_CELL_ID] = 5,
    [TKS_CELL_SHARE] = 7,
    [TKS_CELL_RATIO] = 7,
    [TKS_CELL_COUNT] = 10,
    [TKS_CELL_INSTANT] = 10,
    [TKS_CELL_BYTE_SECONDS] = 10,
    [TKS_CELL_GROWTH] = 12,
    [TKS_CELL_TEXT] = 11,
    [TKS_CELL_SPARKLINE] = 8,
    [TKS_CELL_BYTES_CHANGE] = 10,
    [TKS_CELL_DURATION_CHANGE] = 10,
  };

  if (column->n_characters > 0)
    return column->n_characters;
  if (is_first && column->type == TKS_CELL_TEXT)
    return 20;
  return widths[column->type] > 0 ? widths[column->type] : 9;
}

static int
estimate_width (GtkWidget *view, const TksTableColumn *column, gboolean is_first)
{
  g_autoptr (PangoLayout) title = gtk_widget_create_pango_layout (view, column->title);
  PangoFontMetrics *metrics = pango_context_get_metrics (gtk_widget_get_pango_context (view), NULL,
                                                         NULL);
  int character = MAX (pango_font_metrics_get_approximate_char_width (metrics),
                       pango_font_metrics_get_approximate_digit_width (metrics));
  int title_width;

  pango_font_metrics_unref (metrics);
  pango_layout_get_pixel_size (title, &title_width, NULL);
  return CELL_PADDING
         + MAX (
             title_width + CELL_PADDING,
             PANGO_PIXELS_CEIL (character * (int) tks_column_count_characters (column, is_first)));
}

void
tks_column_view_fit (GtkColumnView *view, const TksTable *table, const TksColumnSurvey *survey,
                     guint sort_column, int width)
{
  TksIndexColumn order = tks_table_order_columns (table);
  int room = width - SPARE_WIDTH;

  for (guint place = 0; place < order.len; place++)
    {
      g_autoptr (GtkColumnViewColumn) shown = g_list_model_get_item (
          gtk_column_view_get_columns (view), place);
      guint index = order.at[place];
      const TksTableColumn *column = &table->columns.at[index];

      room -= survey[index].is_empty ? 0 : estimate_width (GTK_WIDGET (view), column, index == 0);
      gtk_column_view_column_set_visible (
          shown,
          index == sort_column || (!survey[index].is_empty && (!column->is_extra || room >= 0)));
    }
  tks_column_clear (&order);
}
