#include "base/tks-spill.h"

#include "base/tks-store.h"
#include <unistd.h>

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
  int fd;
  gboolean has_failed;
  Window windows[N_WINDOWS];
  guint n_reads;
};

static void
write_tail (TksSpill *self)
{
  if (self->file == NULL)
    {
      self->file = g_new0 (TksSpillFile, 1);
      self->file->fd = tks_open_scratch_file ();
    }
  if (self->file->has_failed || !tks_write_all (self->file->fd, self->tail.at, self->tail.len))
    {
      self->file->has_failed = TRUE;
      return;
    }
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

  gssize n_read = TEMP_FAILURE_RETRY (pread (file->fd, window->bytes.at, n_wanted, (off_t) start));
  window->start = start;
  window->bytes.len = (gsize) MAX (n_read, 0);
  return window->bytes.len >= length ? window->bytes.at : NULL;
}

TksCursor
tks_spill_get (const TksSpill *self, guint64 position)
{
  guint32 length = 0;
  const guint8 *record = find_bytes (self, position, sizeof length);

  if (record != NULL)
    {
      memcpy (&length, record, sizeof length);
      record = find_bytes (self, position, sizeof length + length);
    }
  return record != NULL ? tks_cursor_over (record + sizeof length, length)
                        : tks_cursor_over ((const guint8 *) "", 0);
}

void
tks_spill_clear (TksSpill *self)
{
  for (gsize i = 0; self->file != NULL && i < N_WINDOWS; i++)
    tks_column_clear (&self->file->windows[i].bytes);
  if (self->file != NULL && self->file->fd >= 0)
    close (self->file->fd);
  g_free (self->file);
  tks_column_clear (&self->tail);
  *self = (TksSpill){ 0 };
}
