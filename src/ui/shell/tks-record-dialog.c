#include "ui/shell/tks-record-dialog.h"

#include "base/tks-sandbox.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

struct _TksRecordDialog
{
  AdwWindow parent_instance;

  GtkEditable *program_entry;
  GtkEditable *arguments_entry;
  GtkEditable *folder_entry;
  AdwComboRow *heap_row;
  GtkSwitch *log_switch;
  GtkLabel *command_label;
  GtkLabel *message_label;
  GActionMap *actions;

  TksRecordOptions *options;
  TksDocument *document; /* Whose run this one follows; or NULL. */
};

G_DEFINE_FINAL_TYPE (TksRecordDialog, tks_record_dialog, ADW_TYPE_WINDOW)

static char *
dup_path (GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);

  return g_str_has_prefix (text, "~/") || g_str_equal (text, "~")
             ? g_strconcat (g_get_home_dir (), text + 1, NULL)
             : g_strdup (text);
}

/* The arguments are split as a shell would, but no shell sees them. */
static GStrv
read_command (TksRecordDialog *self, GError **error)
{
  g_autofree char *program = dup_path (self->program_entry);
  g_autofree char *quoted = g_shell_quote (program);
  g_autofree char *line = g_strjoin (" ", quoted, gtk_editable_get_text (self->arguments_entry),
                                     NULL);
  GStrv command = NULL;

  if (*program != '\0')
    g_shell_parse_argv (line, NULL, &command, error);
  return command;
}

static void
show_message (TksRecordDialog *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->message_label, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message_label),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
}

static const char *
explain (const TksRecordDialog *self)
{
  if (tks_is_in_flatpak ())
    return _ (
        "A Flatpak cannot run your programs. Run this in a terminal, where thunkscope-cli is installed, and open the file that it writes.");
  if (self->document != NULL && tks_document_get_feed (self->document)->recording == NULL)
    return _ ("This command comes from the profile. Run it only if you trust that file.");
  return _ (
      "Any GHC executable can be recorded as it is. For a project, give cabal or stack as the program, and “run” as an argument.");
}

static void
on_edited (TksRecordDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) command = read_command (self, &error);
  g_autofree char *folder = dup_path (self->folder_entry);
  gboolean logs = gtk_switch_get_active (self->log_switch);

  g_object_set (self->options, "no-eventlog", !logs, "heap",
                logs ? adw_combo_row_get_selected (self->heap_row) : TKS_CENSUSES_NONE, NULL);

  g_autofree char *line = command != NULL ? tks_recording_dup_command_line (
                              (const char *const *) command, folder, self->options)
                                          : NULL;
  g_autofree char *printable = tks_printable (line != NULL ? line : "");
  gtk_label_set_text (self->command_label, printable);
  show_message (self,
                error != NULL ? _ ("The arguments have a quotation mark or a backslash too many.")
                              : explain (self),
                error != NULL);
  tks_actions_enable (self->actions, "start", command != NULL && !tks_is_in_flatpak ());
  tks_actions_enable (self->actions, "copy", command != NULL);
}

static void
on_start (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksRecordDialog *self = user_data;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) command = read_command (self, NULL);
  g_autofree char *folder = dup_path (self->folder_entry);
  TksRecording *recording = tks_recording_start ((const char *const *) command, folder,
                                                 self->options, &error);

  if (recording == NULL)
    {
      show_message (self, error->message, TRUE);
      return;
    }
  if (self->document != NULL)
    tks_document_run_again (self->document, recording);
  else
    tks_window_open_feed (TKS_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))),
                          tks_feed_record (recording), NULL);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_entered (TksRecordDialog *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "start", NULL);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_copy_text (self, gtk_label_get_text (TKS_RECORD_DIALOG (self)->command_label));
}

static void
use_folder (GtkWidget *self, GFile *folder)
{
  g_autofree char *name = g_file_get_parse_name (folder);

  gtk_editable_set_text (TKS_RECORD_DIALOG (self)->folder_entry, name);
}

static void
use_program (GtkWidget *self, GFile *file)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  gtk_editable_set_text (TKS_RECORD_DIALOG (self)->program_entry, name);
  if (g_str_equal (gtk_editable_get_text (TKS_RECORD_DIALOG (self)->folder_entry), "~"))
    use_folder (self, folder);
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "choose-program"))
    tks_choose (self, TKS_CHOOSE_FILE, _ ("Choose the Program"), NULL, use_program);
  else
    tks_choose (self, TKS_CHOOSE_FOLDER, _ ("Choose the Folder to Run In"), NULL, use_folder);
}

static void
tks_record_dialog_finalize (GObject *object)
{
  g_clear_object (&TKS_RECORD_DIALOG (object)->options);
  g_clear_weak_pointer (&TKS_RECORD_DIALOG (object)->document);
  G_OBJECT_CLASS (tks_record_dialog_parent_class)->finalize (object);
}

static void
tks_record_dialog_class_init (TksRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_record_dialog_finalize;
  tks_widget_class_add_shortcut (widget_class, "Escape", "window.close", NULL);
  tks_widget_class_set_template (widget_class, "shell/tks-record-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, program_entry);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, arguments_entry);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, folder_entry);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, heap_row);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, log_switch);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, command_label);
  gtk_widget_class_bind_template_child (widget_class, TksRecordDialog, message_label);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
tks_record_dialog_init (TksRecordDialog *self)
{
  static const GActionEntry actions[] = { { "start", on_start },
                                          { "copy", on_copy },
                                          { "choose-program", on_choose },
                                          { "choose-folder", on_choose } };

  self->options = g_object_new (TKS_TYPE_RECORD_OPTIONS, NULL);
  self->actions = tks_widget_add_actions (self, "record", actions, G_N_ELEMENTS (actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_text (self->folder_entry, "~");
  gtk_widget_grab_focus (GTK_WIDGET (self->program_entry));
}

/* The flags of the runtime go last, where they outrank the others, but before what ends those. */
static GStrv
add_rts_flags (const char *const *arguments, gsize n_arguments, const char *flags)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *bracketed = *flags != '\0' ? g_strdup_printf ("+RTS %s -RTS", flags)
                                              : g_strdup ("");
  g_auto (GStrv) added = g_strsplit (bracketed, " ", -1);
  gboolean is_tool = g_regex_match_simple ("(^|/)(cabal|stack)$", arguments[0], 0, 0);
  gsize end = 1;

  while (end < n_arguments
         && (is_tool
             || (!g_str_equal (arguments[end], "--") && !g_str_equal (arguments[end], "--RTS"))))
    end++;
  for (gsize i = 1; i < end; i++)
    {
      g_strv_builder_add (words, arguments[i]);
      is_tool &= !g_str_equal (arguments[i], "--");
    }
  if (is_tool && *flags != '\0')
    g_strv_builder_add (words, "--");
  g_strv_builder_addv (words, (const char **) added);
  for (gsize i = end; i < n_arguments; i++)
    g_strv_builder_add (words, arguments[i]);
  return g_strv_builder_end (words);
}

static void
fill_in (TksRecordDialog *self, TksFeed *feed, const char *rts_flags)
{
  const TksRecording *earlier = feed->recording;
  const char *const *command = earlier != NULL ? (const char *const *) earlier->command
                                               : feed->run->program.arguments.at;
  g_auto (GStrv) words = add_rts_flags (command,
                                        earlier != NULL ? g_strv_length (earlier->command)
                                                        : feed->run->program.arguments.len,
                                        rts_flags);
  g_autofree char *arguments = tks_join_arguments ((const char *const *) words,
                                                   g_strv_length (words));
  g_autoptr (GFile) folder = g_file_get_parent (feed->file);

  gtk_editable_set_text (self->program_entry, command[0]);
  gtk_editable_set_text (self->arguments_entry, arguments != NULL ? arguments : "");
  if (folder != NULL && g_file_is_native (folder))
    use_folder (GTK_WIDGET (self), folder);
  adw_combo_row_set_selected (self->heap_row,
                              earlier != NULL ? earlier->options->heap : TKS_CENSUSES_NONE);

  /* A key that is still held must not confirm it. */
  gtk_widget_grab_focus (GTK_WIDGET (self->command_label));
}

static void
on_record (GSimpleAction *action, GVariant *rts_flags, gpointer window)
{
  gboolean is_rerun = !g_str_equal (g_action_get_name (G_ACTION (action)), "record");
  TksDocument *document = is_rerun ? tks_window_get_document (window) : NULL;
  TksRecording *earlier = document != NULL ? tks_document_get_feed (document)->recording : NULL;
  TksRecording *next = earlier != NULL && rts_flags == NULL ? tks_recording_repeat (earlier, NULL)
                                                            : NULL;

  if (next != NULL)
    {
      tks_document_run_again (document, next);
      return;
    }

  TksRecordDialog *self = g_object_new (TKS_TYPE_RECORD_DIALOG, "transient-for", window, NULL);
  g_set_weak_pointer (&self->document, document);
  if (document != NULL)
    fill_in (self, tks_document_get_feed (document),
             rts_flags != NULL ? g_variant_get_string (rts_flags, NULL) : "");
  gtk_window_present (GTK_WINDOW (self));
}

void
tks_record_actions_add (TksWindow *window)
{
  static const GActionEntry entries[] = { { "record", on_record },
                                          { "run-again", on_record },
                                          { "try-flag", on_record, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

void
tks_record_actions_update (TksWindow *window, TksFeed *feed)
{
  gboolean can_rerun = feed != NULL && !tks_feed_is_recording (feed)
                       && !tks_feed_is_streaming (feed) && !tks_feed_has_unsaved (feed)
                       && (feed->recording != NULL
                           || (feed->run != NULL && feed->run->program.arguments.len > 0
                               && g_file_is_native (feed->file)));

  tks_actions_enable (G_ACTION_MAP (window), "run-again", can_rerun);
  tks_actions_enable (G_ACTION_MAP (window), "try-flag", can_rerun);
}
