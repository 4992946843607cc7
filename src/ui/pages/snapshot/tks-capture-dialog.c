#include "ui/pages/snapshot/tks-capture-dialog.h"

#include "snapshot/tks-capture.h"
#include "snapshot/tks-debuggee.h"
#include "ui/shell/tks-window.h"

#include <glib/gi18n.h>

#define MAX_OFFERED_SOCKETS 12

struct _TksCaptureDialog
{
  AdwWindow parent_instance;

  GtkWidget *form;
  GtkEditable *socket_entry;
  GtkWidget *sockets_button;
  GMenu *sockets_menu;
  GtkEditable *file_entry;

  GtkSpinner *spinner;
  GtkScrolledWindow *message_area;

  GActionMap *actions;
  GCancellable *cancellable; /* While a snapshot is being taken. */
  GFile *file;
  gboolean wants_to_close;
  gboolean is_gone;
};

G_DEFINE_FINAL_TYPE (TksCaptureDialog, tks_capture_dialog, ADW_TYPE_WINDOW)

/* @message may be NULL. */
static void
show_state (TksCaptureDialog *self, const char *message)
{
  gboolean is_busy = self->cancellable != NULL;
  g_autofree char *text = g_utf8_make_valid (
      message != NULL
          ? message
          : _ (
              "The program must wrap its main in ghc-debug’s withGhcDebug. It is paused while its heap is read. The file holds all its data, secrets included."),
      -1);
  GtkWidget *label = tks_wrapping_label_new (text,
                                             message == NULL || is_busy ? "dim-label" : "error");

  gtk_widget_set_valign (label, GTK_ALIGN_START);
  gtk_scrolled_window_set_child (self->message_area, label);
  gtk_widget_set_sensitive (self->form, !is_busy);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  tks_actions_enable (self->actions, "take",
                      !is_busy && *gtk_editable_get_text (self->socket_entry) != '\0'
                          && *gtk_editable_get_text (self->file_entry) != '\0');
}

static void
on_edited (TksCaptureDialog *self)
{
  show_state (self, NULL);
}

static void
show_outcome (TksCaptureDialog *self, const TksCaptureOutcome *outcome, const GError *error)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autofree char *message = error != NULL
                                 ? g_strjoin ("\n", error->message, outcome->warning, NULL)
                                 : g_strdup (outcome->warning);

  if (error == NULL && window != NULL)
    tks_window_open (TKS_WINDOW (window), self->file, NULL);
  /* A program that may still be paused is news that must not vanish with the dialog. */
  if (outcome->warning == NULL && (error == NULL || self->wants_to_close))
    gtk_window_destroy (GTK_WINDOW (self));
  else
    {
      self->wants_to_close = FALSE;
      show_state (self, message);
      gtk_widget_grab_focus (GTK_WIDGET (self->socket_entry));
    }
}

static void
on_captured (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (TksCaptureDialog) self = user_data;
  g_autoptr (GError) error = NULL;
  TksCaptureOutcome outcome;

  tks_capture_finish (result, &outcome, &error);
  g_clear_object (&self->cancellable);
  if (tks_capture_was_signalled (result))
    g_application_quit (g_application_get_default ());
  else if (!self->is_gone)
    show_outcome (self, &outcome, error);
  g_application_release (g_application_get_default ());
}

static char *
dup_default_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "thunkscope", "snapshots", NULL);
}

/* A snapshot holds whatever secrets the program did. */
static TksOutput *
open_output (TksCaptureDialog *self, GError **error)
{
  g_autofree char *own_folder = dup_default_folder ();

  g_clear_object (&self->file);
  self->file = g_file_parse_name (gtk_editable_get_text (self->file_entry));
  if (g_file_peek_path (self->file) == NULL || g_file_query_exists (self->file, NULL))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _ ("Save it as a local file that does not exist yet"));
      return NULL;
    }
  if (g_str_has_prefix (g_file_peek_path (self->file), own_folder))
    g_mkdir_with_parents (own_folder, 0700);
  return tks_output_open (g_file_peek_path (self->file), TKS_MODE_PRIVATE, error);
}

static GSocketConnectable *
parse_socket (const char *text, GError **error)
{
  if (g_str_has_prefix (text, "unix:") || g_str_has_prefix (text, "tcp:"))
    return tks_socket_parse_address (text, error);

  g_autofree char *address = g_str_has_prefix (text, "~/")
                                 ? g_strconcat ("unix:", g_get_home_dir (), text + 1, NULL)
                                 : g_strconcat ("unix:", text, NULL);
  return tks_socket_parse_address (address, error);
}

static void
on_take (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksCaptureDialog *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GSocketConnectable) address = parse_socket (gtk_editable_get_text (self->socket_entry),
                                                         &error);
  TksOutput *output = address != NULL ? open_output (self, &error) : NULL;

  if (output == NULL)
    {
      show_state (self, error->message);
      return;
    }

  /* The process lasts until the capture has ended, even if every window is closed. */
  g_application_hold (g_application_get_default ());
  self->cancellable = g_cancellable_new ();
  tks_capture_async (address, TKS_DEFAULT_PATIENCE_S, output, self->cancellable, on_captured,
                     g_object_ref (self));
  show_state (self, _ ("Reading the heap…"));
}

static void
on_entered (TksCaptureDialog *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "take", NULL);
}

static void
on_use_socket (GSimpleAction *action, GVariant *path, gpointer self)
{
  gtk_editable_set_text (TKS_CAPTURE_DIALOG (self)->socket_entry,
                         g_variant_get_string (path, NULL));
}

static gboolean
tks_capture_dialog_close_request (GtkWindow *window)
{
  TksCaptureDialog *self = TKS_CAPTURE_DIALOG (window);

  if (self->cancellable == NULL)
    return GTK_WINDOW_CLASS (tks_capture_dialog_parent_class)->close_request (window);
  self->wants_to_close = TRUE;
  g_cancellable_cancel (self->cancellable);
  show_state (self, _ ("Resuming the program…"));
  return GDK_EVENT_STOP;
}

/* The dialog goes with its window, while the task still holds it. */
static void
tks_capture_dialog_unrealize (GtkWidget *widget)
{
  TKS_CAPTURE_DIALOG (widget)->is_gone = TRUE;
  g_cancellable_cancel (TKS_CAPTURE_DIALOG (widget)->cancellable);

  GTK_WIDGET_CLASS (tks_capture_dialog_parent_class)->unrealize (widget);
}

static void
tks_capture_dialog_finalize (GObject *object)
{
  g_clear_object (&TKS_CAPTURE_DIALOG (object)->file);
  G_OBJECT_CLASS (tks_capture_dialog_parent_class)->finalize (object);
}

static void
tks_capture_dialog_class_init (TksCaptureDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_capture_dialog_finalize;
  widget_class->unrealize = tks_capture_dialog_unrealize;
  GTK_WINDOW_CLASS (klass)->close_request = tks_capture_dialog_close_request;
  tks_widget_class_add_shortcut (widget_class, "Escape", "window.close", NULL);

  tks_widget_class_set_template (widget_class, "pages/snapshot/tks-capture-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, socket_entry);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, sockets_button);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, sockets_menu);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, file_entry);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, TksCaptureDialog, message_area);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
offer_sockets (TksCaptureDialog *self)
{
  g_auto (GStrv) paths = tks_debuggee_list_sockets ();
  const char *first = g_getenv ("GHC_DEBUG_SOCKET") != NULL ? g_getenv ("GHC_DEBUG_SOCKET")
                                                            : paths[0];

  for (guint i = 0; paths[i] != NULL && i < MAX_OFFERED_SOCKETS; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);

      if (g_utf8_validate (paths[i], -1, NULL))
        tks_menu_append_plain (self->sockets_menu, name, "capture.use-socket",
                               g_variant_new_string (paths[i]));
    }
  gtk_widget_set_visible (self->sockets_button, paths[0] != NULL);
  if (first != NULL && g_utf8_validate (first, -1, NULL))
    gtk_editable_set_text (self->socket_entry, first);
}

static void
tks_capture_dialog_init (TksCaptureDialog *self)
{
  static const GActionEntry actions[] = { { "take", on_take },
                                          { "use-socket", on_use_socket, "s" } };
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *name = g_date_time_format (now, "%F-%H%M%S.snapshot");
  g_autofree char *folder = dup_default_folder ();
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autofree char *place = g_file_get_parse_name (file);

  self->actions = tks_widget_add_actions (self, "capture", actions, G_N_ELEMENTS (actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  offer_sockets (self);
  gtk_editable_set_text (self->file_entry, place);
  gtk_widget_grab_focus (GTK_WIDGET (self->socket_entry));
}

static void
on_take_snapshot (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  if (!TKS_IS_WINDOW (gtk_application_get_active_window (application)))
    g_application_activate (application);
  gtk_window_present (g_object_new (TKS_TYPE_CAPTURE_DIALOG, "transient-for",
                                    gtk_application_get_active_window (application), NULL));
}

void
tks_capture_dialog_register (GtkApplication *application)
{
  static const GActionEntry actions[] = { { "take-snapshot", on_take_snapshot } };

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
}
