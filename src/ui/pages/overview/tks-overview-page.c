#include "ui/pages/overview/tks-overview-page.h"

#include "analysis/findings/tks-findings.h"
#include "analysis/findings/tks-summary.h"
#include "ui/widgets/tks-section-view.h"

#include <glib/gi18n.h>

struct _TksOverviewPage
{
  TksPage page;

  GtkBox *tiles;
  GtkBox *notices;
  GtkBox *left;
  GtkBox *right;
  GtkBox *problems;
};

G_DEFINE_FINAL_TYPE (TksOverviewPage, tks_overview_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksSpan range;
  TksReport *report;
} Request;

static void
summarise (Request *request)
{
  request->report = tks_summary_new (request->run, request->range, TKS_FOR_THE_USER, NULL);
}

static void
clear_request (Request *request)
{
  g_object_unref (request->run);
  g_clear_pointer (&request->report, tks_report_free);
}

static GtkWidget *
new_tile (const TksFact *fact)
{
  g_autofree char *value = tks_cell_format (fact->value, fact->type);
  GtkWidget *tile = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *title = tks_label_new (fact->title, "caption dim-label");

  gtk_label_set_ellipsize (GTK_LABEL (title), PANGO_ELLIPSIZE_END);
  gtk_box_append (GTK_BOX (tile), title);
  gtk_box_append (GTK_BOX (tile), tks_label_new (value, "title-2 numeric"));
  gtk_widget_add_css_class (tile, "card");
  gtk_widget_add_css_class (tile, "tile");
  return tile;
}

static void
show_tiles (TksOverviewPage *self, const TksReport *report)
{
  static const char *const headlines[][2] = {
    { NULL, "duration_ns" },    { "gc", "allocated_bytes" }, { "gc", "max_live_bytes" },
    { "gc", "productivity" },   { "gc", "max_pause_ns" },    { "snapshot", "bytes" },
    { "snapshot", "closures" }, { "snapshot", "threads" },
  };
  guint n_tiles = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (headlines); i++)
    {
      const TksFact *fact = tks_report_find (report, headlines[i][0], headlines[i][1]);
      if (fact == NULL || !tks_fact_is_for_people (fact))
        continue;
      gtk_box_append (self->tiles, new_tile (fact));
      n_tiles++;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->tiles), n_tiles > 1);
}

static GtkWidget *
new_finding (const TksTable *findings, gsize row)
{

  g_autofree char *text = tks_cell_format (
      tks_table_get (findings, row, tks_table_find_column (findings, "message")), TKS_CELL_TEXT);
  const TksEvidence *evidence = tks_finding_get_evidence (
      tks_table_get (findings, row, tks_table_find_column (findings, "kind")).text);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append (
      GTK_BOX (words),
      tks_label_new (tks_table_get (findings, row, tks_table_find_column (findings, "title")).text,
                     "heading"));
  gtk_box_append (GTK_BOX (words), tks_wrapping_label_new (text, ""));
  gtk_widget_set_hexpand (words, TRUE);
  gtk_box_append (GTK_BOX (box), words);
  gtk_widget_add_css_class (box, "fact");
  if (evidence != NULL)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_BUTTON, "label", _ (evidence->label), "valign",
                                  GTK_ALIGN_CENTER, "action-target",
                                  g_variant_new ("(sst)", evidence->page, evidence->topic,
                                                 (guint64) findings->subjects.at[row]),
                                  "action-name", "win.reveal", NULL));
  return box;
}

static GtkWidget *
new_section (const TksSection *section)
{
  GtkBox *card;

  if (g_strcmp0 (section->table_key, "findings") != 0 || !tks_section_has_rows (section))
    return tks_section_view_new (section);

  GtkWidget *view = tks_titled_card_new (section->title, &card);
  for (gsize row = 0; row < tks_table_count_rows (section->table); row++)
    gtk_box_append (card, new_finding (section->table, row));
  return view;
}

/* Lists go across the page. Of the rest, what was recorded is on the left, and what the runtime
 * did on the right. */
static GtkBox *
place_for (TksOverviewPage *self, const TksSection *section)
{
  if (section->facts.len == 0)
    return g_strcmp0 (section->table_key, "problems") == 0 ? self->problems : self->notices;
  return g_strcmp0 (section->key, "gc") == 0 || g_strcmp0 (section->key, "sparks") == 0
                 || g_strcmp0 (section->key, "nonmoving") == 0
                 || g_strcmp0 (section->key, "snapshot") == 0
             ? self->right
             : self->left;
}

static void
show_summary (TksOverviewPage *self, Request *request)
{
  const TksReport *report = request->report;
  GtkBox *boxes[] = { self->notices, self->left, self->right, self->problems };

  tks_remove_children (self->tiles);
  show_tiles (self, report);
  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    tks_remove_children (boxes[i]);
  for (gsize i = 0; i < report->sections.len; i++)
    {
      GtkWidget *view = new_section (&report->sections.at[i]);
      if (view != NULL)
        gtk_box_append (place_for (self, &report->sections.at[i]), view);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    gtk_widget_set_visible (GTK_WIDGET (boxes[i]),
                            gtk_widget_get_first_child (GTK_WIDGET (boxes[i])) != NULL);
}

static const TksJobKind summary_job = { TKS_JOB_STEPS (Request, summarise, show_summary,
                                                       clear_request) };

static void
tks_overview_page_refresh (TksPage *page)
{
  Request request = { g_object_ref (tks_page_get_run (page)), tks_page_get_selection (page) };

  tks_job_submit (page, &summary_job, &request);
}

static void
tks_overview_page_class_init (TksOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TKS_PAGE_CLASS (klass)->refresh = tks_overview_page_refresh;

  tks_widget_class_set_template (widget_class, "pages/overview/tks-overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, tiles);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, notices);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, left);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, right);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, problems);
}

static void
tks_overview_page_init (TksOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
