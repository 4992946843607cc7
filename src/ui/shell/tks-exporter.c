#include "ui/shell/tks-exporter.h"

#include "base/tks-error.h"
#include "export/tks-formats.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"
#include "view/source/tks-project.h"

#include <glib/gi18n.h>

#define FORMAT_KEY "tks-export-format"
#define EXTRAS_KEY "tks-export-extras"
#define N_SECTIONS 3

/* Its job belongs to the toast that says it is under way, which goes with the window. */
typedef struct
{
  const TksExportFormat *format;
  TksView view;
  TksLive *live; /* In place of those two. */
  GFile *target;
  GStrv inputs;
  GtkWidget *overlay;
  GError *error;
} Export;

static void
clear_export (Export *self)
{
  tks_view_clear (&self->view);
  g_clear_pointer (&self->live, tks_live_unref);
  g_clear_object (&self->target);
  g_strfreev (self->inputs);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, clear_export)

/* A note and the source go into the one page that they were asked for. */
static void
add_extras (TksDocument *document, TksView *view)
{
  g_autoptr (TksOutputOptions) extras = g_object_steal_data (G_OBJECT (document), EXTRAS_KEY);

  if (extras == NULL)
    return;
  g_object_set (view->output, "note", extras->note, "with-source", extras->source_folder, NULL);
  view->profile_path = g_file_get_path (tks_document_get_feed (document)->file);
}

static Export
prepare (TksDocument *document, const char *format)
{
  TksLive *live = tks_document_get_feed (document)->live;
  Export self = { 0 };

  if (g_str_equal (format, TKS_STREAM_FORMAT) && live != NULL)
    return (Export){ .live = tks_live_ref (live) };
  if ((self.format = tks_export_find_format (format, &self.error)) == NULL)
    return self;

  g_autoptr (GVariant) shows_arguments = g_action_group_get_action_state (
      G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (document))), "show-arguments");
  self.view = tks_page_dup_view (tks_document_get_page (document));
  g_object_set (self.view.output, "show-arguments", g_variant_get_boolean (shows_arguments), "dark",
                tks_current_theme ().is_dark, NULL);
  if (self.view.output->table == NULL && self.view.pairing == NULL)
    g_object_set (self.view.output, "table", "summary", NULL);
  tks_export_check (self.format, &self.view, &self.error);
  return self;
}

static void
write_export (Export *self)
{
  g_autoptr (TksOutput) output = tks_target_open (g_file_peek_path (self->target),
                                                  self->live != NULL ? TKS_CONTENT_EVENTLOG
                                                                     : self->format->content,
                                                  (const char *const *) self->inputs, &self->error);

  if (output == NULL)
    return;

  tks_output_set_cancellable (output, g_cancellable_get_current ());
  if (self->live != NULL)
    tks_live_save (self->live, output, &self->error);
  else
    tks_export_write (self->format, &self->view, output, &self->error);
}

static void
report (AdwToast *toast, Export *self)
{
  g_autofree char *name = tks_file_dup_name (self->target);
  g_autofree char *success = g_strdup_printf (_ ("Exported to %s"), name);

  adw_toast_dismiss (toast);
  if (self->error == NULL)
    tks_toast (self->overlay, success);
  else
    tks_show_failure (self->overlay, _ ("Could Not Export"), self->error->message);
}

static const TksJobKind export_job = { TKS_JOB_STEPS (Export, write_export, report, clear_export) };

static void
cancel (AdwToast *toast)
{
  tks_job_cancel (toast, &export_job);
}

void
tks_document_export (TksDocument *document, const char *format, GFile *target)
{
  const char *own_path = g_file_peek_path (tks_document_get_feed (document)->file);
  g_autoptr (GStrvBuilder) inputs = g_strv_builder_new ();
  g_auto (Export) self = prepare (document, format);

  if (self.error == NULL && g_file_peek_path (target) == NULL)
    tks_fail (&self.error, TKS_ERROR_ARGUMENT, "%s", _ ("Choose a folder on this computer"));
  if (self.error == NULL && self.format != NULL)
    tks_export_read_ending (self.format, &self.view, g_file_peek_path (target), &self.error);
  if (self.error != NULL)
    {
      tks_show_failure (GTK_WIDGET (document), _ ("Could Not Export"), self.error->message);
      return;
    }

  /* No file that is open may be replaced. The first is the one that a slice is cut from. */
  g_strv_builder_add (inputs, own_path != NULL ? own_path : "");
  tks_sessions_list_paths (inputs);
  if (self.format != NULL)
    add_extras (document, &self.view);
  self.inputs = g_strv_builder_end (inputs);
  self.target = g_object_ref (target);
  self.overlay = gtk_widget_get_ancestor (GTK_WIDGET (document), ADW_TYPE_TOAST_OVERLAY);

  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "button-label",
                                  _ ("_Cancel"), "timeout", 0, "priority", ADW_TOAST_PRIORITY_HIGH,
                                  NULL);
  g_signal_connect (toast, "dismissed", G_CALLBACK (cancel), NULL);
  g_signal_connect_object (self.overlay, "unrealize", G_CALLBACK (cancel), toast,
                           G_CONNECT_SWAPPED);
  tks_job_submit (toast, &export_job, &self);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (self.overlay), toast);
  self = (Export){ 0 };
}

static void
on_chosen (GtkWidget *document, GFile *file)
{
  tks_document_export (TKS_DOCUMENT (document), g_object_get_data (G_OBJECT (document), FORMAT_KEY),
                       file);
}

static void
ask_for_target (TksDocument *document, const char *format)
{
  g_auto (Export) self = prepare (document, format);

  if (self.error != NULL)
    {
      tks_show_failure (GTK_WIDGET (document), _ ("Nothing to Export"), self.error->message);
      return;
    }

  const char *suffix = self.format != NULL ? self.format->suffix : ".eventlog";
  g_autofree char *name = g_strconcat (tks_document_get_name (document),
                                       suffix != NULL ? suffix : ".",
                                       suffix != NULL ? NULL : format, NULL);
  GFile *profile = tks_document_get_feed (document)->file;
  g_autoptr (GFile) folder = g_file_is_native (profile) ? g_file_get_parent (profile)
                                                        : g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) suggestion = g_file_get_child (folder, name);

  g_object_set_data_full (G_OBJECT (document), FORMAT_KEY, g_strdup (format), g_free);
  tks_choose (GTK_WIDGET (document), TKS_CHOOSE_TARGET,
              self.format != NULL && tks_export_is_picture (self.format)
                  ? _ ("Export as SVG, PNG or PDF")
                  : _ ("Export"),
              suggestion, on_chosen);
}

void
tks_document_ask_to_export (TksDocument *document, const char *format)
{
  g_object_set_data (G_OBJECT (document), EXTRAS_KEY, NULL);
  ask_for_target (document, format);
}

static void
on_extras_given (GObject *document, const char *response, GObject *dialog)
{
  if (!g_str_equal (response, "export"))
    return;

  const char *note = gtk_editable_get_text (g_object_get_data (dialog, "tks-note"));
  g_autofree char *program = tks_session_dup_program (
      tks_document_get_page (TKS_DOCUMENT (document))->session);
  g_autofree char *folder = tks_project_recall_folder (program);
  TksOutputOptions *extras = g_object_new (TKS_TYPE_OUTPUT_OPTIONS, "note",
                                           *note != '\0' ? note : NULL, NULL);

  if (gtk_check_button_get_active (g_object_get_data (dialog, "tks-source")))
    g_object_set (extras, "with-source", folder != NULL ? folder : "", NULL);
  g_object_set_data_full (document, EXTRAS_KEY, extras, g_object_unref);
  ask_for_target (TKS_DOCUMENT (document), "html");
}

void
tks_document_ask_for_note (TksDocument *document)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *note = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("A note for the reader"),
                                  "activates-default", TRUE, NULL);
  GtkWidget *source = gtk_check_button_new_with_mnemonic (_ ("Include _lines of source"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (note), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("A note for the reader"), -1);
  gtk_box_append (GTK_BOX (box), note);
  gtk_box_append (GTK_BOX (box), source);

  GObject *dialog = tks_ask (GTK_WIDGET (document), _ ("Export a Web Page"),
                             _ ("It opens on what you are looking at now."), box,
                             (const char *[]){ "export", _ ("_Export…"), NULL },
                             G_CALLBACK (on_extras_given));

  g_object_set_data (dialog, "tks-note", note);
  g_object_set_data (dialog, "tks-source", source);
  gtk_widget_grab_focus (note);
}

void
tks_export_menu_fill (GMenu *menu, TksPage *page)
{
  g_auto (TksView) view = page != NULL ? tks_page_dup_choices (page) : tks_view_new ();

  while (g_menu_model_get_n_items (G_MENU_MODEL (menu)) <= N_SECTIONS)
    {
      g_autoptr (GMenu) added = g_menu_new ();

      g_menu_prepend_section (menu, NULL, G_MENU_MODEL (added));
    }
  for (guint i = 0; i < N_SECTIONS; i++)
    {
      g_autoptr (GMenu) section = G_MENU (
          g_menu_model_get_item_link (G_MENU_MODEL (menu), (int) i, G_MENU_LINK_SECTION));

      g_menu_remove_all (section);
      for (const TksExportFormat *format = tks_export_formats;
           format->label != NULL && page != NULL; format++)
        {
          g_autofree char *action = g_strconcat ("win.export::", format->name, NULL);

          if (format->menu_section != i || !tks_export_check (format, &view, NULL))
            continue;
          g_menu_append (section, _ (format->label), action);
          if (g_str_equal (format->name, "html"))
            g_menu_append (section, _ ("Web Page with a _Note or Source…"), "win.export-with-note");
        }
    }
}
