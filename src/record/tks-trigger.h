/* Makes a traced thread stop now and then while it runs, and reads its registers. */
#pragma once

#include "record/tks-c-stack.h"

/* With perf events the kernel counts the thread's time, and sends it this. It is ignored by
 * default, so one that we do not live to swallow does no harm. */
#define TKS_TRIGGER_SIGNAL SIGURG

/* Returns a descriptor to close, or -1 if the kernel does not allow it. */
int tks_trigger_open_counter (pid_t thread, guint64 period_ns);

/* For a thread that has stopped for that signal. */
gboolean tks_trigger_has_fired (pid_t thread);

/* Without perf events, a timer interrupts the threads that run. This gives a descriptor for that.
 */
int tks_trigger_open_state (pid_t process, pid_t thread);
gboolean tks_trigger_interrupt (pid_t thread, int state_fd);

/* Returns FALSE for a thread that is in a system call, which is then made to go on undisturbed. */
gboolean tks_trigger_read_registers (pid_t thread, TksRegisters *registers);
