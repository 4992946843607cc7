#include "record/tks-trigger.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <unistd.h>

/* The kernel's own code for a call that starts again unless a handler runs. */
#define ERESTARTNOHAND 514

int
tks_trigger_open_counter (pid_t thread, guint64 period_ns)
{
  /* It fires in user mode alone, so it interrupts no system call, and idle threads cost nothing. */
  struct perf_event_attr counter = { .size = sizeof counter,
                                     .type = PERF_TYPE_SOFTWARE,
                                     .config = PERF_COUNT_SW_TASK_CLOCK,
                                     .sample_period = period_ns,
                                     .exclude_kernel = TRUE,
                                     .exclude_hv = TRUE };
  int fd = (int) syscall (SYS_perf_event_open, &counter, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);

  if (fcntl (fd, F_SETOWN_EX, &(struct f_owner_ex){ F_OWNER_TID, thread }) == 0
      && fcntl (fd, F_SETSIG, TKS_TRIGGER_SIGNAL) == 0 && fcntl (fd, F_SETFL, O_ASYNC) == 0)
    return fd;
  close (fd);
  return -1;
}

gboolean
tks_trigger_has_fired (pid_t thread)
{
  siginfo_t signal;

  return ptrace (PTRACE_GETSIGINFO, thread, NULL, &signal) == 0 && signal.si_code >= POLL_IN
         && signal.si_code <= POLL_HUP;
}

int
tks_trigger_open_state (pid_t process, pid_t thread)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/task/%d/stat", process, thread);

  return open (path, O_RDONLY | O_CLOEXEC);
}

gboolean
tks_trigger_interrupt (pid_t thread, int state_fd)
{
  char text[128] = "";
  const char *name_end = pread (state_fd, text, sizeof text - 1, 0) > 0 ? strrchr (text, ')')
                                                                        : NULL;

  return name_end != NULL && g_str_has_prefix (name_end, ") R")
         && ptrace (PTRACE_INTERRUPT, thread, NULL, NULL) == 0;
}

#ifdef __x86_64__

/* These fail after any stop, where others start again by themselves. A connect must not. */
static gboolean
needs_restart (guint64 call)
{
  static const guint16 calls[] = { SYS_epoll_wait, SYS_epoll_pwait, SYS_rt_sigtimedwait,
                                   SYS_semop,      SYS_semtimedop,  SYS_io_getevents,
                                   SYS_read,       SYS_readv,       SYS_recvfrom,
                                   SYS_recvmsg,    SYS_write,       SYS_writev,
                                   SYS_sendto,     SYS_sendmsg,     SYS_accept,
                                   SYS_accept4 };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    if (calls[i] == call)
      return TRUE;
  return FALSE;
}

gboolean
tks_trigger_read_registers (pid_t thread, TksRegisters *registers)
{
  struct user_regs_struct r;

  if (ptrace (PTRACE_GETREGS, thread, NULL, &r) != 0)
    return FALSE;
  *registers = (TksRegisters){ { r.rax, r.rdx, r.rcx, r.rbx, r.rsi, r.rdi, r.rbp, r.rsp, r.r8, r.r9,
                                 r.r10, r.r11, r.r12, r.r13, r.r14, r.r15, r.rip },
                               r.fs_base };
  if ((gint64) r.rax == -EINTR && needs_restart (r.orig_rax))
    {
      r.rax = (guint64) -ERESTARTNOHAND;
      ptrace (PTRACE_SETREGS, thread, NULL, &r);
    }
  return (gint64) r.orig_rax < 0;
}

#else

gboolean
tks_trigger_read_registers (pid_t thread, TksRegisters *registers)
{
  return FALSE;
}

#endif
