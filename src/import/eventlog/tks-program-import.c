#include "import/eventlog/tks-program-import.h"

#include "base/tks-cursor.h"
#include "base/tks-text.h"
#include "model/tks-span-message.h"

/* GHC's is "GHC-9.2.5 rts_thr_l". */
static void
read_identifier (TksRun *run, const TksEvent *event)
{
  const char *text = tks_run_add_field (run, event, "text");

  run->program.rts_name = text;
  if (!g_str_has_prefix (text, "GHC-"))
    return;

  const char *version = text + strlen ("GHC-");
  const char *space = strchr (version, ' ');
  run->program.ghc_version = tks_strings_add (run->strings, version,
                                              space != NULL ? space - version : -1);
  run->program.rts_name = space != NULL ? space + 1 : NULL;
}

static void
read_arguments (TksRun *run, const TksEvent *event)
{
  TksValue arguments = tks_event_get (event, "args");
  TksValue argument;

  /* A recording begins with the user's command line. The runtime's has the recorder's flags too. */
  if (run->recording.version != 0 && run->program.arguments.len > 0)
    return;
  run->program.arguments.len = 0;
  while (tks_value_pop_string (&arguments, &argument))
    tks_run_add_argument (run, (const char *) argument.data, (gssize) argument.length);
}

static void
read_wall_clock (TksRun *run, const TksEvent *event)
{
  guint64 seconds = tks_event_get (event, "sec").number;

  if (run->program.started != NULL || seconds > G_MAXUINT32)
    return;

  /* The event gives the date at its own time, which is late in a log that was restarted. */
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_utc ((gint64) seconds);
  run->program.started = g_date_time_add (now,
                                          (gint64) (tks_event_get (event, "nsec").number / 1000)
                                              - (gint64) (event->time_ns / 1000));
}

static void
read_thread_label (TksRun *run, const TksEvent *event)
{
  guint32 index = tks_runtime_intern_thread (&run->runtime, tks_read_u32 (event->payload));
  TksThread *thread = &run->runtime.threads.at[index];

  /* A thread that moves can be relabelled in a block that comes earlier in the file. */
  if (event->time_ns < thread->labelled_ns)
    return;
  thread->label = tks_run_add_field (run, event, "label");
  thread->labelled_ns = event->time_ns;
}

static void
read_message (TksRun *run, TksRecentStrings *recent, const TksEvent *event, guint32 thread)
{
  /* The runtime ends a message that it had to cut with a NUL. */
  gsize length = event->length - (event->length > 0 && event->payload[event->length - 1] == '\0');
  const char *text = tks_strings_add_message (run->strings, recent, (const char *) event->payload,
                                              length);
  TksMarkers *markers = &run->messages;

  if (event->id == TKS_EVENT_USER_MARKER)
    markers = tks_is_timing_marker (text) ? &run->timing_markers : &run->markers;
  tks_column_append (markers, (TksMarker){ event->time_ns, text, thread });
}

/* "OT", the version, the kind of message, and the span's id. */
enum
{
  OTEL_KIND = 3,
  OTEL_ID,
  OTEL_NAME = OTEL_ID + sizeof (guint64),
};

gboolean
tks_event_is_of_otel (const TksEvent *event)
{
  return event->length >= OTEL_NAME
         && (tks_bytes_have_prefix (event->payload, event->length, "OT\3\1")
             || tks_bytes_have_prefix (event->payload, event->length, "OT\3\2"));
}

static void
read_otel (TksRun *run, TksRecentStrings *recent, const TksEvent *event, guint32 thread)
{
  g_autoptr (GString) text = g_string_new (event->payload[OTEL_KIND] == 1 ? TKS_OTEL_BEGIN
                                                                          : TKS_OTEL_END);

  tks_string_append_number (text, GUINT64_SWAP_LE_BE (tks_read_u64 (event->payload + OTEL_ID)));
  if (event->length > OTEL_NAME)
    g_string_append_len (g_string_append_c (text, ' '), (const char *) event->payload + OTEL_NAME,
                         event->length - OTEL_NAME);
  tks_column_append (
      &run->messages,
      (TksMarker){ event->time_ns,
                   tks_strings_add_message (run->strings, recent, text->str, text->len), thread });
}

void
tks_program_import_event (TksRun *run, TksRecentStrings *recent, const TksEvent *event,
                          guint32 thread)
{
  switch (event->id)
    {
    case TKS_EVENT_RTS_IDENTIFIER:
      read_identifier (run, event);
      break;
    case TKS_EVENT_PROGRAM_ARGS:
      read_arguments (run, event);
      break;
    case TKS_EVENT_WALL_CLOCK_TIME:
      read_wall_clock (run, event);
      break;
    case TKS_EVENT_USER_MARKER:

    case TKS_EVENT_USER_MSG:
    case TKS_EVENT_LOG_MSG:
      read_message (run, recent, event, thread);
      break;
    case TKS_EVENT_USER_BINARY_MSG:
      read_otel (run, recent, event, thread);
      break;
    case TKS_EVENT_THREAD_LABEL:
      read_thread_label (run, event);
      break;
    default:
      break;
    }
}
