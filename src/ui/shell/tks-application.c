#include "ui/shell/tks-application.h"

#include "config.h"
#include "ui/pages/snapshot/tks-capture-dialog.h"
#include "ui/shell/tks-document.h"
#include "ui/shell/tks-help.h"
#include "ui/shell/tks-saved-tabs.h"
#include "ui/shell/tks-shortcuts.h"
#include "ui/shell/tks-view-flags.h"
#include "ui/shell/tks-window.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-run-files.h"
#include "view/tks-state.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#define EXIT_BAD_USAGE 2

struct _TksApplication
{
  AdwApplication parent_instance;
  GPtrArray *flags; /* Those of the view. */
};

G_DEFINE_FINAL_TYPE (TksApplication, tks_application, ADW_TYPE_APPLICATION)

static gboolean
on_close_request (GtkWindow *window)
{
  guint n_windows = 0;

  for (GList *item = gtk_application_get_windows (gtk_window_get_application (window));
       item != NULL; item = item->next)
    n_windows += TKS_IS_WINDOW (item->data);
  if (n_windows == 1)
    tks_saved_tabs_freeze (TRUE);
  tks_saved_tabs_touch ();
  return GDK_EVENT_PROPAGATE;
}

static void
tks_application_window_added (GtkApplication *application, GtkWindow *window)
{
  GTK_APPLICATION_CLASS (tks_application_parent_class)->window_added (application, window);
  if (!TKS_IS_WINDOW (window))
    return;
  g_signal_connect (window, "changed", G_CALLBACK (tks_saved_tabs_touch), NULL);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}

/* The tabs of last time come back only if there is nothing else to open. */
static TksWindow *
present_window (GApplication *application, gboolean restores)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (!TKS_IS_WINDOW (window))
    {
      window = g_object_new (TKS_TYPE_WINDOW, "application", application, NULL);
      if (restores)
        tks_saved_tabs_restore (TKS_WINDOW (window));
    }
  gtk_window_present (window);
  return TKS_WINDOW (window);
}

static void
tks_application_activate (GApplication *application)
{
  present_window (application, TRUE);
}

static void
tks_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GPtrArray) feeds = g_ptr_array_new ();

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (feeds, tks_feed_load (files[i], NULL));

  TksWindow *window = present_window (application, FALSE);
  for (guint i = 0; i < feeds->len; i++)
    tks_window_open_load (window, feeds->pdata[i], NULL);
}

/* A socket's path is made absolute here, since the first instance has another working folder. */
static int
check_address (GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  const char *given;

  if (!g_variant_dict_lookup (options, "connect", "&s", &given))
    return -1;

  gboolean has_path = g_str_has_prefix (given, "unix:") && given[strlen ("unix:")] != '\0';
  g_autofree char *path = has_path ? g_canonicalize_filename (given + strlen ("unix:"), NULL)
                                   : NULL;
  g_autofree char *address = has_path ? g_strconcat ("unix:", path, NULL) : g_strdup (given);
  g_autoptr (GSocketConnectable) parsed = tks_socket_parse_address (address, &error);
  if (parsed == NULL)
    {
      g_printerr ("thunkscope: %s\n", error->message);
      return EXIT_BAD_USAGE;
    }
  g_variant_dict_insert (options, "connect", "s", address);
  return -1;
}

static gboolean
read_view (TksApplication *self, GVariantDict *options, const char *page, const char **paths)
{
  gboolean compares = paths != NULL && g_variant_dict_contains (options, "compare");
  g_autofree char *before = compares ? tks_dup_whole_name (paths[0]) : NULL;
  g_autofree char *after = compares ? tks_dup_whole_name (paths[1]) : NULL;
  g_autoptr (GError) error = NULL;

  if (compares)
    g_ptr_array_add (self->flags, g_strconcat ("--after=", after, NULL));
  if (compares && g_file_test (before, G_FILE_TEST_IS_DIR))
    g_ptr_array_add (self->flags, g_strconcat ("--before=", before, NULL));

  g_auto (GStrv) state = tks_state_read_flags (compares ? "compare" : page,
                                               (const char *const *) self->flags->pdata, &error);
  if (state != NULL)
    g_variant_dict_insert (options, "state", "^aay", state);
  else
    g_printerr ("thunkscope: %s\n", error->message);
  return state != NULL;
}

/* Runs in the process that was started, so mistakes are reported in the user's terminal. */
static int
tks_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_auto (GStrv) pages = tks_pages_list_names ();
  const char *page = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("thunkscope " TKS_VERSION "\n");
      return EXIT_SUCCESS;
    }
  if (g_variant_dict_lookup (options, "page", "&s", &page)
      && !g_strv_contains ((const char *const *) pages, page))
    {
      g_autofree char *names = g_strjoinv (", ", pages);
      g_printerr (_ ("thunkscope: --page takes one of %s\n"), names);
      return EXIT_BAD_USAGE;
    }

  g_autofree const char **paths = NULL;
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths);
  if (g_variant_dict_contains (options, "compare")
      && (paths == NULL || g_strv_length ((GStrv) paths) != 2))
    {
      g_printerr ("%s\n", _ ("thunkscope: --compare takes two files, before and after"));
      return EXIT_BAD_USAGE;
    }
  if (g_variant_dict_contains (options, "compare")
      && (g_variant_dict_contains (options, "follow")
          || g_variant_dict_contains (options, "connect")
          || g_variant_dict_contains (options, "example")
          || (page != NULL && !g_str_equal (page, "compare"))))
    {
      g_printerr (
          "%s\n",
          _ ("thunkscope: --compare goes with none of --follow, --connect, --example and --page"));
      return EXIT_BAD_USAGE;
    }
  if ((page != NULL || TKS_APPLICATION (application)->flags->len > 0) && paths == NULL
      && !g_variant_dict_contains (options, "connect")
      && !g_variant_dict_contains (options, "example"))
    {
      g_printerr ("%s\n", _ ("thunkscope: --page and the flags of a view need something to open"));
      return EXIT_BAD_USAGE;
    }
  if (g_variant_dict_contains (options, "follow") && paths == NULL)
    {
      g_printerr ("%s\n", _ ("thunkscope: --follow takes a file, or - for standard input"));
      return EXIT_BAD_USAGE;
    }
  return read_view (TKS_APPLICATION (application), options, page, paths) ? check_address (options)
                                                                         : EXIT_BAD_USAGE;
}

static gboolean
tks_application_local_command_line (GApplication *application, char ***arguments, int *exit_status)
{
  gboolean is_handled = G_APPLICATION_CLASS (tks_application_parent_class)
                            ->local_command_line (application, arguments, exit_status);

  /* GLib gives 1 for an option that it does not know, which it finds before it registers. */
  if (*exit_status == EXIT_FAILURE && !g_application_get_is_registered (application))
    *exit_status = EXIT_BAD_USAGE;
  return is_handled;
}

static TksFeed *
follow (GApplicationCommandLine *command_line, const char *path)
{
  if (!g_str_equal (path, "-"))
    {
      g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, path);
      return tks_feed_follow (file);
    }

  g_autoptr (GInputStream) input = g_application_command_line_get_stdin (command_line);
  return tks_feed_read_standard_input (
      input != NULL
          ? fcntl (g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (input)), F_DUPFD_CLOEXEC, 0)
          : -1);
}

static TksFeed *
load (GApplicationCommandLine *command_line, const char *path, gboolean compares,
      const char *const *state)
{
  g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, path);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  TksNameSources names = tks_state_get_names (state);

  return tks_feed_load (compares && tks_list_runs (file, runs, NULL, NULL) ? runs->pdata[0] : file,
                        &names);
}

/* Runs in the first instance, whichever process was started. */
static int
tks_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **paths = NULL;
  g_autofree const char **state = NULL;
  g_autoptr (GPtrArray) feeds = g_ptr_array_new ();
  gboolean compares = g_variant_dict_contains (options, "compare");
  gboolean follows = g_variant_dict_contains (options, "follow");
  const char *address = NULL;

  g_variant_dict_lookup (options, "state", "^a&ay", &state);
  g_variant_dict_lookup (options, "connect", "&s", &address);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths);
  if (compares && paths != NULL && paths[0] != NULL)
    paths[1] = NULL;

  /* The files load while the window is made. */
  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    g_ptr_array_add (feeds, follows ? follow (command_line, paths[i])
                                    : load (command_line, paths[i], compares, state));

  gboolean opens_example = g_variant_dict_contains (options, "example");
  TksWindow *window = present_window (application,
                                      paths == NULL && address == NULL && !opens_example);
  if (opens_example)
    tks_window_open_example (window, state);
  for (guint i = 0; i < feeds->len; i++)
    (follows ? tks_window_open_feed : tks_window_open_load) (window, feeds->pdata[i], state);

  TksFeed *feed = address != NULL ? tks_feed_connect (address, NULL) : NULL;
  if (feed != NULL)
    tks_window_open_feed (window, feed, state);
  return EXIT_SUCCESS;
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  tks_show_about (gtk_application_get_active_window (application));
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  tks_saved_tabs_freeze (TRUE);
  for (GList *window = windows; window != NULL; window = window->next)
    tks_close_window (window->data);

  /* A window stays if it has a question about a stream. */
  tks_saved_tabs_freeze (gtk_application_get_windows (application) == NULL);
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  tks_shortcuts_show (gtk_application_get_active_window (application));
}

static void
on_help (GSimpleAction *action, GVariant *topic, gpointer application)
{
  tks_show_help (gtk_application_get_active_window (application),
                 g_variant_get_string (topic, NULL));
}

static gboolean
read_style (GValue *value, GVariant *setting, gpointer user_data)
{
  const char *style = g_variant_get_string (setting, NULL);

  g_value_set_enum (value, g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                        : ADW_COLOR_SCHEME_DEFAULT);
  if (g_str_equal (style, "dark"))
    g_value_set_enum (value, ADW_COLOR_SCHEME_FORCE_DARK);
  return TRUE;
}

static void
add_preferences (GActionMap *map, GSettings *settings)
{
  g_autoptr (GAction) style = g_settings_create_action (settings, "style");
  g_autoptr (GAction) reloads = g_settings_create_action (settings, "reload-automatically");

  g_action_map_add_action (map, style);
  g_action_map_add_action (map, reloads);
  g_settings_bind_with_mapping (settings, "style", adw_style_manager_get_default (), "color-scheme",
                                G_SETTINGS_BIND_GET, read_style, NULL, NULL, NULL);
}

static void
tks_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "about", on_about },
    { "help", on_help, "s" },
    { "quit", on_quit },
    { "shortcuts", on_shortcuts },
  };

  G_APPLICATION_CLASS (tks_application_parent_class)->startup (application);
  /* This adds icons. Any later, GTK would read the whole icon theme again on the main thread. */
  gtk_source_init ();
  gtk_window_set_default_icon_name (TKS_APP_ID);
  /* Figures can be copied, but one that merely has the focus should not look picked. */
  g_object_set (gtk_settings_get_default (), "gtk-label-select-on-focus", FALSE, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  tks_capture_dialog_register (GTK_APPLICATION (application));
  tks_shortcuts_install (GTK_APPLICATION (application));

  add_preferences (G_ACTION_MAP (application), tks_get_settings ());
}

static void
tks_application_finalize (GObject *object)
{
  g_ptr_array_unref (TKS_APPLICATION (object)->flags);
  G_OBJECT_CLASS (tks_application_parent_class)->finalize (object);
}

static void
tks_application_class_init (TksApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->activate = tks_application_activate;
  application_class->command_line = tks_application_command_line;
  application_class->handle_local_options = tks_application_handle_local_options;
  application_class->local_command_line = tks_application_local_command_line;
  application_class->open = tks_application_open;
  application_class->startup = tks_application_startup;
  GTK_APPLICATION_CLASS (klass)->window_added = tks_application_window_added;
  G_OBJECT_CLASS (klass)->finalize = tks_application_finalize;
}

static void
tks_application_init (TksApplication *self)
{
  const GOptionEntry entries[] = {
    { "page", 0, 0, G_OPTION_ARG_STRING, NULL, _ ("Open the files on this page"),
      "overview|time|heap|runtime|events" },
    { "compare", 0, 0, G_OPTION_ARG_NONE, NULL,
      _ ("Compare two files or folders of runs, before and after") },
    { "follow", 0, 0, G_OPTION_ARG_NONE, NULL,
      _ ("Keep reading the files as they grow; - is standard input") },
    { "connect", 0, 0, G_OPTION_ARG_STRING, NULL, _ ("Watch a program that uses eventlog-socket"),
      "unix:PATH|tcp:HOST:PORT" },
    { "example", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Open the built-in example") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };

  self->flags = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_application_add_main_option_entries (G_APPLICATION (self), entries);
  g_application_add_option_group (G_APPLICATION (self), tks_view_flags_new (self->flags));
}

TksApplication *
tks_application_new (void)
{
  g_set_application_name (_ ("Thunkscope"));
  return g_object_new (TKS_TYPE_APPLICATION, "application-id", TKS_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
