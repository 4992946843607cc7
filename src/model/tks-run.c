#include "model/tks-run.h"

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
  tks_profile_clear (&self->cost_centres);
  tks_profile_clear (&self->sampled_stacks);
  tks_heap_clear (&self->heap);
  tks_runtime_clear (&self->runtime);
  tks_column_clear (&self->ticky.counters);
  tks_column_clear (&self->ticky.samples);
  tks_column_clear (&self->markers);
  tks_column_clear (&self->messages);
  g_clear_object (&self->graph);
  g_clear_pointer (&self->shelf, tks_shelf_unref);
  g_clear_slist (&self->loans, (GDestroyNotify) g_hash_table_unref);
  g_clear_object (&self->origin);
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
  tks_profile_init (&self->cost_centres, tks_frame_for_cost_centre ("MAIN", "MAIN", "<built-in>"));
  tks_profile_init (&self->sampled_stacks, (TksFrame){ "", "<all>", "", TKS_FRAME_STRUCTURE });
}

TksRun *
tks_run_new (TksFormat format)
{
  TksRun *self = g_object_new (TKS_TYPE_RUN, NULL);
  self->format = format;
  return self;
}

void
tks_run_borrow_from (TksRun *self, TksLender *lender)
{
  self->loans = g_slist_prepend (self->loans, tks_lender_begin (lender));
}

void
tks_run_add_problem (TksRun *self, guint64 offset, guint64 bytes_lost, const char *format, ...)
{
  va_list arguments;

  if (self->problems.len == MAX_PROBLEMS)
    {
      TksProblem *last = tks_column_last (&self->problems);
      last->bytes_lost += bytes_lost;
      last->message = _ ("There is more damage from here on, in too many places to list");
      return;
    }

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tks_column_append (&self->problems, (TksProblem){ offset, bytes_lost,
                                                    tks_strings_add (self->strings, message, -1) });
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
  if (self->program.arguments.len > 1)
    return;

  /* The log may come from Windows. */
  self->program.name = text;
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '/' || *at == '\\')
      self->program.name = at + 1;
}

TksSpan
tks_run_get_span (const TksRun *self)
{
  guint64 end_ns = MAX (self->last_ns, 1);
  gboolean starts_late = self->first_ns > end_ns / 10 && self->first_ns < end_ns;

  return (TksSpan){ starts_late ? self->first_ns : 0, end_ns };
}

static char *
finish_words (GString *words)
{
  return g_string_free (words, words->len == 0);
}

static void
append_word (GString *words, const char *word)
{
  gboolean is_plain = *word != '\0' && strpbrk (word, " \t\n\"'\\$`*?[]{}()<>|&;#~!") == NULL;
  g_autofree char *quoted = is_plain ? NULL : g_shell_quote (word);

  if (words->len > 0)
    g_string_append_c (words, ' ');
  g_string_append (words, is_plain ? word : quoted);
}

char *
tks_program_dup_rts_flags (const TksProgram *self)
{
  GString *words = g_string_new (NULL);
  gboolean is_for_rts = FALSE;

  for (gsize i = 1; i < self->arguments.len; i++)
    {
      const char *argument = self->arguments.at[i];
      if (g_str_equal (argument, "--RTS") || g_str_equal (argument, "--"))
        break;
      if (g_str_equal (argument, "+RTS") || g_str_equal (argument, "-RTS"))
        is_for_rts = *argument == '+';
      else if (is_for_rts)
        append_word (words, argument);
    }
  return finish_words (words);
}

char *
tks_program_dup_command_line (const TksProgram *self)
{
  GString *words = g_string_new (NULL);

  for (gsize i = 0; i < self->arguments.len; i++)
    append_word (words, self->arguments.at[i]);
  return finish_words (words);
}

gboolean
tks_program_predates (const TksProgram *self, guint major, guint minor)
{
  char *rest = NULL;

  if (self->ghc_version == NULL)
    return FALSE;

  guint64 own_major = g_ascii_strtoull (self->ghc_version, &rest, 10);
  guint64 own_minor = *rest == '.' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;
  /* An odd minor version is a development build of the next release. */
  own_minor += own_minor % 2;
  return own_major < major || (own_major == major && own_minor < minor);
}
