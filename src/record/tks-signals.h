/* The recorder stands where the program would, so signals that are meant for that come to us.
 *
 * One from the terminal, or to the group, reaches the program too, and a second Ctrl+C would kill
 * it without its last events. So a signal is passed on only if no traced process has had it. */
#pragma once

#include <glib.h>
#include <signal.h>

typedef struct
{
  sigset_t taken;
  sigset_t original;
  guint64 due_ns[NSIG];  /* When to pass it on; or 0. */
  guint64 seen_ns[NSIG]; /* When a traced process last had it. */
  guint64 stop_ns;       /* When we were told to stop, as by Ctrl+Z; or 0. */
  gboolean was_interrupted;
} TksSignals;

/* Blocks them. Call it before any thread is started. */
void tks_signals_init (TksSignals *self);

/* Until a child has news, a signal comes, or the time by tks_now(), which may be G_MAXUINT64. */
void tks_signals_wait (TksSignals *self, guint64 until_ns);

/* Passes on what is due, and stops us along with a program that @has_stopped. */
void tks_signals_pass_on (TksSignals *self, pid_t program, gboolean has_stopped);

/* Ends this process by the signal that ended the program, or else returns the program's exit
 * status. */
int tks_end_like (int wait_status);
