#include "base/tks-error.h"
#include "base/tks-text.h"
#include "eventlog/tks-splitter.h"
#include "import/live/tks-live-private.h"

#include <glib/gi18n.h>

#define COPY_BYTES ((gsize) 1024 * 1024)

static TksLive *
create (char *path, int fd, GSocketConnectable *address)
{
  TksLive *self = g_atomic_rc_box_new0 (TksLive);

  *self = (TksLive){
    NULL, fd, address, tks_store_new_spool (), g_cancellable_new (), g_cancellable_new ()
  };
  self->path = path;
  g_mutex_init (&self->lock);
  g_cond_init (&self->has_changed);
  return self;
}

static TksLive *
start (TksLive *self)
{
  g_thread_unref (g_thread_new ("live-feed", tks_live_feed, tks_live_ref (self)));
  g_thread_unref (g_thread_new ("live-parse", tks_live_parse, tks_live_ref (self)));
  return self;
}

TksLive *
tks_live_follow (const char *path)
{
  return start (create (g_strdup (path), -1, NULL));
}

TksLive *
tks_live_read (int fd)
{
  return start (create (NULL, fd, NULL));
}

TksLive *
tks_live_connect (const char *address, GError **error)
{
  GSocketConnectable *parsed = tks_socket_parse_address (address, error);
  return parsed != NULL ? start (create (NULL, -1, parsed)) : NULL;
}

void
tks_live_hand_over (TksLive *self, guint64 offset)
{
  TksLive *next = create (NULL, -1, g_object_ref (self->address));
  g_autofree guint8 *buffer = g_malloc (COPY_BYTES);

  for (guint64 at = offset; at < self->status.n_bytes; at += COPY_BYTES)
    {
      gsize length = MIN (self->status.n_bytes - at, COPY_BYTES);

      if (!tks_store_read (self->spool, at, buffer, length, NULL))
        break;
      tks_store_append (next->spool, buffer, length);
      next->status.n_bytes += length;
    }

  TKS_LIVE_LOCK (self);
  for (gsize i = 0; i < self->breaks.len; i++)
    if (self->breaks.at[i] > offset)
      tks_column_append (&next->breaks, MIN (self->breaks.at[i] - offset, next->status.n_bytes));
  next->spare_connection = g_steal_pointer (&self->spare_connection);
  if (self->was_stopped)
    tks_live_stop (next);
  self->outcome = TKS_LIVE_RESTARTED;
  self->next = start (next);
}

TksLive *
tks_live_take_next (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return g_steal_pointer (&self->next);
}

gboolean
tks_live_has_next (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return self->next != NULL;
}

TksLiveStatus
tks_live_poll (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return (TksLiveStatus){ self->status.state, self->status.n_bytes,
                          g_steal_pointer (&self->status.run), g_strdup (self->status.message) };
}

void
tks_live_status_clear (TksLiveStatus *self)
{
  g_clear_object (&self->run);
  g_clear_pointer (&self->message, g_free);
}

gboolean
tks_live_is_fleeting (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return !self->is_on_disk;
}

gboolean
tks_live_has_unsaved (TksLive *self)
{
  TKS_LIVE_LOCK (self);
  return !self->is_on_disk && self->status.n_bytes > self->n_saved_bytes;
}

gboolean
tks_live_has_controls (TksLive *self)
{
  return self->address != NULL;
}

/* A magic number, a version, a namespace behind its length, and the command. */
gboolean
tks_live_send (TksLive *self, TksControl command, GError **error)
{
  static const guint8 numbers[] = { 5, 3, 4, 1, 2, 1, 2 };
  const char *space = command >= TKS_CONTROL_START_STACKS ? "ghc-stack-profiler"
                                                          : "eventlog-socket";
  g_autoptr (GString) message = g_string_new_len ("\xf0\x9e\x97\x8c\0", 5);
  TKS_LIVE_LOCK (self);

  g_string_append_printf (message, "%c%s%c", (int) strlen (space), space, numbers[command]);
  if (self->socket == NULL)
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", _ ("The program is not connected"));
  return g_socket_send_with_blocking (self->socket, message->str, message->len, FALSE, NULL, error)
         >= 0;
}

gboolean
tks_live_save (TksLive *self, TksOutput *output, GError **error)
{
  GString *buffer = tks_output_get_buffer (output);

  g_mutex_lock (&self->lock);
  guint64 n_received = self->status.n_bytes;
  guint64 cut_offset = self->cut_offset;
  g_mutex_unlock (&self->lock);

  guint64 length = cut_offset > 0 ? cut_offset : n_received;
  for (guint64 offset = 0; offset < length; offset += COPY_BYTES)
    {
      gsize n_bytes = MIN (length - offset, COPY_BYTES);
      guint8 *bytes = (guint8 *) tks_string_extend (buffer, n_bytes);

      if (!tks_store_read (self->spool, offset, bytes, n_bytes, error))
        return FALSE;
      /* Other tools cannot read past the marker that GHC 9.0 puts before the header. */
      if (offset == 0)
        g_string_erase (buffer, 0, MAX (tks_splitter_find_header (bytes, n_bytes), 0));
      if (!tks_output_flush (output, error))
        return FALSE;
    }
  if (cut_offset > 0)
    g_string_append (buffer, "\xff\xff");
  if (!tks_output_finish (output, error))
    return FALSE;

  TKS_LIVE_LOCK (self);
  self->n_saved_bytes = n_received;
  return TRUE;
}

void
tks_live_end (TksLive *self, TksLiveState outcome, const GError *error)
{
  g_mutex_lock (&self->lock);
  if (self->outcome < TKS_LIVE_ENDED)
    {
      self->outcome = outcome;
      g_free (self->status.message);
      self->status.message = error != NULL ? g_strdup (error->message) : NULL;
    }
  g_mutex_unlock (&self->lock);
  g_cancellable_cancel (self->stopping);
}

void
tks_live_stop (TksLive *self)
{
  g_mutex_lock (&self->lock);
  self->was_stopped = TRUE;
  g_mutex_unlock (&self->lock);
  tks_live_end (self, TKS_LIVE_ENDED, NULL);
}

TksLive *
tks_live_ref (TksLive *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_live (gpointer data)
{
  TksLive *self = data;

  g_free (self->path);
  g_clear_object (&self->address);
  g_clear_object (&self->spare_connection);
  g_clear_pointer (&self->next, tks_live_abandon);
  tks_store_unref (self->spool);
  g_object_unref (self->stopping);
  g_object_unref (self->abandoning);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->has_changed);
  tks_live_status_clear (&self->status);
  tks_column_clear (&self->breaks);
}

void
tks_live_unref (TksLive *self)
{
  g_atomic_rc_box_release_full (self, clear_live);
}

void
tks_live_abandon (TksLive *self)
{
  g_cancellable_cancel (self->abandoning);
  tks_live_stop (self);
  tks_live_unref (self);
}
