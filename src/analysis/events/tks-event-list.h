/* The events that pass a filter, numbered in time order. It holds none of them: only how many lie
 * in each slice of time, which is enough to read any few again. Reference-counted, never changed.
 */
#pragma once

#include "analysis/events/tks-event-filter.h"
#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-table.h"

typedef struct _TksEventList TksEventList;

enum
{
  TKS_EVENT_COLUMN_TIME,
  TKS_EVENT_COLUMN_CAP,
  TKS_EVENT_COLUMN_NAME,
  TKS_EVENT_COLUMN_FIELDS,
  TKS_EVENT_COLUMN_NS, /* The time as a number. */
};

/* Counts on all cores. These fail if they are cancelled, or if the file has changed. */
TksEventList *tks_event_list_new (TksRun *run, TksSpan range, const TksEventFilter *filter,
                                  GCancellable *cancellable, GError **error);
TksEventList *tks_event_list_ref (TksEventList *self);
void tks_event_list_unref (TksEventList *self);

guint64 tks_event_list_count (const TksEventList *self);

/* Up to @n_rows from row @first on. Each row's subject is its number. */
TksTable *tks_event_list_read (const TksEventList *self, guint64 first, gsize n_rows,
                               GError **error);

/* Sets @row to the number of events before @time_ns. */
gboolean tks_event_list_find (const TksEventList *self, guint64 time_ns, guint64 *row,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksEventList, tks_event_list_unref)
