/* How far a worker has come. The worker writes and whoever shows it polls, so no worker ever calls
 * into a user interface. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct
{
  _Atomic guint64 bytes_done;
  _Atomic guint64 bytes_total; /* 0 while unknown, as for a pipe. */
} TksProgress;

static inline TksProgress *
tks_progress_new (void)
{
  return g_atomic_rc_box_new0 (TksProgress);
}

static inline TksProgress *
tks_progress_ref (TksProgress *self)
{
  return g_atomic_rc_box_acquire (self);
}

static inline void
tks_progress_unref (TksProgress *self)
{
  g_atomic_rc_box_release (self);
}

/* From 0 to 1, or negative if the total is unknown. */
static inline double
tks_progress_get_fraction (TksProgress *self)
{
  guint64 total = self->bytes_total;
  return total == 0 ? -1 : MIN ((double) self->bytes_done / (double) total, 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksProgress, tks_progress_unref)
