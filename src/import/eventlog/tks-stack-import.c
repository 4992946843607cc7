#include "import/eventlog/tks-stack-import.h"

#include "base/tks-ranking.h"

#include <glib/gi18n.h>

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
  TksIdMap missed;   /* The ids that were used and had no definition. */
  gboolean has_late; /* One of those has got one since. */
} Definitions;

typedef struct
{
  TksIndexColumn frames; /* Of the pieces that wait for their last. */
  guint64 n_pieces;
  guint64 last_sample_ns;
} Thread;

typedef struct
{
  TksCacheEntry entry;
  TksProfile profile;
  TksPublisher publisher;
  TksStrings *texts;
  const TksInfoTables *info_tables;

  TksDialectClues clues;
  TksStackFacts facts;
  const char *nothing; /* The empty text, interned. */
  Definitions strings;
  Definitions locations;
  TksIdMap info_table_frames;
  TksIdMap thread_indices;
  TKS_COLUMN (Thread) threads;
  guint64 n_waiting_pieces;
  TksRanking gaps_ns;
  TksProblem malformed; /* The offset of the first such message, and the bytes of all. */
} Import;

static void
define (Definitions *self, guint64 id, Meaning meaning)
{
  self->has_late |= tks_id_map_lookup (&self->missed, id) != TKS_NONE;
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
look_up (Definitions *self, guint64 id)
{
  guint32 index = tks_id_map_lookup (&self->current, id);

  if (index == TKS_NONE)
    tks_id_map_set (&self->missed, id, 0);
  return index != TKS_NONE ? &self->meanings.at[index] : NULL;
}

static const char *
read_string_id (Import *self, TksCursor *cursor)
{
  guint64 id = tks_cursor_read (cursor, 8);
  const Meaning *meaning = look_up (&self->strings, id);

  return meaning != NULL ? meaning->name
                         : tks_strings_printf (self->texts, "<string %" G_GUINT64_FORMAT ">", id);
}

static void
define_string (Import *self, TksCursor *message)
{
  guint64 id = tks_cursor_read (message, 8);

  tks_cursor_take (message, 2);
  define (&self->strings, id,
          (Meaning){ tks_strings_add (self->texts, (const char *) message->at,
                                      (gssize) tks_cursor_remaining (message)) });
}

static void
define_location (Import *self, TksCursor *message)
{
  guint64 id = tks_cursor_read (message, 8);
  guint line = (guint) tks_cursor_read (message, 4);
  guint column = (guint) tks_cursor_read (message, 4);
  const char *function = self->facts.dialect == TKS_DIALECT_A ? read_string_id (self, message)
                                                              : NULL;
  const char *file = read_string_id (self, message);

  define (&self->locations, id,
          (Meaning){ function, tks_strings_printf (self->texts, "%s:%u:%u", file, line, column) });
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
  if (tks_info_tables_lookup (self->info_tables, id, self->texts, &table))
    frame = (TksFrame){ table.module, *table.binding != '\0' ? table.binding : table.table_name,
                        table.location };
  else
    frame = (TksFrame){ self->nothing,
                        tks_strings_printf (self->texts, "0x%" G_GINT64_MODIFIER "x", id),
                        self->nothing };
  frame.address = id;
  index = tks_profile_intern_frame (&self->profile, frame);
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
  if (tag == TKS_ENTRY_ANNOTATION || self->facts.dialect == TKS_DIALECT_B)
    frame.name = read_string_id (self, cursor);
  if (tag == TKS_ENTRY_PLACED)
    {
      guint64 id = tks_cursor_read (cursor, 8);
      const Meaning *place = look_up (&self->locations, id);

      if (place != NULL)
        frame.location = place->location;
      if (frame.name == NULL)
        frame.name = place != NULL
                         ? place->name
                         : tks_strings_printf (self->texts, "<location %" G_GUINT64_FORMAT ">", id);
    }
  return tks_profile_intern_frame (&self->profile, frame);
}

static void
read_piece (Import *self, TksCursor *message, gboolean is_last, guint64 time_ns)
{
  guint32 cap = (guint32) tks_cursor_read (message, 4);
  guint32 thread_id = (guint32) tks_cursor_read (message, 4);

  if (tks_id_map_lookup (&self->thread_indices, thread_id) == TKS_NONE)
    {
      tks_id_map_set (&self->thread_indices, thread_id, (guint32) self->threads.len);
      tks_column_append (&self->threads, (Thread){ 0 });
    }

  Thread *thread = &self->threads.at[tks_id_map_lookup (&self->thread_indices, thread_id)];
  for (guint64 n_left = tks_cursor_read (message, 2); n_left > 0; n_left--)
    tks_column_append (&thread->frames, read_frame (self, message));
  thread->n_pieces++;
  self->n_waiting_pieces++;
  if (!is_last)
    return;

  guint32 node = TKS_ROOT;
  for (gsize i = 0; i < thread->frames.len; i++)
    node = tks_stacks_child (
        &self->profile.stacks, node,
        thread->frames.at[self->facts.dialect == TKS_DIALECT_B ? i : thread->frames.len - 1 - i]);
  tks_column_append (
      &self->profile.samples,
      (TksSample){ time_ns, node, tks_profile_intern_lane (&self->profile, cap, thread_id) });
  if (thread->last_sample_ns > 0)
    tks_column_append (&self->gaps_ns.amounts, time_ns - thread->last_sample_ns);
  thread->last_sample_ns = time_ns;
  self->n_waiting_pieces -= thread->n_pieces;
  thread->frames.len = thread->n_pieces = 0;
}

static void
skip_message (Import *self, const TksStackMessage *message)
{
  if (self->facts.n_skipped++ == 0)
    self->malformed.offset = message->offset;
  self->malformed.bytes_lost += message->length;
}

/* Each stage needs the first definitions from the one before, so each is a pass of its own. */
typedef enum
{
  DEFINE_STRINGS,
  DEFINE_LOCATIONS,
  READ_SAMPLES,
} Stage;

static void
run_stage (Import *self, const TksStackMessages *messages, TksRows rows, Stage stage)
{
  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksStackMessage *listed = &messages->messages.at[i];
      guint16 tag = listed->tag;

      if (tag <= TKS_STACK_EARLIER_PIECE && stage != READ_SAMPLES)
        continue;

      TksCursor message = tks_stack_messages_open (messages, i);
      if (!tks_stack_message_is_sound (message, self->facts.dialect))
        {
          if (stage == READ_SAMPLES)
            skip_message (self, listed);
          continue;
        }
      tks_cursor_take (&message, sizeof tag);
      if (tag == TKS_STACK_STRING && stage == DEFINE_STRINGS)
        define_string (self, &message);
      else if (tag == TKS_STACK_STRING)
        replay (&self->strings, tks_cursor_read (&message, 8));
      else if (tag == TKS_STACK_LOCATION && stage == DEFINE_LOCATIONS)
        define_location (self, &message);
      else if (tag == TKS_STACK_LOCATION && stage == READ_SAMPLES)
        replay (&self->locations, tks_cursor_read (&message, 8));
      else if (stage == READ_SAMPLES)
        read_piece (self, &message, tag == TKS_STACK_LAST_PIECE, listed->time_ns);
    }
}

/* Returns FALSE if these messages change what earlier ones mean. */
static gboolean
read_messages (Import *self, const TksStackMessages *messages, TksRows rows)
{
  TksDialect dialect = self->facts.dialect;

  if (messages->has_wide_threads)
    self->clues.by_location = TKS_DIALECT_B;
  for (gsize i = rows.first; i < rows.end; i++)
    tks_dialect_clues_add (&self->clues, messages, i);
  self->facts.dialect = tks_dialect_clues_judge (&self->clues, &self->facts.dialect_is_guessed);
  if (rows.first > 0 && self->facts.dialect != dialect)
    return FALSE;

  run_stage (self, messages, rows, DEFINE_STRINGS);

  /* Both of the later stages replay the strings. */
  TksIdMap first_meanings = tks_id_map_copy (&self->strings.current);
  guint32 n_replayed = self->strings.n_replayed;
  run_stage (self, messages, rows, DEFINE_LOCATIONS);
  tks_id_map_clear (&self->strings.current);
  self->strings.current = first_meanings;
  self->strings.n_replayed = n_replayed;
  run_stage (self, messages, rows, READ_SAMPLES);
  return !self->strings.has_late && !self->locations.has_late;
}

static gboolean
catch_up (Import *self, TksStrings *strings, const TksStackMessages *messages,
          const TksInfoTables *info_tables)
{
  TksRows rows = tks_cache_entry_advance (
      self, &messages->messages,
      ((TksRows){ 0, messages->version == 0 ? messages->messages.len : 0 }));

  if (self->profile.frames.len == 0)
    tks_profile_init_for (&self->profile, TKS_PROFILE_STACKS);
  self->texts = strings;
  self->nothing = tks_strings_add (self->texts, "", 0);
  self->info_tables = info_tables;
  return read_messages (self, messages, rows);
}

static void
clear_definitions (Definitions *self)
{
  tks_column_clear (&self->meanings);
  tks_id_map_clear (&self->current);
  tks_id_map_clear (&self->missed);
}

static void
clear_import (gpointer data)
{
  Import *self = data;

  tks_profile_clear (&self->profile);
  tks_publisher_clear (&self->publisher);

  tks_dialect_clues_clear (&self->clues);
  clear_definitions (&self->strings);
  clear_definitions (&self->locations);
  tks_id_map_clear (&self->info_table_frames);
  tks_id_map_clear (&self->thread_indices);
  for (gsize i = 0; i < self->threads.len; i++)
    tks_column_clear (&self->threads.at[i].frames);
  tks_column_clear (&self->threads);
  tks_ranking_clear (&self->gaps_ns);
}

static void
report_unread (const Import *self, TksRun *run, const TksStackMessages *messages)
{
  gsize n_before = run->problems.len;

  if (messages->version != 0)
    tks_run_add_numbered_problem (
        run, messages->foreign_offset, messages->n_bytes,
        N_ ("The sampled stacks are in version %s of ghc-stack-profiler’s format, which cannot be read. Use a release up to 0.5, or a later Thunkscope"),
        messages->version);
  else if (messages->n_pre_release > 0)
    tks_run_add_problem (
        run, messages->foreign_offset, 0,
        N_ ("The sampled stacks come from a pre-release of ghc-stack-profiler, and cannot be read. Use version 0.1 or later"));
  if (self->facts.n_skipped > 0)
    tks_run_add_numbered_problem (
        run, self->malformed.offset, self->malformed.bytes_lost,
        N_ ("Messages of ghc-stack-profiler could not be read, %s in all, so samples are missing. They are damaged, or from a release later than 0.5"),
        self->facts.n_skipped);
  for (gsize i = n_before; i < run->problems.len; i++)
    run->problems.at[i].spares_totals = TRUE;
}

void
tks_import_stacks (TksRun *run, TksStrings *strings, TksStackMessages *messages,
                   const TksInfoTables *info_tables)
{
  static const TksCacheEntryKind kind = { sizeof (Import), clear_import };
  Import *self = tks_cache_take (run->cache, &kind, &info_tables->n_entries, sizeof (gsize));
  TksProfile *profile = &run->profiles[TKS_PROFILE_STACKS];
  TksStackFacts *facts = &run->stack_facts;

  tks_column_sort_by_time (&messages->messages);
  while (!catch_up (self, strings, messages, info_tables))
    tks_cache_entry_start_over (self);

  gsize n_gaps = self->gaps_ns.amounts.len;
  *facts = self->facts;
  facts->n_pre_release = messages->n_pre_release;
  facts->has_wide_threads = messages->has_wide_threads;
  report_unread (self, run, messages);
  facts->n_skipped += self->n_waiting_pieces;
  profile->spacing_ns = n_gaps > 0 ? tks_ranking_get (&self->gaps_ns, n_gaps / 2) : 0;
  tks_run_borrow_from (run, &self->publisher);
  tks_profile_publish (&self->profile, &self->publisher, profile,
                       tks_cache_entry_dup_dependants (self));
  tks_cache_put_back (self);
}
