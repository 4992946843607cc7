/* The eventlog of a program that is still running.
 *
 * One thread copies the stream to a spool on disk and waits for nothing else, so the program is
 * never stalled. Another reads the spool, and publishes a new run a few times a second. Whoever
 * shows it polls. When the stream ends, the spool is loaded as any file is. */
#pragma once

#include "base/tks-output.h"
#include "base/tks-socket.h"
#include "model/tks-run.h"

typedef struct _TksLive TksLive;

typedef enum
{
  TKS_LIVE_CONNECTING, /* Or waiting for a file to appear. */
  TKS_LIVE_OPEN,
  TKS_LIVE_RECONNECTING,

  /* These are final. */
  TKS_LIVE_ENDED,
  TKS_LIVE_RESTARTED, /* The file was rewritten, or another process answered. */
  TKS_LIVE_FAILED,
} TksLiveState;

typedef struct
{
  TksLiveState state;
  guint64 n_bytes;
  TksRun *run;   /* The newest, if there is one since the last poll. */
  char *message; /* Why it failed, or is not connected; or NULL. */
} TksLiveStatus;

/* A file that grows, or a FIFO. */
TksLive *tks_live_follow (const char *path);

/* A pipe that is open already. It takes over @fd. */
TksLive *tks_live_read (int fd);

/* It keeps trying, and so fails only for a bad @address. */
TksLive *tks_live_connect (const char *address, GError **error);

/* If another process has answered at the address, its stream is being received already. The caller
 * takes that over; or gets NULL. */
TksLive *tks_live_take_next (TksLive *self);
gboolean tks_live_has_next (TksLive *self);

TksLiveStatus tks_live_poll (TksLive *self);
void tks_live_status_clear (TksLiveStatus *self);

/* Whether what has been received exists nowhere else. */
gboolean tks_live_is_fleeting (TksLive *self);
gboolean tks_live_has_unsaved (TksLive *self);
gboolean tks_live_has_controls (TksLive *self);

/* Those of eventlog-socket, and then of ghc-stack-profiler. */
typedef enum
{
  TKS_CONTROL_CENSUS,
  TKS_CONTROL_START_HEAP,
  TKS_CONTROL_STOP_HEAP,
  TKS_CONTROL_START_TIME,
  TKS_CONTROL_STOP_TIME,
  TKS_CONTROL_START_STACKS,
  TKS_CONTROL_STOP_STACKS,
} TksControl;

/* There is no reply: only the stream can show that it was heard. */
gboolean tks_live_send (TksLive *self, TksControl command, GError **error);

/* Blocks. Writes what has come so far, and finishes @output. */
gboolean tks_live_save (TksLive *self, TksOutput *output, GError **error);

/* Ends the stream here. A pipe is still drained, since a full one would stall the program. */
void tks_live_stop (TksLive *self);

TksLive *tks_live_ref (TksLive *self);
void tks_live_unref (TksLive *self);

/* Stops it and any next one with no last run, and lets go of it. */
void tks_live_abandon (TksLive *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksLive, tks_live_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksLiveStatus, tks_live_status_clear)
