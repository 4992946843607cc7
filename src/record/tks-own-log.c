#include "record/tks-own-log.h"

#include "base/tks-units.h"
#include "eventlog/tks-block.h"
#include "eventlog/tks-encode.h"
#include "record/tks-proc.h"

#include <fcntl.h>
#include <unistd.h>

#define HEADER_BYTES ((gsize) 64 << 10)
#define MAX_BLOCK_BYTES ((gsize) 4 << 20)

TksOwnLog *
tks_own_log_new_at (const char *path)
{
  TksOwnLog *self = g_new0 (TksOwnLog, 1);

  self->path = g_strdup (path);
  self->fd = self->offered_fd = -1;
  stat (path, &self->stale);
  return self;
}

TksOwnLog *
tks_own_log_new_for (pid_t pid)
{
  g_autofree char *name = NULL;
  int fd = g_file_open_tmp ("thunkscope-XXXXXX", &name, NULL);

  if (fd < 0)
    return NULL;
  unlink (name);

  g_autofree char *path = g_strdup_printf ("/proc/%d/fd/%d", getpid (), fd);
  g_autofree char *as_seen = g_strdup_printf ("/proc/%d/root%s", pid, path);
  TksOwnLog *self = tks_own_log_new_at (path);
  struct stat status;

  self->offered_fd = fd;
  self->fd = fcntl (fd, F_DUPFD_CLOEXEC, 0);
  self->is_ours = TRUE;

  /* A wrapper may have changed its user or its view of /proc, and a log that cannot be opened is
   * fatal. */
  if (stat (as_seen, &status) == 0 && status.st_ino == self->stale.st_ino
      && tks_proc_read_status (pid, "Uid") == getuid ())
    return self;
  tks_own_log_free (self);
  return NULL;
}

void
tks_own_log_free (TksOwnLog *self)
{
  close (self->fd);
  close (self->offered_fd);
  g_clear_pointer (&self->types, tks_event_types_unref);
  tks_id_map_clear (&self->tables);
  tks_column_clear (&self->bytes);
  g_free (self->path);
  g_free (self);
}

void
tks_own_log_withdraw (TksOwnLog *self)
{
  int nothing = open ("/dev/null", O_WRONLY | O_CLOEXEC);

  dup3 (nothing, self->offered_fd, O_CLOEXEC);
  close (nothing);
}

static gsize
peek (TksOwnLog *self, gsize length)
{
  tks_column_reserve (&self->bytes, length);

  gssize n_read = pread (self->fd, self->bytes.at, length, (off_t) self->offset);
  return (gsize) MAX (n_read, 0);
}

gboolean
tks_own_log_read_header (TksOwnLog *self)
{
  struct stat status;
  gsize length;

  if (self->fd < 0 && stat (self->path, &status) == 0 && S_ISREG (status.st_mode)
      && memcmp (&status.st_mtim, &self->stale.st_mtim, sizeof status.st_mtim) != 0)
    self->fd = open (self->path, O_RDONLY | O_CLOEXEC);
  if (self->types != NULL)
    return TRUE;

  gsize n_read = peek (self, HEADER_BYTES);
  if (tks_event_types_parse (self->bytes.at, n_read, &self->types, &length) == TKS_HEADER_WHOLE)
    self->offset = length;
  return self->types != NULL;
}

static void
note_event (TksOwnLog *self, const TksEvent *event)
{
  guint64 address;

  if (event->id == TKS_EVENT_WALL_CLOCK_TIME && self->zero_ns == 0)
    self->zero_ns = tks_event_get (event, "sec").number * TKS_NS_PER_S
                    + tks_event_get (event, "nsec").number - event->time_ns;
  else if (event->id == TKS_EVENT_IPE)
    tks_id_map_set (&self->tables, tks_read_u64 (event->payload), TRUE);
  else if (event->id == TKS_EVENT_HEAP_PROF_SAMPLE_STRING
           && tks_parse_address ((const char *) tks_event_get (event, "label").data, &address)
           && tks_id_map_lookup (&self->tables, address) == TKS_NONE)
    tks_id_map_set (&self->tables, address, FALSE);
}

gboolean
tks_own_log_read_block (TksOwnLog *self, GString *log)
{
  gsize n_read = self->types != NULL && !self->has_ended ? peek (self, TKS_MARKER_BYTES) : 0;
  TksBlockMarker marker;
  TksEvent event;

  self->has_ended |= n_read == 2 && tks_read_u16 (self->bytes.at) == TKS_EVENT_END_OF_LOG;
  if (n_read < TKS_MARKER_BYTES
      || !tks_block_marker_read (&marker, self->types, self->bytes.at, self->bytes.at + n_read)
      || marker.size < marker.length || marker.size > MAX_BLOCK_BYTES
      || peek (self, marker.size) < marker.size)
    return FALSE;

  const guint8 *events = self->bytes.at + marker.length;
  TksBlock block = { .length = marker.size - marker.length,
                     .types = self->types,
                     .buffer = marker.buffer };
  TksWalk walk = tks_walk_over (&block, events);

  for (TksStep step;
       marker.buffer.is_global && (step = tks_walk_next (&walk, &event)) != TKS_STEP_DONE;)
    if (step == TKS_STEP_END_OF_LOG)
      self->has_ended = TRUE;
    else if (step == TKS_STEP_EVENT && tks_event_is_known (&event))
      note_event (self, &event);
  tks_put_block (log, marker.buffer.cap, tks_read_u64 (self->bytes.at + 2),
                 tks_read_u64 (self->bytes.at + TKS_EVENT_PREFIX_BYTES + 4), events,
                 block.length - (self->has_ended ? 2 : 0));

  self->offset += marker.size;
  if (self->is_ours)
    fallocate (self->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, (off_t) self->offset);
  return TRUE;
}
