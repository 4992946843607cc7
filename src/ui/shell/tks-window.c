#include "ui/shell/tks-window.h"

#include "config.h"
#include "ui/pages/compare/tks-compare-page.h"
#include "ui/shell/tks-exporter.h"
#include "ui/shell/tks-help.h"
#include "ui/shell/tks-recent.h"
#include "ui/shell/tks-record-dialog.h"
#include "ui/shell/tks-welcome.h"
#include "ui/shell/tks-window-private.h"
#include "ui/widgets/tks-chart.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-signal.h"
#include "view/tks-state.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 2.0
#define BACK_BUTTON 8
#define EXAMPLE "resource://" TKS_RESOURCE_PATH "/example/"

/* From here on, the pages' titles have room beside their icons. */
#define WIDE_PX 1150

/* A file manager can hand over the files of one gesture one by one. */
#define TOGETHER_US (2 * G_TIME_SPAN_SECOND)

struct _TksWindow
{
  AdwApplicationWindow parent_instance;

  GtkStack *content;
  GtkStack *heading;
  AdwViewSwitcher *switcher;
  GtkLabel *file_title;
  AdwTabView *tabs;
  TksWelcome *welcome;
  GMenu *recent_menu;
  GMenu *export_menu;
  GtkMenuButton *menu_button;

  GFile *last_opened; /* With its time, and how many came with it. */
  gint64 last_opened_us;
  guint n_opened_together;
  AdwToast *offer; /* To compare two of them; or NULL. */
};

G_DEFINE_FINAL_TYPE (TksWindow, tks_window, ADW_TYPE_APPLICATION_WINDOW)

static guint changed_signal;

TksDocument *
tks_window_get_document (TksWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);
  return tab != NULL ? TKS_DOCUMENT (adw_tab_page_get_child (tab)) : NULL;
}

/* NULL unless a run is on show. */
static TksPage *
current_page (TksWindow *self)
{
  TksDocument *document = tks_window_get_document (self);
  return document != NULL ? tks_document_get_page (document) : NULL;
}

static GSimpleAction *
action_named (TksWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
follow_current_tab (TksWindow *self)
{
  static const char *const page_actions[] = {
    "page",      "find",      "zoom-in",          "zoom-out",     "zoom-reset",
    "step-back", "select",    "select-whole-run", "show-details", "reveal",
    "export",    "export-to", "copy-image",       "copy-command"
  };
  TksDocument *document = tks_window_get_document (self);
  TksPage *page = current_page (self);
  AdwViewStack *pages = page != NULL ? tks_document_get_pages (document) : NULL;
  g_autofree char *name = document != NULL ? tks_document_dup_title (document) : NULL;
  /* Translators: the window's title. %s is a file name. */
  g_autofree char *title = name != NULL ? g_strdup_printf (_ ("%s – Thunkscope"), name)
                                        : g_strdup (_ ("Thunkscope"));

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->file_title, name != NULL ? name : "");
  gtk_stack_set_visible_child_name (self->content, document != NULL ? "tabs" : "welcome");
  gtk_stack_set_visible_child_name (self->heading, page != NULL ? "pages" : "name");
  adw_view_switcher_set_stack (self->switcher, pages);

  for (gsize i = 0; i < G_N_ELEMENTS (page_actions); i++)
    g_simple_action_set_enabled (action_named (self, page_actions[i]), page != NULL);
  tks_actions_enable (G_ACTION_MAP (self), "back",
                      page != NULL && tks_history_can_go (tks_document_get_history (document), -1));
  tks_actions_enable (G_ACTION_MAP (self), "forward",
                      page != NULL && tks_history_can_go (tks_document_get_history (document), 1));
  g_signal_emit (self, changed_signal, 0);
  tks_feed_actions_update (self, document != NULL ? tks_document_get_feed (document) : NULL);
  tks_record_actions_update (self, document != NULL ? tks_document_get_feed (document) : NULL);
  if (page == NULL)
    return;

  g_autoptr (GVariant) shows_details = g_action_get_state (
      G_ACTION (action_named (self, "show-details")));
  g_simple_action_set_state (action_named (self, "page"),
                             g_variant_new_string (adw_view_stack_get_visible_child_name (pages)));
  g_object_set (page, "shows-details", g_variant_get_boolean (shows_details), NULL);
}

static void
on_document_changed (TksWindow *self, TksDocument *document)
{
  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (document));

  g_autofree char *title = tks_document_dup_title (document);

  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_loading (tab, tks_document_is_loading (document));
  follow_current_tab (self);
}

void
tks_window_open_feed (TksWindow *self, TksFeed *feed, const char *const *state)
{
  TksDocument *document = tks_document_new (feed, state);
  AdwTabPage *tab = adw_tab_view_append (self->tabs, GTK_WIDGET (document));
  g_autofree char *place = g_file_get_parse_name (feed->file);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);

  adw_tab_page_set_title (tab, tks_document_get_name (document));
  adw_tab_page_set_tooltip (tab, tooltip);
  adw_tab_page_set_loading (tab, tks_document_is_loading (document));
  adw_tab_view_set_selected_page (self->tabs, tab);
}

static void
on_tab_attached (TksWindow *self, AdwTabPage *tab)
{
  g_signal_connect_object (adw_tab_page_get_child (tab), "changed",
                           G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
}

static void
on_tab_detached (TksWindow *self, AdwTabPage *tab)
{
  g_signal_handlers_disconnect_by_data (adw_tab_page_get_child (tab), self);
  if (!adw_tab_view_get_is_transferring_page (self->tabs))
    tks_document_close (TKS_DOCUMENT (adw_tab_page_get_child (tab)));
}

/* For a tab that is dragged out. */
static AdwTabView *
on_create_window (TksWindow *self)
{
  TksWindow *window = g_object_new (TKS_TYPE_WINDOW, "application",
                                    gtk_window_get_application (GTK_WINDOW (self)), NULL);

  gtk_window_present (GTK_WINDOW (window));
  return window->tabs;
}

static void
withdraw_offer (TksWindow *self)
{
  g_autoptr (AdwToast) offer = g_steal_pointer (&self->offer);

  if (offer != NULL)
    adw_toast_dismiss (offer);
}

static void
forget_offer (TksWindow *self)
{
  g_clear_object (&self->offer);
}

static void
offer_comparison (TksWindow *self, GFile *before, GFile *after)
{
  g_autofree char *before_uri = g_file_get_uri (before);
  g_autofree char *after_uri = g_file_get_uri (after);

  self->offer = g_object_new (ADW_TYPE_TOAST, "title", _ ("Are these two runs of one program?"),
                              "button-label", _ ("_Compare Them"), "timeout", 12, NULL);
  adw_toast_set_action_target (self->offer, "(ss)", before_uri, after_uri);
  adw_toast_set_action_name (self->offer, "win.compare");
  g_signal_connect_object (self->offer, "dismissed", G_CALLBACK (forget_offer), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (
      ADW_TOAST_OVERLAY (adw_application_window_get_content (ADW_APPLICATION_WINDOW (self))),
      g_object_ref (self->offer));
}

void
tks_window_open_load (TksWindow *self, TksFeed *feed, const char *const *state)
{
  g_autoptr (GFile) file = g_object_ref (feed->file);
  gboolean is_together = self->last_opened != NULL
                         && g_get_monotonic_time () - self->last_opened_us < TOGETHER_US;

  tks_window_open_feed (self, feed, state);
  withdraw_offer (self);
  self->n_opened_together = is_together ? self->n_opened_together + 1 : 1;
  if (self->n_opened_together == 2 && !g_file_equal (self->last_opened, file))
    offer_comparison (self, self->last_opened, file);
  g_set_object (&self->last_opened, file);
  self->last_opened_us = g_get_monotonic_time ();
}

void
tks_window_open (TksWindow *self, GFile *file, const char *const *state)
{
  TksNameSources names = tks_state_get_names (state);

  tks_window_open_load (self, tks_feed_load (file, &names), state);
}

void
tks_window_open_example (TksWindow *self, const char *const *state)
{
  g_autoptr (GFile) file = g_file_new_for_uri (EXAMPLE "shop.eventlog");
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  g_strv_builder_addv (items, (const char **) (state != NULL ? state : (const char *[]){ NULL }));
  g_strv_builder_add_many (items, "compare:--after=" EXAMPLE "shop-fixed.eventlog",
                           TKS_STATE_PAGE ":overview", NULL);

  g_auto (GStrv) whole = g_strv_builder_end (items);
  tks_window_open_feed (self, tks_feed_load (file, NULL), (const char *const *) whole);
}

GPtrArray *
tks_window_list_documents (TksWindow *self)
{
  GPtrArray *documents = g_ptr_array_new ();

  for (int i = 0; self->tabs != NULL && i < adw_tab_view_get_n_pages (self->tabs); i++)
    g_ptr_array_add (documents, adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, i)));
  return documents;
}

static void
open_chosen (GtkWidget *window, GFile *file)
{
  tks_window_open (TKS_WINDOW (window), file, NULL);
}

static gboolean
on_drop (TksWindow *self, const GValue *value)
{
  GSList *files = g_value_get_boxed (value);

  if (current_page (self) != NULL
      && (g_slist_length (files) == 1 || TKS_IS_COMPARE_PAGE (current_page (self))))
    tks_document_compare_with (tks_window_get_document (self), files);
  else
    for (GSList *file = files; file != NULL; file = file->next)
      tks_window_open (self, file->data, NULL);
  return TRUE;
}

static void
list_recent_files (TksWindow *self)
{
  g_autoptr (GPtrArray) recent = tks_recent_list ();

  tks_welcome_set_recent (self->welcome, recent);
  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; i < recent->len; i++)
    {
      GtkRecentInfo *info = g_ptr_array_index (recent, i);
      tks_menu_append_plain (self->recent_menu, gtk_recent_info_get_display_name (info),
                             "win.open-uri", g_variant_new_string (gtk_recent_info_get_uri (info)));
    }
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_choose_profiles (self, open_chosen);
}

static void
on_open_uri (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));
  tks_window_open (self, file, NULL);
}

static void
on_compare (GSimpleAction *action, GVariant *uris, gpointer self)
{
  const char *before_uri;
  const char *after_uri;

  g_variant_get (uris, "(&s&s)", &before_uri, &after_uri);

  g_autoptr (GFile) before = g_file_new_for_uri (before_uri);
  g_autofree char *after = g_strconcat ("compare:--after=", after_uri, NULL);
  tks_window_open_feed (self, tks_feed_load (before, NULL),
                        (const char *[]){ TKS_STATE_PAGE ":compare", after, NULL });
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  TksPage *page = current_page (self);

  const char *topic = page == NULL ? "index" : "record";

  if (page != NULL && page->has_data)
    topic = tks_pages_get_topic (tks_document_get_pages (tks_window_get_document (self)));
  tks_show_help (self, topic);
}

static void
on_open_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_window_open_example (self, NULL);
}

static void
on_close (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksWindow *self = user_data;
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  if (tab != NULL)
    adw_tab_view_close_page (self->tabs, tab);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer self)
{
  if (current_page (self) != NULL)
    tks_document_show_page (tks_window_get_document (self), g_variant_get_string (name, NULL));
}

static void
on_reveal (GSimpleAction *action, GVariant *place, gpointer self)
{
  const char *page;
  const char *topic;
  guint64 subject;

  g_variant_get (place, "(&s&st)", &page, &topic, &subject);
  g_action_group_change_action_state (self, "page", g_variant_new_string (page));
  tks_page_reveal (current_page (self), topic, subject);
}

static void
on_export (GSimpleAction *action, GVariant *format, gpointer self)
{
  tks_document_ask_to_export (tks_window_get_document (self), g_variant_get_string (format, NULL));
}

static void
on_export_with_note (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (current_page (self) != NULL)
    tks_document_ask_for_note (tks_window_get_document (self));
}

static void
on_export_to (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *format;
  const char *place;

  g_variant_get (parameter, "(&s&s)", &format, &place);

  g_autoptr (GFile) file = g_file_new_for_commandline_arg (place);
  tks_document_export (tks_window_get_document (self), format, file);
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_page_find (current_page (self));
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_action_get_name (G_ACTION (action));
  double factor = g_str_equal (name, "zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP;

  tks_page_zoom (current_page (self), g_str_equal (name, "zoom-reset") ? TKS_ZOOM_RESET : factor);
}

static void
on_step_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_page_step_back (current_page (self));
}

static void
on_select (GSimpleAction *action, GVariant *range, gpointer self)
{
  TksSpan span = TKS_WHOLE_RUN;

  if (range != NULL)
    g_variant_get (range, "(tt)", &span.start_ns, &span.end_ns);
  tks_session_select (current_page (self)->session, span);
}

static void
on_go (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_history_go (tks_document_get_history (tks_window_get_document (self)),
                  g_str_equal (g_action_get_name (G_ACTION (action)), "back") ? -1 : 1);
}

static void
on_button (GActionGroup *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  g_action_group_activate_action (
      self, gtk_gesture_single_get_button (gesture) == BACK_BUTTON ? "back" : "forward", NULL);
}

static void
on_copy_image (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_copy_chart (self, GTK_WIDGET (current_page (self)));
}

static void
on_copy_command (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *line = tks_document_dup_command (tks_window_get_document (self));

  tks_copy_text (GTK_WIDGET (current_page (self)), line);
}

static void
offer_exports (GtkMenuButton *button, gpointer self)
{
  tks_export_menu_fill (TKS_WINDOW (self)->export_menu, current_page (self));
}

static void
on_show_details (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);

  g_settings_set_value (tks_get_settings (), "show-details", state);
  follow_current_tab (self);
}

static gboolean
tks_window_grab_focus (GtkWidget *widget)
{
  TksPage *page = current_page (TKS_WINDOW (widget));
  return page != NULL && gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
tks_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  adw_view_switcher_set_policy (TKS_WINDOW (widget)->switcher,
                                width >= WIDE_PX ? ADW_VIEW_SWITCHER_POLICY_WIDE
                                                 : ADW_VIEW_SWITCHER_POLICY_NARROW);
  GTK_WIDGET_CLASS (tks_window_parent_class)->size_allocate (widget, width, height, baseline);
}

static void
tks_window_dispose (GObject *object)
{
  TksWindow *self = TKS_WINDOW (object);

  for (int i = 0; self->tabs != NULL && i < adw_tab_view_get_n_pages (self->tabs); i++)
    tks_document_close (
        TKS_DOCUMENT (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, i))));
  /* The tabs close one by one as the window goes, and nothing is left to follow them. */
  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->tabs), self);

  g_clear_object (&self->last_opened);
  g_clear_object (&self->offer);

  G_OBJECT_CLASS (tks_window_parent_class)->dispose (object);
}

static void
tks_window_class_init (TksWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_window_dispose;
  widget_class->grab_focus = tks_window_grab_focus;
  widget_class->size_allocate = tks_window_size_allocate;
  changed_signal = tks_signal_new ("changed", klass);
  tks_recover_focus_from_menus ();
  tks_name_menu_items ();

  tks_widget_class_set_template (widget_class, "shell/tks-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TksWindow, content);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, file_title);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, export_menu);
  gtk_widget_class_bind_template_child (widget_class, TksWindow, menu_button);

  /* Not an accelerator, which would take the key before a menu or a search entry saw it. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.step-back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "win.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, GDK_ALT_MASK, "win.forward",
                                       NULL);
}

static void
restore_state (TksWindow *self, GSettings *settings)
{
  g_autoptr (GVariant) shows_details = g_settings_get_value (settings, "show-details");

  g_settings_bind (settings, "window-width", self, "default-width",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind (settings, "window-height", self, "default-height",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind (settings, "window-maximized", self, "maximized",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES);
  g_simple_action_set_state (action_named (self, "show-details"), shows_details);
}

static void
tks_window_init (TksWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", on_open },
    { "open-uri", on_open_uri, "s" },
    { "open-example", on_open_example },
    { "compare", on_compare, "(ss)" },
    { "help", on_help },
    { "close", on_close },
    { "page", NULL, "s", "'overview'", on_page },
    { "reveal", on_reveal, "(sst)" },
    { "export", on_export, "s" },
    { "export-to", on_export_to, "(ss)" },
    { "export-with-note", on_export_with_note },
    { "show-arguments", NULL, NULL, "false" },
    { "find", on_find },
    { "back", on_go },
    { "forward", on_go },
    { "copy-image", on_copy_image },
    { "copy-command", on_copy_command },
    { "zoom-in", on_zoom },
    { "zoom-out", on_zoom },
    { "zoom-reset", on_zoom },
    { "step-back", on_step_back },
    { "select", on_select, "(tt)" },
    { "select-whole-run", on_select },
    { "show-details", NULL, NULL, "true", on_show_details },
  };
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tks_feed_actions_add (self, self->tabs);
  tks_record_actions_add (self);
  tks_export_menu_fill (self->export_menu, NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, offer_exports, self, NULL);
  for (guint button = BACK_BUTTON; button <= BACK_BUTTON + 1; button++)
    tks_add_controller (self,
                        g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button, "propagation-phase",
                                      GTK_PHASE_CAPTURE, NULL),
                        "pressed", G_CALLBACK (on_button));

  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop_target));
  g_signal_connect_swapped (self->tabs, "notify::selected-page", G_CALLBACK (follow_current_tab),
                            self);
  g_signal_connect_swapped (self->tabs, "page-attached", G_CALLBACK (on_tab_attached), self);
  g_signal_connect_swapped (self->tabs, "page-detached", G_CALLBACK (on_tab_detached), self);
  g_signal_connect_swapped (self->tabs, "create-window", G_CALLBACK (on_create_window), self);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           G_CALLBACK (list_recent_files), self, G_CONNECT_SWAPPED);

  restore_state (self, tks_get_settings ());
  list_recent_files (self);
  follow_current_tab (self);
}
