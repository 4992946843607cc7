#pragma once

#include "import/live/tks-live.h"

struct _TksLive
{
  /* One of these says where the stream comes from. */
  char *path;
  int fd;
  GSocketConnectable *address;

  TksStore *spool;
  GCancellable *stopping;
  GCancellable *abandoning;

  GMutex lock; /* For all that follows. */
  GCond has_changed;
  TksLiveStatus status;
  guint64 n_saved_bytes;
  GSocket *socket;        /* While it is connected. */
  TksAmountColumn breaks; /* Where in the spool a connection ended. */
  gboolean is_on_disk;    /* It is an ordinary file. */
  gboolean is_complete;   /* All that has come is read, and ends with an end marker. */
  gboolean feed_has_ended;
  TksLiveState outcome;
  gboolean was_stopped; /* By the user. */
  guint64 cut_offset; /* Where its whole events end, if it has ended without an end marker; or 0. */

  /* A program gives up its own log for its first client, so one that has been started again is
   * never hung up on. Its connection passes from one stream to the next. */
  GSocketConnection *spare_connection;
  TksLive *next;
};

#define TKS_LIVE_LOCK(self) \
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&(self)->lock)

/* The two threads. Each takes over a reference. */
gpointer tks_live_feed (gpointer self);
gpointer tks_live_parse (gpointer self);

/* Stops the feed. The first @outcome holds. @error may be NULL. */
void tks_live_end (TksLive *self, TksLiveState outcome, const GError *error);

/* Once the feed has ended, makes what came from @offset on the start of the next stream. */
void tks_live_hand_over (TksLive *self, guint64 offset);
