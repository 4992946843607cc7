/* Works through a sequence on all cores, with a result that cannot depend on their number.
 *
 * Each worker takes the next item, works on it beside the others, waits for its turn and joins
 * the outcome to the result. Taking and joining both happen one worker at a time, in the order of
 * the sequence. An item stays with one worker, and so in one core's cache. */
#pragma once

#include <glib.h>

typedef struct
{
  gpointer (*new_worker) (gpointer shared);
  gboolean (*take) (gpointer shared, gpointer worker); /* FALSE when nothing is left. */
  void (*work) (gpointer worker);
  void (*join) (gpointer shared, gpointer worker);
  GDestroyNotify free_worker;
} TksPipelineSteps;

/* Those that the process may use. */
guint tks_count_cores (void);

/* Returns when all is joined. The calling thread is one of the workers. */
void tks_pipeline_run (const TksPipelineSteps *steps, gpointer shared, guint n_workers);

/* Calls @func for the parts 0 and 1 at once, and returns when both are done. */
void tks_run_both (void (*func) (guint part, gpointer user_data), gpointer user_data);
