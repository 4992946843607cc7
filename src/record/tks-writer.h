/* The thread that writes a recording. It adds whole blocks a few times a second, so the file opens
 * whenever we are killed, and the tracer never waits for the disk or for a name. */
#pragma once

#include "record/tks-haskell-stack.h"
#include "record/tks-own-log.h"
#include "record/tks-plan.h"
#include "record/tks-proc.h"

typedef struct _TksWriter TksWriter;

/* What is at @fd stays until there is something to write. @log may be NULL. The pointers outlive
 * the writer. */
TksWriter *tks_writer_start (int fd, const TksPlan *plan, TksOwnLog *log, TksTriggerKind trigger,
                             guint64 period_ns);

/* Takes over its places. Its time is by tks_now(). */
void tks_writer_add (TksWriter *self, const TksRawSample *sample);

/* Both free it. @memory has the code that the program's censuses refer to. */
gboolean tks_writer_finish (TksWriter *self, guint64 end_ns, TksUsage usage, TksMemory *memory,
                            GError **error);
void tks_writer_abandon (TksWriter *self);
