#include "analysis/events/tks-event-filter.h"
#include "analysis/shapes/tks-search.h"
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
print_events (const TksInvocation *invocation, const TksRun *run, TksEventFilter *filter,
              TksEventStyle style, GError **error)
{
  TksSpan range = invocation->query.range;
  g_autoptr (TksEventReader) reader = tks_event_reader_new (&run->events, range.start_ns,
                                                            range.end_ns);
  g_autoptr (TksOutput) output = tks_invocation_open_output (invocation, TKS_CONTENT_REPORT, error);
  guint64 limit = invocation->limit > 0 ? invocation->limit : G_MAXUINT64;
  guint64 n_printed = 0;
  GError *failure = NULL;
  TksEvent event;

  if (output == NULL)
    return FALSE;

  GString *text = tks_output_get_buffer (output);
  while (n_printed < limit && tks_output_flush (output, &failure)
         && tks_event_reader_next (reader, &event, &style.types, &failure))
    {
      if (!tks_event_filter_passes (filter, &event, &style))
        continue;
      (invocation->json ? tks_event_append_json : append_line) (text, &event, &style);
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
parse_numbers (const char *flag, GStrv texts, TksAmountColumn *numbers, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++)
    {
      guint64 number;

      if (!tks_parse_count (flag, *texts, &number, error))
        return FALSE;
      tks_column_append (numbers, number);
    }
  return TRUE;
}

static gboolean
run_events (TksInvocation *invocation, GStrv *arguments, GError **error)
{
  TksEventStyle style = { 0 };
  g_auto (TksEventFilter) filter = { 0 };
  g_auto (GStrv) caps = NULL;
  g_auto (GStrv) threads = NULL;
  g_autofree char *search = NULL;
  const GOptionEntry entries[] = {
    { "kind", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &filter.kinds,
      N_ ("Only events of this name or id; * matches anything"), N_ ("KIND") },
    { "capability", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &caps, N_ ("Only this capability’s events"),
      "N" },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &threads,
      N_ ("Only the events that name this thread"), "N" },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &search,
      N_ ("Only the events whose name or fields match"), N_ ("REGEX") },
    { "show-environment", 0, 0, G_OPTION_ARG_NONE, &style.shows_secrets,
      N_ ("Show the environment that old GHCs record, which can hold secrets") },
    G_OPTION_ENTRY_NULL,
  };

  invocation->limit = 0;
  invocation->keeps = TKS_KEEP_EVENTS;
  if (!tks_invocation_parse (invocation, arguments, entries, 1, error)
      || !parse_numbers ("--capability", caps, &filter.caps, error)
      || !parse_numbers ("--thread", threads, &filter.threads, error)
      || (search != NULL && (filter.pattern = tks_pattern_new (search, TRUE, error)) == NULL))
    return FALSE;

  g_autoptr (TksRun) run = tks_input_load (invocation, invocation->files[0], &invocation->query,
                                           error);
  if (run != NULL && run->format != TKS_FORMAT_EVENTLOG)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                     _ ("Only an eventlog has events. Record one with +RTS -l"));
  return run != NULL && print_events (invocation, run, &filter, style, error);
}

const TksCommand tks_command_events = {
  "events", "FILE", N_ ("Print every event, in time order"), TKS_FLAGS_LIMIT, run_events,
};
