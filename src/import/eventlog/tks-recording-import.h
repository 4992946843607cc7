/* The samples that our own recorder adds to a log. It defines all that it uses beforehand. */
#pragma once

#include "model/tks-run.h"

typedef struct
{
  TksRun *run;
  TksIdMap frames; /* The profile's, by their ids in the log. */
  TksIdMap nodes;
  TksCache *cache;
} TksRecordingImport;

void tks_recording_import_event (TksRecordingImport *self, const TksEvent *event, guint64 offset);

/* For the previews of a stream to share. */
TksCache *tks_recording_import_dup_cache (TksRecordingImport *self);
void tks_recording_import_clear (TksRecordingImport *self);
