#include "import/eventlog/tks-stack-import.h"

/* A string, or a location with the name of its function. */
typedef struct
{
  const char *name;
  const char *location;
} Meaning;

/* An id means its latest definition so far, or else the first one to come: ids can be used before
 * they are defined, and version 0.1 defines them anew for each profiling session. */
typedef struct
{
  TKS_COLUMN (Meaning) meanings; /* In the order of their messages. */
  TksIdMap current;
  guint32 n_replayed;
} Definitions;

typedef struct
{
  TksIndexColumn frames; /* Of the pieces that wait for their last. */
  guint64 n_pieces;
  guint64 last_sample_ns;
} Thread;

typedef struct
{
  TksRun *run;
  TksProfile *profile;
  const TksStackMessages *messages;
  const TksInfoTables *info_tables;
  TksDialect dialect;
  const char *nothing; /* The empty text, interned. */
  Definitions strings;
  Definitions locations;
  TksIdMap info_table_frames;
  TKS_COLUMN (Thread) threads; /* As the runtime numbers them. */
  TksAmountColumn gaps_ns;
} Import;

static void
define (Definitions *self, guint64 id, Meaning meaning)
{
  if (tks_id_map_lookup (&self->current, id) == TKS_NONE)
    tks_id_map_set (&self->current, id, (guint32) self->meanings.len);
  tks_column_append (&self->meanings, meaning);
}

static void
replay (Definitions *self, guint64 id)
{
  tks_id_map_set (&self->current, id, self->n_replayed++);
}

static const Meaning *
look_up (const Definitions *self, guint64 id)
{
  guint32 index = tks_id_map_lookup (&self->current, id);
  return index != TKS_NONE ? &self->meanings.at[index] : NULL;
}

static const char *
read_string_id (Import *self, TksCursor *cursor)
{
  guint64 id = tks_cursor_read (cursor, 8);
  const Meaning *meaning = look_up (&self->strings, id);

  return meaning != NULL
             ? meaning->name
             : tks_strings_printf (self->run->strings, "<string %" G_GUINT64_FORMAT ">", id);
}

static void
define_string (Import *self, TksCursor *message)
{
  guint64 id = tks_cursor_read (message, 8);

  tks_cursor_take (message, 2);
  define (&self->strings, id,
          (Meaning){ tks_strings_add (self->run->strings, (const char *) message->at,
                                      (gssize) tks_cursor_remaining (message)) });
}

static void
define_location (Import *self, TksCursor *message)
{
  guint64 id = tks_cursor_read (message, 8);
  guint line = (guint) tks_cursor_read (message, 4);
  guint column = (guint) tks_cursor_read (message, 4);
  const char *function = self->dialect == TKS_DIALECT_A ? read_string_id (self, message) : NULL;
  const char *file = read_string_id (self, message);

  define (&self->locations, id,
          (Meaning){ function,
                     tks_strings_printf (self->run->strings, "%s:%u:%u", file, line, column) });
}

/* A frame that cannot be resolved is kept under its id. Dropping it would invent a call. */
static guint32
read_info_table_frame (Import *self, TksCursor *cursor)
{
  guint64 id = tks_cursor_read (cursor, 8);
  guint32 index = tks_id_map_lookup (&self->info_table_frames, id);
  TksInfoTable table;
  TksFrame frame;

  if (index != TKS_NONE)
    return index;
  if (tks_info_tables_lookup (self->info_tables, id, self->run->strings, &table))
    frame = (TksFrame){ table.module, *table.binding != '\0' ? table.binding : table.table_name,
                        table.location };
  else
    frame = (TksFrame){ self->nothing,
                        tks_strings_printf (self->run->strings, "0x%" G_GINT64_MODIFIER "x", id),
                        self->nothing };
  index = tks_profile_intern_frame (self->profile, frame);
  tks_id_map_set (&self->info_table_frames, id, index);
  return index;
}

static guint32
read_frame (Import *self, TksCursor *cursor)
{
  guint64 tag = tks_cursor_read (cursor, 1);
  TksFrame frame = { self->nothing, NULL, self->nothing };

  if (tag == TKS_ENTRY_INFO_TABLE)
    return read_info_table_frame (self, cursor);
  if (tag == TKS_ENTRY_ANNOTATION || self->dialect == TKS_DIALECT_B)
    frame.name = read_string_id (self, cursor);
  if (tag == TKS_ENTRY_PLACED)
    {
      guint64 id = tks_cursor_read (cursor, 8);
      const Meaning *place = look_up (&self->locations, id);

      if (place != NULL)
        frame.location = place->location;
      if (frame.name == NULL)
        frame.name = place != NULL ? place->name
                                   : tks_strings_printf (self->run->strings,
                                                         "<location %" G_GUINT64_FORMAT ">", id);
    }
  return tks_profile_intern_frame (self->profile, frame);
}

static void
read_piece (Import *self, TksCursor *message, gboolean is_last, guint64 time_ns)
{
  guint32 cap = (guint32) tks_cursor_read (message, 4);
  guint32 thread_id = (guint32) tks_cursor_read (message, 4);
  guint32 index = tks_runtime_intern_thread (&self->run->runtime, thread_id);

  tks_column_pad (&self->threads, (gsize) index + 1, (Thread){ 0 });

  Thread *thread = &self->threads.at[index];
  for (guint64 n_left = tks_cursor_read (message, 2); n_left > 0; n_left--)
    tks_column_append (&thread->frames, read_frame (self, message));
  thread->n_pieces++;
  if (!is_last)
    return;

  guint32 node = TKS_ROOT;
  for (gsize i = 0; i < thread->frames.len; i++)
    node = tks_stacks_child (
        &self->profile->stacks, node,
        thread->frames.at[self->dialect == TKS_DIALECT_B ? i : thread->frames.len - 1 - i]);
  tks_column_append (
      &self->profile->samples,
      (TksSample){ time_ns, node, tks_profile_intern_lane (self->profile, cap, thread_id) });
  if (thread->last_sample_ns > 0)
    tks_column_append (&self->gaps_ns, time_ns - thread->last_sample_ns);
  thread->last_sample_ns = time_ns;
  thread->frames.len = thread->n_pieces = 0;
}

/* Each stage needs the first definitions from the one before, so each is a pass of its own. */
typedef enum
{
  DEFINE_STRINGS,
  DEFINE_LOCATIONS,
  READ_SAMPLES,
} Stage;

static void
run_stage (Import *self, Stage stage)
{
  for (gsize i = 0; i < self->messages->messages.len; i++)
    {
      TksCursor message = tks_stack_messages_open (self->messages, i);
      guint64 tag = tks_cursor_read (&message, 2);

      if (tag == TKS_STACK_STRING && stage == DEFINE_STRINGS)
        define_string (self, &message);
      else if (tag == TKS_STACK_STRING)
        replay (&self->strings, tks_cursor_read (&message, 8));
      else if (tag == TKS_STACK_LOCATION && stage == DEFINE_LOCATIONS)
        define_location (self, &message);
      else if (tag == TKS_STACK_LOCATION && stage == READ_SAMPLES)
        replay (&self->locations, tks_cursor_read (&message, 8));
      else if (stage == READ_SAMPLES)
        read_piece (self, &message, tag == TKS_STACK_LAST_PIECE,
                    self->messages->messages.at[i].time_ns);
    }
}

static void
clear_definitions (Definitions *self)
{
  tks_column_clear (&self->meanings);
  tks_id_map_clear (&self->current);
  self->n_replayed = 0;
}

static void
read_samples (Import *self)
{
  for (Stage stage = DEFINE_LOCATIONS; stage <= READ_SAMPLES; stage++)
    {
      run_stage (self, DEFINE_STRINGS);
      run_stage (self, stage);
      clear_definitions (&self->strings);
    }
  clear_definitions (&self->locations);
}

/* Returns how many were removed. */
static gsize
remove_unsound (TksStackMessages *messages, TksDialect dialect)
{
  gsize n_before = messages->messages.len;
  gsize n_sound = 0;

  for (gsize i = 0; i < n_before; i++)
    if (tks_stack_message_is_sound (tks_stack_messages_open (messages, i), dialect))
      messages->messages.at[n_sound++] = messages->messages.at[i];
  messages->messages.len = n_sound;
  return n_before - n_sound;
}

void
tks_import_stacks (TksRun *run, TksStackMessages *messages, const TksInfoTables *info_tables)
{
  TksStackFacts *facts = &run->stack_facts;
  Import self = { run, &run->sampled_stacks, messages, info_tables,
                  .nothing = tks_strings_add (run->strings, "", 0) };

  tks_column_sort_by_time (&messages->messages);
  facts->dialect = self.dialect = tks_stack_messages_detect_dialect (messages,
                                                                     &facts->dialect_is_guessed);
  facts->n_pre_release = messages->n_pre_release;
  facts->n_skipped = remove_unsound (messages, self.dialect);
  read_samples (&self);
  tks_profile_finish (self.profile, run->strings, TRUE,
                      (TksThreadNamer) tks_runtime_get_thread_label, &run->runtime);

  tks_column_sort_by_time (&self.gaps_ns);
  facts->spacing_ns = self.gaps_ns.len > 0 ? self.gaps_ns.at[self.gaps_ns.len / 2] : 0;
  for (gsize i = 0; i < self.threads.len; i++)
    {
      facts->n_skipped += self.threads.at[i].n_pieces;
      tks_column_clear (&self.threads.at[i].frames);
    }
  tks_column_clear (&self.threads);
  tks_column_clear (&self.gaps_ns);
  tks_id_map_clear (&self.info_table_frames);
}
