#include "ui/pages/overview/tks-overview-page.h"

#include "analysis/findings/tks-findings.h"
#include "analysis/findings/tks-summary.h"
#include "analysis/snapshot/tks-path-tree.h"
#include "ui/pages/overview/tks-answer-views.h"
#include "ui/widgets/tks-flame-view.h"
#include "ui/widgets/tks-section-view.h"

#include <glib/gi18n.h>

struct _TksOverviewPage
{
  TksPage page;

  GtkLabel *verdict;
  AdwBin *split;
  GtkFlowBox *findings;
  GtkWidget *dominator_box;
  TksFlameView *dominators;
  GtkBox *rankings;
  GtkBox *tiles;
  GtkBox *left;
  GtkBox *right;
  GtkBox *problems;
};

G_DEFINE_FINAL_TYPE (TksOverviewPage, tks_overview_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksSpan range;
  TksOwnership ownership;
  TksReport *report;
} Request;

static void
summarise (Request *request)
{
  request->report = tks_summary_new (request->run, request->range, TKS_FOR_THE_USER,
                                     &request->ownership);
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

static void
show_ranking (TksOverviewPage *self, const TksSection *section, const char *page, const char *topic)
{
  if (tks_section_has_rows (section))
    gtk_box_append (self->rankings,
                    tks_ranking_view_new (section->table, section->title, page, topic));
}

static void
show_answer (TksOverviewPage *self, const TksReport *report, gboolean is_snapshot)
{
  const TksSection *split = tks_report_find_table (report, is_snapshot ? "largest" : "time_split");
  TksTable *findings = tks_report_find_table (report, "findings")->table;
  g_autofree char *verdict = tks_printable (report->sections.at[0].verdict);

  gtk_label_set_text (self->verdict, verdict);
  adw_bin_set_child (self->split, tks_section_has_rows (split)
                                      ? tks_share_bar_new (split->table, split->title)
                                      : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->split), tks_section_has_rows (split));

  for (GtkFlowBoxChild *child;
       (child = gtk_flow_box_get_child_at_index (self->findings, 0)) != NULL;)
    gtk_flow_box_remove (self->findings, GTK_WIDGET (child));
  for (gsize row = 0; row < tks_table_count_rows (findings); row++)
    gtk_flow_box_append (self->findings, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child",
                                                       tks_finding_card_new (findings, row),
                                                       "focusable", FALSE, NULL));
  gtk_flow_box_set_max_children_per_line (
      self->findings,
      CLAMP (tks_table_count_rows (findings) == 4 ? 2 : tks_table_count_rows (findings), 1, 3));
  gtk_widget_set_visible (GTK_WIDGET (self->findings), tks_table_count_rows (findings) > 0);

  show_ranking (self, tks_report_find_table (report, "hottest"), "time", "function");
  show_ranking (self, tks_report_find_table (report, "largest"), is_snapshot ? "retainers" : "heap",
                is_snapshot ? "constructor" : "band");
}

/* NULL for a part of the answer. Of the figures, what was recorded is on the left, and what the
 * runtime did on the right. */
static GtkBox *
place_for (TksOverviewPage *self, const TksSection *section)
{
  if (section->facts.len == 0)
    return g_strcmp0 (section->table_key, "problems") == 0 ? self->problems : NULL;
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
  GtkBox *boxes[] = { self->rankings, self->left, self->right, self->problems };

  tks_remove_children (self->tiles);
  show_tiles (self, report);
  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    tks_remove_children (boxes[i]);
  show_answer (self, report, request->run->graph != NULL);
  tks_column_foreach (section, &report->sections)
    if (tks_section_is_for_people (section) && place_for (self, section) != NULL)
      gtk_box_append (place_for (self, section), tks_section_view_new (section));
  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    gtk_widget_set_visible (GTK_WIDGET (boxes[i]),
                            gtk_widget_get_first_child (GTK_WIDGET (boxes[i])) != NULL);
}

static const TksJobKind summary_job = { TKS_JOB_STEPS (Request, summarise, show_summary,
                                                       clear_request) };

typedef struct
{
  TksGraph *graph;
  TksPathTree *paths;
} Dominators;

static void
find_dominators (Dominators *request)
{
  request->paths = tks_dominator_tree_new (request->graph);
}

static void
show_dominators (TksOverviewPage *self, Dominators *request)
{
  tks_flame_view_set_tree (self->dominators, request->paths->tree, NULL);
  gtk_widget_set_visible (self->dominator_box, TRUE);
}

static void
clear_dominators (Dominators *request)
{
  g_clear_pointer (&request->paths, tks_path_tree_unref);
  g_object_unref (request->graph);
}

static const TksJobKind dominators_job = { TKS_JOB_STEPS (Dominators, find_dominators,
                                                          show_dominators, clear_dominators) };

static void
on_dominator_activated (TksOverviewPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", "dominators");
}

static void
tks_overview_page_refresh (TksPage *page)
{
  Request request = { g_object_ref (tks_page_get_run (page)), tks_page_get_selection (page),
                      tks_options_get_ownership (page->options) };

  tks_job_submit (page, &summary_job, &request);
  if (request.run->graph != NULL)
    tks_job_submit (page, &dominators_job, &(Dominators){ g_object_ref (request.run->graph) });
}

static void
tks_overview_page_class_init (TksOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TKS_PAGE_CLASS (klass)->options_type = TKS_TYPE_OPTIONS;
  TKS_PAGE_CLASS (klass)->refresh = tks_overview_page_refresh;

  tks_widget_class_set_template (widget_class, "pages/overview/tks-overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, tiles);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, split);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, findings);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, dominator_box);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, dominators);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, rankings);
  gtk_widget_class_bind_template_callback (widget_class, on_dominator_activated);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, left);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, right);
  gtk_widget_class_bind_template_child (widget_class, TksOverviewPage, problems);
}

static void
tks_overview_page_init (TksOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
