#include "view/tks-feed.h"

#include "analysis/compare/tks-same-run.h"
#include "view/tks-load.h"
#include "view/tks-session.h"
#include "view/tks-signal.h"

#include <glib/gi18n.h>

#define PROGRESS_POLL_MS 50
#define LIVE_POLL_MS 400

G_DEFINE_FINAL_TYPE (TksFeed, tks_feed, G_TYPE_OBJECT)

static guint changed_signal;

static void
set_state (TksFeed *self, TksFeedState state, const char *message)
{
  g_free (self->message);
  self->message = g_strdup (message);
  self->state = state;
  g_signal_emit (self, changed_signal, 0);
}

static void
stop_reading (TksFeed *self)
{
  tks_load_cancel (self);
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_pointer (&self->watch, tks_file_watch_free);
  g_clear_pointer (&self->live, tks_live_abandon);
}

static void
drop_recording (TksFeed *self)
{
  if (self->recording == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->recording, self);
  tks_recording_stop (self->recording);
  g_clear_object (&self->recording);
}

void
tks_feed_close (TksFeed *self)
{
  stop_reading (self);
  drop_recording (self);
}

static void
adopt_run (TksFeed *self, TksRun *run)
{
  if (self->is_stale && self->run != NULL && !tks_run_is_beginning_of (self->run, run))
    {
      GFile *kept = g_file_equal (self->run_file, self->file) ? NULL : self->run_file;

      g_set_object (&self->previous, self->run);
      g_set_object (&self->previous_file, kept);
    }
  self->is_stale = FALSE;
  g_set_object (&self->run, run);
  g_set_object (&self->run_file, self->file);
}

static void
on_file_changed (gpointer owner, gboolean has_settled)
{
  TksFeed *self = owner;
  gboolean reloads = self->run == NULL || self->reloads_by_itself || tks_feed_is_recording (self);

  if (reloads && self->live != NULL)
    tks_feed_start_following (self);
  else if (reloads && has_settled)
    tks_feed_reload (self);
  else
    set_state (self, has_settled ? TKS_FEED_FILE_CHANGED : TKS_FEED_FILE_CHANGING, NULL);
}

static void
on_loaded (gpointer owner, GFile *file, TksRun *run, const GError *error)
{
  TksFeed *self = owner;
  const char *failure = run == NULL ? error->message : NULL;

  g_clear_handle_id (&self->timeout, g_source_remove);
  if (run != NULL && self->run != NULL && (run->graph != NULL) != (self->run->graph != NULL))
    failure = _ ("It is now another kind of file. Open it in a new tab");
  else if (run != NULL)
    adopt_run (self, run);
  self->refused_executable = failure != NULL && self->run != NULL && self->names.executable != NULL
                             && g_str_has_prefix (failure, self->names.executable);
  if (self->refused_executable)
    self->names.executable = NULL;
  tks_file_watch_resume (self->watch);
  set_state (self, failure == NULL ? TKS_FEED_SETTLED : TKS_FEED_FAILED, failure);
}

static gboolean
report_progress (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
start_afresh (TksFeed *self)
{
  stop_reading (self);
  g_clear_pointer (&self->progress, tks_progress_unref);
  self->progress = tks_progress_new ();
  self->is_stale = TRUE;
}

static void
start_loading (TksFeed *self)
{
  start_afresh (self);

  self->timeout = g_timeout_add (PROGRESS_POLL_MS, report_progress, self);
  self->watch = tks_file_watch_new (self->file, FALSE, on_file_changed, self);
  tks_load_start (
      self, self->file,
      (TksLoadOptions){ self->progress, TKS_KEEP_TABLES_AND_EVENTS, .names = self->names },
      on_loaded);
  set_state (self, TKS_FEED_LOADING, NULL);
}

/* From here on, a file that was followed is watched like one that was loaded. */
static TksFeedState
end_stream (TksFeed *self, TksLiveState outcome)
{
  gboolean is_file = !tks_live_is_fleeting (self->live);

  self->timeout = 0;
  if (is_file)
    {
      self->watch = tks_file_watch_new (self->file, outcome == TKS_LIVE_RESTARTED, on_file_changed,
                                        self);
      tks_file_watch_resume (self->watch);
    }
  if (outcome == TKS_LIVE_FAILED || self->is_stale)
    return TKS_FEED_FAILED;
  if (is_file)
    return TKS_FEED_SETTLED;
  return outcome == TKS_LIVE_RESTARTED ? TKS_FEED_RESTARTED : TKS_FEED_ENDED;
}

static gboolean
poll_live (gpointer user_data)
{
  static const TksFeedState states[] = { [TKS_LIVE_CONNECTING] = TKS_FEED_CONNECTING,
                                         [TKS_LIVE_OPEN] = TKS_FEED_LIVE,
                                         [TKS_LIVE_RECONNECTING] = TKS_FEED_RECONNECTING };
  TksFeed *self = user_data;
  g_auto (TksLiveStatus) status = tks_live_poll (self->live);
  gboolean has_ended = status.state >= TKS_LIVE_ENDED;

  self->progress->bytes_done = status.n_bytes;
  if (status.run != NULL)
    adopt_run (self, status.run);
  set_state (self, has_ended ? end_stream (self, status.state) : states[status.state],
             status.message);
  return !has_ended;
}

/* Takes over @live. */
static void
start_stream (TksFeed *self, TksLive *live)
{
  start_afresh (self);
  self->live = live;
  self->timeout = g_timeout_add (LIVE_POLL_MS, poll_live, self);
  set_state (self, TKS_FEED_CONNECTING, NULL);
}

static TksFeed *
feed_new (GFile *file, const char *name)
{
  TksFeed *self = g_object_new (TKS_TYPE_FEED, NULL);

  self->file = g_object_ref (file);
  self->name = name != NULL ? g_utf8_make_valid (name, -1) : tks_file_dup_name (file);
  return self;
}

TksFeed *
tks_feed_load (GFile *file, const TksNameSources *names)
{
  TksFeed *self = feed_new (file, NULL);

  if (names != NULL)
    self->names = *names;

  start_loading (self);
  return self;
}

TksFeed *
tks_feed_follow (GFile *file)
{
  TksFeed *self = feed_new (file, NULL);

  if (g_file_peek_path (file) != NULL)
    tks_feed_start_following (self);
  else
    start_loading (self);
  return self;
}

/* The recorder may go back over its samples as it ends, so the file is then read afresh. */
static void
on_recording_changed (TksFeed *self, TksRecording *recording)
{
  gboolean is_stale = self->is_stale;

  if (recording->is_running)
    return;
  g_signal_handlers_disconnect_by_data (recording, self);
  if (g_file_query_exists (self->file, NULL))
    start_loading (self);
  else
    {
      stop_reading (self);
      set_state (self, TKS_FEED_FAILED, _ ("Nothing was recorded. The output below says why"));
    }
  self->is_stale = is_stale;
}

void
tks_feed_record_again (TksFeed *self, TksRecording *recording)
{
  drop_recording (self);
  self->recording = recording;
  g_clear_object (&self->file);
  g_free (self->name);
  self->file = g_file_new_for_path (recording->path);
  self->name = tks_file_dup_name (self->file);
  self->names = (TksNameSources){ 0 };
  g_signal_connect_swapped (recording, "changed", G_CALLBACK (on_recording_changed), self);
  tks_feed_start_following (self);
}

TksFeed *
tks_feed_record (TksRecording *recording)
{
  TksFeed *self = g_object_new (TKS_TYPE_FEED, NULL);

  tks_feed_record_again (self, recording);
  return self;
}

TksFeed *
tks_feed_read_standard_input (int fd)
{
  g_autoptr (GFile) file = g_file_new_for_uri ("fd://0");
  TksFeed *self = feed_new (file, _ ("Standard Input"));

  self->is_standard_input = TRUE;
  start_stream (self, tks_live_read (fd));
  return self;
}

TksFeed *
tks_feed_connect (const char *address, GError **error)
{
  TksLive *live = tks_live_connect (address, error);

  if (live == NULL)
    return NULL;

  g_autoptr (GFile) file = g_file_new_for_uri (address);
  g_autofree char *name = g_path_get_basename (strchr (address, ':') + 1);
  TksFeed *self = feed_new (file, name);
  self->address = g_strdup (address);
  start_stream (self, live);
  return self;
}

gboolean
tks_feed_is_streaming (TksFeed *self)
{
  return self->state >= TKS_FEED_CONNECTING && self->state <= TKS_FEED_RECONNECTING;
}

gboolean
tks_feed_has_newer_run (TksFeed *self)
{
  return self->state == TKS_FEED_FILE_CHANGED || self->state == TKS_FEED_RESTARTED;
}

gboolean
tks_feed_can_reload (TksFeed *self)
{
  return !self->is_standard_input && self->state != TKS_FEED_LOADING
         && !tks_feed_is_streaming (self);
}

void
tks_feed_reload (TksFeed *self)
{
  TksLive *next = self->live != NULL ? tks_live_take_next (self->live) : NULL;

  if (self->address != NULL)
    start_stream (self, next != NULL ? next : tks_live_connect (self->address, NULL));
  else if (self->live != NULL && tks_live_is_fleeting (self->live))
    tks_feed_start_following (self);
  else
    start_loading (self);
}

void
tks_feed_set_previous (TksFeed *self, TksRun *run, GFile *file)
{
  g_set_object (&self->previous, run);
  g_set_object (&self->previous_file, file);
  g_signal_emit (self, changed_signal, 0);
}

void
tks_feed_set_executable (TksFeed *self, const char *path)
{
  self->names.executable = g_intern_string (path);
  start_loading (self);
}

gboolean
tks_feed_can_follow (TksFeed *self)
{
  return self->state == TKS_FEED_FILE_CHANGING && g_file_peek_path (self->file) != NULL
         && (self->run == NULL || self->run->format == TKS_FORMAT_EVENTLOG);
}

void
tks_feed_start_following (TksFeed *self)
{
  start_stream (self, tks_live_follow (g_file_peek_path (self->file)));
}

gboolean
tks_feed_has_unsaved (TksFeed *self)
{
  return self->recording == NULL && self->live != NULL && !self->is_stale
         && tks_live_has_unsaved (self->live);
}

gboolean
tks_feed_go_to_unsaved (TksFeed *self)
{
  if (tks_feed_has_unsaved (self) || self->live == NULL || !tks_live_has_next (self->live))
    return tks_feed_has_unsaved (self);
  tks_feed_reload (self);
  return TRUE;
}

static void
tks_feed_finalize (GObject *object)
{
  TksFeed *self = TKS_FEED (object);

  tks_feed_close (self);
  g_clear_object (&self->file);
  g_clear_object (&self->run);
  g_clear_object (&self->previous);
  g_clear_object (&self->previous_file);
  g_clear_object (&self->run_file);
  g_clear_pointer (&self->progress, tks_progress_unref);
  g_free (self->name);
  g_free (self->message);
  g_free (self->address);

  G_OBJECT_CLASS (tks_feed_parent_class)->finalize (object);
}

static void
tks_feed_class_init (TksFeedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_feed_finalize;
  changed_signal = tks_signal_new ("changed", klass);
}

static void
tks_feed_init (TksFeed *self)
{
}
