#include "ui/widgets/tks-compat.h"

#include "config.h"
#include "view/tks-session.h"

#include <glib/gi18n.h>

#define CHOSEN_KEY "tks-chosen"

static void
hand_over (GtkWidget *asker, GObject *chooser, GListModel *files)
{
  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      ((TksFileChosen) g_object_get_data (chooser, CHOSEN_KEY)) (asker, file);
    }
}

static GListModel *
list_filters (void)
{
  static const char *const patterns[] = { "*.eventlog", "*.eventlog.*", "*.prof",
                                          "*.prof.*",   "*.hp",         "*.hp.*",
                                          "*.ticky",    "*.snapshot",   "*.snapshot.*" };
  g_autoptr (GtkFileFilter) profiles = g_object_new (GTK_TYPE_FILE_FILTER, "name",
                                                     _ ("GHC Profiles"), NULL);
  g_autoptr (GtkFileFilter) all = g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("All Files"),
                                                NULL);
  GListStore *filters = g_list_store_new (GTK_TYPE_FILE_FILTER);

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    gtk_file_filter_add_pattern (profiles, patterns[i]);
  gtk_file_filter_add_pattern (all, "*");
  g_list_store_splice (filters, 0, 0, (gpointer[]){ profiles, all }, 2);
  return G_LIST_MODEL (filters);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_chosen (GObject *dialog, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) asker = user_data;
  __typeof__ (gtk_file_dialog_open_finish) *const finish[] = { NULL, gtk_file_dialog_open_finish,
                                                               gtk_file_dialog_select_folder_finish,
                                                               gtk_file_dialog_save_finish };
  TksChoice choice = GPOINTER_TO_INT (g_object_get_data (dialog, "tks-choice"));
  g_autoptr (GObject) chosen = choice == TKS_CHOOSE_PROFILES
                                   ? (gpointer) gtk_file_dialog_open_multiple_finish (
                                       GTK_FILE_DIALOG (dialog), result, NULL)
                                   : finish[choice](GTK_FILE_DIALOG (dialog), result, NULL);

  if (chosen == NULL || gtk_widget_get_root (asker) == NULL)
    return;
  if (G_IS_FILE (chosen))
    ((TksFileChosen) g_object_get_data (dialog, CHOSEN_KEY)) (asker, G_FILE (chosen));
  else
    hand_over (asker, dialog, G_LIST_MODEL (chosen));
}

void
tks_choose (GtkWidget *asker, TksChoice choice, const char *title, GFile *suggestion,
            TksFileChosen chosen)
{
  g_autoptr (GListModel) filters = choice == TKS_CHOOSE_PROFILES ? list_filters () : NULL;
  g_autoptr (GtkFileDialog) dialog = g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, "filters",
                                                   filters, NULL);
  __typeof__ (gtk_file_dialog_open) *const ask[] = { gtk_file_dialog_open_multiple,
                                                     gtk_file_dialog_open,
                                                     gtk_file_dialog_select_folder,
                                                     gtk_file_dialog_save };

  if (suggestion != NULL)
    gtk_file_dialog_set_initial_file (dialog, suggestion);
  g_object_set_data (G_OBJECT (dialog), CHOSEN_KEY, chosen);
  g_object_set_data (G_OBJECT (dialog), "tks-choice", GINT_TO_POINTER (choice));
  ask[choice](dialog, GTK_WINDOW (gtk_widget_get_root (asker)), NULL, on_chosen,
              g_object_ref (asker));
}

#else

static void
on_chosen (GObject *chooser, int response, GtkWidget *asker)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));

  hand_over (asker, chooser, response == GTK_RESPONSE_ACCEPT ? files : NULL);
  g_object_set_data (G_OBJECT (asker), "tks-chooser", NULL);
}

void
tks_choose (GtkWidget *asker, TksChoice choice, const char *title, GFile *suggestion,
            TksFileChosen chosen)
{
  static const GtkFileChooserAction actions[] = { GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                  GTK_FILE_CHOOSER_ACTION_SAVE };
  g_autoptr (GListModel) filters = list_filters ();
  gpointer chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (asker)),
                                                  actions[choice], NULL, NULL);

  g_object_set (chooser, "modal", TRUE, "select-multiple", choice == TKS_CHOOSE_PROFILES, NULL);
  for (guint i = 0; choice == TKS_CHOOSE_PROFILES && i < g_list_model_get_n_items (filters); i++)
    {
      g_autoptr (GtkFileFilter) filter = g_list_model_get_item (filters, i);
      gtk_file_chooser_add_filter (chooser, filter);
    }
  if (suggestion != NULL)
    {
      g_autoptr (GFile) folder = g_file_get_parent (suggestion);
      g_autofree char *name = tks_file_dup_name (suggestion);

      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
      gtk_file_chooser_set_current_name (chooser, name);
    }

  /* Nothing in GTK keeps a native dialog alive, so @asker does. */
  g_object_set_data_full (G_OBJECT (asker), "tks-chooser", chooser, g_object_unref);
  g_object_set_data (chooser, CHOSEN_KEY, chosen);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_chosen), asker, 0);
  gtk_native_dialog_show (chooser);
}

#endif

void
tks_choose_profiles (GtkWidget *asker, TksFileChosen chosen)
{
  tks_choose (asker, TKS_CHOOSE_PROFILES, _ ("Open Profile"), NULL, chosen);
}

/* AdwAlertDialog has the calls and properties of the one that it succeeds. */
#if ADW_CHECK_VERSION(1, 5, 0)
#define ALERT(call) adw_alert_dialog_##call
#define NEW_ALERT(asker, heading, text) adw_alert_dialog_new (heading, text)
#define PRESENT(dialog, asker) adw_dialog_present (dialog, asker)
#define SHOW_ABOUT(parent, ...) adw_show_about_dialog (GTK_WIDGET (parent), __VA_ARGS__)
#else
#define ALERT(call) adw_message_dialog_##call
#define NEW_ALERT(asker, heading, text) \
  adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (asker)), heading, text)
#define PRESENT(dialog, asker) gtk_window_present (dialog)
#define SHOW_ABOUT adw_show_about_window
#endif

void
tks_show_failure (GtkWidget *widget, const char *heading, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gpointer dialog = NEW_ALERT (widget, heading, valid);

  ALERT (add_response) (dialog, "close", _ ("_Close"));
  PRESENT (dialog, widget);
}

GObject *
tks_ask (GtkWidget *asker, const char *heading, const char *text, GtkWidget *child,
         const char *const *responses, GCallback on_response)
{
  gpointer dialog = NEW_ALERT (asker, heading, text);

  ALERT (add_response) (dialog, "close", _ ("_Cancel"));
  for (; *responses != NULL; responses += 2)
    {
      ALERT (add_response) (dialog, responses[0], responses[1]);
      ALERT (set_response_appearance)
      (dialog, responses[0],
       g_str_equal (responses[0], "discard") ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
      ALERT (set_default_response) (dialog, responses[0]);
    }
  ALERT (set_extra_child) (dialog, child);
  g_signal_connect_object (dialog, "response", on_response, asker, G_CONNECT_SWAPPED);
  PRESENT (dialog, asker);
  return G_OBJECT (dialog);
}

void
tks_launch_uri (GtkWindow *parent, const char *uri)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkUriLauncher) launcher = gtk_uri_launcher_new (uri);

  gtk_uri_launcher_launch (launcher, parent, NULL, NULL, NULL);
#else
  gtk_show_uri (parent, uri, GDK_CURRENT_TIME);
#endif
}

void
tks_launch_file (GtkWidget *asker, GFile *file)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (asker));

#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkFileLauncher) launcher = gtk_file_launcher_new (file);

  gtk_file_launcher_launch (launcher, parent, NULL, NULL, NULL);
#else
  g_autofree char *uri = g_file_get_uri (file);

  tks_launch_uri (parent, uri);
#endif
}

void
tks_show_about (GtkWindow *parent)
{
  SHOW_ABOUT (parent, "application-name", _ ("Thunkscope"), "application-icon", TKS_APP_ID,
              "version", TKS_VERSION, "comments",
              _ ("See where a Haskell program’s time and memory go"), "developer-name",
              _ ("The Thunkscope contributors"), /* Translators: say who made the translation. */
              "translator-credits", _ ("translator-credits"), "license-type", GTK_LICENSE_BSD_3,
              NULL);
}

static gboolean
recover_focus (gpointer window)
{
  GtkWidget *focus = gtk_root_get_focus (window);

  if (gtk_widget_get_mapped (window) && (focus == NULL || !gtk_widget_get_mapped (focus)))
    {
      gtk_root_set_focus (window, NULL);
      gtk_widget_grab_focus (window);
    }
  return G_SOURCE_REMOVE;
}

static gboolean
on_popover_closed (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                   gpointer unused)
{
  GtkRoot *window = gtk_widget_get_root (g_value_get_object (values));

  if (window != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, recover_focus, g_object_ref (window), g_object_unref);
  return TRUE;
}

void
tks_recover_focus_from_menus (void)
{
  g_signal_add_emission_hook (
      g_signal_lookup ("closed", G_TYPE_FROM_CLASS (g_type_class_ref (GTK_TYPE_POPOVER))), 0,
      on_popover_closed, NULL, NULL);
}

static gboolean
on_mapped (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GObject *widget = g_value_get_object (values);
  g_autofree char *text = NULL;
  g_autofree char *plain = NULL;

  if (!g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    return TRUE;
  g_object_get (widget, "text", &text, NULL);

  g_autofree char *markup = g_markup_escape_text (text != NULL ? text : "", -1);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  if (pango_parse_markup (markup, -1, '_', NULL, &plain, NULL, NULL))
    gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, plain,
                                    -1);
  return TRUE;
}

void
tks_name_menu_items (void)
{
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_mapped, NULL, NULL);
}

void
tks_close_window (GtkWindow *window)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  /* With a dialog inside it, a window would close only that. */
  g_autoptr (GListModel) dialogs = ADW_IS_APPLICATION_WINDOW (window)
                                       ? adw_application_window_get_dialogs (
                                           ADW_APPLICATION_WINDOW (window))
                                       : NULL;

  for (guint i = dialogs != NULL ? g_list_model_get_n_items (dialogs) : 0; i > 0; i--)
    {
      g_autoptr (AdwDialog) dialog = g_list_model_get_item (dialogs, i - 1);
      adw_dialog_force_close (dialog);
    }
#endif
  gtk_window_close (window);
}

gboolean
tks_widget_has_fractional_scale (GtkWidget *widget)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (widget));

  return gdk_surface_get_scale (surface) != gdk_surface_get_scale_factor (surface);
#else
  return FALSE;
#endif
}
