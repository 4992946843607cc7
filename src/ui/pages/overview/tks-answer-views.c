#include "ui/pages/overview/tks-answer-views.h"

#include "analysis/findings/tks-findings.h"
#include "chart/tks-share-bar.h"
#include "chart/tks-sparkline.h"
#include "ui/widgets/tks-chart.h"
#include "ui/widgets/tks-section-view.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

/* A bar of shares; or the small chart of one row. */
#define TKS_TYPE_SMALL_CHART (tks_small_chart_get_type ())
G_DECLARE_FINAL_TYPE (TksSmallChart, tks_small_chart, TKS, SMALL_CHART, TksChart)

struct _TksSmallChart
{
  TksChart parent_instance;
  TksTable *table;
  const TksSparkline *line;
  TksRect area;
};

G_DEFINE_FINAL_TYPE (TksSmallChart, tks_small_chart, TKS_TYPE_CHART)

static void
tks_small_chart_layout (TksChart *chart, TksCanvas *canvas, double width, double height)
{
  TKS_SMALL_CHART (chart)->area = (TksRect){ 0, 0, width, height };
}

static void
tks_small_chart_paint (TksChart *chart, TksCanvas *canvas)
{
  TksSmallChart *self = TKS_SMALL_CHART (chart);

  if (self->line != NULL)
    tks_sparkline_paint (self->line, canvas->cr, self->area, canvas->theme.accent);
  else
    tks_share_bar_paint (self->table, canvas, self->area);
}

static void
tks_small_chart_finalize (GObject *object)
{
  tks_table_unref (TKS_SMALL_CHART (object)->table);
  G_OBJECT_CLASS (tks_small_chart_parent_class)->finalize (object);
}

static void
tks_small_chart_class_init (TksSmallChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_small_chart_finalize;
  TKS_CHART_CLASS (klass)->layout = tks_small_chart_layout;
  TKS_CHART_CLASS (klass)->paint = tks_small_chart_paint;
}

static void
tks_small_chart_init (TksSmallChart *self)
{
}

static GtkWidget *
new_small_chart (TksTable *table, const TksSparkline *line, const char *title)
{
  TksSmallChart *self = g_object_new (TKS_TYPE_SMALL_CHART, "width-request", 120, "height-request",
                                      line != NULL ? 44 : 52, "focusable", line == NULL, NULL);

  self->table = tks_table_ref (table);
  self->line = line;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return GTK_WIDGET (self);
}

GtkWidget *
tks_share_bar_new (TksTable *parts, const char *title)
{
  GtkWidget *bar = new_small_chart (parts, NULL, title);
  g_autofree guint32 *rows = tks_table_sort (parts, TKS_UNSORTED, FALSE);
  g_autofree char *text = tks_table_to_text (parts, rows, tks_table_count_rows (parts));

  tks_chart_set_description (bar, text);
  return bar;
}

static GtkWidget *
new_cell_label (const TksTable *table, gsize row, const char *key, const char *style_classes)
{
  guint column = tks_table_find_column (table, key);
  g_autofree char *text = tks_cell_format (tks_table_get (table, row, column),
                                           table->columns.at[column].type);
  GtkWidget *label = tks_label_new (text, style_classes);

  gtk_widget_set_visible (label, *text != '\0');
  if (table->columns.at[column].type == TKS_CELL_TEXT)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 30, NULL);
  return label;
}

static GtkWidget *
new_buttons (const TksTable *findings, gsize row)
{
  const TksEvidence *evidence = tks_finding_get_evidence (
      tks_table_look_up (findings, row, "kind").text);
  const char *flag = tks_table_look_up (findings, row, "flag").text;
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_END, "vexpand", TRUE,
                              NULL);

  if (evidence != NULL)
    gtk_box_append (box,
                    g_object_new (GTK_TYPE_BUTTON, "label", _ (evidence->label), "action-target",
                                  g_variant_new ("(sst)", evidence->page, evidence->topic,
                                                 (guint64) findings->subjects.at[row]),
                                  "action-name", "win.reveal", NULL));
  if (flag != NULL)
    {
      /* Translators: %s is a flag of the runtime, such as -A64m. */
      g_autofree char *label = g_strdup_printf (_ ("Try %s…"), flag);

      gtk_box_append (box, g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE,
                                         "action-target", g_variant_new_string (flag),
                                         "action-name", "win.try-flag", NULL));
    }
  return GTK_WIDGET (box);
}

GtkWidget *
tks_finding_card_new (TksTable *findings, gsize row)
{
  const TksSparkline *line =
      tks_table_get (findings, row, (guint) findings->columns.len - 1).sparkline;
  g_autofree char *message = tks_printable (tks_table_look_up (findings, row, "message").text);
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                               (const char *[]){ "card", "finding", NULL }, "tooltip-text", message,
                               "vexpand", FALSE, NULL);
  GtkGrid *top = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, NULL);
  GtkWidget *figure = new_cell_label (findings, row, "figure", "title-1 numeric");
  GtkWidget *advice = new_cell_label (findings, row, "advice", "caption");

  g_object_set (figure, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_NONE, "valign", GTK_ALIGN_END,
                NULL);
  g_object_set (advice, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (advice), GTK_ACCESSIBLE_PROPERTY_LABEL, message,
                                  -1);
  gtk_grid_attach (top, new_cell_label (findings, row, "title", "heading"), 0, 0, 2, 1);
  gtk_grid_attach (top, figure, 0, 1, 1, 1);
  if (line != NULL)
    gtk_grid_attach (top, new_small_chart (findings, line, _ ("Its course through the run")), 1, 1,
                     1, 1);
  gtk_box_append (card, GTK_WIDGET (top));
  gtk_box_append (card, new_cell_label (findings, row, "caption", "dim-label"));
  gtk_box_append (card, advice);
  gtk_box_append (card, new_buttons (findings, row));
  return GTK_WIDGET (card);
}

static GtkWidget *
new_rank (const TksTable *table, gsize row)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, NULL);
  GtkWidget *module = new_cell_label (table, row, "module", "dim-label");
  GtkWidget *amount = new_cell_label (table, row, table->columns.at[2].key, "numeric dim-label");
  GtkWidget *share = new_cell_label (table, row, "share", "numeric");

  g_object_set (module, "hexpand", TRUE, "visible", TRUE, NULL);
  g_object_set (share, "width-chars", 6, "xalign", 1.0, NULL);
  gtk_box_append (box, new_cell_label (table, row, "name", ""));
  gtk_box_append (box, module);
  gtk_box_append (box, amount);
  gtk_box_append (box, g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction",
                                     CLAMP (tks_table_look_up (table, row, "share").real, 0, 1),
                                     "valign", GTK_ALIGN_CENTER, NULL));
  gtk_box_append (box, share);
  return GTK_WIDGET (box);
}

GtkWidget *
tks_ranking_view_new (const TksTable *table, const char *title, const char *page, const char *topic)
{
  GtkBox *card;
  GtkWidget *view = tks_titled_card_new (title, &card);

  gtk_widget_set_overflow (GTK_WIDGET (card), GTK_OVERFLOW_HIDDEN);
  for (gsize row = 0; row < tks_table_count_rows (table); row++)
    {
      g_autofree char *name = tks_printable (tks_table_look_up (table, row, "name").text);

      gtk_box_append (
          card,
          g_object_new (GTK_TYPE_BUTTON, "child", new_rank (table, row), "tooltip-text", name,
                        "css-classes", (const char *[]){ "flat", "rank", NULL }, "action-target",
                        g_variant_new ("(sst)", page, topic, (guint64) table->subjects.at[row]),
                        "action-name", "win.reveal", NULL));
    }
  return view;
}
