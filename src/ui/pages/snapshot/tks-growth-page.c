/* Two snapshots compared: what grew, and along which paths. */
#include "analysis/snapshot/tks-snapshot-diff.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"
#include "ui/pages/tks-tabs.h"
#include "ui/widgets/tks-compat.h"
#include "view/options/tks-tree-options.h"
#include "view/tks-load.h"

#include <glib/gi18n.h>

struct _TksGrowthPage
{
  TksSnapshotPage parent_instance;

  GtkStack *states;
  AdwStatusPage *status_page;
  GtkBox *tab_buttons;
  GtkLabel *title_label;
  TksTableView *row_view;

  TksSession *other;
  gboolean is_swapped;
  char *other_name; /* As the options have it; or NULL. */
  TksTable *census; /* NULL until it has been made for the two that are compared. */
};

G_DEFINE_FINAL_TYPE (TksGrowthPage, tks_growth_page, TKS_TYPE_SNAPSHOT_PAGE)

typedef struct
{
  TksGraph *graphs[TKS_N_SIDES];

  char *name;
  gboolean wants_census;
  TksTable *census;
  TksTable *paths;
  TksPathTree *tree;
} Request;

static TksSession *
session_of (TksGrowthPage *self, TksSide side)
{
  return (side == TKS_AFTER) != self->is_swapped ? self->other : TKS_PAGE (self)->session;
}

static TksGraph *
graph_of (TksGrowthPage *self, TksSide side)
{
  return tks_session_get_run (session_of (self, side))->graph;
}

/* NULL while no row is picked. */
static const char *
picked_text (TksGrowthPage *self, guint column)
{
  guint32 row = tks_table_view_get_picked (self->row_view);
  return self->census != NULL && row < tks_table_count_rows (self->census)
             ? tks_table_get (self->census, row, column).text
             : NULL;
}

static void
compare (Request *request)
{
  if (request->wants_census)
    request->census = tks_census_diff_new (request->graphs);
  request->tree = tks_growth_new (request->graphs, request->name, &request->paths);
}

static void
show_comparison (TksGrowthPage *self, const Request *request)
{

  if (self->census == NULL && request->census != NULL)
    {
      self->census = tks_table_ref (request->census);
      tks_table_view_set_table (self->row_view, self->census);
      gtk_stack_set_visible_child_name (self->states, "comparison");
      if (gtk_widget_get_mapped (GTK_WIDGET (self)))
        gtk_widget_grab_focus (GTK_WIDGET (self));
    }
  tks_table_view_set_table (self->parent_instance.closure_view, request->paths);
  tks_snapshot_page_set_paths (self, request->tree);
}

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->census, tks_table_unref);
  g_clear_pointer (&request->paths, tks_table_unref);
  g_clear_pointer (&request->tree, tks_path_tree_unref);
  g_object_unref (request->graphs[TKS_BEFORE]);
  g_object_unref (request->graphs[TKS_AFTER]);
  g_free (request->name);
}

static const TksJobKind compare_job = { TKS_JOB_STEPS (Request, compare, show_comparison,
                                                       clear_request) };

static void
tks_growth_page_refresh (TksPage *page)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (page);

  if (self->other == NULL)
    return;

  g_autofree char *title = g_strdup_printf ("%s → %s",
                                            tks_session_get_name (session_of (self, TKS_BEFORE)),
                                            tks_session_get_name (session_of (self, TKS_AFTER)));
  Request request = {
    { g_object_ref (graph_of (self, TKS_BEFORE)), g_object_ref (graph_of (self, TKS_AFTER)) },

    g_strdup (self->census != NULL
                  ? picked_text (self, tks_table_find_column (self->census, "name"))
                  : NULL),
    self->census == NULL
  };

  gtk_label_set_text (self->title_label, title);
  tks_page_set_title (self, g_strdup (title));
  tks_job_submit (self, &compare_job, &request);
}

static void
start_over (TksGrowthPage *self)
{
  tks_job_cancel (self, &compare_job);
  g_clear_pointer (&self->census, tks_table_unref);
  tks_table_view_pick (self->row_view, TKS_NONE);
  tks_page_invalidate (TKS_PAGE (self));
}

static void
compare_with (TksGrowthPage *self, TksSession *session)
{
  g_set_object (&self->other, session);
  tks_load_cancel (self);
  start_over (self);
}

static void
show_status (TksGrowthPage *self, const char *title, const char *text)
{
  adw_status_page_set_title (self->status_page, title);
  tks_status_page_set_text (self->status_page, text);
  gtk_stack_set_visible_child_name (self->states, "status");
}

static void
on_loaded (gpointer owner, GFile *file, TksRun *run, const GError *error)
{
  TksGrowthPage *self = owner;
  g_autoptr (TksSession) session = run != NULL && run->graph != NULL
                                       ? tks_session_new (run, file, NULL)
                                       : NULL;

  if (session != NULL)
    compare_with (self, session);
  else
    show_status (self, _ ("Could Not Compare"),
                 run == NULL ? error->message : tks_explain_lone_snapshot ());
}

static void
follow_sides (TksGrowthPage *self)
{
  const TksSnapshotOptions *options = TKS_PAGE (self)->options;
  const char *before = options->before != NULL ? options->before[0] : NULL;
  gboolean is_swapped = before != NULL && !g_str_equal (before, TKS_THIS_RUN);
  const char *name = is_swapped || options->after == NULL ? before : options->after[0];
  TksSession *previous = tks_session_get_previous (TKS_PAGE (self)->session);

  if (is_swapped != self->is_swapped)
    {
      self->is_swapped = is_swapped;
      start_over (self);
    }
  if (g_strcmp0 (name, TKS_PREVIOUS_RUN) == 0 && previous != NULL && previous != self->other)
    compare_with (self, previous);
  if (name == NULL || g_strcmp0 (name, self->other_name) == 0)
    return;
  g_free (self->other_name);
  self->other_name = g_strdup (name);
  if (g_str_equal (name, TKS_PREVIOUS_RUN))
    return;

  g_autoptr (GFile) file = g_file_parse_name (name);
  g_autofree char *title = tks_file_dup_name (file);
  g_clear_object (&self->other);
  start_over (self);
  show_status (self, _ ("Loading"), title);
  tks_load_start (self, file, (TksLoadOptions){ 0 }, on_loaded);
}

static void
set_sides (TksGrowthPage *self, const char *other, gboolean is_swapped)
{
  const char *sides[][2] = { { TKS_THIS_RUN }, { other } };

  g_object_set (TKS_PAGE (self)->options, "before", sides[is_swapped], "after", sides[!is_swapped],
                NULL);
}

static void
tks_growth_page_follow_options (TksPage *page)
{
  tks_snapshot_page_follow_options (page);
  follow_sides (TKS_GROWTH_PAGE (page));
}

static void
load_chosen (GtkWidget *self, GFile *file)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_clear_pointer (&TKS_GROWTH_PAGE (self)->other_name, g_free);
  set_sides (TKS_GROWTH_PAGE (self), name, FALSE);
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_choose_profiles (self, load_chosen);
}

static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_sides (self, TKS_GROWTH_PAGE (self)->other_name, !TKS_GROWTH_PAGE (self)->is_swapped);
}

static void
on_tab_chosen (GtkWidget *tab, GtkWidget *button)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (gtk_widget_get_ancestor (button, TKS_TYPE_GROWTH_PAGE));

  g_free (self->other_name);
  self->other_name = g_file_get_parse_name (tks_session_get_file (tks_tab_get_session (tab)));
  set_sides (self, self->other_name, FALSE);
  compare_with (self, tks_tab_get_session (tab));
}

static void
offer_tabs (TksGrowthPage *self)
{
  g_autoptr (GPtrArray) tabs = tks_tabs_list_snapshots (GTK_WIDGET (self));

  tks_remove_children (self->tab_buttons);
  for (guint i = 0; i < tabs->len; i++)
    {
      GtkWidget *tab = g_ptr_array_index (tabs, i);
      g_autofree char *label = g_strdup_printf (_ ("Compare with %s"),
                                                tks_session_get_name (tks_tab_get_session (tab)));
      GtkWidget *button = gtk_button_new_with_label (label);

      gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                               PANGO_ELLIPSIZE_MIDDLE);
      gtk_widget_add_css_class (button, "pill");
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_tab_chosen), tab,
                               G_CONNECT_SWAPPED);
      gtk_box_append (self->tab_buttons, button);
    }
}

static void
add_total (TksDetails *details, const char *title, TksCellType type, guint64 before, guint64 after)
{
  g_auto (TksCard) card = { 0 };

  tks_card_add (&card, _ ("Before"), tks_cell_format (TKS_AMOUNT (before), type), NULL);
  tks_card_add (&card, _ ("After"), tks_cell_format (TKS_AMOUNT (after), type), NULL);
  tks_card_add (
      &card, _ ("Change"),
      tks_cell_format (TKS_REAL ((double) after - (double) before), tks_cell_type_of_change (type)),
      NULL);
  tks_details_add (details, title, tks_card_view_new (&card));
}

static void
tks_growth_page_describe (TksSnapshotPage *page)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (page);
  const char *name = picked_text (self, 0);

  tks_snapshot_page_show_card (page, name != NULL ? name : _ ("Whole heap"), NULL, NULL);
  if (self->other == NULL)
    return;

  const TksGraph *before = graph_of (self, TKS_BEFORE);
  const TksGraph *after = graph_of (self, TKS_AFTER);
  tks_details_add_hint (
      page->details,
      _ ("The graph shows the bytes gained at the end of each shortest path. Pick a row to see its closures alone."));
  add_total (page->details, _ ("Live Size of the Heap"), TKS_CELL_BYTES, before->n_bytes,
             after->n_bytes);
  add_total (page->details, _ ("Closures in the Heap"), TKS_CELL_COUNT, before->n_closures,
             after->n_closures);
  if (before->image->is_profiled != after->image->is_profiled)
    tks_details_add_hint (page->details,
                          _ ("Only one is a profiled build, whose closures are 16 bytes larger"));
  if (tks_session_get_run (self->other)->problems.len > 0)
    tks_details_add_hint (page->details, self->is_swapped
                                             ? _ ("The file before is damaged or incomplete.")
                                             : _ ("The file after is damaged or incomplete."));
}

static gboolean
tks_growth_page_step_back (TksPage *page)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (page);

  if (TKS_PAGE_CLASS (tks_growth_page_parent_class)->step_back (page))
    return TRUE;
  if (picked_text (self, 0) == NULL)
    return FALSE;
  tks_table_view_pick (self->row_view, TKS_NONE);
  tks_page_invalidate (page);
  return TRUE;
}

static gboolean
tks_growth_page_grab_focus (GtkWidget *widget)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (widget);

  return self->census != NULL
             ? gtk_widget_grab_focus (GTK_WIDGET (self->row_view))
             : gtk_widget_child_focus (GTK_WIDGET (self->status_page), GTK_DIR_TAB_FORWARD);
}

static void
tks_growth_page_dispose (GObject *object)
{
  TksGrowthPage *self = TKS_GROWTH_PAGE (object);

  g_clear_pointer (&self->other_name, g_free);
  g_clear_object (&self->other);
  g_clear_pointer (&self->census, tks_table_unref);

  G_OBJECT_CLASS (tks_growth_page_parent_class)->dispose (object);
}

static void
tks_growth_page_class_init (TksGrowthPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_growth_page_dispose;
  widget_class->grab_focus = tks_growth_page_grab_focus;
  TKS_PAGE_CLASS (klass)->refresh = tks_growth_page_refresh;
  TKS_PAGE_CLASS (klass)->step_back = tks_growth_page_step_back;
  klass->parent_class.describe = tks_growth_page_describe;

  tks_snapshot_page_class_set_template (klass, "tks-growth-page.ui");
  tks_snapshot_page_class_bind_paths (klass);
  TKS_PAGE_CLASS (klass)->set_up = TKS_PAGE_CLASS (klass)->follow_options =
      tks_growth_page_follow_options;
  gtk_widget_class_bind_template_child (widget_class, TksGrowthPage, states);
  gtk_widget_class_bind_template_child (widget_class, TksGrowthPage, status_page);
  gtk_widget_class_bind_template_child (widget_class, TksGrowthPage, tab_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksGrowthPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksGrowthPage, row_view);
  gtk_widget_class_bind_template_callback (widget_class, offer_tabs);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_growth_page_init (TksGrowthPage *self)
{

  static const GActionEntry actions[] = { { "choose", on_choose }, { "swap", on_swap } };
  TksSnapshotPage *base = &self->parent_instance;

  tks_snapshot_page_init_template (self);
  tks_snapshot_page_init_paths (self);
  base->has_foreign_paths = TRUE;
  base->page.table = self->row_view;
  g_action_map_add_action_entries (base->page.actions, actions, G_N_ELEMENTS (actions), self);
}
