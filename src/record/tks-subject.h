/* The one process that is being recorded, from one exec on. */
#pragma once

#include "record/tks-writer.h"

typedef struct
{
  pid_t pid;
  TksPlan *plan;
  TksTriggerKind trigger;
  guint64 start_ns;
  guint64 end_ns; /* Of the process or of its sampling; 0 until then. */

  /*< private >*/
  TksUsage before;
  TksUsage of_children;
  TksUsage usage;
  TksMemory *memory;
  TksWalker *walker;
  TksOwnLog *log;
  TksWriter *writer;
} TksSubject;

/* Takes over @plan, and gives the process its flags. Unless there are none, it is stopped at its
 * exec. */
TksSubject *tks_subject_new (pid_t pid, TksPlan *plan, TksTriggerKind trigger, guint64 period_ns,
                             int output_fd);
void tks_subject_free (TksSubject *self);

void tks_subject_sample (TksSubject *self, pid_t thread, TksThreadMemo *memo);
void tks_subject_note_fork (TksSubject *self);

/* Call it as a thread exits: afterwards, the process's time and its children's are one sum. */
void tks_subject_note_exit (TksSubject *self);

/* @usage is what wait4() has given; or NULL if the process is still there. */
void tks_subject_end (TksSubject *self, const TksUsage *usage);

/* Whether its log lacks events that it will write only as it exits. */
gboolean tks_subject_has_log (const TksSubject *self);
gboolean tks_subject_finish (TksSubject *self, GError **error);
