#include "view/tks-keeper.h"

#include "view/tks-job.h"
#include "view/tks-load.h"

#define MAX_COPIED_BYTES ((goffset) 256 << 20)

/* The first picture comes first. */
#define DELAY_MS 600

struct _TksKeeper
{
  GObject parent_instance;
  TksFeed *feed;
  TksKeptRuns runs;
  TksRun *copied; /* These two are only compared. */
  TksRun *previous;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (TksKeeper, tks_keeper, G_TYPE_OBJECT)

static GFile *
get_folder (void)
{
  return g_file_new_build_filename (g_get_user_cache_dir (), "thunkscope", "runs", NULL);
}

/* 0 for what is not to be copied. */
static guint64
read_modified (GFile *file)
{
  g_autoptr (GFileInfo) info = g_file_is_native (file)
                                   ? g_file_query_info (file,
                                                        "standard::type,standard::size,time::*",
                                                        G_FILE_QUERY_INFO_NONE, NULL, NULL)
                                   : NULL;

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR
      || g_file_info_get_size (info) > MAX_COPIED_BYTES)
    return 0;
  return g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC
         + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

typedef struct
{
  GFile *file;
  char *uri;
  guint64 modified_us;
} Copy;

static void
make_copy (Copy *self)
{
  g_autoptr (GFile) folder = get_folder ();
  g_autoptr (GFile) copy = g_file_new_for_uri (self->uri);
  g_autofree char *part_uri = g_strconcat (self->uri, ".part", NULL);
  g_autoptr (GFile) part = g_file_new_for_uri (part_uri);

  g_mkdir_with_parents (g_file_peek_path (folder), 0700);
  if (!g_file_copy (self->file, part, G_FILE_COPY_NONE, g_cancellable_get_current (), NULL, NULL,
                    NULL)
      || read_modified (self->file) != self->modified_us
      || !g_file_move (part, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL))
    g_file_delete (part, NULL, NULL);
}

static void
clear_copy (Copy *self)
{
  g_object_unref (self->file);
  g_free (self->uri);
}

static gboolean
start_copying (gpointer data)
{
  static const TksJobKind job = { TKS_JOB_STEPS (Copy, make_copy, NULL, clear_copy) };
  TksKeeper *self = data;

  self->timeout = 0;
  tks_job_submit (self, &job,
                  &(Copy){ g_object_ref (self->feed->file), g_strdup (self->runs.copy),
                           self->runs.modified_us });
  return G_SOURCE_REMOVE;
}

static void
plan_copy (TksKeeper *self)
{
  g_autoptr (GFile) folder = get_folder ();
  g_autofree char *name = g_uuid_string_random ();
  g_autoptr (GFile) copy = g_file_get_child (folder, name);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_pointer (&self->runs.copy, g_free);
  self->copied = self->feed->run;

  /* A recording is never written over, and a snapshot has all of a program's secrets. */
  self->runs.modified_us = self->feed->recording == NULL && self->copied->graph == NULL
                               ? read_modified (self->feed->file)
                               : 0;
  if (self->runs.modified_us == 0)
    return;
  self->runs.copy = g_file_get_uri (copy);
  self->timeout = g_timeout_add (DELAY_MS, start_copying, self);
}

static void
on_feed_changed (TksKeeper *self, TksFeed *feed)
{
  if (feed->previous != self->previous)
    {
      tks_load_cancel (self);
      g_free (self->runs.previous);
      self->previous = feed->previous;
      self->runs.previous = feed->previous_file != NULL
                                ? g_file_get_uri (feed->previous_file)
                                : g_strdup (feed->previous == self->copied ? self->runs.copy
                                                                           : NULL);
    }
  if (feed->state == TKS_FEED_SETTLED && feed->run != self->copied)
    plan_copy (self);
}

TksKeeper *
tks_keeper_new (TksFeed *feed)
{
  TksKeeper *self = g_object_new (TKS_TYPE_KEEPER, NULL);

  self->feed = g_object_ref (feed);
  g_signal_connect_object (feed, "changed", G_CALLBACK (on_feed_changed), self, G_CONNECT_SWAPPED);
  return self;
}

const TksKeptRuns *
tks_keeper_get_runs (TksKeeper *self)
{
  return &self->runs;
}

static void
on_previous_loaded (gpointer owner, GFile *file, TksRun *run, const GError *error)
{
  TksKeeper *self = owner;
  g_autoptr (GFile) folder = get_folder ();

  self->previous = run;
  if (run != NULL)
    tks_feed_set_previous (self->feed, run, g_file_has_parent (file, folder) ? NULL : file);
}

void
tks_keeper_restore (TksKeeper *self, const TksKeptRuns *runs)
{
  g_autoptr (GFile) copy = runs->copy != NULL ? g_file_new_for_uri (runs->copy) : NULL;
  gboolean is_rerun = copy != NULL && g_file_query_exists (copy, NULL)
                      && read_modified (self->feed->file) != runs->modified_us;

  self->runs.previous = g_strdup (is_rerun ? runs->copy : runs->previous);
  if (self->runs.previous == NULL)
    return;

  g_autoptr (GFile) previous = g_file_new_for_uri (self->runs.previous);
  tks_load_start (self, previous, (TksLoadOptions){ 0 }, on_previous_loaded);
}

void
tks_keepers_sweep (const char *const *in_use)
{
  g_autoptr (GFile) folder = get_folder ();
  g_autoptr (GDir) entries = g_dir_open (g_file_peek_path (folder), 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);
      g_autofree char *uri = g_file_get_uri (file);

      if (g_str_has_suffix (uri, ".part"))
        *strrchr (uri, '.') = '\0';
      if (!g_strv_contains (in_use, uri))
        g_file_delete (file, NULL, NULL);
    }
}

static void
tks_keeper_finalize (GObject *object)
{
  TksKeeper *self = TKS_KEEPER (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_object_unref (self->feed);
  g_free (self->runs.previous);
  g_free (self->runs.copy);
  G_OBJECT_CLASS (tks_keeper_parent_class)->finalize (object);
}

static void
tks_keeper_class_init (TksKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_keeper_finalize;
}

static void
tks_keeper_init (TksKeeper *self)
{
}
