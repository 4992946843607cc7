/* Finds a log's events again, in time order, without their having been kept in memory. */
#pragma once

#include "base/tks-column.h"
#include "base/tks-store.h"
#include "eventlog/tks-block.h"

typedef struct
{
  guint64 first_ns; /* The earliest and the latest time of its events. */
  guint64 last_ns;
  guint64 checksum; /* Tells whether the file still has the same bytes. */
  guint32 n_events;
  TksBlock block;
} TksIndexedBlock;

typedef struct
{
  TksStore *store;
  GPtrArray *all_types;
  TKS_COLUMN (TksIndexedBlock) blocks; /* Those that have events, by their first time. */
  guint64 cut_offset; /* Where whole events end in a stream that was stopped; or 0. */
} TksEventIndex;

void tks_event_index_clear (TksEventIndex *self);

/* An offset above that of every block so far, and no higher than that of any to come. */
guint64 tks_event_index_get_end (const TksEventIndex *self);

/* The earliest time in the blocks from @offset on, or G_MAXUINT64. */
guint64 tks_event_index_find_earliest (const TksEventIndex *self, guint64 offset);

guint64 tks_checksum (const guint8 *data, gsize length);

/* Fails if the file is no longer the one that was loaded. */
gboolean tks_event_index_read_block (const TksEventIndex *self, const TksIndexedBlock *block,
                                     TksByteColumn *bytes, GError **error);

static inline void
tks_indexed_block_count (TksIndexedBlock *self, const TksEvent *event)
{
  self->first_ns = self->n_events == 0 ? event->time_ns : MIN (self->first_ns, event->time_ns);
  self->last_ns = MAX (self->last_ns, event->time_ns);

  self->n_events++;
}

/* Holds only the blocks that overlap the present time: about one for each capability. */
typedef struct _TksEventReader TksEventReader;

/* Reads the events of @index from @from_ns to @to_ns, both included. */
TksEventReader *tks_event_reader_new (const TksEventIndex *index, guint64 from_ns, guint64 to_ns);
void tks_event_reader_free (TksEventReader *self);

/* Equal times come in file order. The event is valid until the next call. Returns FALSE at the
 * end, or with @error if the file is no longer the one that was loaded. */
gboolean tks_event_reader_next (TksEventReader *self, TksEvent *event, const TksEventTypes **types,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksEventReader, tks_event_reader_free)
