#include "ui/pages/snapshot/tks-snapshot-page.h"

#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-closure-text.h"
#include "analysis/snapshot/tks-inspection.h"
#include "config.h"
#include "ui/widgets/tks-chip-bar.h"

G_DEFINE_ABSTRACT_TYPE (TksSnapshotPage, tks_snapshot_page, TKS_TYPE_PAGE)

TksGraph *
tks_snapshot_page_get_graph (gpointer page)
{
  return tks_page_get_run (page)->graph;
}

void
tks_snapshot_page_show_card (gpointer page, const char *title, const TksSection *section,
                             const char *location)
{
  TksSnapshotPage *self = page;
  g_auto (TksCard) card = { g_strdup (title), g_strdup (location) };

  for (gsize i = 0; section != NULL && i < section->facts.len; i++)
    {
      const TksFact *fact = &section->facts.at[i];

      /* The title and the subtitle say these. */
      if (tks_fact_is_for_people (fact) && g_strcmp0 (fact->key, "name") != 0
          && g_strcmp0 (fact->key, "location") != 0)
        tks_card_add (&card, fact->title, tks_cell_format (fact->value, fact->type), NULL);
    }
  tks_details_show (self->details, &card);
  tks_source_pane_show (self->source, location != NULL ? location : "", NULL, NULL);
}

void
tks_snapshot_page_pick (gpointer page, guint32 node)
{
  TksSnapshotPage *self = page;
  TksSnapshotPageClass *klass = TKS_SNAPSHOT_PAGE_GET_CLASS (self);
  TksGraph *graph = tks_snapshot_page_get_graph (self);

  self->picked = node != TKS_ROOTS_NODE ? node : TKS_NONE;
  tks_actions_enable (self->page.actions, "inspect", self->picked != TKS_NONE);
  tks_actions_enable (self->page.actions, "show-retainers", self->picked != TKS_NONE);
  if (self->picked == TKS_NONE)
    {
      klass->describe (self);
      return;
    }

  const TksInfo *info = tks_graph_get_info (graph, node);
  g_autofree char *title = tks_info_dup_title (info);
  g_autoptr (TksReport) report = tks_report_new ();
  tks_report_begin_section (report, NULL, NULL);
  tks_report_closure (report, graph, node);
  tks_snapshot_page_show_card (self, title, report->sections.at, info->source.location);
  if (klass->add_details != NULL)
    klass->add_details (self);
}

void
tks_snapshot_page_set_closures (gpointer page, TksTable *table)
{
  TksSnapshotPage *self = page;

  tks_table_ref (table);
  g_clear_pointer (&self->closures, tks_table_unref);
  self->closures = table;
  tks_table_view_set_table (self->closure_view, table);
  tks_table_view_pick (self->closure_view, TKS_NONE);
}

static void
on_closure_picked (TksSnapshotPage *self)
{
  guint32 row = tks_table_view_get_picked (self->closure_view);

  if (self->closures == NULL)
    return;
  tks_snapshot_page_pick (self, tks_table_get_node (self->closures, row));

  /* A stack frame has a place of its own in the source, apart from the closure that it holds. */
  guint column = tks_table_find_column (self->closures, "location");
  if (self->picked != TKS_NONE && column != TKS_UNSORTED
      && row < tks_table_count_rows (self->closures))
    tks_source_pane_show (self->source, tks_table_get (self->closures, row, column).text, NULL,
                          NULL);
}

static void
on_closure_activated (TksSnapshotPage *self)
{
  on_closure_picked (self);
  if (self->closures != NULL && self->picked != TKS_NONE)
    tks_reveal (self, "inspector", "closure", self->picked);
}

static void
on_inspect (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_reveal (self, "inspector", "closure", TKS_SNAPSHOT_PAGE (self)->picked);
}

static void
on_show_retainers (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_reveal (self, "retainers", "closure", TKS_SNAPSHOT_PAGE (self)->picked);
}

static void
note_table_in_use (TksSnapshotPage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkWidget *view = focus != NULL ? gtk_widget_get_ancestor (focus, TKS_TYPE_TABLE_VIEW) : NULL;

  if (view != NULL && gtk_widget_is_ancestor (view, GTK_WIDGET (self)))
    self->page.table = TKS_TABLE_VIEW (view);
}

static gboolean
tks_snapshot_page_has_menu_for (TksPage *page, GtkWidget *widget)
{
  GtkWidget *table = gtk_widget_get_ancestor (widget, TKS_TYPE_TABLE_VIEW);

  if (table != NULL)
    page->table = TKS_TABLE_VIEW (table);
  return TKS_IS_FLAME_VIEW (widget);
}

static gboolean
tks_snapshot_page_step_back (TksPage *page)
{
  TksSnapshotPage *self = TKS_SNAPSHOT_PAGE (page);

  if (self->flame != NULL && tks_flame_view_is_zoomed (self->flame))
    tks_flame_view_zoom (self->flame, TKS_ZOOM_RESET);
  else
    return tks_page_clear_search (page);
  return TRUE;
}

static void
tks_snapshot_page_zoom (TksPage *page, double factor)
{
  if (TKS_SNAPSHOT_PAGE (page)->paths != NULL)
    tks_flame_view_zoom (TKS_SNAPSHOT_PAGE (page)->flame, factor);
}

static gboolean
tks_snapshot_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksSnapshotPage *self = TKS_SNAPSHOT_PAGE (page);

  tks_source_pane_set_session (self->source, page->session);
  tks_snapshot_page_pick (self, TKS_NONE);
  return TRUE;
}

static gboolean
tks_snapshot_page_grab_focus (GtkWidget *widget)
{
  TksSnapshotPage *self = TKS_SNAPSHOT_PAGE (widget);
  return gtk_widget_grab_focus (self->flame != NULL ? GTK_WIDGET (self->flame)
                                                    : GTK_WIDGET (self->closure_view));
}

static void
tks_snapshot_page_dispose (GObject *object)
{
  TksSnapshotPage *self = TKS_SNAPSHOT_PAGE (object);

  g_clear_pointer (&self->closures, tks_table_unref);
  g_clear_pointer (&self->paths, tks_path_tree_unref);
  g_clear_pointer (&self->matches, tks_matches_unref);

  G_OBJECT_CLASS (tks_snapshot_page_parent_class)->dispose (object);
}

void
tks_snapshot_page_class_set_template (gpointer klass, const char *name)
{
  GtkWidgetClass *widget_class = klass;
  g_autofree char *path = g_strconcat (TKS_RESOURCE_PATH "/pages/snapshot/", name, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, path);
  gtk_widget_class_bind_template_child (widget_class, TksSnapshotPage, details);
  gtk_widget_class_bind_template_child (widget_class, TksSnapshotPage, source);
  gtk_widget_class_bind_template_child (widget_class, TksSnapshotPage, closure_view);
  gtk_widget_class_bind_template_child (widget_class, TksPage, menu);
}

void
tks_snapshot_page_init_template (gpointer page)
{
  static const GActionEntry actions[] = {
    { "inspect", on_inspect },
    { "show-retainers", on_show_retainers },
  };
  TksSnapshotPage *self = page;

  g_action_map_add_action_entries (self->page.actions, actions, G_N_ELEMENTS (actions), self);
  gtk_widget_init_template (page);
  self->page.table = self->closure_view;

  g_signal_connect_swapped (self->closure_view, "picked", G_CALLBACK (on_closure_picked), self);
  g_signal_connect_swapped (self->closure_view, "activated", G_CALLBACK (on_closure_activated),
                            self);
}

static gboolean
on_key_pressed (TksSnapshotPage *self)
{
  note_table_in_use (self);
  return GDK_EVENT_PROPAGATE;
}

static void
tks_snapshot_page_class_init (TksSnapshotPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_snapshot_page_dispose;
  widget_class->grab_focus = tks_snapshot_page_grab_focus;
  page_class->open = tks_snapshot_page_open;
  page_class->options_type = TKS_TYPE_SNAPSHOT_OPTIONS;
  page_class->has_menu_for = tks_snapshot_page_has_menu_for;
  page_class->zoom = tks_snapshot_page_zoom;
  page_class->step_back = tks_snapshot_page_step_back;

  tks_widget_class_add_shortcut (widget_class, "i", "page.inspect", NULL);
  tks_widget_class_add_shortcut (widget_class, "r", "page.show-retainers", NULL);
  tks_page_class_add_copy_keys (widget_class);
}

static void
tks_snapshot_page_init (TksSnapshotPage *self)
{
  self->picked = TKS_NONE;
  gtk_event_controller_set_propagation_phase (
      tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                          G_CALLBACK (on_key_pressed)),
      GTK_PHASE_CAPTURE);
}
