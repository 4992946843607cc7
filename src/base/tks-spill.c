#include "base/tks-spill.h"

#include "base/tks-scratch.h"

#define MAX_TAIL_BYTES (1 << 20)

/* Records are read in time order, which takes turns among the blocks of the capabilities. */
#define N_WINDOWS 16
#define WINDOW_BYTES 16384

typedef struct
{
  guint64 start;
  TksByteColumn bytes;
} Window;

struct _TksSpillFile
{
  TksScratch *scratch;
  Window windows[N_WINDOWS];
  guint n_reads;
};

static void
write_tail (TksSpill *self)
{
  if (self->file == NULL)
    {
      self->file = g_new0 (TksSpillFile, 1);
      self->file->scratch = tks_scratch_new ();
    }
  if (!tks_scratch_append (self->file->scratch, &(struct iovec){ self->tail.at, self->tail.len },
                           1))
    return;
  self->n_written += self->tail.len;
  self->tail.len = 0;
}

guint64
tks_spill_add (TksSpill *self, guint32 length, guint8 **bytes)
{
  gsize size = tks_spill_measure (length);

  if (self->tail.len >= MAX_TAIL_BYTES)
    write_tail (self);
  tks_column_reserve (&self->tail, self->tail.len + size);

  guint8 *record = self->tail.at + self->tail.len;
  memset (record + size - TKS_SPILL_ALIGNMENT, 0, TKS_SPILL_ALIGNMENT);
  memcpy (record, &length, sizeof length);
  *bytes = record + sizeof length;
  self->tail.len += size;
  return self->n_written + self->tail.len - size;
}

static const guint8 *
find_bytes (const TksSpill *self, guint64 start, gsize length)
{
  if (start >= self->n_written)
    return self->tail.at + (start - self->n_written);

  TksSpillFile *file = self->file;
  for (const Window *window = file->windows; window < file->windows + N_WINDOWS; window++)
    if (start >= window->start && start + length <= window->start + window->bytes.len)
      return window->bytes.at + (start - window->start);

  Window *window = &file->windows[file->n_reads++ % N_WINDOWS];
  gsize n_wanted = MIN (MAX (length, WINDOW_BYTES), self->n_written - start);
  tks_column_reserve (&window->bytes, n_wanted);

  tks_scratch_read (file->scratch, start, window->bytes.at, n_wanted);
  window->start = start;
  window->bytes.len = n_wanted;
  return window->bytes.at;
}

TksCursor
tks_spill_get (const TksSpill *self, guint64 position)
{
  guint32 length;

  memcpy (&length, find_bytes (self, position, sizeof length), sizeof length);
  return tks_cursor_over (find_bytes (self, position, sizeof length + length) + sizeof length,
                          length);
}

void
tks_spill_clear (TksSpill *self)
{
  for (gsize i = 0; self->file != NULL && i < N_WINDOWS; i++)
    tks_column_clear (&self->file->windows[i].bytes);
  if (self->file != NULL)
    tks_scratch_unref (self->file->scratch);
  g_free (self->file);
  tks_column_clear (&self->tail);
  *self = (TksSpill){ 0 };
}
