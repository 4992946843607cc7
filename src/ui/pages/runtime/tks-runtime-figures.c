/* The Runtime page's table and details, which follow the selection. */
#include "analysis/findings/tks-advice.h"
#include "analysis/runtime/tks-gc-report.h"
#include "analysis/runtime/tks-thread-groups.h"
#include "ui/pages/runtime/tks-runtime-page-private.h"
#include "ui/widgets/tks-histogram-view.h"
#include "ui/widgets/tks-section-view.h"

#include <glib/gi18n.h>

static gboolean
has_listed_length (const TksTable *pauses, gsize row, gconstpointer lengths)
{
  return tks_lengths_have (*(const TksLengths *) lengths,
                           tks_table_look_up (pauses, row, "duration_ns").amount);
}

static gboolean
has_wanted_name (const TksTable *threads, gsize row, gconstpointer data)
{
  const TksRuntimeFigures *self = data;
  g_autofree char *name = tks_thread_dup_name (
      &self->schedule->run->runtime, (guint32) tks_table_look_up (threads, row, "id").amount);

  return g_regex_match (self->pattern, name, 0, NULL);
}

static TksTable *
tabulate (TksRuntimeFigures *self)
{
  static TksTable *(*const makers[]) (const TksSchedule *, TksSpan) = {
    [TKS_LIST_PAUSES] = tks_pause_table_new,
    [TKS_LIST_THREADS] = tks_thread_table_new,
    [TKS_LIST_CAPABILITIES] = tks_capability_table_new,
    [TKS_LIST_SPARKS] = tks_spark_table_new,
    [TKS_LIST_SPANS] = tks_span_table_new,
  };

  if (self->list == TKS_LIST_SLOWEST)
    return tks_slowest_span_table_new (self->schedule, self->range, self->listed_name,
                                       self->lengths);

  g_autoptr (TksTable) all = makers[self->list](self->schedule, self->range);
  if (self->list == TKS_LIST_PAUSES && self->lengths.up_to_ns != G_MAXUINT64)
    return tks_table_select (all, has_listed_length, &self->lengths);
  if (self->list == TKS_LIST_THREADS && self->pattern != NULL)
    return tks_table_select (all, has_wanted_name, self);
  self->is_grouped = self->list == TKS_LIST_THREADS
                     && tks_table_count_rows (all) >= TKS_MANY_THREADS;
  return self->is_grouped ? tks_thread_group_table_new (all) : g_steal_pointer (&all);
}

static void
work_out (TksRuntimeFigures *self)
{
  TksRun *run = self->schedule->run;
  TksAmountColumn durations = self->span_name != TKS_NONE ? tks_span_durations (
                                  self->schedule->user_spans, self->span_name, self->range)
                                                          : tks_pause_durations (run, self->range);
  TksSpread spread = tks_spread_of (&durations);

  self->spread = tks_report_new ();
  tks_report_begin_section (self->spread, NULL, NULL);
  tks_spread_report (&spread, self->spread);
  self->histogram = tks_histogram_new (&durations);
  tks_column_clear (&durations);

  if (self->list != TKS_LIST_SUMMARY)
    {
      self->table = tabulate (self);
      return;
    }
  self->summary = tks_report_new ();
  tks_report_gc (self->summary, run, self->range);
  tks_report_nonmoving (self->summary, run, self->range);
  tks_report_sparks (self->summary, run, self->range);
}

void
tks_runtime_figures_clear (TksRuntimeFigures *self)
{
  g_clear_pointer (&self->schedule, tks_schedule_unref);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->summary, tks_report_free);
  g_clear_pointer (&self->spread, tks_report_free);
  g_clear_pointer (&self->histogram, tks_table_unref);
  g_clear_pointer (&self->pattern, g_regex_unref);
}

static GtkWidget *
new_spread_view (const TksRuntimeFigures *figures)
{
  const TksSection *section = figures->spread->sections.at;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  g_auto (TksCard) card = { 0 };

  for (gsize i = 0; i < section->facts.len; i++)
    tks_card_add (&card, section->facts.at[i].title,
                  tks_cell_format (section->facts.at[i].value, section->facts.at[i].type), NULL);
  gtk_box_append (GTK_BOX (box), tks_histogram_view_new (
                                     figures->histogram,
                                     figures->span_name != TKS_NONE ? TKS_TONE_BLUE : TKS_TONE_GC));
  gtk_box_append (GTK_BOX (box), tks_card_view_new (&card));
  return box;
}

void
tks_runtime_page_show_details (TksRuntimePage *self)
{
  const TksRuntimeFigures *shown = &self->shown;
  g_auto (TksCard) card = { 0 };

  tks_timeline_view_describe (self->timeline, &card);
  tks_details_show (self->details, &card);
  if (g_action_group_get_action_enabled (G_ACTION_GROUP (self->page.actions), "show-thread"))
    tks_details_add (self->details, _ ("Its Thread"),
                     g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show the Thread"), "action-name",
                                   "page.show-thread", NULL));
  if (shown->is_grouped)
    tks_details_add_hint (
        self->details,
        _ ("So many threads are grouped by their labels. Double-click a group to list its threads."));
  if (shown->histogram != NULL && tks_table_count_rows (shown->histogram) > 0)
    tks_details_add (self->details,
                     shown->span_name != TKS_NONE ? _ ("Spans of This Name") : _ ("GC Pauses"),
                     new_spread_view (shown));
  if (shown->schedule != NULL && !tks_runtime_has_runs (&shown->schedule->run->runtime))
    tks_details_add_hint (self->details, tks_explain_lack_of_runs ());
  if (shown->table != NULL && shown->list == TKS_LIST_THREADS)
    tks_details_add_hint (
        self->details,
        _ ("A thread is ready while it waits for a capability or for a collection to end. In a -threaded program, one that waits for I/O or a delay is on an MVar."));
  if (shown->table != NULL && shown->list == TKS_LIST_PAUSES)
    tks_details_add_hint (
        self->details,
        _ ("Double-click a pause to see it on the timeline. Its time is as +RTS -s counts it, without the wait for all capabilities to stop."));
}

static void
show_filters (TksRuntimePage *self)
{
  const TksRuntimeFigures *shown = &self->shown;
  g_autofree char *shortest = tks_format_duration ((double) shown->lengths.above_ns);
  g_autofree char *longest = tks_format_duration ((double) shown->lengths.up_to_ns);
  g_autofree char *lengths = g_strdup_printf (_ ("%s – %s"), shortest, longest);
  g_autofree char *name = shown->listed_name != TKS_NONE ? tks_printable (
                              shown->schedule->user_spans->names.at[shown->listed_name].text)
                                                         : NULL;

  tks_chip_bar_clear (self->chips, self->timeline);
  if (name != NULL)
    tks_chip_bar_add (self->chips, name, "page.list-any", g_variant_new_string ("span"));
  if (shown->lengths.up_to_ns != G_MAXUINT64
      && (shown->list == TKS_LIST_PAUSES || shown->list == TKS_LIST_SLOWEST))
    tks_chip_bar_add (self->chips, lengths, "page.list-any", g_variant_new_string ("length"));
}

static void
show_figures (TksRuntimePage *self, TksRuntimeFigures *request)
{
  TksRuntimeFigures *shown = &self->shown;
  gboolean is_other_list = shown->list != request->list;

  tks_job_keep (shown, request);

  if (shown->table != NULL)
    tks_table_view_set_table (self->page.table, shown->table);
  if (is_other_list)
    {
      TksTimelinePick pick = tks_timeline_view_get_pick (self->timeline);
      gboolean is_pause = shown->list == TKS_LIST_PAUSES && pick.row.kind == TKS_ROW_PAUSES
                          && pick.has_stretch;

      tks_table_view_pick (self->page.table, is_pause ? pick.stretch.subject : TKS_NONE);
    }
  tks_remove_children (self->summary);
  for (gsize i = 0; shown->summary != NULL && i < shown->summary->sections.len; i++)
    if (tks_section_is_for_people (&shown->summary->sections.at[i]))
      gtk_box_append (self->summary, tks_section_view_new (&shown->summary->sections.at[i]));
  show_filters (self);
  gtk_stack_set_visible_child_name (self->lists, shown->table != NULL ? "table" : "summary");
  tks_runtime_page_show_details (self);
}

static const TksJobKind figures_job = { TKS_JOB_STEPS (TksRuntimeFigures, work_out, show_figures,
                                                       tks_runtime_figures_clear) };

static guint32
find_name (const TksSchedule *schedule, const char *text)
{
  for (guint32 i = 0; i < schedule->user_spans->names.len && text != NULL; i++)
    if (g_str_equal (schedule->user_spans->names.at[i].text, text))
      return i;
  return TKS_NONE;
}

void
tks_runtime_page_refresh_figures (TksRuntimePage *self)
{
  if (self->schedule == NULL)
    return;
  tks_runtime_page_check_threads (self);

  TksRow row = tks_timeline_view_get_pick (self->timeline).row;
  guint32 listed_name = self->options->list == TKS_LIST_SLOWEST
                            ? find_name (self->schedule, self->options->span)
                            : TKS_NONE;
  TksRuntimeFigures question = {
    tks_schedule_ref (self->schedule),
    tks_page_get_selection (self),
    self->options->list,
    row.kind == TKS_ROW_SPAN ? row.index : listed_name,
    listed_name,
    self->options->lengths,
    tks_page_dup_pattern (self),
  };
  tks_page_submit (self, &figures_job, &question);
}
