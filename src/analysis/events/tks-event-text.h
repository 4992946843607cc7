/* One event, spelt out from its layout. */
#pragma once

#include "base/tks-text.h"
#include "eventlog/tks-event.h"

typedef struct
{
  const TksEventTypes *types;
  gboolean shows_secrets; /* The recorded environment. */
} TksEventStyle;

/* For an unknown event, the description that the header gave. */
const char *tks_event_get_name (const TksEvent *event);

/* Safe for a terminal. */
void tks_event_append_name (GString *text, const TksEvent *event);

/* Appends each field as a space and name=value, safe for a terminal. */
void tks_event_append_text (GString *text, const TksEvent *event, const TksEventStyle *style);

/* Appends one JSON object. It is written by hand: a log has millions of events, building a
 * json-glib tree for each takes many times longer, and that has no unsigned 64-bit numbers. */
void tks_event_append_json (GString *text, const TksEvent *event, const TksEventStyle *style);
