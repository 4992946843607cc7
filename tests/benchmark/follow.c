/* Pours each log into a pipe at the rate that following must keep up with, and prints a Markdown
 * table.
 *
 *     follow LOG-FOLDER */
#include "import/live/tks-live.h"
#include "import/tks-loader.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define BYTES_PER_US 50
#define PIECE_BYTES ((gsize) 1000 * 1000)
#define N_STAGES 4
#define MAX_LAG_US G_TIME_SPAN_SECOND

/* If an update cost what the whole run does, the last quarter would cost seven times the first. */
#define MAX_COST_GROWTH 2.5

/* Returns the number of events in the newest run, or 0 if there is none. */
static guint64
take_update (TksLive *live)
{
  g_auto (TksLiveStatus) status = tks_live_poll (live);
  return status.run != NULL ? status.run->n_events : 0;
}

/* Returns the processor time that it took for each megabyte, in milliseconds. */
static double
pour (TksLive *live, int fd, const char *data, gsize length, gint64 *late_us)
{
  gint64 start_us = g_get_monotonic_time ();
  clock_t start = clock ();

  for (gsize done = 0; done < length; done += PIECE_BYTES)
    {
      gint64 early_us = start_us + (gint64) (done / BYTES_PER_US) - g_get_monotonic_time ();

      g_usleep ((gulong) MAX (early_us, 0));
      *late_us = MAX (*late_us, -early_us);
      tks_write_all (fd, data + done, MIN (PIECE_BYTES, length - done));
      take_update (live);
    }
  return (double) (clock () - start) / CLOCKS_PER_SEC * 1e9 / (double) length;
}

static gboolean
follow (const char *folder, const char *kind)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.eventlog", folder, kind);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (TksRun) whole = tks_load_file (file, &(TksLoadOptions){ 0 }, NULL, NULL);
  g_autofree char *data = NULL;
  double costs[N_STAGES];
  gint64 late_us = 0;
  gsize length;
  int ends[2];

  if (whole == NULL || !g_file_get_contents (path, &data, &length, NULL) || pipe (ends) != 0)
    g_error ("Could not read %s", path);

  TksLive *live = tks_live_read (ends[0]);
  for (gsize i = 0; i < N_STAGES; i++)
    costs[i] = pour (live, ends[1], data + length * i / N_STAGES,
                     length * (i + 1) / N_STAGES - length * i / N_STAGES, &late_us);

  gint64 end_us = g_get_monotonic_time ();
  while (take_update (live) < whole->n_events)
    g_usleep (1000);

  gint64 lag_us = g_get_monotonic_time () - end_us;
  printf ("| %s | %.0f ms | %.0f ms | %.1f ms | %.1f ms |\n", kind, (double) late_us / 1000,
          (double) lag_us / 1000, costs[0], costs[N_STAGES - 1]);
  tks_live_abandon (live);
  close (ends[1]);
  return lag_us < MAX_LAG_US && costs[N_STAGES - 1] < MAX_COST_GROWTH * costs[0];
}

int
main (int argc, char **argv)
{
  gboolean is_met = argc == 2;

  puts (
      "| Log, at 50 MB/s | Writer held up | Last update after the last byte | CPU per MB, first quarter | Last quarter |\n|---|--:|--:|--:|--:|");
  for (const char *const *kind = (const char *[]){ "scheduler", "time", "heap", NULL };
       argc == 2 && *kind != NULL; kind++)
    is_met &= follow (argv[1], *kind);
  return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
