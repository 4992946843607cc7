#include "view/tks-load.h"

#include "view/tks-job.h"

typedef struct
{
  GFile *file;
  TksLoadOptions options;
  TksLoaded loaded;
  TksRun *run;
  GError *error;
} Load;

static void
load (Load *self)
{
  self->run = tks_load_file (self->file, &self->options, g_cancellable_get_current (),
                             &self->error);
}

static void
hand_over (gpointer owner, Load *self)
{
  self->loaded (owner, self->file, self->run, self->error);
}

static void
clear_load (Load *self)
{
  g_object_unref (self->file);
  g_clear_pointer (&self->options.progress, tks_progress_unref);
  g_clear_object (&self->run);
  g_clear_error (&self->error);
}

static const TksJobKind load_job = { TKS_JOB_STEPS (Load, load, hand_over, clear_load),
                                     .may_block = TRUE };

void
tks_load_start (gpointer owner, GFile *file, TksLoadOptions options, TksLoaded loaded)
{
  if (options.progress != NULL)
    tks_progress_ref (options.progress);
  tks_load_cancel (owner);
  tks_job_submit (owner, &load_job, &(Load){ g_object_ref (file), options, loaded });
}

void
tks_load_cancel (gpointer owner)
{
  tks_job_cancel (owner, &load_job);
}
