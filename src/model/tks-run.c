#include "model/tks-run.h"

#include "base/tks-error.h"
#include "model/tks-span-message.h"

#include <glib/gi18n.h>

/* A log torn at every census still gets a list that can be read. */
#define MAX_PROBLEMS 1000

G_DEFINE_FINAL_TYPE (TksRun, tks_run, G_TYPE_OBJECT)

static void
tks_run_finalize (GObject *object)
{
  TksRun *self = TKS_RUN (object);

  tks_column_clear (&self->program.arguments);
  g_clear_pointer (&self->program.started, g_date_time_unref);
  tks_column_clear (&self->problems);
  tks_column_clear (&self->gaps);
  for (TksProfileKind kind = 0; kind < TKS_N_PROFILES; kind++)
    tks_profile_clear (&self->profiles[kind]);
  tks_heap_clear (&self->heap);
  tks_info_tables_clear (&self->info_tables);
  g_clear_pointer (&self->retainer_sets, g_ptr_array_unref);
  tks_runtime_clear (&self->runtime);
  tks_column_clear (&self->ticky.counters);
  tks_column_clear (&self->ticky.samples);
  tks_column_clear (&self->markers);
  tks_column_clear (&self->timing_markers);
  tks_column_clear (&self->messages);
  g_clear_object (&self->graph);
  g_clear_pointer (&self->cache, tks_cache_unref);
  g_clear_slist (&self->buffers, (GDestroyNotify) g_hash_table_unref);

  tks_event_index_clear (&self->events);
  g_clear_pointer (&self->strings, tks_strings_free);

  G_OBJECT_CLASS (tks_run_parent_class)->finalize (object);
}

static void
tks_run_class_init (TksRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_run_finalize;
}

static void
tks_run_init (TksRun *self)
{
  self->strings = tks_strings_new ();
  self->runtime.n_generations = 2;
  self->cost_centres = &self->profiles[TKS_PROFILE_COST_CENTRES];
  for (TksProfileKind kind = 0; kind < TKS_N_PROFILES; kind++)
    tks_profile_init_for (&self->profiles[kind], kind);
}

TksRun *
tks_run_new (TksFormat format)
{
  TksRun *self = g_object_new (TKS_TYPE_RUN, NULL);
  self->format = format;
  return self;
}

void
tks_run_borrow_from (TksRun *self, TksPublisher *publisher)
{
  self->buffers = g_slist_prepend (self->buffers, tks_publisher_begin (publisher));
}

TksProblem *
tks_run_add_problem (TksRun *self, guint64 offset, guint64 bytes_lost, const char *text)
{
  TksProblem problem = { offset, bytes_lost, text };

  if (self->problems.len == MAX_PROBLEMS)
    {
      TksProblem last = self->problems.at[--self->problems.len];
      problem =
          (TksProblem){ last.offset, last.bytes_lost + bytes_lost,
                        N_ ("There is more damage from here on, in too many places to list") };
    }
  tks_column_append (&self->problems, problem);
  return tks_column_last (&self->problems);
}

TksProblem *
tks_run_add_numbered_problem (TksRun *self, guint64 offset, guint64 bytes_lost, const char *text,
                              guint64 number)
{
  TksProblem *problem = tks_run_add_problem (self, offset, bytes_lost, text);

  if (problem->text == text)
    problem->detail = tks_strings_printf (self->strings, "%" G_GUINT64_FORMAT, number);
  return problem;
}

TksProblem *
tks_run_add_fault (TksRun *self, guint64 offset, guint64 bytes_lost, const GError *fault)
{
  const char *text = N_ ("The rest could not be read: %s");

  if (g_error_matches (fault, TKS_ERROR, TKS_ERROR_CUT_OFF))
    text = N_ ("The compressed data is cut off: the file was probably copied only in part");
  else if (g_error_matches (fault, TKS_ERROR, TKS_ERROR_DAMAGED))
    text = N_ ("The compressed data is corrupt");

  TksProblem *problem = tks_run_add_problem (self, offset, bytes_lost, text);
  problem->detail = tks_strings_add (self->strings, fault->message, -1);
  return problem;
}

const char *
tks_run_add_field (TksRun *self, const TksEvent *event, const char *field_name)
{
  TksValue value = tks_event_get (event, field_name);
  return tks_strings_add (self->strings, (const char *) value.data, (gssize) value.length);
}

void
tks_run_add_argument (TksRun *self, const char *argument, gssize length)
{
  const char *text = tks_strings_add (self->strings, argument, length);

  tks_column_append (&self->program.arguments, text);
  if (self->program.arguments.len == 1)
    self->program.name = tks_path_get_name (text);
}

TksSpan
tks_run_get_span (const TksRun *self)
{
  TksSpan span = tks_run_cover (self, (TksSpan){ 0, G_MAXUINT64 });
  guint64 end_ns = MAX (span.end_ns, 1);

  return (TksSpan){ MIN (span.start_ns, end_ns - 1), end_ns };
}

TksSpan
tks_run_cover (const TksRun *self, TksSpan range)
{
  gboolean starts_late = self->is_slice || self->runtime.lacks_start;

  return tks_span_clamp (
      range, (TksSpan){ starts_late ? MIN (self->first_ns, self->last_ns) : 0, self->last_ns });
}

guint64
tks_run_get_elapsed (const TksRun *self, TksSpan range)
{
  TksSpan covered = tks_run_cover (self, range);
  guint64 elapsed_ns = covered.end_ns - covered.start_ns;

  for (gsize i = 0; i < self->gaps.len; i++)
    elapsed_ns -= MIN (tks_span_overlap (self->gaps.at[i], covered), elapsed_ns);
  return elapsed_ns;
}

gboolean
tks_run_has_spans (const TksRun *self)
{
  TksSpanMessage message;

  for (gsize i = 0; i < self->messages.len; i++)
    if (tks_span_message_parse (self->messages.at[i].text, &message) && message.is_start)
      return TRUE;
  return FALSE;
}

/* Of two threads that make it at once, the first to finish wins. */
gconstpointer
tks_run_derive (const TksRun *self, const char *key, gpointer (*make) (const TksRun *),
                GDestroyNotify destroy)
{
  GObject *owner = (GObject *) self;

  if (g_object_get_data (owner, key) == NULL)
    {
      gpointer made = make (self);

      if (!g_object_replace_data (owner, key, NULL, made, destroy, NULL))
        destroy (made);
    }
  return g_object_get_data (owner, key);
}
