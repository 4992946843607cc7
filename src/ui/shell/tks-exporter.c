#include "ui/shell/tks-exporter.h"

#include "base/tks-error.h"
#include "export/tks-formats.h"
#include "ui/pages/compare/tks-compare-side.h"
#include "ui/widgets/tks-actions.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-table-view.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define FORMAT_KEY "tks-export-format"

typedef struct
{
  TksExport export;
  char *path;
  GPtrArray *inputs;
  TksLive *live; /* In place of @export. */
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  tks_export_clear (&request->export);
  g_free (request->path);
  g_clear_pointer (&request->live, tks_live_unref);
  g_ptr_array_unref (request->inputs);
  g_free (request);
}

/* Walks the widgets below @root. Those within @widget are skipped unless it @enters. */
static GtkWidget *
next_widget (GtkWidget *root, GtkWidget *widget, gboolean enters)
{
  if (enters && gtk_widget_get_first_child (widget) != NULL)
    return gtk_widget_get_first_child (widget);
  while (widget != root && gtk_widget_get_next_sibling (widget) == NULL)
    widget = gtk_widget_get_parent (widget);
  return widget != root ? gtk_widget_get_next_sibling (widget) : NULL;
}

static TksTable *
dup_table_on_show (GtkWidget *page)
{
  TksTable *table = NULL;

  for (GtkWidget *widget = page; widget != NULL && table == NULL;
       widget = next_widget (page, widget, gtk_widget_get_mapped (widget)))
    if (TKS_IS_TABLE_VIEW (widget) && gtk_widget_get_mapped (widget))
      table = tks_table_view_dup_table (TKS_TABLE_VIEW (widget));
  return table;
}

/* Every page adds its own options. The one on show has the last word. */
static gboolean
describe_export (TksDocument *document, const char *format, TksExport *export, GError **error)
{
  TksPage *current = tks_document_get_page (document);
  int index = tks_names_find (tks_export_list_names (), format);

  if (index < 0)
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("There is no format “%s”"), format);
  export->format = (TksExportFormat) index;
  export->run = g_object_ref (tks_page_get_run (current));
  export->title = g_strdup (tks_document_get_name (document));
  g_autoptr (GVariant) shows_arguments = g_action_group_get_action_state (
      G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (document))), "show-arguments");
  export->shows_arguments = g_variant_get_boolean (shows_arguments);
  export->is_dark = tks_current_theme ().is_dark;
  export->query.range = tks_session_get_selection (tks_page_get_session (current));

  g_autoptr (GPtrArray) pages = tks_pages_list (tks_document_get_pages (document));
  for (guint i = 0; i < pages->len; i++)
    if (g_ptr_array_index (pages, i) != current)
      tks_page_fill_export (g_ptr_array_index (pages, i), export);
  tks_page_fill_export (current, export);

  if (export->format == TKS_EXPORT_CSV && export->table_name == NULL)
    export->table = dup_table_on_show (GTK_WIDGET (current));
  if (export->table_name == NULL && export->pairing == NULL)
    export->table_name = g_strdup ("summary");
  return tks_export_check (export, error);
}

static void
write_in_thread (GTask *task, gpointer overlay, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  g_autoptr (TksOutput) output = tks_target_open (
      request->path,
      request->live != NULL ? TKS_CONTENT_EVENTLOG : tks_export_get_content (&request->export),
      (const char *const *) request->inputs->pdata, &error);

  if (output != NULL)
    tks_output_set_cancellable (output, cancellable);
  if (output != NULL
      && (request->live != NULL ? tks_live_save (request->live, output, &error)
                                : tks_export_write (&request->export, output, &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (AdwToast) toast = user_data;
  g_autoptr (GtkWidget) overlay = g_weak_ref_get (
      g_object_get_data (G_OBJECT (toast), "tks-overlay"));
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GFile) file = g_file_new_for_path (request->path);
  g_autofree char *name = tks_file_dup_name (file);
  g_autofree char *success = g_strdup_printf (_ ("Exported to %s"), name);
  g_autoptr (GError) error = NULL;
  gboolean is_dismissed = g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));

  g_task_propagate_boolean (G_TASK (result), &error);
  if (overlay == NULL)
    return;
  if (!is_dismissed)
    adw_toast_dismiss (toast);
  if (error == NULL)
    tks_toast (overlay, success);
  else if (!is_dismissed)
    tks_show_failure (overlay, _ ("Could Not Export"), error->message);
}

static void
free_weak_ref (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

static AdwToast *
show_progress (GtkWidget *overlay, GCancellable *cancellable)
{
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "button-label",
                                  _ ("_Cancel"), "timeout", 0, NULL);
  GWeakRef *ref = g_new0 (GWeakRef, 1);

  g_weak_ref_init (ref, overlay);
  g_object_set_data_full (G_OBJECT (toast), "tks-overlay", ref, free_weak_ref);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (g_cancellable_cancel), cancellable,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), g_object_ref (toast));
  return toast;
}

/* No file that is open, on either side of a comparison or in another tab, may be replaced. */
static void
list_inputs (GtkWidget *root, GPtrArray *paths)
{
  for (GtkWidget *widget = root; widget != NULL;
       widget = next_widget (root, widget, !TKS_IS_TABLE_VIEW (widget)))
    {
      TksSession *session = TKS_IS_COMPARE_SIDE (widget)
                                ? tks_compare_side_get_session (TKS_COMPARE_SIDE (widget))
                            : TKS_IS_PAGE (widget) ? tks_page_get_session (TKS_PAGE (widget))
                                                   : NULL;

      if (session != NULL && g_file_peek_path (tks_session_get_file (session)) != NULL)
        g_ptr_array_add (paths, g_file_get_path (tks_session_get_file (session)));
    }
}

static gboolean
is_stream (TksDocument *document, const char *format)
{
  return g_str_equal (format, TKS_STREAM_FORMAT) && tks_document_get_feed (document)->live != NULL;
}

void
tks_document_export (TksDocument *document, const char *format, GFile *target)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (GTK_WIDGET (document), ADW_TYPE_TOAST_OVERLAY);
  Request *request = g_memdup2 (&(Request){ TKS_EXPORT_INIT, g_file_get_path (target),
                                            g_ptr_array_new_with_free_func (g_free) },
                                sizeof (Request));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  if (request->path == NULL)
    tks_fail (&error, TKS_ERROR_ARGUMENT, "%s", _ ("Choose a folder on this computer"));
  else if (is_stream (document, format))
    request->live = tks_live_ref (tks_document_get_feed (document)->live);
  else if (describe_export (document, format, &request->export, &error))
    tks_export_read_ending (&request->export, request->path, &error);
  if (error != NULL)
    {
      tks_show_failure (overlay, _ ("Could Not Export"), error->message);
      free_request (request);
      return;
    }
  /* The first is the one that a slice is cut from. A stream is in no file. */
  const char *source = g_file_peek_path (tks_document_get_feed (document)->file);
  g_ptr_array_add (request->inputs, g_strdup (source != NULL ? source : ""));
  list_inputs (overlay, request->inputs);
  g_ptr_array_add (request->inputs, NULL);

  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_written,
                                       show_progress (overlay, cancellable));
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, request, free_request);
  g_task_run_in_thread (task, write_in_thread);
}

static void
on_chosen (GtkWidget *document, GFile *file)
{
  tks_document_export (TKS_DOCUMENT (document), g_object_get_data (G_OBJECT (document), FORMAT_KEY),
                       file);
}

void
tks_document_ask_to_export (TksDocument *document, const char *format)
{
  g_auto (TksExport) export = TKS_EXPORT_INIT;
  g_autoptr (GError) error = NULL;

  if (!is_stream (document, format) && !describe_export (document, format, &export, &error))
    {
      tks_show_failure (GTK_WIDGET (document), _ ("Nothing to Export"), error->message);
      return;
    }

  const char *suffix = export.run != NULL ? tks_export_get_suffix (&export) : ".eventlog";
  gboolean is_picture = export.run != NULL
                        && (export.format == TKS_EXPORT_FLAME
                            || export.format == TKS_EXPORT_HEAP_CHART);
  g_autofree char *name = suffix != NULL
                              ? g_strconcat (tks_document_get_name (document), suffix, NULL)
                              : g_strconcat (tks_document_get_name (document), ".", format, NULL);

  g_object_set_data_full (G_OBJECT (document), FORMAT_KEY, g_strdup (format), g_free);
  tks_choose_target (GTK_WIDGET (document),
                     is_picture ? _ ("Export as SVG, PNG or PDF") : _ ("Export"), name, on_chosen);
}
