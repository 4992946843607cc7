#include "import/eventlog/tks-stack-messages.h"

#define SHORT_ENTRY_BYTES 9
#define LOCATION_BYTES_IN_A 34
#define LOCATION_BYTES_IN_B 26

/* A cuts a stack into pieces of so many entries, the last one short. B fills pieces to about so
 * many bytes, the first one short. */
#define PIECE_ENTRIES_IN_A 7280
#define FULL_PIECE_BYTES_IN_B 65500

void
tks_stack_messages_clear (TksStackMessages *self)
{
  tks_spill_clear (&self->bodies);
  tks_column_clear (&self->messages);
}

static gboolean
string_is_sound (TksCursor *cursor)
{
  tks_cursor_take (cursor, sizeof (guint64));

  guint64 n_characters = tks_cursor_read (cursor, 2);

  if (n_characters == tks_cursor_remaining (cursor))
    return !cursor->overrun;
  for (; cursor->at < cursor->end; cursor->at++)
    n_characters -= (*cursor->at & 0xc0) != 0x80;
  return n_characters == 0 && !cursor->overrun;
}

static gboolean
piece_is_sound (TksCursor *cursor, TksDialect dialect)
{
  tks_cursor_take (cursor, 2 * sizeof (guint32));
  for (guint64 n_left = tks_cursor_read (cursor, 2); n_left > 0; n_left--)
    {
      guint64 tag = tks_cursor_read (cursor, 1);
      if (tag < TKS_ENTRY_INFO_TABLE || tag > TKS_ENTRY_PLACED)
        return FALSE;
      tks_cursor_take (cursor, (tag == TKS_ENTRY_PLACED && dialect == TKS_DIALECT_B ? 2 : 1)
                                   * sizeof (guint64));
    }
  return cursor->at == cursor->end && !cursor->overrun;
}

/* Threads are numbered from 1, so only a wide one starts with four zeros. */
gsize
tks_stack_piece_measure_prefix (TksCursor payload)
{
  tks_cursor_take (&payload, 6);

  TksCursor as_narrow = payload;
  gboolean is_wide = tks_cursor_read (&payload, 4) == 0
                     && piece_is_sound (&as_narrow, TKS_DIALECT_B);
  return TKS_PIECE_PREFIX_BYTES + (is_wide ? 4 : 0);
}

void
tks_stack_messages_add (TksStackMessages *self, const TksEvent *event, guint64 offset)
{
  guint16 tag = event->length >= 2 ? tks_read_u16 (event->payload) : 0;

  if (self->n_pre_release == 0 && self->version == 0)
    self->foreign_offset = offset;
  self->n_pre_release += tag == 0xca11
                         || tks_bytes_have_prefix (event->payload, event->length, "CA11");
  if (tag == TKS_STACK_VERSION && event->length > 2)
    self->version = MAX (self->version, event->payload[2]);
  if (tag < TKS_STACK_LAST_PIECE || tag > TKS_STACK_LOCATION)
    return;

  gsize excess = tag > TKS_STACK_EARLIER_PIECE ? 0
                                               : tks_stack_piece_measure_prefix (tks_cursor_over (
                                                     event->payload, event->length))
                                                     - TKS_PIECE_PREFIX_BYTES;
  gsize head = excess > 0 ? 6 : 0;
  guint32 length = event->length - (guint32) excess;
  guint8 *body;

  self->has_wide_threads |= excess > 0;
  self->n_bytes += length;
  tks_column_append (&self->messages,
                     (TksStackMessage){ event->time_ns,
                                        tks_spill_add (&self->bodies, length, &body), offset,
                                        length, tag });
  memcpy (body, event->payload, head);
  memcpy (body + head, event->payload + head + excess, length - head);
}

gboolean
tks_stack_message_is_sound (TksCursor message, TksDialect dialect)
{
  gsize length = tks_cursor_remaining (&message);

  switch (tks_cursor_read (&message, 2))
    {
    case TKS_STACK_STRING:
      return string_is_sound (&message);
    case TKS_STACK_LOCATION:
      return length == (dialect == TKS_DIALECT_A ? LOCATION_BYTES_IN_A : LOCATION_BYTES_IN_B);
    default:
      return piece_is_sound (&message, dialect);
    }
}

static TksRawStacks *
thread_for (TksDialectClues *self, guint32 id)
{
  if (tks_id_map_lookup (&self->thread_indices, id) == TKS_NONE)
    {
      tks_id_map_set (&self->thread_indices, id, (guint32) self->threads.len);
      tks_column_append (&self->threads, (TksRawStacks){ 0 });
    }
  return &self->threads.at[tks_id_map_lookup (&self->thread_indices, id)];
}

static void
compare_with_previous (TksDialectClues *self, TksRawStacks *thread)
{
  TksByteColumn older = thread->previous;
  TksByteColumn newer = thread->current;
  gsize shortest = MIN (older.len, newer.len);

  for (gsize i = 0; i < shortest && memcmp (older.at + i, newer.at + i, SHORT_ENTRY_BYTES) == 0;
       i += SHORT_ENTRY_BYTES)
    self->prefix_lead++;
  for (gsize i = SHORT_ENTRY_BYTES;
       i <= shortest
       && memcmp (older.at + older.len - i, newer.at + newer.len - i, SHORT_ENTRY_BYTES) == 0;
       i += SHORT_ENTRY_BYTES)
    self->prefix_lead--;
  older.len = 0;
  *thread = (TksRawStacks){ newer, older };
}

/* Returns the dialect if the size of this piece gives it away. */
static TksDialect
add_piece (TksDialectClues *self, TksCursor piece)
{
  gsize length = tks_cursor_remaining (&piece);
  TksRawStacks *thread = thread_for (self, tks_read_u32 (piece.at + 6));
  gboolean is_last = tks_read_u16 (piece.at) == TKS_STACK_LAST_PIECE;

  if (!is_last && tks_read_u16 (piece.at + 10) != PIECE_ENTRIES_IN_A)
    return TKS_DIALECT_B;
  if (is_last && thread->current.len > 0 && length < FULL_PIECE_BYTES_IN_B)
    return TKS_DIALECT_A;
  tks_byte_column_append (&thread->current, piece.at + TKS_PIECE_PREFIX_BYTES,
                          length - TKS_PIECE_PREFIX_BYTES);
  if (is_last)
    compare_with_previous (self, thread);
  return TKS_DIALECT_AUTO;
}

static TksDialect
find_certain_dialect (const TksDialectClues *self)
{
  if (self->by_location != TKS_DIALECT_AUTO)
    return self->by_location;
  return self->by_entries != TKS_DIALECT_AUTO ? self->by_entries : self->by_size;
}

void
tks_dialect_clues_add (TksDialectClues *self, const TksStackMessages *messages, gsize index)
{
  guint16 tag = messages->messages.at[index].tag;
  TksDialect *by_layout = tag == TKS_STACK_LOCATION ? &self->by_location : &self->by_entries;

  if (self->by_location != TKS_DIALECT_AUTO || *by_layout != TKS_DIALECT_AUTO)
    return;

  TksCursor message = tks_stack_messages_open (messages, index);
  gboolean fits_a = tks_stack_message_is_sound (message, TKS_DIALECT_A);
  if (fits_a != tks_stack_message_is_sound (message, TKS_DIALECT_B))
    *by_layout = fits_a ? TKS_DIALECT_A : TKS_DIALECT_B;
  else if (fits_a && tag <= TKS_STACK_EARLIER_PIECE && self->by_size == TKS_DIALECT_AUTO)
    self->by_size = add_piece (self, message);
}

TksDialect
tks_dialect_clues_judge (const TksDialectClues *self, gboolean *is_guessed)
{
  /* Usually only the direction differs. Roots change less than leaves from sample to sample. */
  *is_guessed = find_certain_dialect (self) == TKS_DIALECT_AUTO;
  if (*is_guessed)
    return self->prefix_lead < 0 ? TKS_DIALECT_A : TKS_DIALECT_B;
  return find_certain_dialect (self);
}

void
tks_dialect_clues_clear (TksDialectClues *self)
{
  for (gsize i = 0; i < self->threads.len; i++)
    {
      tks_column_clear (&self->threads.at[i].previous);
      tks_column_clear (&self->threads.at[i].current);
    }
  tks_column_clear (&self->threads);
  tks_id_map_clear (&self->thread_indices);
}
