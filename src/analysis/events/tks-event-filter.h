/* Chooses events by kind, capability, thread and text. */

#pragma once

#include "analysis/events/tks-event-text.h"
#include "base/tks-column.h"

/* An event must pass every part that is not empty, by matching any of its entries. */
typedef struct
{
  GStrv kinds; /* Names in any case, in which * matches anything; or ids. */
  TksAmountColumn caps;
  TksAmountColumn threads; /* By the event's "thread" field. */
  GRegex *pattern;         /* In its name and fields, as they are printed. */

  TksByteColumn verdicts; /* On each id so far. */
  GString *scratch;
} TksEventFilter;

gboolean tks_event_filter_passes (TksEventFilter *self, const TksEvent *event,
                                  const TksEventStyle *style);
TksEventFilter tks_event_filter_copy (const TksEventFilter *self);

/* Appends text that is the same only for filters that are. */
void tks_event_filter_append_key (const TksEventFilter *self, GString *key);

static inline gboolean
tks_event_filter_is_empty (const TksEventFilter *self)
{
  return self->kinds == NULL && self->caps.len == 0 && self->threads.len == 0
         && self->pattern == NULL;
}

void tks_event_filter_clear (TksEventFilter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksEventFilter, tks_event_filter_clear)
