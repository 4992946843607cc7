#include "ui/pages/tks-page.h"

#include "analysis/shapes/tks-survey.h"
#include "base/tks-enum.h"
#include "ui/widgets/tks-advice-view.h"
#include "ui/widgets/tks-bindings.h"

G_DEFINE_ABSTRACT_TYPE (TksPage, tks_page, ADW_TYPE_BIN)

enum
{
  PROP_SHOWS_DETAILS = 1,
};

static void
catch_up (TksPage *self)
{
  if (!self->is_stale || !self->has_data || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->is_stale = FALSE;
  TKS_PAGE_GET_CLASS (self)->refresh (self);
}

void
tks_page_invalidate (TksPage *self)
{
  self->is_stale = TRUE;
  catch_up (self);
}

void
tks_page_submit (gpointer self, const TksJobKind *kind, gconstpointer request)
{
  tks_job_submit (self, TKS_PAGE (self)->job = kind, request);
}

static void
start_over (TksPage *self)
{
  if (self->job != NULL)
    tks_job_cancel (self, self->job);
  tks_page_invalidate (self);
}

static void
on_options_changed (TksPage *self)
{
  (self->has_data ? TKS_PAGE_GET_CLASS (self)->follow_options : start_over) (self);
}

GRegex *
tks_page_dup_pattern (gpointer page)
{
  TksPage *self = page;
  g_autoptr (GError) error = NULL;
  GRegex *pattern = tks_options_dup_pattern (self->options, &error);

  (error != NULL ? gtk_widget_add_css_class
                 : gtk_widget_remove_css_class) (GTK_WIDGET (self->search_entry), "error");
  return pattern;
}

void
tks_page_set_title (gpointer page, char *title)
{
  TksPage *self = page;
  g_autofree char *earlier = self->title;

  self->title = title;
  if (g_strcmp0 (earlier, title) != 0)
    g_signal_emit_by_name (self->session, "view-changed");
}

gboolean
tks_page_clear_search (TksPage *self)
{
  if (self->search_entry == NULL || *gtk_editable_get_text (self->search_entry) == '\0')
    return FALSE;

  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self));
  return TRUE;
}

static void
on_stop_search (TksPage *self)
{
  if (!tks_page_clear_search (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
show_menu_at (TksPage *self, int x, int y)
{
  if (self->menu == NULL
      || !g_action_group_get_action_enabled (G_ACTION_GROUP (self->actions), "menu"))
    return;

  if (self->popover == NULL)
    {
      self->popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", self->menu, "has-arrow",
                                    FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
on_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_menu_at (self, gtk_widget_get_width (self) / 4, gtk_widget_get_height (self) / 4);
}

/* Noted at once, as picking what is there can change the layout. */
static void
on_secondary_press (TksPage *self, int n_presses, double x, double y)
{
  g_set_weak_pointer (&self->pressed, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));
}

static void
on_secondary_release (TksPage *self, int n_presses, double x, double y)
{
  GtkWidget *target = self->pressed;

  if (target != NULL && self->has_data && self->menu != NULL
      && (TKS_PAGE_GET_CLASS (self)->has_menu_for (self, target)
          || gtk_widget_get_ancestor (target, TKS_TYPE_TABLE_VIEW) != NULL))
    show_menu_at (self, (int) x, (int) y);
}

static gboolean
shows_table (TksPage *self)
{
  return self->has_data && self->table != NULL && gtk_widget_get_mapped (GTK_WIDGET (self->table));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (shows_table (self))
    tks_table_view_copy (TKS_PAGE (self)->table,
                         g_str_equal (g_action_get_name (G_ACTION (action)), "copy-table"));
}

/* A screen reader would otherwise find every page that has ever been shown. */
static void
tks_page_unmap (GtkWidget *widget)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
  GTK_WIDGET_CLASS (tks_page_parent_class)->unmap (widget);
}

static void
tks_page_map (GtkWidget *widget)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_HIDDEN, FALSE, -1);
  GTK_WIDGET_CLASS (tks_page_parent_class)->map (widget);
  catch_up (TKS_PAGE (widget));
}

static void
tks_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, TKS_PAGE (object)->shows_details);
}

static void
tks_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TKS_PAGE (object)->shows_details = g_value_get_boolean (value);
}

static void
tks_page_dispose (GObject *object)
{
  TksPage *self = TKS_PAGE (object);

  self->has_data = FALSE;
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_weak_pointer (&self->pressed);
  g_clear_object (&self->content);
  G_OBJECT_CLASS (tks_page_parent_class)->dispose (object);
}

static void
tks_page_finalize (GObject *object)
{
  g_clear_object (&TKS_PAGE (object)->session);
  g_free (TKS_PAGE (object)->title);
  G_OBJECT_CLASS (tks_page_parent_class)->finalize (object);
}

static void
zoom_selection (TksPage *self, double factor)
{
  tks_session_zoom (self->session, factor, 0.5);
}

static void
tks_page_class_init (TksPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = tks_page_dispose;
  object_class->finalize = tks_page_finalize;
  object_class->get_property = tks_page_get_property;
  object_class->set_property = tks_page_set_property;
  widget_class->map = tks_page_map;
  widget_class->unmap = tks_page_unmap;
  klass->follow_options = start_over;
  klass->zoom = zoom_selection;
  klass->step_back = tks_page_clear_search;

  g_object_class_install_property (
      object_class, PROP_SHOWS_DETAILS,
      g_param_spec_boolean ("shows-details", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  tks_widget_class_add_shortcut (widget_class, "Menu|<Shift>F10", "page.menu", NULL);
}

void
tks_page_class_add_digit_keys (gpointer klass, const char *name, GType type)
{
  for (int value = 0; tks_enum_get_nick (type, value) != NULL; value++)
    tks_widget_class_add_shortcut (klass, (char[]){ (char) ('1' + value), '\0' }, name,
                                   tks_enum_get_nick (type, value));
}

void
tks_page_class_add_copy_keys (gpointer klass)
{
  tks_widget_class_add_shortcut (klass, "<Control>c", "page.copy-row", NULL);
  tks_widget_class_add_shortcut (klass, "<Control><Shift>c", "page.copy-table", NULL);
}

static void
tks_page_init (TksPage *self)
{
  static const GActionEntry entries[] = { { "menu", on_menu },
                                          { "copy-row", on_copy },
                                          { "copy-table", on_copy } };

  self->shows_details = TRUE;
  self->actions = tks_widget_add_actions (self, "page", entries, G_N_ELEMENTS (entries));

  GtkEventController *click = tks_add_secondary_click (self, "pressed",
                                                       G_CALLBACK (on_secondary_press));

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_secondary_release), self);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
}

static void
open_run (TksPage *self)
{
  TksPageClass *klass = TKS_PAGE_GET_CLASS (self);
  TksAdvice advice = { 0 };

  /* What it changes as it opens must not refresh it half-way. */
  self->has_data = FALSE;
  self->has_data = klass->open == NULL || klass->open (self, tks_page_get_run (self), &advice);
  if (self->has_data && self->content != NULL)
    {
      adw_bin_set_child (ADW_BIN (self), self->content);
      g_clear_object (&self->content);
    }
  else if (!self->has_data && (self->content == NULL || advice.title != self->advice_title))
    {
      if (self->content == NULL)
        self->content = g_object_ref (adw_bin_get_child (ADW_BIN (self)));
      self->advice_title = advice.title;
      adw_bin_set_child (
          ADW_BIN (self),
          tks_advice_view_new (&advice, tks_session_has_controls (self->session), FALSE));
    }
}

void
tks_page_set_session (TksPage *self, TksSession *session, const char *name)
{
  TksPageClass *klass = TKS_PAGE_GET_CLASS (self);

  self->session = g_object_ref (session);
  if (klass->options_type != G_TYPE_INVALID)
    {
      self->options = tks_session_get_options (session, name, klass->options_type);
      tks_bind_actions (self->actions, self->options);
      g_signal_connect_object (self->options, "notify", G_CALLBACK (on_options_changed), self,
                               G_CONNECT_SWAPPED);
    }
  if (GTK_IS_SEARCH_ENTRY (self->search_entry))
    {
      tks_bind_entry (self->search_entry, self->options, "search", "");
      g_signal_connect_swapped (self->search_entry, "stop-search", G_CALLBACK (on_stop_search),
                                self);
    }
  if (klass->set_up != NULL)
    klass->set_up (self);

  open_run (self);
  g_signal_connect_object (session, "run-changed", G_CALLBACK (open_run), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (tks_page_invalidate), self,
                           G_CONNECT_SWAPPED);
  tks_page_invalidate (self);
}

TksRun *
tks_page_get_run (gpointer self)
{
  return tks_session_get_run (TKS_PAGE (self)->session);
}

TksSpan
tks_page_get_selection (gpointer self)
{
  return tks_session_get_selection (TKS_PAGE (self)->session);
}

void
tks_reveal (gpointer widget, const char *page, const char *topic, guint64 subject)
{
  gtk_widget_activate_action (widget, "win.reveal", "(sst)", page, topic, subject);
}

void
tks_page_reveal (TksPage *self, const char *topic, guint64 subject)
{
  if (self->has_data && TKS_PAGE_GET_CLASS (self)->reveal != NULL)
    TKS_PAGE_GET_CLASS (self)->reveal (self, topic, subject);
}

static TksPage *
get_front (TksPage *self)
{
  return self->has_data && self->inner != NULL ? self->inner : self;
}

TksView
tks_page_dup_choices (TksPage *self)
{
  TksPage *front = get_front (self);
  TksView view = tks_session_dup_view (self->session);

  if (front->has_data && TKS_PAGE_GET_CLASS (front)->describe_view != NULL)
    TKS_PAGE_GET_CLASS (front)->describe_view (front, &view);
  return view;
}

static void
add_pick (TksView *view, guint32 subject)
{
  for (gsize row = 0;
       view->table != NULL && view->output->pick == NULL && row < view->table->subjects.len; row++)
    if (view->table->subjects.at[row] == subject && subject != TKS_NONE)
      {
        g_autofree char *key = tks_table_dup_row_key (view->table, row);

        g_object_set (view->output, "pick", *key != '\0' ? key : NULL, NULL);
      }
}

TksView
tks_page_dup_view (TksPage *self)
{
  TksView view = tks_page_dup_choices (self);

  tks_options_parse (view.output, "page", tks_session_get_page (self->session), NULL);
  if (shows_table (get_front (self)))
    {
      view.table = tks_table_view_dup_table (get_front (self)->table);
      add_pick (&view, tks_table_view_get_picked (get_front (self)->table));
    }
  return view;
}

void
tks_page_find (TksPage *self)
{
  GtkWidget *entry = GTK_WIDGET (get_front (self)->search_entry);

  if (entry != NULL && gtk_widget_get_mapped (entry))
    gtk_widget_grab_focus (entry);
}

void
tks_page_zoom (TksPage *self, double factor)
{
  self = get_front (self);
  (self->has_data ? TKS_PAGE_GET_CLASS (self)->zoom : zoom_selection) (self, factor);
}

void
tks_page_step_back (TksPage *self)
{
  self = get_front (self);
  if (!self->has_data || !TKS_PAGE_GET_CLASS (self)->step_back (self))
    tks_session_select (self->session, TKS_WHOLE_RUN);
}
