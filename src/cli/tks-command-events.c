#include "analysis/events/tks-event-filter.h"
#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-input.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

#define SECONDS_WIDTH 5
#define CAP_WIDTH 4

static void
append_line (GString *text, const TksEvent *event, const TksEventStyle *style)
{
  tks_string_append_seconds (text, event->time_ns, SECONDS_WIDTH);
  tks_string_append (text, "s ");
  if (event->cap == TKS_NO_CAP)
    tks_string_append (text, "   -");
  else
    tks_string_append_padded (text, event->cap, CAP_WIDTH, ' ');
  tks_string_append (text, "  ");
  tks_event_append_name (text, event);
  tks_event_append_text (text, event, style);
}

static gboolean
print_events (const TksInvocation *invocation, GError **error)
{
  const TksView *view = &invocation->view;
  const TksRun *run = view->run;
  TksSpan range = view->range;
  TksEventStyle style = { .shows_secrets = view->events->shows_environment };
  g_auto (TksEventFilter) filter = tks_event_options_dup_filter (view->events);
  g_autoptr (TksEventReader) reader = tks_event_reader_new (&run->events, range.start_ns,
                                                            range.end_ns);
  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, TKS_CONTENT_REPORT, error);
  guint64 limit = view->output->limit > 0 ? view->output->limit : G_MAXUINT64;
  guint64 n_printed = 0;
  GError *failure = NULL;
  TksEvent event;

  if (output == NULL)
    return FALSE;

  GString *text = tks_output_get_buffer (output);
  while (n_printed < limit && tks_output_flush (output, &failure)
         && tks_event_reader_next (reader, &event, &style.types, &failure))
    {
      if (!tks_event_filter_passes (&filter, &event, &style))
        continue;
      (view->output->is_json ? tks_event_append_json : append_line) (text, &event, &style);
      g_string_append_c (text, '\n');
      n_printed++;
    }
  if (failure == NULL && n_printed == 0)
    tks_warn ("%s", _ ("No event is within the range and passes the filters"));
  if (failure == NULL)
    return tks_output_finish (output, error);
  g_propagate_error (error, failure);
  return FALSE;
}

static gboolean
run_events (TksInvocation *invocation, GError **error)
{
  g_object_set (invocation->view.output, "limit", (guint64) 0, NULL);
  invocation->keeps = TKS_KEEP_EVENTS;
  if (!tks_invocation_parse (invocation, NULL, 1, error)
      || !tks_input_load (invocation, invocation->files[0], error))
    return FALSE;
  if (invocation->view.run->format != TKS_FORMAT_EVENTLOG)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                     _ ("Only an eventlog has events. Record one with +RTS -l"));
  return print_events (invocation, error);
}

const TksCommand tks_command_events = {
  "events",
  "FILE",
  N_ ("Print every event, in time order"),
  TKS_INPUT_FLAGS "output: limit events: kind capability thread search show-environment",
  run_events,
};
