#include "ui/shell/tks-document.h"

#include "analysis/findings/tks-nameless.h"
#include "analysis/findings/tks-summary.h"
#include "base/tks-units.h"
#include "ui/pages/compare/tks-compare-page.h"

#include "ui/pages/tks-tabs.h"
#include "ui/shell/tks-feed-bar.h"
#include "ui/shell/tks-output-pane.h"
#include "ui/shell/tks-recent.h"
#include "ui/shell/tks-verdict-bar.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-section-view.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-state.h"

#include <glib/gi18n.h>

struct _TksDocument
{
  AdwBin parent_instance;

  TksFeedBar *feed_bar;
  GtkStack *states;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  GtkLabel *progress_label;
  AdwStatusPage *failure_page;
  GtkWidget *banner;
  GtkLabel *banner_label;
  GtkWidget *names_banner;
  GtkLabel *names_label;
  GtkWidget *executable_button;
  GtkWidget *strip_bar;
  TksRangeStrip *strip;
  GtkLabel *selection_label;
  GtkLabel *length_label;
  GtkWidget *clear_button;
  AdwViewStack *pages;
  AdwBin *problem_list;
  TksOutputPane *output;
  TksVerdictBar *verdict_bar;

  TksFeed *feed;
  GStrv first_state;
  TksKeeper *keeper;
  TksHistory *history;
  gboolean is_closed;
  gboolean awaits_data;       /* It shows the Overview only because no other page had any. */
  gboolean awaits_comparison; /* With the previous run, once the next has come. */
  TksSession *session;
};

G_DEFINE_FINAL_TYPE (TksDocument, tks_document, ADW_TYPE_BIN)

static guint changed_signal;

static void
emit_changed (TksDocument *self)
{
  if (!self->is_closed)
    g_signal_emit (self, changed_signal, 0);
}

/* The Compare page has a strip for each of its sides. */
static void
offer_strip (TksDocument *self)
{
  gtk_widget_set_visible (self->strip_bar,
                          tks_run_has_time_axis (tks_session_get_run (self->session))
                              && !TKS_IS_COMPARE_PAGE (tks_document_get_page (self)));
}

static void
on_page_changed (TksDocument *self)
{
  if (self->history == NULL || self->is_closed)
    return;

  self->awaits_data = FALSE;
  tks_session_set_page (self->session, adw_view_stack_get_visible_child_name (self->pages));
  offer_strip (self);
  /* The page's keys work at once. */
  if (gtk_widget_get_mapped (GTK_WIDGET (self->pages)))
    gtk_widget_grab_focus (GTK_WIDGET (tks_document_get_page (self)));
  emit_changed (self);
}

static void
show_progress (TksDocument *self)
{
  TksFeed *feed = self->feed;
  gboolean is_waiting = tks_feed_is_streaming (feed);
  double fraction = tks_progress_get_fraction (feed->progress);
  g_autofree char *bytes = tks_format_bytes ((double) feed->progress->bytes_done);
  g_autofree char *text = is_waiting ? tks_feed_explain_waiting (feed)
                                     : g_file_get_parse_name (feed->file);

  gtk_stack_set_visible_child_name (self->states, "loading");
  adw_status_page_set_title (self->loading_page,
                             is_waiting ? tks_feed_get_waiting_title (feed) : _ ("Loading"));
  tks_status_page_set_text (self->loading_page, text);
  gtk_label_set_text (self->progress_label, bytes);
  if (fraction < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
}

static void
show_selection (TksDocument *self)
{
  TksSpan shown = tks_session_get_shown_span (self->session);
  g_autofree char *range = tks_session_describe_selection (self->session);
  g_autofree char *length = tks_format_duration ((double) (shown.end_ns - shown.start_ns));

  gtk_label_set_text (self->selection_label, range);
  gtk_label_set_text (self->length_label, length);
  gtk_widget_set_sensitive (self->clear_button,
                            !tks_span_is_whole (tks_session_get_selection (self->session)));
}

static void
on_clear_selection (TksDocument *self)
{
  tks_session_select (self->session, TKS_WHOLE_RUN);
}

static void
show_problems (TksDocument *self, TksRun *run)
{
  guint n_problems = (guint) run->problems.len;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->banner, n_problems > 0);
  if (n_problems == 0)
    return;
  if (n_problems > 1)
    text = g_strdup_printf (
        ngettext ("The file is damaged in %u place. All that can be trusted is shown",
                  "The file is damaged in %u places. All that can be trusted is shown", n_problems),
        n_problems);
  else
    text = tks_problem_dup_message (run->problems.at);
  gtk_label_set_text (self->banner_label, text);
  g_autoptr (TksTable) table = tks_problem_table_new (run);
  adw_bin_set_child (self->problem_list, tks_short_table_new (table));
}

static void
use_executable (GtkWidget *self, GFile *file)
{
  if (g_file_peek_path (file) != NULL)
    tks_feed_set_executable (TKS_DOCUMENT (self)->feed, g_file_peek_path (file));
}

static void
on_choose_executable (TksDocument *self)
{
  tks_choose (GTK_WIDGET (self), TKS_CHOOSE_FILE, _ ("Choose the Executable"), NULL,
              use_executable);
}

static void
show_nameless (TksDocument *self, TksRun *run)
{
  g_autofree char *text = tks_run_explain_addresses (run);

  gtk_widget_set_visible (self->names_banner, text != NULL);
  gtk_widget_set_visible (self->executable_button,
                          run->names.cause != TKS_NOT_IN_EXECUTABLE && !tks_run_is_growing (run));
  gtk_label_set_text (self->names_label, text);
}

void
tks_document_show_page (TksDocument *self, const char *name)
{
  tks_pages_show (self->pages, name);
}

static void
on_view_changed (TksDocument *self)
{
  tks_pages_show (self->pages, tks_session_get_page (self->session));
  if (self->history != NULL)
    emit_changed (self);
}

static void
open_session (TksDocument *self, TksRun *run, const char *const *state)
{
  g_autoptr (GError) error = NULL;

  self->session = tks_session_new (run, self->feed->file, self->feed->name);
  tks_session_set_page (self->session, tks_pages_choose (run));
  if (!tks_session_restore (self->session, state, &error))
    tks_toast (GTK_WIDGET (self), error->message);
  tks_tab_set_session (GTK_WIDGET (self), self->session);
  g_signal_connect_object (self->session, "selection-changed", G_CALLBACK (show_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
tell_session (TksDocument *self)
{
  TksFeed *feed = self->feed;
  TksSession *known = tks_session_get_previous (self->session);
  /* Translators: %s is a file's name. */
  g_autofree char *name = g_strdup_printf (_ ("%s (previous)"), feed->name);

  tks_session_set_has_controls (self->session,
                                feed->state == TKS_FEED_LIVE && tks_live_has_controls (feed->live));
  if (feed->previous == NULL || (known != NULL && tks_session_get_run (known) == feed->previous))
    return;

  g_autoptr (TksSession) previous =
      feed->previous_file != NULL ? tks_session_new (feed->previous, feed->previous_file, NULL)
                                  : tks_session_new (feed->previous, feed->file, name);
  tks_session_set_previous (self->session, previous);
}

static void
show_run (TksDocument *self, TksRun *run, const char *const *state)
{
  g_autofree char *page = tks_state_dup_page (state);

  tks_pages_lay_out (self->pages, run);
  open_session (self, run, state);
  tell_session (self);
  show_selection (self);
  show_problems (self, run);
  show_nameless (self, run);
  if (run->graph == NULL)
    tks_range_strip_set_session (self->strip, self->session);

  on_view_changed (self);
  tks_session_set_page (self->session, adw_view_stack_get_visible_child_name (self->pages));
  tks_document_get_page (self);
  self->history = tks_history_new (self->session);
  g_signal_connect_object (self->history, "changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  on_page_changed (self);

  self->awaits_data = page == NULL && run->graph == NULL
                      && g_str_equal (tks_pages_choose (run), "overview");
  if (page == NULL && !tks_run_is_growing (run))
    tks_verdict_bar_follow (self->verdict_bar, self->session);
  gtk_stack_set_visible_child_name (self->states, "run");
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (tks_document_get_page (self)));
  if (self->feed->live == NULL || !tks_live_is_fleeting (self->feed->live))
    tks_recent_add (self->feed->file);
}

/* Its pages are about the closures of one heap, so they are made anew. */
static void
show_next_snapshot (TksDocument *self, TksRun *run)
{
  g_auto (GStrv) state = tks_session_dup_state (self->session);
  g_autoptr (TksSession) earlier = g_steal_pointer (&self->session);

  g_signal_handlers_disconnect_by_data (earlier, self);
  g_clear_object (&self->history);
  tks_pages_clear (self->pages);
  show_run (self, run, (const char *const *) state);
}

/* Each side is a list of what the options of a comparison take. */
static void
compare (TksDocument *self, const char *const *before, const char *const *after)
{
  gpointer options = tks_pages_ensure (self->pages, "compare", self->session)->options;

  g_object_freeze_notify (options);
  g_object_set (options, "before", before, "after", after, NULL);
  if (TKS_IS_COMPARE_OPTIONS (options))
    tks_compare_options_set_ranges (options, TKS_WHOLE_RUN, TKS_WHOLE_RUN);
  g_object_thaw_notify (options);
  tks_pages_show (self->pages, "compare");
}

static void
show_previous (TksDocument *self)
{
  compare (self, (const char *[]){ TKS_PREVIOUS_RUN, NULL },
           (const char *[]){ TKS_THIS_RUN, NULL });
}

static void
show_next_run (TksDocument *self, TksRun *run)
{
  tks_session_set_file (self->session, self->feed->file, self->feed->name);
  if (run->graph != NULL)
    show_next_snapshot (self, run);
  else
    tks_session_set_run (self->session, run);
  show_problems (self, run);
  show_nameless (self, run);
  offer_strip (self);
  if (self->awaits_data)
    tks_document_show_page (self, tks_pages_choose (run));
  if (self->feed->recording != NULL && self->feed->live != NULL)
    return;
  if (self->awaits_comparison && self->feed->previous != NULL)
    show_previous (self);
  self->awaits_comparison = FALSE;
}

static void
on_feed_changed (TksDocument *self)
{
  TksFeed *feed = self->feed;

  if (self->session != NULL)
    tell_session (self);

  if (feed->run == NULL && feed->state == TKS_FEED_FAILED)
    {
      tks_status_page_set_text (self->failure_page, feed->message);
      gtk_stack_set_visible_child_name (self->states, "failure");
    }
  else if (feed->run == NULL)
    show_progress (self);
  else if (self->session == NULL)
    show_run (self, feed->run, (const char *const *) self->first_state);
  else if (feed->run != tks_session_get_run (self->session))
    show_next_run (self, feed->run);
  tks_feed_bar_show (self->feed_bar, feed);
  tks_output_pane_follow (self->output, feed->recording);
  emit_changed (self);
}

static void
follow_settings (TksFeed *feed)
{
  feed->reloads_by_itself = g_settings_get_boolean (tks_get_settings (), "reload-automatically");
}

TksDocument *
tks_document_new (TksFeed *feed, const char *const *state)
{
  TksDocument *self = g_object_new (TKS_TYPE_DOCUMENT, NULL);

  self->feed = feed;
  self->first_state = g_strdupv ((GStrv) state);
  self->keeper = tks_keeper_new (feed);
  g_signal_connect_object (tks_get_settings (), "changed::reload-automatically",
                           G_CALLBACK (follow_settings), feed, G_CONNECT_SWAPPED);
  follow_settings (feed);
  g_signal_connect_object (feed, "changed", G_CALLBACK (on_feed_changed), self, G_CONNECT_SWAPPED);
  on_feed_changed (self);
  return self;
}

TksFeed *
tks_document_get_feed (TksDocument *self)
{
  return self->feed;
}

void
tks_document_compare_with_previous (TksDocument *self)
{
  self->awaits_comparison = tks_feed_has_newer_run (self->feed);
  if (self->awaits_comparison)
    tks_feed_reload (self->feed);
  else if (self->feed->previous != NULL)
    show_previous (self);
}

void
tks_document_run_again (TksDocument *self, TksRecording *recording)
{
  self->awaits_comparison = self->session != NULL;
  tks_feed_record_again (self->feed, recording);
}

void
tks_document_compare_with (TksDocument *self, GSList *files)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (; files != NULL; files = files->next)
    g_ptr_array_add (names, g_file_get_parse_name (files->data));
  compare (self, NULL, (const char *const *) names->pdata);
}

char *
tks_document_dup_title (TksDocument *self)
{
  TksPage *page = tks_document_get_page (self);

  return g_strdup (page != NULL && page->title != NULL ? page->title : self->feed->name);
}

GStrv
tks_document_dup_state (TksDocument *self)
{
  const TksNameSources *names = &self->feed->names;
  g_autoptr (TksInputOptions) input = g_object_new (TKS_TYPE_INPUT_OPTIONS, "executable",
                                                    names->executable, "ipedb", names->database,
                                                    "raw-names", names->keeps_raw, NULL);
  g_auto (GStrv) chosen = self->session != NULL ? tks_session_dup_state (self->session)
                                                : g_strdupv (self->first_state);
  GPtrArray *state = g_ptr_array_new ();

  for (GStrv item = chosen; item != NULL && *item != NULL; item++)
    g_ptr_array_add (state, g_strdup (*item));
  tks_state_add (state, TKS_STATE_INPUT, input);
  return tks_state_finish (state);
}

char *
tks_document_dup_command (TksDocument *self)
{
  g_auto (GStrv) state = tks_document_dup_state (self);
  g_auto (GStrv) flags = tks_state_write_flags ((const char *const *) state);
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  g_autofree char *file = g_file_get_parse_name (self->feed->file);

  g_ptr_array_add (words, (gpointer) "thunkscope");
  for (GStrv flag = flags; *flag != NULL; flag++)
    g_ptr_array_add (words, *flag);
  if (g_file_has_uri_scheme (self->feed->file, "unix")
      || g_file_has_uri_scheme (self->feed->file, "tcp"))
    g_ptr_array_add (words, (gpointer) "--connect");
  g_ptr_array_add (words, file);
  return tks_join_arguments ((const char *const *) words->pdata, words->len);
}

TksKeeper *
tks_document_get_keeper (TksDocument *self)
{
  return self->keeper;
}

TksHistory *
tks_document_get_history (TksDocument *self)
{
  return self->history;
}

const char *
tks_document_get_name (TksDocument *self)
{
  return self->feed->name;
}

gboolean
tks_document_is_loading (TksDocument *self)
{
  return self->feed->state == TKS_FEED_LOADING;
}

AdwViewStack *
tks_document_get_pages (TksDocument *self)
{
  return self->pages;
}

TksPage *
tks_document_get_page (TksDocument *self)
{
  return self->session != NULL ? tks_pages_ensure (
             self->pages, adw_view_stack_get_visible_child_name (self->pages), self->session)
                               : NULL;
}

void
tks_document_close (TksDocument *self)
{
  self->is_closed = TRUE;
  tks_feed_close (self->feed);
}

static void
tks_document_dispose (GObject *object)
{
  tks_document_close (TKS_DOCUMENT (object));
  tks_empty_menus (GTK_WIDGET (object));

  G_OBJECT_CLASS (tks_document_parent_class)->dispose (object);
}

static void
tks_document_finalize (GObject *object)
{
  TksDocument *self = TKS_DOCUMENT (object);

  g_clear_object (&self->feed);
  g_clear_object (&self->keeper);
  g_clear_object (&self->history);
  g_clear_object (&self->session);
  g_strfreev (self->first_state);

  G_OBJECT_CLASS (tks_document_parent_class)->finalize (object);
}

static void
tks_document_class_init (TksDocumentClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_document_dispose;
  G_OBJECT_CLASS (klass)->finalize = tks_document_finalize;

  changed_signal = tks_signal_new ("changed", klass);

  tks_widget_class_set_template (widget_class, "shell/tks-document.ui");
  gtk_widget_class_bind_template_child (widget_class, TksDocument, feed_bar);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, states);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, loading_page);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, progress_label);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, failure_page);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, banner);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, banner_label);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, names_banner);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, names_label);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, executable_button);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, strip_bar);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, strip);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, selection_label);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, length_label);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, clear_button);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, pages);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, problem_list);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, output);
  gtk_widget_class_bind_template_child (widget_class, TksDocument, verdict_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_selection);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_executable);
}

static void
tks_document_init (TksDocument *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
