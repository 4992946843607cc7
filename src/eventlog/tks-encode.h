/* Writing a log, or adding to another's header. */
#pragma once

#include "eventlog/tks-event-types.h"
#include "eventlog/tks-event.h"

#define TKS_HEADER_END "hetehdredatb"
#define TKS_DECLARED_VARIABLE 0xffff

void tks_put_big_endian (GString *log, guint64 number, gsize n_bytes);

/* All of the header of @types but its end. With NULL, that of a header without declarations. */
void tks_put_header_start (GString *log, const TksEventTypes *types);
void tks_put_declaration (GString *log, guint16 id, guint16 size, const char *description);

/* Takes a value for each field of the longest layout of @id. What is too long for an event is cut.
 */
void tks_put_event (GString *log, guint16 id, guint64 time_ns, const TksValue *values);

void tks_put_block (GString *log, guint16 cap, guint64 opened_ns, guint64 closed_ns,
                    gconstpointer events, gsize length);

static inline TksValue
tks_value_of_text (const char *text)
{
  return (TksValue){ .data = (const guint8 *) text, .length = strlen (text) };
}
