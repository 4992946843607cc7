/* Picking and jumping on the Runtime page, and its commands. */
#include "base/tks-units.h"
#include "ui/pages/runtime/tks-runtime-page-private.h"
#include "view/tks-enums.h"

/* How much closer a typed time is shown than the whole run. */
#define FIRST_ZOOM 100

/* The history of the thread that started the picked span, or TKS_NONE. */
static guint32
find_thread_of_pick (TksRuntimePage *self)
{
  TksTimelinePick pick = tks_timeline_view_get_pick (self->timeline);

  if (pick.row.kind != TKS_ROW_SPAN || !pick.has_stretch
      || pick.stretch.subject >= self->schedule->user_spans->spans.len)
    return TKS_NONE;

  const TksThreadHistories *threads = &self->schedule->threads;
  guint32 id = tks_user_spans_get (self->schedule->user_spans, pick.stretch.subject).thread;
  gsize index = tks_column_count_before (&threads->by_id, id);
  return index < threads->by_id.len && threads->by_id.at[index].id == id ? (guint32) index
                                                                         : TKS_NONE;
}

static void
follow_pick (TksRuntimePage *self)
{
  static const TksRowKind kinds[TKS_N_LISTS] = { TKS_ROW_PAUSES, TKS_ROW_THREAD, TKS_ROW_CAP,
                                                 TKS_ROW_CAP,    TKS_ROW_SPAN,   TKS_N_ROW_KINDS,
                                                 TKS_ROW_SPAN };
  TksTimelinePick pick = tks_timeline_view_get_pick (self->timeline);
  gboolean lists_stretches = self->shown.list == TKS_LIST_PAUSES
                             || self->shown.list == TKS_LIST_SLOWEST;
  guint32 subject = lists_stretches ? pick.stretch.subject : pick.row.index;

  if (pick.row.kind != kinds[self->shown.list] || (lists_stretches && !pick.has_stretch))
    subject = TKS_NONE;
  if (subject != tks_table_view_get_picked (self->page.table) && !self->shown.is_grouped)
    tks_table_view_pick (self->page.table, subject);
  tks_actions_enable (self->page.actions, "show-thread", find_thread_of_pick (self) != TKS_NONE);
  tks_actions_enable (self->page.actions, "zoom-to-pick", pick.has_stretch);
  tks_actions_enable (self->page.actions, "pin",
                      pick.row.kind != TKS_ROW_HEADING && pick.row.kind != TKS_N_ROW_KINDS);
  tks_runtime_page_show_details (self);
  if (self->shown.span_name != (pick.row.kind == TKS_ROW_SPAN ? pick.row.index : TKS_NONE))
    tks_runtime_page_refresh_figures (self);
}

void
tks_runtime_page_pick (TksRuntimePage *self, TksTimelinePick pick, gboolean reveals)
{
  tks_timeline_view_pick (self->timeline, pick, reveals);
  follow_pick (self);
}

/* The tables follow the selection, so a way back to the list that one came from is kept. */
static void
jump (TksRuntimePage *self, double centre_ns, double length_ns)
{
  if (!self->has_jumped || tks_span_is_whole (tks_session_get_selection (self->page.session)))
    self->before_jump = tks_session_get_selection (self->page.session);
  self->has_jumped = TRUE;
  tks_session_slide (self->page.session, centre_ns - length_ns / 2, length_ns);
}

static void
zoom_to_pick (TksRuntimePage *self)
{
  if (!tks_timeline_view_get_pick (self->timeline).has_stretch)
    return;

  TksSpan extent = tks_timeline_view_get_extent (self->timeline);
  double length_ns = (double) (extent.end_ns - extent.start_ns);
  jump (self, (double) extent.start_ns + length_ns / 2, 2 * length_ns);
}

static TksTimelinePick
pick_of_pause (TksRuntimePage *self, guint32 collection)
{
  const TksCollection *pause = &self->schedule->run->runtime.collections.at[collection];
  return (
      TksTimelinePick){ { TKS_ROW_PAUSES }, TRUE, { pause->start_ns, pause->end_ns, collection } };
}

void
tks_runtime_page_go_to_pause (TksRuntimePage *self, guint32 collection)
{
  self->awaited_pause = tks_runtime_page_is_current (self) ? TKS_NONE : collection;
  if (!tks_runtime_page_is_current (self)
      || collection >= self->schedule->run->runtime.collections.len)
    return;
  tks_runtime_page_pick (self, pick_of_pause (self, collection), FALSE);
  zoom_to_pick (self);
}

void
tks_runtime_page_go_to_time (TksRuntimePage *self, guint64 time_ns, double length_ns)
{
  tks_runtime_page_pick (self, (TksTimelinePick){ TKS_NO_ROW, TRUE, { time_ns, time_ns } }, FALSE);
  jump (self, (double) time_ns, length_ns);
}

static TksTimelinePick
pick_of_longest_span (TksRuntimePage *self, guint32 name)
{
  const TksUserSpans *all = self->schedule->user_spans;
  TksRows rows = tks_user_spans_within (all, self->shown.range);
  TksTimelinePick pick = { { TKS_ROW_SPAN, name } };

  for (guint32 i = (guint32) rows.first; i < rows.end; i++)
    {
      TksUserSpan span = tks_user_spans_get (all, i);

      if (span.name == name
          && span.end_ns - span.start_ns >= pick.stretch.end_ns - pick.stretch.start_ns)
        pick = (TksTimelinePick){ pick.row, TRUE, { span.start_ns, span.end_ns, i } };
    }
  return pick;
}

static TksTimelinePick
pick_of_span (TksRuntimePage *self, guint32 index)
{
  TksUserSpan span = tks_user_spans_get (self->schedule->user_spans, index);

  return (
      TksTimelinePick){ { TKS_ROW_SPAN, span.name }, TRUE, { span.start_ns, span.end_ns, index } };
}

static void
on_table_picked (TksRuntimePage *self)
{
  guint32 subject = tks_table_view_get_picked (self->page.table);
  const TksSchedule *schedule = self->schedule;
  TksRuntimeList list = self->shown.list;
  TksTimelinePick pick = TKS_NO_PICK;

  /* The rows of another list stay on show for a moment, so subjects are checked. */
  if (list == TKS_LIST_PAUSES && subject < schedule->run->runtime.collections.len)
    pick = pick_of_pause (self, subject);
  else if (list == TKS_LIST_SLOWEST && subject < schedule->user_spans->spans.len)
    pick = pick_of_span (self, subject);
  else if (list == TKS_LIST_THREADS && !self->shown.is_grouped
           && subject < schedule->threads.by_id.len)
    pick.row = (TksRow){ TKS_ROW_THREAD, subject };
  else if (list == TKS_LIST_SPANS && subject < schedule->user_spans->names.len)
    pick = pick_of_longest_span (self, subject);
  else if ((list == TKS_LIST_CAPABILITIES || list == TKS_LIST_SPARKS)
           && subject < schedule->run->runtime.caps.len)
    pick.row = (TksRow){ TKS_ROW_CAP, subject };
  tks_runtime_page_pick (self, pick, list != TKS_LIST_PAUSES);
}

static void
on_table_activated (TksRuntimePage *self)
{
  guint32 row = tks_table_view_get_picked (self->page.table);

  if (self->shown.is_grouped && row < tks_table_count_rows (self->shown.table))
    g_object_set (self->options, "regex", TRUE, "search",
                  tks_table_look_up (self->shown.table, row, "pattern").text, NULL);
  else if (tks_timeline_view_get_pick (self->timeline).has_stretch)
    zoom_to_pick (self);
  else
    tks_timeline_view_toggle (self->timeline);
}

static void
on_time_entered (TksRuntimePage *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->time_entry)));
  TksSpan shown = tks_session_get_shown_span (self->page.session);
  gboolean is_whole = tks_span_is_whole (tks_session_get_selection (self->page.session));
  g_autoptr (GError) error = NULL;
  guint64 time_ns;

  if (!tks_parse_time (g_strdelimit (text, ",", '.'), &time_ns, &error))
    {
      tks_toast (GTK_WIDGET (self), error->message);
      return;
    }
  tks_runtime_page_go_to_time (self, MIN (time_ns, tks_page_get_run (self)->last_ns),
                               (double) (shown.end_ns - shown.start_ns)
                                   / (is_whole ? FIRST_ZOOM : 1));
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
}

static void
on_go_to_time (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (TKS_RUNTIME_PAGE (self)->time_entry));
}

static void
on_zoom_to_pick (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  zoom_to_pick (self);
}

static void
on_pin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_timeline_view_toggle (TKS_RUNTIME_PAGE (self)->timeline);
}

static void
on_show_events (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksRuntimePage *self = user_data;
  gboolean has_stretch = tks_timeline_view_get_pick (self->timeline).has_stretch;

  tks_reveal (self, "events", "time",
              has_stretch ? tks_timeline_view_get_extent (self->timeline).start_ns : 0);
}

static void
on_show_thread (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksRuntimePage *self = user_data;
  TksRow row = { TKS_ROW_THREAD, find_thread_of_pick (self) };

  zoom_to_pick (self);
  if (row.index == TKS_NONE)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  tks_runtime_page_pick (self, (TksTimelinePick){ row }, TRUE);
}

static void
on_list_lengths (GSimpleAction *action, GVariant *limits, gpointer user_data)
{
  TksRuntimePage *self = user_data;
  guint32 name = self->shown.span_name;
  TksLengths lengths;

  g_variant_get (limits, "(tt)", &lengths.above_ns, &lengths.up_to_ns);
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  g_object_set (self->options, "list", name != TKS_NONE ? TKS_LIST_SLOWEST : TKS_LIST_PAUSES,
                "span",
                name != TKS_NONE ? self->shown.schedule->user_spans->names.at[name].text : NULL,
                "longer-than", lengths.above_ns, "up-to", lengths.up_to_ns, NULL);
}

static void
on_list_any (GSimpleAction *action, GVariant *what, gpointer user_data)
{
  TksRuntimePage *self = user_data;

  if (g_str_equal (g_variant_get_string (what, NULL), "span"))
    tks_options_reset (self->options, "span");
  else
    g_object_set (self->options, "longer-than", (guint64) 0, "up-to", G_MAXUINT64, NULL);
}

void
tks_runtime_page_add_shortcuts (GtkWidgetClass *widget_class)
{
  tks_page_class_add_digit_keys (widget_class, "page.list", TKS_TYPE_RUNTIME_LIST);
  tks_widget_class_add_shortcut (widget_class, "<Control>g", "page.go-to-time", NULL);
  tks_widget_class_add_shortcut (widget_class, "z", "page.zoom-to-pick", NULL);
  tks_widget_class_add_shortcut (widget_class, "p", "page.pin", NULL);
  tks_widget_class_add_shortcut (widget_class, "t", "page.show-thread", NULL);
  tks_widget_class_add_shortcut (widget_class, "e", "page.show-events", NULL);
  tks_page_class_add_copy_keys (widget_class);
}

void
tks_runtime_page_add_actions (TksRuntimePage *self)
{
  static const GActionEntry entries[] = {
    { "go-to-time", on_go_to_time },
    { "zoom-to-pick", on_zoom_to_pick },
    { "pin", on_pin },
    { "show-thread", on_show_thread },
    { "list-lengths", on_list_lengths, "(tt)" },
    { "list-any", on_list_any, "s" },
    { "show-events", on_show_events },

  };
  g_action_map_add_action_entries (self->page.actions, entries, G_N_ELEMENTS (entries), self);
  tks_actions_enable (self->page.actions, "zoom-to-pick", FALSE);
  tks_actions_enable (self->page.actions, "pin", FALSE);
  tks_actions_enable (self->page.actions, "show-thread", FALSE);

  g_signal_connect_swapped (self->timeline, "picked", G_CALLBACK (follow_pick), self);
  g_signal_connect_swapped (self->timeline, "activated", G_CALLBACK (zoom_to_pick), self);
  g_signal_connect_swapped (self->page.table, "picked", G_CALLBACK (on_table_picked), self);
  g_signal_connect_swapped (self->page.table, "activated", G_CALLBACK (on_table_activated), self);
  g_signal_connect_swapped (self->time_entry, "activate", G_CALLBACK (on_time_entered), self);
}
