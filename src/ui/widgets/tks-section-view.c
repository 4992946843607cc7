#include "ui/widgets/tks-section-view.h"

#include "base/tks-units.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define MAX_ROWS 50

static GtkWidget *
new_value (TksCell value, TksCellType type)
{
  g_autofree char *text = tks_cell_format (value, type);
  GtkWidget *label = tks_wrapping_label_new (text, type == TKS_CELL_TEXT ? "" : "numeric");

  g_object_set (label, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, "hexpand", TRUE, "wrap",
                type == TKS_CELL_TEXT, NULL);
  if (type == TKS_CELL_BYTES)
    {
      g_autofree char *count = tks_format_count (value.amount);
      g_autofree char *exact = g_strdup_printf (ngettext ("%s byte", "%s bytes", value.amount),
                                                count);
      gtk_widget_set_tooltip_text (label, exact);
    }
  return label;
}

static GtkWidget *
new_fact (const TksFact *fact)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *titles = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (titles), tks_label_new (fact->title, ""));
  if (fact->note != NULL)
    {
      GtkWidget *note = tks_label_new (fact->note, "caption dim-label");
      gtk_label_set_wrap (GTK_LABEL (note), TRUE);
      gtk_box_append (GTK_BOX (titles), note);
    }
  gtk_box_append (GTK_BOX (row), titles);
  gtk_box_append (GTK_BOX (row), new_value (fact->value, fact->type));
  gtk_widget_add_css_class (row, "fact");
  return row;
}

static void
attach_column (GtkGrid *grid, const TksTable *table, guint index, gboolean has_text)
{
  const TksTableColumn *column = &table->columns.at[index];
  gboolean is_text = !tks_table_aligns_right (table, index);
  GtkWidget *title = tks_label_new (column->title, "caption dim-label");

  g_object_set (title, "xalign", is_text ? 0.0 : 1.0, "wrap", TRUE, "justify", GTK_JUSTIFY_RIGHT,
                "valign", GTK_ALIGN_END, NULL);
  gtk_grid_attach (grid, title, (int) index, -1, 1, 1);
  for (gsize row = 0; row < MIN (tks_table_count_rows (table), MAX_ROWS); row++)
    {
      GtkWidget *cell = new_value (tks_table_get (table, row, index), column->type);

      g_object_set (cell, "xalign", is_text ? 0.0 : 1.0, "justify", GTK_JUSTIFY_LEFT, "hexpand",
                    is_text || !has_text, "valign", GTK_ALIGN_START, NULL);
      tks_widget_show_trend (cell, tks_table_get_trend (table, row, index));
      if (table->has_figures_as_text)
        gtk_label_set_wrap (GTK_LABEL (cell), FALSE);
      gtk_grid_attach (grid, cell, (int) index, (int) row, 1, 1);
    }
}

GtkWidget *
tks_short_table_new (const TksTable *table)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 5, NULL);
  gboolean has_text = FALSE;

  for (guint i = 0; i < table->columns.len; i++)
    has_text |= table->columns.at[i].type == TKS_CELL_TEXT;
  for (guint i = 0; i < table->columns.len; i++)
    if (table->columns.at[i].title != NULL && !table->columns.at[i].is_extra)
      attach_column (grid, table, i, has_text);
  if (tks_table_count_rows (table) > MAX_ROWS)
    {
      guint n_more = (guint) tks_table_count_rows (table) - MAX_ROWS;
      g_autofree char *text = g_strdup_printf (
          ngettext ("and %u more, which thunkscope-cli summary lists",
                    "and %u more, which thunkscope-cli summary lists", n_more),
          n_more);
      gtk_grid_attach (grid, tks_label_new (text, "dim-label"), 0, MAX_ROWS,
                       (int) table->columns.len, 1);
    }
  gtk_widget_add_css_class (GTK_WIDGET (grid), "fact");
  return GTK_WIDGET (grid);
}

GtkWidget *
tks_titled_card_new (const char *title, GtkBox **card)
{
  GtkWidget *view = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);

  *card = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_widget_add_css_class (GTK_WIDGET (*card), "card");
  gtk_box_append (GTK_BOX (view), tks_label_new (title, "heading"));
  gtk_box_append (GTK_BOX (view), GTK_WIDGET (*card));
  return view;
}

GtkWidget *
tks_section_view_new (const TksSection *section)
{
  GtkBox *card;

  if (!tks_section_is_for_people (section))
    return NULL;

  GtkWidget *view = tks_titled_card_new (section->title, &card);
  for (gsize i = 0; i < section->facts.len; i++)
    if (tks_fact_is_for_people (&section->facts.at[i]))
      gtk_box_append (card, new_fact (&section->facts.at[i]));
  if (tks_section_has_rows (section))
    gtk_box_append (card, tks_short_table_new (section->table));
  return view;
}
