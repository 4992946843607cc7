/* The eventlog that the program itself writes, read in whole blocks as it grows. That is a file
 * and not a pipe, so the program never waits for us, and lives on if we are killed. */
#pragma once

#include "base/tks-column.h"
#include "base/tks-id-map.h"
#include "eventlog/tks-event-types.h"

#include <sys/stat.h>

typedef struct
{
  TksEventTypes *types; /* NULL until the header has come. */
  guint64 zero_ns;      /* Its time 0 on the real-time clock; 0 until it has said. */
  gboolean has_ended;
  TksIdMap tables; /* For each that a census or the map has, whether the map has it. */

  /*< private >*/
  char *path;
  int fd;
  int offered_fd;
  struct stat stale; /* What was at the path before the program started. */
  gboolean is_ours;
  guint64 offset;
  TksByteColumn bytes;
} TksOwnLog;

/* A file without a name, which @pid can open as tks_own_log_get_path(); or NULL. */
TksOwnLog *tks_own_log_new_for (pid_t pid);

/* For a program that has been told by its user to write one. It has not started yet. */
TksOwnLog *tks_own_log_new_at (const char *path);
void tks_own_log_free (TksOwnLog *self);

static inline const char *
tks_own_log_get_path (const TksOwnLog *self)
{
  return self->path;
}

/* After forkProcess the child opens the same path anew, which would empty the file. */
void tks_own_log_withdraw (TksOwnLog *self);

/* Returns whether the header is there. */
gboolean tks_own_log_read_header (TksOwnLog *self);

/* Appends the next block, without any end marker. Returns FALSE if none is whole yet. */
gboolean tks_own_log_read_block (TksOwnLog *self, GString *log);
