#include "import/eventlog/tks-recording-import.h"

#include <glib/gi18n.h>

static TksProfile *
get_profile (const TksRecordingImport *self)
{
  return &self->run->profiles[TKS_PROFILE_RECORDING];
}

static void
read_begin (TksRecordingImport *self, const TksEvent *event, guint64 offset)
{
  TksRecordingFacts *facts = &self->run->recording;

  facts->version = (guint) tks_event_get (event, "version").number;
  facts->trigger = (TksTriggerKind) MIN (tks_event_get (event, "trigger").number,
                                         TKS_TRIGGER_TIMER);
  get_profile (self)->interval_ns = tks_event_get (event, "period_ns").number;
  if (facts->version != TKS_RECORDING_VERSION)
    tks_run_add_numbered_problem (
        self->run, offset, 0,
        N_ ("The samples are in version %s of the recorder’s format, which cannot be read. Use a later Thunkscope"),
        facts->version)
        ->spares_totals = TRUE;
}

/* Until the run is named, a frame's package is its unit. */
static void
read_frame (TksRecordingImport *self, const TksEvent *event)
{
  TksRun *run = self->run;
  guint64 kind = tks_event_get (event, "kind").number;
  const char *symbol = tks_run_add_field (run, event, "symbol");
  TksFrame frame = {
    tks_run_add_field (run, event, "module"),    tks_run_add_field (run, event, "function"),
    tks_run_add_field (run, event, "srcloc"),    .address = tks_event_get (event, "info").number,
    .raw_name = *symbol != '\0' ? symbol : NULL, .package = tks_run_add_field (run, event, "unit"),
    .is_private = kind == TKS_RECORDED_PRIVATE,
  };

  if (kind > TKS_RECORDED_ROUTINE)
    frame.kind = kind == TKS_RECORDED_RUNTIME ? TKS_FRAME_RUNTIME : TKS_FRAME_STRUCTURE;
  tks_id_map_set (&self->frames, tks_read_u32 (event->payload),
                  tks_profile_intern_frame (get_profile (self), frame));
}

/* Stands for a definition that damage has taken. */
static guint32
intern_lost_frame (TksRecordingImport *self)
{
  return tks_profile_intern_frame (
      get_profile (self), (TksFrame){ "", tks_strings_add (self->run->strings, "<lost>", -1), "",
                                      TKS_FRAME_STRUCTURE });
}

static guint32
find_node (TksRecordingImport *self, guint32 id)
{
  guint32 node = id != TKS_ROOT ? tks_id_map_lookup (&self->nodes, id) : TKS_ROOT;

  return node != TKS_NONE
             ? node
             : tks_stacks_child (&get_profile (self)->stacks, TKS_ROOT, intern_lost_frame (self));
}

static void
read_stack (TksRecordingImport *self, const TksEvent *event)
{
  TksValue frames = tks_event_get (event, "frames");
  guint32 first_id = tks_read_u32 (event->payload);
  guint32 node = find_node (self, tks_read_u32 (event->payload + 4));

  for (gsize i = 0; i < frames.number; i++)
    {
      guint32 frame = tks_id_map_lookup (&self->frames, tks_read_u32 (frames.data + 4 * i));

      node = tks_stacks_child (&get_profile (self)->stacks, node,
                               frame != TKS_NONE ? frame : intern_lost_frame (self));
      tks_id_map_set (&self->nodes, first_id + i, node);
    }
}

static void
read_sample (TksRecordingImport *self, const TksEvent *event)
{
  TksProfile *profile = get_profile (self);
  guint32 lane = tks_profile_intern_lane (profile, tks_read_u16 (event->payload + 8),
                                          MIN (tks_read_u32 (event->payload + 4), TKS_NONE - 1));
  TksWalked walked = event->payload[15];

  tks_column_append (
      &profile->samples,
      (TksSample){ event->time_ns, find_node (self, tks_read_u32 (event->payload)), lane });
  self->run->recording.n_cut += walked == TKS_WALKED_IN_PART;
  self->run->recording.n_unwalked += walked == TKS_WALKED_NOT;
}

static void
read_end (TksRecordingImport *self, const TksEvent *event, guint64 offset)
{
  TksRecordingFacts *facts = &self->run->recording;

  facts->has_totals = TRUE;
  facts->user_ns = tks_event_get (event, "user_ns").number;
  facts->system_ns = tks_event_get (event, "system_ns").number;
  facts->max_resident_bytes = tks_event_get (event, "max_resident_bytes").number;
  facts->n_lost = tks_event_get (event, "lost_samples").number;
  if (tks_event_get (event, "log_is_cut").number)
    tks_run_add_problem (
        self->run, offset, 0,
        N_ ("The program did not write its last events: it was probably killed. The samples are whole, but collections, threads and censuses may be missing"));
}

void
tks_recording_import_event (TksRecordingImport *self, const TksEvent *event, guint64 offset)
{
  if (event->id == TKS_EVENT_RECORDING_BEGIN)
    read_begin (self, event, offset);
  else if (self->run->recording.version > TKS_RECORDING_VERSION)
    return;
  else if (event->id == TKS_EVENT_RECORDED_FRAME)
    read_frame (self, event);
  else if (event->id == TKS_EVENT_RECORDED_STACK)
    read_stack (self, event);
  else if (event->id == TKS_EVENT_RECORDED_SAMPLE)
    read_sample (self, event);
  else
    read_end (self, event, offset);
}

TksCache *
tks_recording_import_dup_cache (TksRecordingImport *self)
{
  if (self->cache == NULL)
    self->cache = tks_cache_new ();
  return tks_cache_ref (self->cache);
}

void
tks_recording_import_clear (TksRecordingImport *self)
{
  tks_id_map_clear (&self->frames);
  tks_id_map_clear (&self->nodes);
  g_clear_pointer (&self->cache, tks_cache_unref);
}
