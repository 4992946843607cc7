#include "import/eventlog/tks-program-import.h"

/* GHC's is "GHC-9.2.5 rts_thr_l". */
static void
read_identifier (TksRun *run, const TksEvent *event)
{
  TksValue value = tks_event_get (event, "text");
  const char *text = tks_strings_add (run->strings, (const char *) value.data,
                                      (gssize) value.length);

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
read_marker (TksRun *run, const TksEvent *event)
{
  TksValue text = tks_event_get (event, "text");

  tks_column_append (
      &run->markers,
      (TksMarker){ event->time_ns, tks_strings_add (run->strings, (const char *) text.data,
                                                    (gssize) text.length) });
}

void
tks_program_import_event (TksRun *run, const TksEvent *event)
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
      read_marker (run, event);
      break;
    default:
      break;
    }
}
