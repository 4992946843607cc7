#include "analysis/snapshot/tks-band.h"
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-closure-text.h"
#include "analysis/snapshot/tks-inspection.h"
#include "base/tks-units.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"

#include <glib/gi18n.h>

#define MAX_ROWS 10000

struct _TksInspectorPage
{
  TksSnapshotPage parent_instance;

  GtkLabel *title_label;
  GtkEditable *address_entry;
  GtkLabel *fields_label;
  GtkLabel *referrers_label;
  TksTableView *referrer_view;

  TksIndexColumn history;
  gsize place;
  guint32 shown_node;
  TksReport *report;
};

G_DEFINE_FINAL_TYPE (TksInspectorPage, tks_inspector_page, TKS_TYPE_SNAPSHOT_PAGE)

typedef struct
{
  TksGraph *graph;
  guint32 node;
  TksReport *report;
} Request;

static void
inspect (Request *request)
{
  request->report = tks_inspection_new (request->graph, request->node, MAX_ROWS);
}

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->report, tks_report_free);
  g_object_unref (request->graph);
}

static void
name_table (GtkLabel *label, const char *title, const TksReport *report, const char *count_key)
{
  guint64 n_rows = tks_report_find (report, NULL, count_key)->value.amount;
  g_autofree char *shown = tks_format_count (MAX_ROWS);
  g_autofree char *all = tks_format_count (n_rows);
  /* Translators: a title such as "Fields", and two numbers. */
  g_autofree char *excerpt = g_strdup_printf (_ ("%s: the first %s of %s"), title, shown, all);

  gtk_label_set_text (label, n_rows > MAX_ROWS ? excerpt : title);
}

static void
show_inspection (TksInspectorPage *self, Request *request)
{
  gboolean is_roots = request->node == TKS_ROOTS_NODE;
  g_autofree char *title = tks_info_dup_title (tks_graph_get_info (request->graph, request->node));
  g_autofree char *printable = tks_printable (title);
  g_autofree char *address = tks_format_address (request->graph->addresses.at[request->node]);

  g_clear_pointer (&self->report, tks_report_free);
  self->report = g_steal_pointer (&request->report);
  self->shown_node = request->node;
  gtk_label_set_text (self->title_label, printable);
  gtk_editable_set_text (self->address_entry, is_roots ? "" : address);
  name_table (self->fields_label, is_roots ? _ ("Roots") : _ ("Fields"), self->report,
              "field_count");
  name_table (self->referrers_label, _ ("Referrers"), self->report, "referrer_count");
  tks_snapshot_page_set_closures (self, self->report->sections.at[TKS_INSPECTION_FIELDS].table);
  tks_table_view_set_table (self->referrer_view,
                            self->report->sections.at[TKS_INSPECTION_REFERRERS].table);
  tks_table_view_pick (self->referrer_view, TKS_NONE);
  tks_snapshot_page_pick (self, request->node);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static const TksJobKind inspect_job = { TKS_JOB_STEPS (Request, inspect, show_inspection,
                                                       clear_request) };

static void
tks_inspector_page_refresh (TksPage *page)
{
  TksInspectorPage *self = TKS_INSPECTOR_PAGE (page);
  Request request = { g_object_ref (tks_snapshot_page_get_graph (page)),
                      self->history.at[self->place] };

  tks_actions_enable (self->parent_instance.page.actions, "back", self->place > 0);
  tks_actions_enable (self->parent_instance.page.actions, "forward",
                      self->place + 1 < self->history.len);
  tks_job_submit (self, &inspect_job, &request);
}

static void
tks_inspector_page_reveal (TksPage *page, const char *topic, guint64 node)
{
  TksInspectorPage *self = TKS_INSPECTOR_PAGE (page);

  if (node >= tks_snapshot_page_get_graph (page)->n_nodes || node == self->history.at[self->place])
    return;
  self->history.len = ++self->place;
  tks_column_append (&self->history, (guint32) node);
  tks_page_invalidate (page);
}

static gboolean
tks_inspector_page_step_back (TksPage *page)
{
  TksInspectorPage *self = TKS_INSPECTOR_PAGE (page);

  if (self->place == 0)
    return FALSE;
  self->place--;
  tks_page_invalidate (page);
  return TRUE;
}

static void
on_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_inspector_page_step_back (self);
}

static void
on_forward (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksInspectorPage *self = user_data;

  self->place = MIN (self->place + 1, self->history.len - 1);
  tks_page_invalidate (user_data);
}

static void
on_show_roots (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_inspector_page_reveal (self, "closure", TKS_ROOTS_NODE);
}

static void
on_address_entered (TksInspectorPage *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->address_entry)));
  guint64 address;
  guint32 node = tks_parse_address (text, &address)
                     ? tks_graph_find (tks_snapshot_page_get_graph (self), address)
                     : TKS_NONE;

  if (node != TKS_NONE)
    tks_inspector_page_reveal (TKS_PAGE (self), "closure", node);
  else
    tks_toast (GTK_WIDGET (self), _ ("No live closure starts at that address"));
}

static guint32
picked_referrer (TksInspectorPage *self)
{
  return tks_table_get_node (
      self->report != NULL ? self->report->sections.at[TKS_INSPECTION_REFERRERS].table : NULL,
      tks_table_view_get_picked (self->referrer_view));
}

static void
on_referrer_picked (TksInspectorPage *self)
{
  if (picked_referrer (self) != TKS_NONE)
    tks_snapshot_page_pick (self, picked_referrer (self));
}

static void
on_referrer_activated (TksInspectorPage *self)
{
  tks_inspector_page_reveal (TKS_PAGE (self), "closure", picked_referrer (self));
}

static void
tks_inspector_page_describe (TksSnapshotPage *page)
{
  TksInspectorPage *self = TKS_INSPECTOR_PAGE (page);

  if (self->shown_node != TKS_ROOTS_NODE)
    {
      tks_snapshot_page_pick (page, self->shown_node);
      return;
    }
  tks_snapshot_page_show_card (page, _ ("Roots"), NULL, NULL);
  tks_details_add_hint (
      page->details,
      _ ("All that is live can be reached from these. Open a row to follow its pointer."));
}

static void
tks_inspector_page_finalize (GObject *object)
{
  tks_column_clear (&TKS_INSPECTOR_PAGE (object)->history);
  g_clear_pointer (&TKS_INSPECTOR_PAGE (object)->report, tks_report_free);

  G_OBJECT_CLASS (tks_inspector_page_parent_class)->finalize (object);
}

static void
tks_inspector_page_class_init (TksInspectorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_inspector_page_finalize;
  page_class->refresh = tks_inspector_page_refresh;
  page_class->reveal = tks_inspector_page_reveal;
  page_class->step_back = tks_inspector_page_step_back;
  klass->parent_class.describe = tks_inspector_page_describe;

  tks_snapshot_page_class_set_template (klass, "tks-inspector-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksInspectorPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksInspectorPage, address_entry);
  gtk_widget_class_bind_template_child (widget_class, TksInspectorPage, fields_label);
  gtk_widget_class_bind_template_child (widget_class, TksInspectorPage, referrers_label);
  gtk_widget_class_bind_template_child (widget_class, TksInspectorPage, referrer_view);
  gtk_widget_class_bind_template_callback (widget_class, on_address_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_referrer_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_referrer_activated);
}

/* A list takes the arrow keys, whatever is held with them, so these come first. */
static void
add_history_keys (TksInspectorPage *self)
{
  static const char *const keys[][2] = {
    { "<Alt>Left", "page.back" },
    { "<Alt>Right", "page.forward" },
    { "<Alt>Home", "page.show-roots" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]),
                          gtk_named_action_new (keys[i][1])));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
tks_inspector_page_init (TksInspectorPage *self)
{
  static const GActionEntry actions[] = { { "back", on_back },
                                          { "forward", on_forward },
                                          { "show-roots", on_show_roots } };

  tks_column_append (&self->history, TKS_ROOTS_NODE);
  tks_snapshot_page_init_template (self);
  g_action_map_add_action_entries (self->parent_instance.page.actions, actions,
                                   G_N_ELEMENTS (actions), self);
  add_history_keys (self);
  TKS_PAGE (self)->search_entry = self->address_entry;
}
