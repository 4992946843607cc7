/* The C half of Known.hs. */
#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

long grind (long rounds);
long count_interruptions (void);

long
grind (long rounds)
{
  volatile unsigned long state = 1;

  while (rounds-- > 0)
    state = state * 2862933555777941757 + 3;
  return (long) state;
}

long
count_interruptions (void)
{
  int poll = epoll_create1 (EPOLL_CLOEXEC);
  struct epoll_event event;
  long count = 0;

  for (int i = 0; i < 400; i++)
    {
      grind (20000);
      count += epoll_wait (poll, &event, 1, 1) < 0 && errno == EINTR;
    }
  close (poll);
  return count;
}
