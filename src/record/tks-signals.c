#include "record/tks-signals.h"

#include "record/tks-proc.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_NS (100 * TKS_NS_PER_MS)

void
tks_signals_init (TksSignals *self)
{
  static const int numbers[] = { SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                 SIGUSR1, SIGUSR2, SIGTSTP, SIGTTIN, SIGTTOU };

  *self = (TksSignals){ 0 };
  sigemptyset (&self->taken);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaddset (&self->taken, numbers[i]);

  /* A full disk or a closed pipe is then an error like any other. */
  sigset_t blocked = self->taken;
  sigaddset (&blocked, SIGXFSZ);
  sigaddset (&blocked, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &blocked, &self->original);
  signal (SIGCHLD, SIG_DFL);
}

void
tks_signals_wait (TksSignals *self, guint64 until_ns)
{
  guint64 now_ns = tks_now ();
  siginfo_t info;

  for (int number = 1; number < NSIG; number++)
    if (self->due_ns[number] != 0)
      until_ns = MIN (until_ns, self->due_ns[number]);
  if (self->stop_ns != 0)
    until_ns = MIN (until_ns, now_ns + GRACE_NS);

  guint64 left_ns = MIN (until_ns - MIN (until_ns, now_ns), TKS_NS_PER_S - 1);
  int number = sigtimedwait (&self->taken, &info, &(struct timespec){ 0, (long) left_ns });
  if (number <= 0 || number == SIGCHLD)
    return;

  if (number == SIGTSTP || number == SIGTTIN || number == SIGTTOU)
    self->stop_ns = tks_now ();
  else if (number != SIGUSR1 && number != SIGUSR2)
    self->was_interrupted = TRUE;
  if (info.si_code != SI_KERNEL && self->due_ns[number] == 0)
    self->due_ns[number] = tks_now () + GRACE_NS;
}

void
tks_signals_pass_on (TksSignals *self, pid_t program, gboolean has_stopped)
{
  guint64 now_ns = tks_now ();

  for (int number = 1; number < NSIG; number++)
    if (self->due_ns[number] != 0 && self->due_ns[number] <= now_ns)
      {
        if (program != 0 && self->seen_ns[number] + 2 * GRACE_NS < self->due_ns[number])
          kill (program, number);
        self->due_ns[number] = 0;
      }

  /* Only now: a signal that we had yet to let through would stop the program again after "fg". */
  if (self->stop_ns == 0 || now_ns < self->stop_ns + (has_stopped ? GRACE_NS : TKS_NS_PER_S))
    return;
  self->stop_ns = 0;
  if (has_stopped)
    kill (getpid (), SIGSTOP);
}

int
tks_end_like (int wait_status)
{
  int number = WTERMSIG (wait_status);
  sigset_t only;

  if (WIFEXITED (wait_status))
    return WEXITSTATUS (wait_status);

  /* Our core would take the place of the program's. */
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  signal (number, SIG_DFL);
  sigemptyset (&only);
  sigaddset (&only, number);
  pthread_sigmask (SIG_UNBLOCK, &only, NULL);
  raise (number);
  return 128 + number;
}
