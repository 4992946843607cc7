/* Something that a file has lost. It is put into words only when it is shown, as an export is in
 * English whatever the locale that the file was loaded in. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 offset; /* In the unpacked input. */
  guint64 bytes_lost;
  const char *text;   /* Not translated. It may have one %s, */
  const char *detail; /* for this. */
  guint64 time_ns;    /* Of the last sound event before it; 0 if unknown. */
  gboolean dropped_census;
  gboolean spares_totals; /* Only samples are lost, and the runtime's own figures are whole. */
} TksProblem;

char *tks_problem_dup_message (const TksProblem *self);
