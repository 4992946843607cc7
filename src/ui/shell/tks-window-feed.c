#include "ui/shell/tks-window-private.h"

#include "analysis/tks-enums.h"
#include "ui/pages/tks-tabs.h"
#include "ui/shell/tks-exporter.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define DISCARD_KEY "tks-discard"

static TksFeed *
feed_of (gpointer window)
{
  return tks_document_get_feed (tks_window_get_document (window));
}

static void
on_discard_response (GtkWidget *document, const char *response)
{
  void (*discard) (GtkWidget *) = g_object_get_data (G_OBJECT (document), DISCARD_KEY);

  if (g_str_equal (response, "save"))
    tks_document_ask_to_export (TKS_DOCUMENT (document), TKS_STREAM_FORMAT);
  else if (g_str_equal (response, "discard"))
    discard (document);
}

static void
ask_to_discard (TksDocument *document, void (*discard) (GtkWidget *document))
{
  g_autofree char *text = g_strdup_printf (
      _ ("The events from “%s” are in no file. Unless they are saved, they will be lost."),
      tks_document_get_name (document));

  g_object_set_data (G_OBJECT (document), DISCARD_KEY, discard);
  tks_ask (GTK_WIDGET (document), _ ("Save the Stream?"), text, NULL,
           (const char *[]){ "discard", _ ("_Discard"), "save", _ ("_Save…"), NULL },
           G_CALLBACK (on_discard_response));
}

static void
discard_tab (GtkWidget *document)
{
  AdwTabView *tabs = ADW_TAB_VIEW (gtk_widget_get_ancestor (document, ADW_TYPE_TAB_VIEW));

  tks_feed_close (tks_document_get_feed (TKS_DOCUMENT (document)));
  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, document));
}

static void
discard_tab_and_window (GtkWidget *document)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (document));

  discard_tab (document);
  gtk_window_close (window);
}

/* Returns whether the user is being asked first. */
static gboolean
guard_tab (AdwTabPage *tab, void (*discard) (GtkWidget *document))
{
  TksDocument *document = TKS_DOCUMENT (adw_tab_page_get_child (tab));

  if (!tks_feed_go_to_unsaved (tks_document_get_feed (document)))
    return FALSE;
  tks_tab_present (GTK_WIDGET (document));
  ask_to_discard (document, discard);
  return TRUE;
}

static gboolean
on_close_tab (AdwTabView *tabs, AdwTabPage *tab)
{
  adw_tab_view_close_page_finish (tabs, tab, !guard_tab (tab, discard_tab));
  return GDK_EVENT_STOP;
}

static gboolean
on_close_window (AdwTabView *tabs)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    if (guard_tab (adw_tab_view_get_nth_page (tabs, i), discard_tab_and_window))
      return GDK_EVENT_STOP;
  return GDK_EVENT_PROPAGATE;
}

static void
reload (GtkWidget *document)
{
  tks_feed_reload (tks_document_get_feed (TKS_DOCUMENT (document)));
}

static void
reload_and_compare (GtkWidget *document)
{
  tks_document_compare_with_previous (TKS_DOCUMENT (document));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TksFeed *feed = feed_of (window);
  gboolean compares = !g_str_equal (g_action_get_name (G_ACTION (action)), "reload");
  void (*proceed) (GtkWidget *) = compares ? reload_and_compare : reload;

  if (tks_feed_has_unsaved (feed) && (!compares || tks_feed_has_newer_run (feed)))
    ask_to_discard (tks_window_get_document (window), proceed);
  else
    proceed (GTK_WIDGET (tks_window_get_document (window)));
}

static void
on_start_following (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tks_feed_start_following (feed_of (window));
}

static void
on_stop_following (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (tks_feed_is_recording (feed_of (window)))
    tks_recording_stop (feed_of (window)->recording);
  else
    tks_live_stop (feed_of (window)->live);
}

static void
on_control (GSimpleAction *action, GVariant *name, gpointer window)
{
  int command = tks_enum_find (TKS_TYPE_CONTROL, g_variant_get_string (name, NULL));
  g_autoptr (GError) error = NULL;

  if (command >= 0)
    tks_toast (GTK_WIDGET (tks_window_get_document (window)),
               tks_live_send (feed_of (window)->live, (TksControl) command, &error)
                   ? _ ("Sent. Any effect shows after the program’s next flush")
                   : error->message);
}

static void
follow_chosen (GtkWidget *window, GFile *file)
{
  tks_window_open_feed (TKS_WINDOW (window), tks_feed_follow (file), NULL);
}

static void
on_choose_to_follow (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tks_choose_profiles (window, follow_chosen);
}

static void
on_connect_response (GtkWidget *window, const char *response, GObject *dialog)
{
  GtkEditable *entry = g_object_get_data (dialog, "tks-entry");
  g_autofree char *address = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (response, "connect"))
    return;

  TksFeed *feed = tks_feed_connect (address, &error);
  g_object_set_data_full (G_OBJECT (window), "tks-address", g_steal_pointer (&address), g_free);
  if (feed != NULL)
    tks_window_open_feed (TKS_WINDOW (window), feed, NULL);
  else
    tks_show_failure (window, _ ("Could Not Connect"), error->message);
}

static void
on_ask_to_connect (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *last = g_object_get_data (window, "tks-address");
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text",
                                   last != NULL ? last : "unix:", "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Address"), -1);
  GObject *dialog = tks_ask (
      window, _ ("Connect to a Program"),
      _ ("Where does its eventlog-socket listen? Write unix:PATH or tcp:HOST:PORT."), entry,
      (const char *[]){ "connect", _ ("C_onnect"), NULL }, G_CALLBACK (on_connect_response));
  g_object_set_data (dialog, "tks-entry", entry);
  gtk_widget_grab_focus (entry);
}

void
tks_feed_actions_add (TksWindow *window, AdwTabView *tabs)
{
  static const GActionEntry entries[] = {
    { "reload", on_reload },
    { "compare-with-previous", on_reload },
    { "start-following", on_start_following },
    { "stop-following", on_stop_following },
    { "control", on_control, "s" },
    { "choose-to-follow", on_choose_to_follow },
    { "ask-to-connect", on_ask_to_connect },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (tabs, "close-page", G_CALLBACK (on_close_tab), NULL);
  g_signal_connect_object (window, "close-request", G_CALLBACK (on_close_window), tabs,
                           G_CONNECT_SWAPPED);
}

void
tks_feed_actions_update (TksWindow *window, TksFeed *feed)
{
  GActionMap *map = G_ACTION_MAP (window);
  gboolean has_run = feed != NULL && feed->run != NULL;

  tks_actions_enable (map, "reload", feed != NULL && tks_feed_can_reload (feed));
  tks_actions_enable (map, "compare-with-previous",
                      has_run && (feed->previous != NULL || tks_feed_has_newer_run (feed)));
  tks_actions_enable (map, "start-following", feed != NULL && tks_feed_can_follow (feed));
  tks_actions_enable (map, "stop-following",
                      feed != NULL
                          && (tks_feed_is_streaming (feed) || tks_feed_is_recording (feed)));
  tks_actions_enable (map, "control",
                      feed != NULL && feed->state == TKS_FEED_LIVE
                          && tks_live_has_controls (feed->live));
}
