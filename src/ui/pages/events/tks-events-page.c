#include "ui/pages/events/tks-events-page.h"

#include "base/tks-units.h"
#include "ui/pages/events/tks-event-view.h"
#include "ui/widgets/tks-bindings.h"
#include "ui/widgets/tks-details.h"
#include "view/reports/tks-tables.h"

#include <glib/gi18n.h>

/* A binary message can be 128 KB of hex, which a label takes seconds to wrap. */
#define MAX_DETAIL_CHARACTERS 4000

struct _TksEventsPage
{
  TksPage page;

  GtkEditable *kinds_entry;
  GtkEditable *caps_entry;
  GtkEditable *threads_entry;
  GtkSpinner *spinner;
  GtkLabel *count_label;
  GtkStack *states;
  AdwStatusPage *failure_page;
  TksEventView *view;
  TksDetails *details;

  gboolean has_list;
  guint64 anchor_ns;  /* Where the next list is shown from, or TKS_UNKNOWN. */
  gboolean has_grown; /* The next list is the last one with more rows. */
};

G_DEFINE_FINAL_TYPE (TksEventsPage, tks_events_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksSpan range;

  guint64 anchor_ns;
  TksEventFilter filter;
  gboolean has_grown;

  TksEventList *list;
  guint64 anchor_row;
  GError *error;
} Request;

static void
list_events (Request *request)
{
  gboolean has_anchor = request->anchor_ns != TKS_UNKNOWN
                        && request->anchor_ns >= request->range.start_ns
                        && request->anchor_ns <= request->range.end_ns;

  request->anchor_row = TKS_UNKNOWN;
  request->list = tks_event_list_new (request->run, request->range, &request->filter,
                                      g_cancellable_get_current (), &request->error);
  if (request->list != NULL && has_anchor)
    tks_event_list_find (request->list, request->anchor_ns, &request->anchor_row, &request->error);
}

static void
show_failure (TksEventsPage *self, const GError *error)
{
  tks_status_page_set_text (self->failure_page, error->message);
  gtk_stack_set_visible_child_name (self->states, "failure");
  gtk_label_set_text (self->count_label, "");
}

static void
on_failed (TksEventsPage *self)
{
  show_failure (self, tks_event_view_get_error (self->view));
}

static void
show_list (TksEventsPage *self, Request *request)
{
  self->has_list = TRUE;
  gtk_spinner_stop (self->spinner);
  if (request->error != NULL)
    {
      show_failure (self, request->error);
      return;
    }

  guint64 count = tks_event_list_count (request->list);
  g_autofree char *number = tks_format_count (count);
  g_autofree char *text = g_strdup_printf (ngettext ("%s event", "%s events", count), number);
  gtk_label_set_text (self->count_label, text);
  gtk_stack_set_visible_child_name (self->states, count > 0 ? "list" : "empty");
  if (request->has_grown)
    tks_event_view_extend_list (self->view, request->list);
  else
    tks_event_view_set_list (self->view, request->list, request->anchor_row);
}

static void
clear_request (Request *request)
{
  g_object_unref (request->run);

  tks_event_filter_clear (&request->filter);
  g_clear_pointer (&request->list, tks_event_list_unref);
  g_clear_error (&request->error);
}

static const TksJobKind list_job = { TKS_JOB_STEPS (Request, list_events, show_list,
                                                    clear_request) };

static void
tks_events_page_describe_view (TksPage *page, TksView *view)
{
  g_object_set (view->output, "table", TKS_EVENTS_TABLE, NULL);
}

static void
tks_events_page_refresh (TksPage *page)
{
  TksEventsPage *self = TKS_EVENTS_PAGE (page);
  Request request = {
    g_object_ref (tks_page_get_run (page)),
    tks_page_get_selection (page),

    self->anchor_ns,
    tks_event_options_dup_filter (page->options),
    self->has_grown,
  };

  /* A slow filter must be let finish, though more events keep coming. */
  if (!self->has_grown)
    tks_job_cancel (self, &list_job);
  self->has_grown = FALSE;
  gtk_spinner_start (self->spinner);
  tks_job_submit (self, &list_job, &request);
}

static void
on_picked (TksEventsPage *self)
{
  gsize row;
  const TksTable *table = tks_event_view_get_picked (self->view, &row);
  g_auto (TksCard) card = { 0 };

  tks_actions_enable (self->page.actions, "show-on-timeline", table != NULL);
  if (table == NULL)
    {
      tks_details_show (self->details, &card);
      tks_details_add_hint (
          self->details,
          _ ("Pick an event to see all of it. Double-click one to find it on the timeline."));
      return;
    }

  g_autofree char *fields = g_utf8_substring (
      tks_table_get (table, row, TKS_EVENT_COLUMN_FIELDS).text, 0,
      MIN (g_utf8_strlen (tks_table_get (table, row, TKS_EVENT_COLUMN_FIELDS).text, -1),
           MAX_DETAIL_CHARACTERS));
  self->anchor_ns = tks_table_get (table, row, TKS_EVENT_COLUMN_NS).amount;
  card.title = g_strdup (tks_table_get (table, row, TKS_EVENT_COLUMN_NAME).text);
  tks_card_add (&card, _ ("Time"),
                g_strdup (tks_table_get (table, row, TKS_EVENT_COLUMN_TIME).text), NULL);
  if (tks_table_get (table, row, TKS_EVENT_COLUMN_CAP).amount != TKS_UNKNOWN)
    tks_card_add (&card, _ ("Capability"),
                  tks_cell_format (tks_table_get (table, row, TKS_EVENT_COLUMN_CAP), TKS_CELL_ID),
                  NULL);
  tks_details_show (self->details, &card);
  if (*fields != '\0')
    tks_details_add (self->details, _ ("Fields"), tks_wrapping_label_new (fields, "monospace"));
}

static void
on_activated (TksEventsPage *self)
{
  gsize row;

  if (tks_event_view_get_picked (self->view, &row) != NULL)
    tks_reveal (self, "runtime", "time", self->anchor_ns);
}

static void
on_show_on_timeline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  on_activated (self);
}

static void
on_kinds (GSimpleAction *action, GVariant *kinds, gpointer self)
{
  gtk_editable_set_text (TKS_EVENTS_PAGE (self)->kinds_entry, g_variant_get_string (kinds, NULL));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_event_view_copy (TKS_EVENTS_PAGE (self)->view);
}

static void
tks_events_page_set_up (TksPage *page)
{
  static const GActionEntry entries[] = { { "show-on-timeline", on_show_on_timeline },
                                          { "kinds", on_kinds, "s" },
                                          { "copy-row", on_copy } };
  TksEventsPage *self = TKS_EVENTS_PAGE (page);

  g_action_map_add_action_entries (page->actions, entries, G_N_ELEMENTS (entries), self);
  tks_bind_entry (self->kinds_entry, page->options, "kind", ", ");
  tks_bind_entry (self->caps_entry, page->options, "capability", ", ");
  tks_bind_entry (self->threads_entry, page->options, "thread", ", ");
}

static gboolean
tks_events_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksEventsPage *self = TKS_EVENTS_PAGE (page);

  *advice = tks_advise_on_events (run);
  self->has_grown = tks_run_is_growing (run) && self->has_list
                    && gtk_widget_get_mapped (GTK_WIDGET (self));
  return run->events.store != NULL;
}

static void
tks_events_page_reveal (TksPage *page, const char *topic, guint64 time_ns)
{
  TKS_EVENTS_PAGE (page)->anchor_ns = MAX (time_ns, tks_page_get_selection (page).start_ns);
  tks_page_invalidate (page);
}

static gboolean
tks_events_page_step_back (TksPage *page)
{
  TksEventsPage *self = TKS_EVENTS_PAGE (page);
  GtkEditable *entries[] = { page->search_entry, self->threads_entry, self->caps_entry,
                             self->kinds_entry };

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (*gtk_editable_get_text (entries[i]) != '\0')
      {
        gtk_editable_set_text (entries[i], "");
        return TRUE;
      }
  return FALSE;
}

static gboolean
tks_events_page_grab_focus (GtkWidget *widget)
{
  return TKS_PAGE (widget)->has_data
         && gtk_widget_grab_focus (GTK_WIDGET (TKS_EVENTS_PAGE (widget)->view));
}

static void
tks_events_page_class_init (TksEventsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  widget_class->grab_focus = tks_events_page_grab_focus;
  page_class->open = tks_events_page_open;
  page_class->refresh = tks_events_page_refresh;
  page_class->options_type = TKS_TYPE_EVENT_OPTIONS;
  page_class->set_up = tks_events_page_set_up;
  page_class->describe_view = tks_events_page_describe_view;
  page_class->reveal = tks_events_page_reveal;
  page_class->step_back = tks_events_page_step_back;
  tks_widget_class_add_shortcut (widget_class, "t", "page.show-on-timeline", NULL);
  tks_widget_class_add_shortcut (widget_class, "<Control>c", "page.copy-row", NULL);

  tks_widget_class_set_template (widget_class, "pages/events/tks-events-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, kinds_entry);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, caps_entry);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, threads_entry);
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, count_label);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, states);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, failure_page);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, view);
  gtk_widget_class_bind_template_child (widget_class, TksEventsPage, details);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_failed);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
tks_events_page_init (TksEventsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->anchor_ns = TKS_UNKNOWN;
}
