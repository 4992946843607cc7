#include "cli/tks-progress-bar.h"

#include "base/tks-units.h"

#include <stdio.h>
#include <unistd.h>

#define FIRST_DELAY_US (500 * G_TIME_SPAN_MILLISECOND)
#define REDRAW_US (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 30
#define ERASE_LINE "\r\033[K"

struct _TksProgressBar
{
  TksProgress progress;
  GAsyncQueue *stop; /* Anything in it ends the thread. */
  GThread *thread;
};

static void
draw (TksProgress *progress)
{
  double fraction = tks_progress_get_fraction (progress);
  g_autofree char *bytes = tks_format_bytes ((double) progress->bytes_done);
  g_autofree char *bar = g_strnfill ((gsize) (MAX (fraction, 0) * BAR_WIDTH), '=');

  if (fraction < 0)
    fprintf (stderr, ERASE_LINE "%s", bytes);
  else
    fprintf (stderr, ERASE_LINE "[%-*s] %3.0f%%  %s", BAR_WIDTH, bar, fraction * 100, bytes);
}

static gpointer
keep_drawing (gpointer user_data)
{
  TksProgressBar *self = user_data;

  if (g_async_queue_timeout_pop (self->stop, FIRST_DELAY_US) != NULL)
    return NULL;
  do
    draw (&self->progress);
  while (g_async_queue_timeout_pop (self->stop, REDRAW_US) == NULL);
  fputs (ERASE_LINE, stderr);
  return NULL;
}

TksProgressBar *
tks_progress_bar_start (void)
{
  TksProgressBar *self = g_new0 (TksProgressBar, 1);

  self->stop = g_async_queue_new ();
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    self->thread = g_thread_new ("progress", keep_drawing, self);
  return self;
}

TksProgress *
tks_progress_bar_get_progress (TksProgressBar *self)
{
  return &self->progress;
}

void
tks_progress_bar_stop (TksProgressBar *self)
{
  g_async_queue_push (self->stop, self);
  if (self->thread != NULL)
    g_thread_join (self->thread);
  g_async_queue_unref (self->stop);
  g_free (self);
}
