#include "model/tks-runtime.h"

void
tks_runtime_clear (TksRuntime *self)
{
  for (gsize i = 0; i < self->caps.len; i++)
    {
      tks_track_clear (&self->caps.at[i].threads.runs);
      tks_track_clear (&self->caps.at[i].threads.wakeups);
      tks_track_clear (&self->caps.at[i].gc);
      tks_column_clear (&self->caps.at[i].allocated);
      tks_column_clear (&self->caps.at[i].sparks);
    }
  tks_column_clear (&self->caps);
  g_clear_pointer (&self->shelf, tks_scratch_unref);
  tks_column_clear (&self->threads);
  tks_id_map_clear (&self->thread_indices);
  tks_column_clear (&self->collections);
  tks_track_clear (&self->nonmoving);
  tks_column_clear (&self->live);
  tks_column_clear (&self->flushes);
  tks_column_clear (&self->heap_size);
  tks_column_clear (&self->blocks_size);
  tks_column_clear (&self->peak_size);
}

TksCapability *
tks_runtime_ensure_cap (TksRuntime *self, guint16 cap)
{
  tks_column_pad (&self->caps, (gsize) cap + 1,
                  (TksCapability){ TKS_THREAD_TRACKS_INIT, .gc.n_states = TKS_N_GC_STATES });
  return &self->caps.at[cap];
}

gboolean
tks_runtime_has_runs (const TksRuntime *self)
{
  for (gsize i = 0; i < self->caps.len; i++)
    if (self->caps.at[i].threads.runs.len > 0)
      return TRUE;
  return FALSE;
}

guint32
tks_runtime_intern_thread (TksRuntime *self, guint32 id)
{
  guint32 index = tks_id_map_lookup (&self->thread_indices, id);

  if (index != TKS_NONE)
    return index;
  tks_id_map_set (&self->thread_indices, id, (guint32) self->threads.len);
  tks_column_append (&self->threads, (TksThread){ id });
  return (guint32) self->threads.len - 1;
}

const char *
tks_runtime_get_thread_label (const TksRuntime *self, guint32 id)
{
  guint32 index = tks_id_map_lookup (&self->thread_indices, id);
  return index != TKS_NONE ? self->threads.at[index].label : NULL;
}

void
tks_runtime_shelve_tracks (TksRuntime *self)
{
  TksTrackList tracks = { 0 };

  tks_column_foreach (cap, &self->caps)
    {
      tks_column_append (&tracks, &cap->threads.runs);
      tks_column_append (&tracks, &cap->threads.wakeups);
      tks_column_append (&tracks, &cap->gc);
    }
  if (self->shelf == NULL)
    self->shelf = tks_scratch_new ();
  tks_tracks_shelve (&tracks, self->shelf);
  tks_column_clear (&tracks);
}
