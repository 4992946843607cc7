#include "ui/widgets/tks-compat.h"

#include "config.h"

#include <glib/gi18n.h>

#define CHOOSER_KEY "tks-chooser"

static void
on_chooser_response (GtkNativeDialog *chooser, int response, GtkWidget *asker)
{
  TksFileChosen chosen = g_object_get_data (G_OBJECT (chooser), "tks-chosen");
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      chosen (asker, file);
    }
  g_object_set_data (G_OBJECT (asker), CHOOSER_KEY, NULL);
}

/* Nothing in GTK keeps a native dialog alive, so @asker does. */
static GtkFileChooser *
new_chooser (GtkWidget *asker, const char *title, GtkFileChooserAction action, TksFileChosen chosen)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (asker)), action, NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_object_set_data (G_OBJECT (chooser), "tks-chosen", chosen);
  g_object_set_data_full (G_OBJECT (asker), CHOOSER_KEY, chooser, g_object_unref);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_chooser_response), asker, 0);
  return GTK_FILE_CHOOSER (chooser);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (; *patterns != NULL; patterns++)
    gtk_file_filter_add_pattern (filter, *patterns);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
tks_choose_profiles (GtkWidget *asker, TksFileChosen chosen)
{
  GtkFileChooser *chooser = new_chooser (asker, _ ("Open Profile"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                         chosen);

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  add_filter (chooser, _ ("GHC Profiles"),
              (const char *[]){ "*.eventlog", "*.eventlog.*", "*.prof", "*.prof.*", "*.hp",
                                "*.hp.*", "*.ticky", "*.snapshot", "*.snapshot.*", NULL });
  add_filter (chooser, _ ("All Files"), (const char *[]){ "*", NULL });
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
tks_choose_folder (GtkWidget *asker, const char *title, TksFileChosen chosen)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (
      new_chooser (asker, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, chosen)));
}

void
tks_choose_target (GtkWidget *asker, const char *title, const char *name, TksFileChosen chosen)
{
  GtkFileChooser *chooser = new_chooser (asker, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
tks_show_failure (GtkWidget *widget, const char *heading, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading,
                                              valid);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

GObject *
tks_ask (GtkWidget *asker, const char *heading, const char *text, GtkWidget *child,
         const char *const *responses, GCallback on_response)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (asker)), heading, text));

  adw_message_dialog_add_response (dialog, "close", _ ("_Cancel"));
  for (; *responses != NULL; responses += 2)
    {
      adw_message_dialog_add_response (dialog, responses[0], responses[1]);
      adw_message_dialog_set_response_appearance (dialog, responses[0],
                                                  g_str_equal (responses[0], "discard")
                                                      ? ADW_RESPONSE_DESTRUCTIVE
                                                      : ADW_RESPONSE_SUGGESTED);
      adw_message_dialog_set_default_response (dialog, responses[0]);
    }
  adw_message_dialog_set_extra_child (dialog, child);
  g_signal_connect_object (dialog, "response", on_response, asker, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return G_OBJECT (dialog);
}

void
tks_show_help (GtkWindow *parent, const char *topic)
{
  g_autofree char *uri = g_strconcat ("help:thunkscope/", topic, NULL);
  gtk_show_uri (parent, uri, GDK_CURRENT_TIME);
}

void
tks_show_about (GtkWindow *parent)
{
  adw_show_about_window (
      parent, "application-name", _ ("Thunkscope"), "application-icon", TKS_APP_ID, "version",
      TKS_VERSION, "comments", _ ("See where a Haskell program’s time and memory go"),
      "developer-name",
      _ ("The Thunkscope contributors"), /* Translators: say who made the translation. */
      "translator-credits", _ ("translator-credits"), "license-type", GTK_LICENSE_BSD_3, NULL);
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
