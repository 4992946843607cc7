/* The thread that reads the spool, and publishes runs. */
#include "base/tks-error.h"
#include "import/eventlog/tks-eventlog-join.h"
#include "import/live/tks-live-private.h"
#include "import/tks-loader.h"

#include <glib/gi18n.h>

/* More than the splitter ever needs to see at once. */
#define BATCH_BYTES ((gsize) 8 * 1024 * 1024)

#define ENOUGH_TO_RECOGNISE 64
#define UPDATE_US (250 * G_TIME_SPAN_MILLISECOND)
#define QUIET_US (100 * G_TIME_SPAN_MILLISECOND)

/* Publishing takes at most one part in so many of the time. */
#define COST_FACTOR 5

/* What a page lists or draws, such as its stacks or its pauses, grows with the run. To keep its
 * share of the time the same, updates are a second apart for each gigabyte. */
#define BYTES_PER_US_APART 1000

typedef struct
{
  TksLive *live;
  TksSplitter splitter;
  TksDecoder *decoder;
  TksJoin join;
  TksPublisher publisher;

  guint64 seen_bytes; /* Nothing more can be split until the spool is longer. */
  gsize n_breaks_passed;
  gboolean is_after_break; /* And no event has come since. */
  gboolean is_restarted;   /* Another process has answered. */

  gboolean has_news;
  gint64 last_news_us;
  gint64 due_us;
  guint64 settled_ns;
} Parser;

/* How far the spool can be read, and whether anything more belongs to the same connection. */
typedef struct
{
  guint64 end;
  gboolean is_break;
  gboolean is_last;
} Extent;

static Extent
await_bytes (Parser *self)
{
  TksLive *live = self->live;
  TKS_LIVE_LOCK (live);

  live->is_complete = self->join.damage.has_ended && self->splitter.offset == live->status.n_bytes;
  if (live->status.n_bytes == self->seen_bytes && !live->feed_has_ended
      && self->n_breaks_passed == live->breaks.len)
    g_cond_wait_until (&live->has_changed, &live->lock, g_get_monotonic_time () + QUIET_US / 2);
  if (self->n_breaks_passed < live->breaks.len)
    return (Extent){ live->breaks.at[self->n_breaks_passed], TRUE, live->feed_has_ended };
  return (Extent){ live->status.n_bytes, FALSE, live->feed_has_ended };
}

/* The splitter likes to see what follows a block, but that may be minutes away. */
static void
split (Parser *self, TksBatch *batch, gboolean is_final)
{
  gsize used = 0;

  batch->parts.len = 0;
  while (used < batch->bytes.len)
    {
      const guint8 *data = batch->bytes.at + used;
      gsize length = batch->bytes.len - used;
      TksPart part = { 0 };

      if (tks_splitter_next (&self->splitter, data, length, is_final, &part) > 0)
        {
          length = tks_splitter_measure_whole (&self->splitter, data, length);
          if (length == 0 || tks_splitter_next (&self->splitter, data, length, TRUE, &part) > 0)
            break;
        }

      if (part.length > 0)
        tks_column_append (&batch->parts, part);
      used += part.length;
    }
}

static gboolean
read_batch (Parser *self, Extent extent, GError **error)
{
  TksBatch *batch = &self->decoder->batch;
  gsize length = MIN (extent.end - self->splitter.offset, BATCH_BYTES);

  batch->offset = self->splitter.offset;
  self->seen_bytes = batch->offset + length;
  tks_column_reserve (&batch->bytes, length + 1);
  batch->bytes.len = length;
  if (!tks_store_read (self->live->spool, batch->offset, batch->bytes.at, length, error))
    return FALSE;
  if (batch->offset == 0 && length >= ENOUGH_TO_RECOGNISE
      && tks_splitter_find_header (batch->bytes.at, length) < 0)
    return tks_fail (
        error, TKS_ERROR_FOREIGN, "%s",
        _ ("What arrives does not start with the header of an eventlog. Only a plain eventlog can be followed, and a FIFO only by its first reader"));

  split (self, batch, extent.is_break && self->seen_bytes == extent.end);
  tks_decoder_run (self->decoder);
  guint64 n_events = self->join.run->n_events;
  tks_join_add (&self->join, self->decoder);
  self->is_after_break &= self->join.run->n_events == n_events;
  self->is_restarted = self->join.restart.verdict != TKS_SAME_RUN && self->live->address != NULL;
  self->has_news |= batch->parts.len > 0;
  self->last_news_us = g_get_monotonic_time ();
  return TRUE;
}

/* Takes over @run, which may be NULL. */
static void
offer (TksLive *live, TksRun *run, gboolean is_last)
{
  TKS_LIVE_LOCK (live);

  if (run != NULL)
    {
      g_clear_object (&live->status.run);
      live->status.run = run;
    }
  if (is_last)
    live->status.state = live->outcome;
}

static void
publish (Parser *self)
{
  gint64 start_us = g_get_monotonic_time ();
  gboolean is_quiet = start_us - self->last_news_us >= QUIET_US;

  self->settled_ns = is_quiet ? self->join.run->last_ns
                              : MAX (self->settled_ns, tks_join_find_settled_time (&self->join));
  self->has_news = self->settled_ns < self->join.run->last_ns;
  offer (self->live, tks_join_preview (&self->join, &self->publisher, self->settled_ns), FALSE);

  gint64 apart_us = MAX (UPDATE_US, (gint64) (self->seen_bytes / BYTES_PER_US_APART));
  self->due_us = start_us + MAX (apart_us, COST_FACTOR * (g_get_monotonic_time () - start_us));
}

static void
follow (Parser *self)
{
  g_autoptr (GError) error = NULL;
  Extent extent;

  /* Once the feed has ended, the ordinary loader does the rest on all cores. */
  while (!self->is_restarted && error == NULL
         && (!(extent = await_bytes (self)).is_last || self->is_after_break || extent.is_break))
    {
      if (extent.end > self->seen_bytes || (extent.is_break && extent.end > self->splitter.offset))
        read_batch (self, extent, &error);
      else if (extent.is_break)
        {
          self->n_breaks_passed++;

          self->is_after_break = TRUE;
        }
      else if (extent.is_last)
        break;
      if (self->has_news && self->join.run->n_events > 0 && g_get_monotonic_time () >= self->due_us)
        publish (self);
    }
  if (self->is_restarted || error != NULL)
    tks_live_end (self->live, self->is_restarted ? TKS_LIVE_RESTARTED : TKS_LIVE_FAILED, error);
}

/* What lies beyond @length is another process's. */
static void
load_whole (TksLive *live, guint64 length)
{
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&live->lock);
  while (!live->feed_has_ended)
    g_cond_wait (&live->has_changed, &live->lock);
  g_mutex_unlock (&live->lock);
  if (length != G_MAXUINT64)
    tks_live_hand_over (live, length);

  /* A socket closes without an end marker even when the program exits. */
  g_mutex_lock (&live->lock);
  TksLoadOptions options = { .keeps = TKS_KEEP_TABLES_AND_EVENTS,
                             .was_stopped = live->was_stopped || live->address != NULL };
  length = live->status.n_bytes = MIN (live->status.n_bytes, length);
  g_mutex_unlock (&live->lock);

  g_autoptr (GInputStream) stream = tks_store_end_spool (live->spool, length);
  TksRun *run = stream != NULL ? tks_load_stream (stream, &options, live->abandoning, &error)
                               : NULL;

  g_mutex_lock (&live->lock);
  live->cut_offset = run != NULL ? run->events.cut_offset : 0;
  if (error != NULL && live->status.message == NULL)
    live->status.message = g_strdup (error->message);
  g_mutex_unlock (&live->lock);
  offer (live, run, TRUE);
}

gpointer
tks_live_parse (gpointer data)
{
  g_autoptr (TksLive) live = data;
  TksRun *run = tks_run_new (TKS_FORMAT_EVENTLOG);
  Parser self = { live, .decoder = tks_decoder_new (TKS_KEEP_TABLES_AND_EVENTS) };

  tks_splitter_init (&self.splitter);
  run->events.store = tks_store_ref (live->spool);
  run->events.all_types = g_ptr_array_ref (self.splitter.all_types);
  tks_join_init (&self.join, run);
  self.join.path = live->path;
  follow (&self);

  tks_join_clear (&self.join);
  tks_decoder_free (self.decoder);
  tks_splitter_clear (&self.splitter);
  tks_publisher_clear (&self.publisher);
  g_object_unref (run);
  load_whole (live, self.is_restarted ? self.join.restart.offset : G_MAXUINT64);
  return NULL;
}
