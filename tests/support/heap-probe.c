/* Preloaded, it tells each reader of the FIFO that TKS_HEAP_PROBE names how many bytes are in use.
 * LeakSanitizer misses a leaked widget, which GObject's table of signal handlers still points to.
 */
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *
answer (void *path)
{
  /* The pause lets one reader see the end before the FIFO is open again. */
  for (FILE *reader; (reader = fopen (path, "w")) != NULL; usleep (100 * 1000))
    {
      struct mallinfo2 heap = mallinfo2 ();

      fprintf (reader, "%zu\n", heap.uordblks + heap.hblkhd);
      fclose (reader);
    }
  return NULL;
}

__attribute__ ((constructor)) static void
start (void)
{
  char *path = getenv ("TKS_HEAP_PROBE");
  pthread_t thread;

  /* The programs that this one starts do not answer. */
  unsetenv ("LD_PRELOAD");
  if (path != NULL)
    pthread_create (&thread, NULL, answer, path);
}
