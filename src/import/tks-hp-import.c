#include "import/tks-importers.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
#include "import/tks-text-input.h"

#include <glib/gi18n.h>

typedef struct
{
  TksRun *run;
  TksTextInput input;
  TksCensusBuilder censuses;
  GHashTable *buckets;   /* By the label's bytes. */
  gboolean is_in_sample; /* Even if its census has been dropped. */
  gboolean has_sample;
  gboolean ends_empty; /* As the runtime ends the file, at exit. */
  GString *job;        /* While its quotes are open: an argument can hold a line break. */

  /* The child of forkProcess writes the same file, by a clock that starts again. */
  guint64 latest_ns;  /* Of the parent's censuses. */
  gboolean has_child; /* That has not been seen to exit. */
  gboolean has_reported_child;
  guint64 fork_ns;
  gsize n_sure_censuses; /* While it has one. */
} Reader;

/* What follows @keyword and a blank at the start of @line, or NULL. */
static char *
after (char *line, const char *keyword)
{
  gsize length = strlen (keyword);
  return strncmp (line, keyword, length) == 0 && g_ascii_isspace (line[length])
             ? g_strchug (line + length)
             : NULL;
}

static char *
unquote (char *text)
{
  char *first = strchr (text, '"');
  char *last = strrchr (text, '"');
  g_autoptr (GString) inner = first != last ? g_string_new_len (first + 1, last - first - 1)
                                            : g_string_new (text);

  g_string_replace (inner, "\"\"", "\"", 0);
  return g_strdup (inner->str);
}

static gboolean
parse_seconds (char *text, guint64 *time_ns)
{
  return g_ascii_isdigit (*text) && tks_parse_time (g_strdelimit (text, ",", '.'), time_ns, NULL)
         && *time_ns <= TKS_LATEST_NS;
}

static void
drop_census (Reader *self)
{
  const TksTextInput *input = &self->input;

  if (tks_census_builder_drop (&self->censuses))
    tks_text_input_report (input, self->run, input->length,
                           N_ ("Line %s is garbled or out of place, so its census was dropped"));
  else if (!self->is_in_sample)
    tks_text_input_report_line (input, self->run);
}

static void
begin_sample (Reader *self, char *time)
{
  guint64 time_ns;

  if (self->censuses.is_open)
    drop_census (self);
  self->is_in_sample = FALSE;
  if (parse_seconds (time, &time_ns))
    tks_census_builder_open (&self->censuses, time_ns);
  else
    drop_census (self);
  self->is_in_sample = TRUE;
}

/* A time that goes back is the child's. A later one can be either's, unless the child then exits
 * before its clock has caught up. */
static void
skip_sample_of_child (Reader *self, gboolean is_empty)
{
  if (!self->has_reported_child)
    tks_text_input_report (
        &self->input, self->run, 0,
        N_ ("At line %s the clock goes back: two processes wrote this file, as after forkProcess. Only censuses that are surely the first one’s are shown"));
  self->has_reported_child = TRUE;
  if (!self->has_child)
    {
      self->fork_ns = self->latest_ns;
      self->n_sure_censuses = self->run->heap.censuses.len;
    }
  self->has_child = !is_empty || self->censuses.open.time_ns >= self->fork_ns;
  tks_census_builder_drop (&self->censuses);
}

static void
end_sample (Reader *self)
{
  const TksCensus *open = &self->censuses.open;
  gboolean is_empty = self->censuses.is_open
                      && open->first_entry == self->run->heap.entry_bytes.len;

  if (!self->is_in_sample)
    drop_census (self);
  if (self->censuses.is_open && open->time_ns < self->latest_ns)
    skip_sample_of_child (self, is_empty);
  else
    self->ends_empty = is_empty && self->has_sample;
  /* The runtime starts with an empty sample, which is no measurement. */
  if (is_empty && !self->has_sample)
    tks_census_builder_drop (&self->censuses);
  if (self->censuses.is_open)
    self->latest_ns = open->time_ns;
  tks_census_builder_close (&self->censuses);
  self->is_in_sample = FALSE;
  self->has_sample = TRUE;
}

/* A label can hold anything, so the bytes are found from the right. */
static gboolean
read_bucket (Reader *self, char *line)
{
  char *digits = line + strlen (line);
  guint64 bytes;
  gpointer bucket;

  while (digits > line && g_ascii_isdigit (digits[-1]))
    digits--;
  if ((digits > line && !g_ascii_isspace (digits[-1]))
      || !g_ascii_string_to_unsigned (digits, 10, 0, G_MAXINT64, &bytes, NULL))
    return FALSE;
  *digits = '\0';

  /* GHC 10.0 repeats each retainer set's size on a line without a label. */
  if (*g_strchomp (line) == '\0')
    return TRUE;
  if (!g_hash_table_lookup_extended (self->buckets, line, NULL, &bucket))
    {
      bucket = GUINT_TO_POINTER (tks_heap_add_bucket (
          &self->run->heap, tks_strings_add (self->run->strings, line, -1), TKS_NONE));
      g_hash_table_insert (self->buckets, g_strdup (line), bucket);
    }
  tks_census_builder_add (&self->censuses, GPOINTER_TO_UINT (bucket), bytes);
  return TRUE;
}

static void
end_job (Reader *self)
{
  g_autoptr (GString) job = g_steal_pointer (&self->job);
  g_autofree char *text = job != NULL ? unquote (job->str) : NULL;

  if (text != NULL)
    tks_run_add_command_line (self->run, text);
}

/* Returns FALSE if the profile has ended before this line. */
static gboolean
read_outside_sample (Reader *self, char *line)
{
  TksRun *run = self->run;
  char *rest;
  guint64 time_ns;

  if ((rest = after (line, "JOB")) != NULL && self->has_sample)
    {
      tks_text_input_report (&self->input, run, 0,
                             N_ ("A second profile starts at line %s. Only the first is shown"));
      return FALSE;
    }
  if (rest != NULL)
    self->job = g_string_new (rest);
  else if ((rest = after (line, "DATE")) != NULL)
    {
      g_autofree char *text = unquote (rest);
      run->program.date = tks_strings_add (run->strings, text, -1);
    }
  else if ((rest = after (line, "MARK")) != NULL && parse_seconds (rest, &time_ns))
    tks_column_append (&run->markers, (TksMarker){ time_ns, "MARK" });
  else if (self->ends_empty && !self->has_reported_child)
    {
      tks_text_input_report_left_over (&self->input, run);
      return FALSE;
    }
  else if (after (line, "SAMPLE_UNIT") == NULL && after (line, "VALUE_UNIT") == NULL
           && run->program.arguments.len > 0)
    drop_census (self);
  return TRUE;
}

static gboolean
continues_job (const Reader *self, char *line)
{
  return self->job != NULL && !g_str_has_prefix (line, "DATE \"")
         && after (line, "SAMPLE_UNIT") == NULL && after (line, "BEGIN_SAMPLE") == NULL;
}

/* Returns FALSE if the profile has ended before this line. */
static gboolean
read_line (Reader *self, char *line)
{
  char *rest;

  if (*g_strchug (line) == '\0')
    return TRUE;
  if (continues_job (self, line))
    {
      g_string_append (g_string_append_c (self->job, '\n'), line);
      return TRUE;
    }
  end_job (self);
  if ((rest = after (line, "BEGIN_SAMPLE")) != NULL)
    begin_sample (self, rest);
  else if (after (line, "END_SAMPLE") != NULL && (self->is_in_sample || !self->ends_empty))
    end_sample (self);
  else if (!self->is_in_sample)
    return read_outside_sample (self, line);
  else if (self->censuses.is_open && !read_bucket (self, line))
    drop_census (self);
  return TRUE;
}

static gboolean
is_numbered (const char *label)
{
  gsize n_digits = *label == '(' ? strspn (label + 1, "0123456789") : 0;
  return n_digits > 0 && label[1 + n_digits] == ')';
}

/* Only a profiling build names its flags. Other builds have just two breakdowns. */
static TksBreakdown
detect_breakdown (const TksRun *run)
{
  const TksHeap *heap = &run->heap;
  TksBreakdown breakdown = TKS_BREAKDOWN_UNKNOWN;
  g_auto (GStrv) flags = tks_program_list_rts_flags (&run->program);

  for (GStrv flag = flags; *flag != NULL; flag++)
    for (TksBreakdown known = TKS_BREAKDOWN_COST_CENTRE; known < TKS_N_BREAKDOWNS; known++)
      if (g_ascii_strcasecmp (*flag, tks_breakdown_get_flag (known)) == 0)
        breakdown = known;
  for (gsize i = 0; i < heap->buckets.len && breakdown == TKS_BREAKDOWN_UNKNOWN; i++)
    if (is_numbered (heap->buckets.at[i].label))
      breakdown = TKS_BREAKDOWN_COST_CENTRE;
  return breakdown != TKS_BREAKDOWN_UNKNOWN ? breakdown : tks_heap_guess_breakdown (heap);
}

static guint32
intern_cost_centre (TksRun *run, const char *text, gsize length)
{
  gboolean is_caf = length > strlen (".CAF")
                    && strncmp (text + length - strlen (".CAF"), ".CAF", strlen (".CAF")) == 0;
  gsize module_length = is_caf ? length - strlen (".CAF") : 0;
  gsize name_start = module_length + is_caf;

  return tks_profile_intern_frame (
      run->cost_centres,
      (TksFrame){ tks_strings_add (run->strings, text, (gssize) module_length),
                  tks_strings_add (run->strings, text + name_start, (gssize) (length - name_start)),
                  "" });
}

/* "(n)leaf/caller/Module.CAF", which ends in "..." if -L has cut it. A slash that would leave a
 * name empty is taken to be part of an operator. */
static guint32
stack_of_label (TksRun *run, const char *label)
{
  TksProfile *profile = run->cost_centres;
  const char *text = is_numbered (label) ? strchr (label, ')') + 1 : label;
  TksIndexColumn frames = { 0 };
  guint32 node = TKS_ROOT;

  while (*text != '\0' && !g_str_equal (text, "MAIN"))
    {
      gsize length = 1 + strcspn (text + 1, "/");
      const char *caf = g_strstr_len (text, (gssize) length, ".CAF");

      if (caf != NULL)
        length = (gsize) (caf - text) + strlen (".CAF");
      tks_column_append (&frames, intern_cost_centre (run, text, length));
      text += length + (text[length] == '/');
    }
  if (g_str_has_suffix (label, "..."))
    tks_column_append (&frames,
                       tks_profile_intern_frame (
                           profile, (TksFrame){ "", "<truncated>", "", TKS_FRAME_STRUCTURE }));
  while (frames.len > 0)
    node = tks_stacks_child (&profile->stacks, node, frames.at[--frames.len]);
  tks_column_clear (&frames);
  return node;
}

static void
finish (Reader *self, gboolean is_followed)
{
  TksRun *run = self->run;
  TksHeap *heap = &run->heap;

  end_job (self);
  if (!is_followed && (self->is_in_sample || !self->ends_empty))
    tks_text_input_report_end (
        &self->input, run,
        N_ ("The file lacks the empty sample that GHC writes at exit: the program was probably killed or is still running. Its latest censuses may be missing"));
  else
    tks_text_input_report_end (&self->input, run, NULL);

  /* That sample is no measurement either, and old compilers give it a wild time. */
  heap->censuses.len -= self->ends_empty;
  if (self->has_child)
    tks_census_builder_keep_first (&self->censuses, self->n_sure_censuses);
  tks_census_builder_finish (&self->censuses);
  tks_column_sort_by_time (&run->markers);
  run->last_ns = heap->censuses.len > 0 ? tks_column_last (&heap->censuses)->time_ns : 0;

  heap->breakdown = detect_breakdown (run);
  for (gsize i = 0; i < heap->buckets.len; i++)
    if (heap->breakdown == TKS_BREAKDOWN_COST_CENTRE)
      heap->buckets.at[i].node = stack_of_label (run, heap->buckets.at[i].label);
}

TksRun *
tks_import_hp (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_HP);
  g_autoptr (GHashTable) buckets = g_hash_table_new_full (tks_hash_text, g_str_equal, g_free, NULL);
  Reader self = { .run = run, .censuses.heap = &run->heap, .buckets = buckets };
  char *line;

  tks_text_input_init (&self.input, byte_reader);
  while ((line = tks_text_input_next_line (&self.input)) != NULL && read_line (&self, line))
    continue;
  finish (&self, line != NULL);
  tks_text_input_clear (&self.input);

  if (self.has_sample)
    return g_steal_pointer (&run);
  tks_fail (
      error, TKS_ERROR_NO_DATA, "%s",
      _ ("This .hp file ends before its first sample. The program was probably killed, or the file copied in part"));
  return NULL;
}
