#include "analysis/runtime/tks-gc-figures.h"
#include "analysis/shapes/tks-survey.h"
#include "ui/pages/runtime/tks-runtime-page-private.h"
#include "view/tks-enums.h"

/* Around an event, the timeline shows about this many of the run's events. */
#define EVENTS_IN_VIEW 200

#define MAX_EVENTS_TO_TRACE_UNASKED 1000000

G_DEFINE_FINAL_TYPE (TksRuntimePage, tks_runtime_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksSchedule *schedule; /* Given with the question once it has the threads. */
  gboolean with_histories;
  GRegex *pattern;
  TksRowList rows;
} Rows;

static void
list_rows (Rows *rows)
{
  if (rows->schedule == NULL)
    rows->schedule = tks_schedule_new (rows->run, rows->with_histories);
  rows->rows = tks_timeline_list_rows (rows->schedule, rows->pattern);
}

gboolean
tks_runtime_page_is_current (TksRuntimePage *self)
{
  return self->schedule != NULL && self->schedule->run == tks_page_get_run (self);
}

/* The histories take twice as long as loading the log, and a third of its size on disk. */
static gboolean
needs_threads (TksRuntimePage *self)
{
  return tks_page_get_run (self)->n_events <= MAX_EVENTS_TO_TRACE_UNASKED
         || TKS_OPTIONS (self->options)->search != NULL || self->options->list == TKS_LIST_THREADS
         || self->options->list == TKS_LIST_SLOWEST
         || tks_timeline_view_needs_threads (self->timeline);
}

static const TksJobKind rows_job;

/* The first picture never waits for the threads. */
static void
refresh_rows (TksRuntimePage *self)
{
  if (!TKS_PAGE (self)->has_data)
    return;

  gboolean with_histories = self->schedule != NULL && needs_threads (self);
  gboolean is_complete = tks_runtime_page_is_current (self)
                         && (self->schedule->has_histories || !with_histories);
  Rows rows = { g_object_ref (tks_page_get_run (self)),
                is_complete ? tks_schedule_ref (self->schedule) : NULL, with_histories,
                tks_page_dup_pattern (self) };

  self->awaits_threads = with_histories;
  tks_job_submit (self, &rows_job, &rows);
}

void
tks_runtime_page_check_threads (TksRuntimePage *self)
{
  if (self->schedule != NULL && !self->awaits_threads && needs_threads (self)
      && !(tks_runtime_page_is_current (self) && self->schedule->has_histories))
    refresh_rows (self);
}

/* A list that the log has nothing for has no button. */
static void
offer_lists (TksRuntimePage *self)
{
  const TksRuntime *runtime = &self->schedule->run->runtime;
  guint64 sparks[TKS_N_SPARK_COUNTERS];
  const gboolean has_data[TKS_N_LISTS] = {
    [TKS_LIST_PAUSES] = runtime->collections.len > 0,
    [TKS_LIST_THREADS] = tks_runtime_has_runs (runtime),
    [TKS_LIST_CAPABILITIES] = tks_runtime_has_runs (runtime) || runtime->collections.len > 0,
    [TKS_LIST_SPARKS] = tks_spark_figures (self->schedule->run, TKS_WHOLE_RUN, sparks)
                        && tks_sparks_total (sparks) > 0,
    [TKS_LIST_SPANS] = self->schedule->user_spans->spans.len > 0,
    [TKS_LIST_SLOWEST] = self->schedule->user_spans->spans.len > 0,
    [TKS_LIST_SUMMARY] = tks_runtime_has_gc (runtime),
  };

  for (GtkWidget *button = gtk_widget_get_first_child (self->list_buttons); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    gtk_widget_set_visible (
        button, has_data[tks_enum_find (
                    TKS_TYPE_RUNTIME_LIST,
                    g_variant_get_string (
                        gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)), NULL))]);
}

static void
show_rows (TksRuntimePage *self, Rows *rows)
{
  /* Pins and the pick would be lost with their threads. */
  if (self->schedule != NULL && self->schedule->has_histories && !rows->schedule->has_histories
      && (self->schedule->run == rows->run || needs_threads (self)))
    {
      refresh_rows (self);
      return;
    }
  tks_timeline_view_set_rows (self->timeline, rows->schedule, &rows->rows);
  if (rows->schedule == self->schedule)
    return;

  g_clear_pointer (&self->schedule, tks_schedule_unref);
  self->schedule = tks_schedule_ref (rows->schedule);
  offer_lists (self);
  tks_runtime_page_go_to_pause (self, self->awaited_pause);
  tks_runtime_page_refresh_figures (self);
}

static void
clear_rows (Rows *rows)
{
  g_object_unref (rows->run);
  g_clear_pointer (&rows->schedule, tks_schedule_unref);
  g_clear_pointer (&rows->pattern, g_regex_unref);
  tks_column_clear (&rows->rows);
}

static const TksJobKind rows_job = { TKS_JOB_STEPS (Rows, list_rows, show_rows, clear_rows) };

static void
tks_runtime_page_refresh (TksPage *page)
{
  TksRuntimePage *self = TKS_RUNTIME_PAGE (page);

  tks_timeline_view_follow_selection (self->timeline);
  if (!tks_runtime_page_is_current (self))
    refresh_rows (self);
  tks_runtime_page_refresh_figures (self);
}

/* Only a group of threads searches by an expression. */
static void
on_search_changed (TksRuntimePage *self)
{
  if (TKS_OPTIONS (self->options)->search == NULL)
    tks_options_reset (self->options, "regex");
  refresh_rows (self);
}

static void
tks_runtime_page_set_up (TksPage *page)
{
  TksRuntimePage *self = TKS_RUNTIME_PAGE (page);

  self->options = page->options;
  tks_timeline_view_set_session (self->timeline, page->session);
  gtk_scrollbar_set_adjustment (self->scrollbar, tks_timeline_view_get_adjustment (self->timeline));
  tks_runtime_page_add_actions (self);
  g_signal_connect_swapped (self->timeline, "laid-out", G_CALLBACK (tks_runtime_page_check_threads),
                            self);
  g_signal_connect_object (self->options, "notify::search", G_CALLBACK (on_search_changed), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
tks_runtime_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksRuntimePage *self = TKS_RUNTIME_PAGE (page);

  *advice = tks_advise_on_runtime (run);
  if (self->schedule == NULL && self->options->list == TKS_LIST_PAUSES
      && run->runtime.collections.len == 0 && tks_run_has_schedule (run))
    g_object_set (self->options, "list",
                  tks_runtime_has_runs (&run->runtime) ? TKS_LIST_THREADS : TKS_LIST_SPANS, NULL);
  return tks_run_has_schedule (run);
}

static gboolean
tks_runtime_page_has_menu_for (TksPage *page, GtkWidget *widget)
{
  return TKS_IS_TIMELINE_VIEW (widget);
}

/* A topic is "time", with one, or a list. The list of pauses takes the index of a collection. */
static void
tks_runtime_page_reveal (TksPage *page, const char *topic, guint64 subject)
{
  TksRuntimePage *self = TKS_RUNTIME_PAGE (page);
  const TksRun *run = tks_page_get_run (page);
  int list = tks_enum_find (TKS_TYPE_RUNTIME_LIST, topic);

  if (list < 0)
    tks_runtime_page_go_to_time (self, subject,
                                 (double) (run->last_ns - run->first_ns) * EVENTS_IN_VIEW
                                     / (double) run->n_events);
  else
    g_object_set (self->options, "list", list, NULL);
  if (list == TKS_LIST_PAUSES)
    tks_runtime_page_go_to_pause (self, (guint32) MIN (subject, TKS_NONE));
}

static void
tks_runtime_page_describe_view (TksPage *page, TksView *view)
{
  TksTimelinePick pick = tks_timeline_view_get_pick (TKS_RUNTIME_PAGE (page)->timeline);
  const TksSchedule *schedule = TKS_RUNTIME_PAGE (page)->schedule;

  if (!pick.has_stretch || pick.row.kind != TKS_ROW_SPAN
      || pick.stretch.subject >= schedule->user_spans->spans.len)
    return;

  TksUserSpan span = tks_user_spans_get (schedule->user_spans, pick.stretch.subject);
  g_autofree char *key = tks_dup_range_key (span.start_ns, span.end_ns);

  g_object_set (view->output, "pick", key, NULL);
}

static gboolean
tks_runtime_page_step_back (TksPage *page)
{
  TksRuntimePage *self = TKS_RUNTIME_PAGE (page);
  TksTimelinePick pick = tks_timeline_view_get_pick (self->timeline);
  gboolean returns = self->has_jumped && !tks_span_is_whole (tks_page_get_selection (page));

  self->has_jumped = FALSE;
  if (returns)
    tks_session_select (page->session, self->before_jump);
  else if (pick.has_stretch || !tks_row_equal (pick.row, TKS_NO_ROW))
    tks_runtime_page_pick (self, TKS_NO_PICK, FALSE);
  else
    return tks_page_clear_search (page);
  return TRUE;
}

static gboolean
tks_runtime_page_grab_focus (GtkWidget *widget)
{
  return TKS_PAGE (widget)->has_data
         && gtk_widget_grab_focus (GTK_WIDGET (TKS_RUNTIME_PAGE (widget)->timeline));
}

static void
tks_runtime_page_finalize (GObject *object)
{
  tks_runtime_figures_clear (&TKS_RUNTIME_PAGE (object)->shown);
  g_clear_pointer (&TKS_RUNTIME_PAGE (object)->schedule, tks_schedule_unref);

  G_OBJECT_CLASS (tks_runtime_page_parent_class)->finalize (object);
}

static void
tks_runtime_page_class_init (TksRuntimePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_runtime_page_finalize;
  widget_class->grab_focus = tks_runtime_page_grab_focus;
  page_class->options_type = TKS_TYPE_RUNTIME_OPTIONS;
  page_class->set_up = tks_runtime_page_set_up;
  page_class->has_menu_for = tks_runtime_page_has_menu_for;
  page_class->open = tks_runtime_page_open;
  page_class->refresh = tks_runtime_page_refresh;
  page_class->describe_view = tks_runtime_page_describe_view;
  page_class->reveal = tks_runtime_page_reveal;
  page_class->step_back = tks_runtime_page_step_back;
  tks_runtime_page_add_shortcuts (widget_class);

  tks_widget_class_set_template (widget_class, "pages/runtime/tks-runtime-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, time_entry);
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, timeline);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, list_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, chips);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, lists);
  gtk_widget_class_bind_template_child (widget_class, TksPage, table);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, summary);
  gtk_widget_class_bind_template_child (widget_class, TksRuntimePage, details);
  gtk_widget_class_bind_template_child (widget_class, TksPage, menu);
}

static void
tks_runtime_page_init (TksRuntimePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->awaited_pause = self->shown.span_name = TKS_NONE;
}
