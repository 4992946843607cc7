/* Where the runs of a tab come from: a file that is loaded and then watched for a rerun, or a
 * stream that is followed.
 *
 * Signals: "changed", whenever any of its fields may have. */
#pragma once

#include "base/tks-progress.h"
#include "import/live/tks-live.h"
#include "import/tks-load-options.h"
#include "view/tks-file-watch.h"
#include "view/tks-recording.h"

typedef enum
{
  TKS_FEED_LOADING,
  TKS_FEED_CONNECTING,
  TKS_FEED_LIVE,
  TKS_FEED_RECONNECTING,
  TKS_FEED_ENDED,     /* Of a stream that is in no file. */
  TKS_FEED_RESTARTED, /* Likewise. Another process answers at its address. */
  TKS_FEED_SETTLED,
  TKS_FEED_FILE_CHANGING,
  TKS_FEED_FILE_CHANGED,
  TKS_FEED_FAILED,
} TksFeedState;

#define TKS_TYPE_FEED (tks_feed_get_type ())
G_DECLARE_FINAL_TYPE (TksFeed, tks_feed, TKS, FEED, GObject)

struct _TksFeed
{
  GObject parent_instance;

  GFile *file; /* For a socket, its address. */
  char *name;
  TksFeedState state;
  char *message; /* Why it failed or is not connected; or NULL. */
  TksProgress *progress;
  TksRun *run;             /* The latest, which outlasts a failure; or NULL. */
  TksRun *previous;        /* From before the program was run again; or NULL. */
  GFile *previous_file;    /* That has it; NULL if it has been written over. */
  TksRecording *recording; /* That writes the file, or has written it; or NULL. */
  TksLive *live;           /* NULL unless it was followed. */
  gboolean is_stale;       /* It has started again, and @run is from before that. */

  gboolean refused_executable; /* That is why it has failed. */
  gboolean reloads_by_itself;  /* For its owner to set. */

  TksNameSources names; /* Interned. */

  /*< private >*/
  GFile *run_file;
  char *address;
  gboolean is_standard_input;

  TksFileWatch *watch;
  guint timeout;
};

/* @names may be NULL. Its paths are interned. */
TksFeed *tks_feed_load (GFile *file, const TksNameSources *names);
TksFeed *tks_feed_follow (GFile *file);

/* These two take over @recording. With the second, the run so far becomes the previous one. */
TksFeed *tks_feed_record (TksRecording *recording);
void tks_feed_record_again (TksFeed *self, TksRecording *recording);

static inline gboolean
tks_feed_is_recording (TksFeed *self)
{
  return self->recording != NULL && self->recording->is_running;
}

/* Takes over @fd. */
TksFeed *tks_feed_read_standard_input (int fd);

/* Fails only for a bad @address. */
TksFeed *tks_feed_connect (const char *address, GError **error);

/* Starts again in the same way, or for a file that has been followed to its end, loads it. */
gboolean tks_feed_can_reload (TksFeed *self);
void tks_feed_reload (TksFeed *self);

/* @file is NULL if the run has been written over. */
void tks_feed_set_previous (TksFeed *self, TksRun *run, GFile *file);

/* Loads the file again, with the names of the executable at @path. */
void tks_feed_set_executable (TksFeed *self, const char *path);

gboolean tks_feed_can_follow (TksFeed *self);
void tks_feed_start_following (TksFeed *self);

gboolean tks_feed_is_streaming (TksFeed *self);

/* Whether a reload would bring another run. */
gboolean tks_feed_has_newer_run (TksFeed *self);

/* Whether closing or reloading would lose events that exist nowhere else. */
gboolean tks_feed_has_unsaved (TksFeed *self);

/* Likewise for closing alone, which would also lose a rerun that has yet to be followed. It goes
 * on to that one, so that it can be saved. */
gboolean tks_feed_go_to_unsaved (TksFeed *self);

/* Ends its work. Nothing is emitted after this. */
void tks_feed_close (TksFeed *self);
