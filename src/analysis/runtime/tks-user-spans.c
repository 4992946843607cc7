#include "analysis/runtime/tks-user-spans.h"

#include "analysis/shapes/tks-query.h"
#include "model/tks-span-message.h"

/* After so many keys, each is forgotten when its last span stops. A server numbers its requests,
 * and a table of them all would be larger than the spans. */
#define MAX_IDLE_KEYS 1024

typedef struct
{
  guint32 message;
  guint32 key;
} LooseStop;

typedef struct
{
  TksSpanName name;
  TksIndexColumn waiting; /* The spans that are not yet on its track: from the first open one on. */
} Name;

/* Messages that repeat share their text, which then need not be read again. */
typedef struct
{
  const char *text;
  TksSpanMessage parsed;
  guint32 key;
} Reading;

typedef struct
{
  TksCacheEntry entry;
  const TksMarker *messages;
  TksSpanRecords spans;
  TKS_COLUMN (Name) names;
  TKS_COLUMN (char *) modules;
  GHashTable *name_indices;
  GHashTable *module_indices;
  TksSpanKeys keys;
  TksIndexColumn n_unstopped; /* For each key, by the threads that started them. */
  GHashTable *key_indices;    /* By text, */
  TksIdMap keys_by_id;        /* or by number. */

  TksIdMap latest;      /* By key and thread, the innermost span that the thread has not stopped. */
  Reading recent[64];   /* By the address of the text. */
  TksIndexColumn outer; /* For each span, the one that was innermost before it. */
  TksIndexColumn open;  /* After the last round. */
  TKS_COLUMN (LooseStop) loose_stops;
  TksPublisher publisher;
} Pairing;

/* Sets @added to the text, if it is new and so gets the index @next. */
static guint32
intern (GHashTable *indices, const char *text, gsize length, gsize next, char **added)
{
  g_autoptr (GRefString) copy = g_ref_string_new_len (text, (gssize) length);
  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (indices, copy)) - 1;

  *added = index == TKS_NONE ? g_steal_pointer (&copy) : NULL;
  if (*added != NULL)
    g_hash_table_insert (indices, *added, GSIZE_TO_POINTER (next + 1));
  return *added != NULL ? (guint32) next : index;
}

static TksSpanKey
read_key (Pairing *self, const TksSpanMessage *message)
{
  char *added;
  TksSpanKey key = { intern (self->name_indices, message->name, message->name_length,
                             self->names.len, &added),
                     TKS_NONE };

  if (added != NULL)
    tks_column_append (&self->names, (Name){ { added, { .n_states = 1 } } });
  if (message->module == NULL)
    return key;
  key.module = intern (self->module_indices, message->module, message->module_length,
                       self->modules.len, &added);
  if (added != NULL)
    tks_column_append (&self->modules, added);
  return key;
}

/* TKS_NONE for the stop of what has never started. */
static guint32
find_key (Pairing *self, const TksSpanMessage *message)
{
  guint32 index = message->key != NULL
                      ? GPOINTER_TO_UINT (g_hash_table_lookup (self->key_indices, message->key)) - 1
                      : tks_id_map_lookup (&self->keys_by_id, message->id);

  /* An id can be used again, for another name. */
  if (!message->is_start || (index != TKS_NONE && message->key != NULL))
    return index;
  tks_column_append (&self->keys, read_key (self, message));
  tks_column_append (&self->n_unstopped, 0);
  if (message->key != NULL)
    g_hash_table_insert (self->key_indices, (gpointer) message->key,
                         GSIZE_TO_POINTER (self->keys.len));
  else
    tks_id_map_set (&self->keys_by_id, message->id, (guint32) self->keys.len - 1);
  return (guint32) self->keys.len - 1;
}

static void
release_key (Pairing *self, guint32 key, const TksSpanMessage *stop)
{
  if (--self->n_unstopped.at[key] > 0)
    return;
  if (stop->key == NULL)
    tks_id_map_remove (&self->keys_by_id, stop->id);
  else if (key >= MAX_IDLE_KEYS)
    g_hash_table_remove (self->key_indices, stop->key);
}

static gboolean
is_closed (const Pairing *self, guint32 span)
{
  return self->spans.at[span].stop != TKS_NONE;
}

static void
close_span (Pairing *self, guint32 span, guint32 message)
{
  g_atomic_int_set (&self->spans.at[span].stop, message);
}

static const Reading *
read_message (Pairing *self, const char *text)
{
  Reading *reading =
      &self->recent[tks_hash_id (GPOINTER_TO_SIZE (text)) % G_N_ELEMENTS (self->recent)];

  if (reading->text == text)
    return reading;
  reading->key = tks_span_message_parse (text, &reading->parsed) ? find_key (self, &reading->parsed)
                                                                 : TKS_NONE;
  reading->text = reading->key < MAX_IDLE_KEYS && reading->parsed.key != NULL ? text : NULL;
  return reading;
}

/* Returns FALSE if it stops a span that an earlier round gave to another thread's STOP. */
static gboolean
pair_within_thread (Pairing *self, guint32 index)
{
  const TksMarker *message = &self->messages[index];
  const Reading *reading = read_message (self, message->text);
  guint32 key = reading->key;
  guint32 n_spans = (guint32) self->spans.len;

  if (key == TKS_NONE)
    return TRUE;

  guint64 slot = (guint64) key << 32 | message->thread;
  guint32 latest = tks_id_map_lookup (&self->latest, slot);
  if (reading->parsed.is_start)
    {
      tks_column_append (&self->spans, (TksSpanRecord){ index, TKS_NONE, key });
      tks_column_append (&self->outer, latest);
      tks_id_map_set (&self->latest, slot, n_spans);
      self->n_unstopped.at[key]++;
    }
  else if (latest >= n_spans)
    tks_column_append (&self->loose_stops, (LooseStop){ index, key });
  else if (is_closed (self, latest))
    return FALSE;
  else
    {
      close_span (self, latest, index);
      if (self->outer.at[latest] != TKS_NONE)
        tks_id_map_set (&self->latest, slot, self->outer.at[latest]);
      else
        tks_id_map_remove (&self->latest, slot);
      release_key (self, key, &reading->parsed);
    }
  return TRUE;
}

static void
list_open_spans (Pairing *self, guint32 first_new)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < self->open.len; i++)
    if (!is_closed (self, self->open.at[i]))
      self->open.at[n_kept++] = self->open.at[i];
  self->open.len = n_kept;
  for (guint32 span = first_new; span < self->spans.len; span++)
    if (!is_closed (self, span))
      tks_column_append (&self->open, span);
}

/* The open spans of each key form a list, of places in the column of open spans. */
static void
pair_across_threads (Pairing *self)
{
  g_autofree guint32 *earliest = g_new (guint32, self->keys.len + 1);
  g_autofree guint32 *later = g_new0 (guint32, self->open.len + 1);

  memset (earliest, 0xff, self->keys.len * sizeof *earliest);
  for (guint32 place = (guint32) self->open.len; place-- > 0;)
    {
      guint32 key = self->spans.at[self->open.at[place]].key;

      later[place] = earliest[key];
      earliest[key] = place;
    }
  for (gsize i = 0; i < self->loose_stops.len; i++)
    {
      const LooseStop *stop = &self->loose_stops.at[i];
      guint32 place = earliest[stop->key];

      if (place >= self->open.len || self->spans.at[self->open.at[place]].start > stop->message)
        continue;
      close_span (self, self->open.at[place], stop->message);
      earliest[stop->key] = later[place];
    }
  self->loose_stops.len = 0;
}

static Name *
name_of (const Pairing *self, guint32 span)
{
  return &self->names.at[self->keys.at[self->spans.at[span].key].name];
}

/* Returns FALSE if it is still open. */
static gboolean
put_on_track (Pairing *self, guint32 span)
{
  const TksSpanRecord *record = &self->spans.at[span];

  if (is_closed (self, span))
    tks_track_append (&name_of (self, span)->name.track,
                      &(TksStretch){ self->messages[record->start].time_ns,
                                     self->messages[record->stop].time_ns, span });
  return is_closed (self, span);
}

static void
extend_tracks (Pairing *self, guint32 first_new)
{
  for (gsize name = 0; name < self->names.len; name++)
    {
      TksIndexColumn *waiting = &self->names.at[name].waiting;
      gsize n_done = 0;

      while (n_done < waiting->len && put_on_track (self, waiting->at[n_done]))
        n_done++;
      waiting->len -= n_done;
      if (n_done > 0)
        memmove (waiting->at, waiting->at + n_done, waiting->len * sizeof *waiting->at);
    }
  for (guint32 span = first_new; span < self->spans.len; span++)
    {
      TksIndexColumn *waiting = &name_of (self, span)->waiting;

      if (waiting->len > 0 || !put_on_track (self, span))
        tks_column_append (waiting, span);
    }
}

/* Returns FALSE if the new messages undo a pair. */
static gboolean
catch_up (Pairing *self, const TksMarkers *messages)
{
  TksRows fresh = tks_cache_entry_advance (self, messages, ((TksRows){ 0, messages->len }));
  guint32 first_new = (guint32) self->spans.len;

  self->messages = messages->at;
  if (self->key_indices == NULL)
    {
      self->name_indices = g_hash_table_new (g_str_hash, g_str_equal);
      self->module_indices = g_hash_table_new (g_str_hash, g_str_equal);
      self->key_indices = g_hash_table_new (g_str_hash, g_str_equal);
    }
  for (gsize i = fresh.first; i < fresh.end; i++)
    if (!pair_within_thread (self, (guint32) i))
      return FALSE;
  list_open_spans (self, first_new);
  pair_across_threads (self);
  extend_tracks (self, first_new);
  return TRUE;
}

static void
clear_pairing (gpointer data)
{
  Pairing *self = data;

  for (gsize i = 0; i < self->names.len; i++)
    {
      g_ref_string_release (self->names.at[i].name.text);
      tks_track_clear (&self->names.at[i].name.track);
      tks_column_clear (&self->names.at[i].waiting);
    }
  tks_column_clear (&self->names);
  tks_column_clear (&self->spans);
  for (gsize i = 0; i < self->modules.len; i++)
    g_ref_string_release (self->modules.at[i]);
  tks_column_clear (&self->modules);
  tks_column_clear (&self->keys);
  tks_column_clear (&self->n_unstopped);
  tks_id_map_clear (&self->keys_by_id);
  g_clear_pointer (&self->name_indices, g_hash_table_unref);
  g_clear_pointer (&self->module_indices, g_hash_table_unref);
  g_clear_pointer (&self->key_indices, g_hash_table_unref);
  tks_id_map_clear (&self->latest);
  tks_column_clear (&self->outer);
  tks_column_clear (&self->open);
  tks_column_clear (&self->loose_stops);
  tks_publisher_clear (&self->publisher);
}

static gpointer
pair_spans (const TksRun *run)
{
  static const TksCacheEntryKind kind = { sizeof (Pairing), clear_pairing };
  Pairing *self = tks_cache_take (run->cache, &kind, NULL, 0);

  while (!catch_up (self, &run->messages))
    tks_cache_entry_start_over (self);

  TksUserSpans result = { .messages = &run->messages,
                          .last_ns = run->last_ns,
                          .buffers = tks_publisher_begin (&self->publisher),
                          .cache = tks_cache_entry_dup_dependants (self) };
  tks_column_publish (&self->publisher, &result.spans, &self->spans, self->spans.len);
  tks_column_publish (&self->publisher, &result.keys, &self->keys, self->keys.len);
  for (gsize i = 0; i < self->names.len; i++)
    {
      Name *name = &self->names.at[i];
      TksSpanName published = { g_ref_string_acquire (name->name.text) };

      tks_track_publish (&name->name.track, &self->publisher, &published.track);
      /* An open span covers all that start after it. */
      if (name->waiting.len > 0)
        tks_track_set_tail (
            &published.track,
            &(TksStretch){ self->messages[self->spans.at[name->waiting.at[0]].start].time_ns,
                           run->last_ns, name->waiting.at[0] });
      tks_column_append (&result.names, published);
    }
  for (gsize i = 0; i < self->modules.len; i++)
    tks_column_append (&result.modules, g_ref_string_acquire (self->modules.at[i]));
  tks_cache_put_back (self);
  return g_memdup2 (&result, sizeof result);
}

static void
free_spans (gpointer data)
{
  TksUserSpans *self = data;

  for (gsize i = 0; i < self->names.len; i++)
    g_ref_string_release (self->names.at[i].text);
  for (gsize i = 0; i < self->modules.len; i++)
    g_ref_string_release (self->modules.at[i]);
  tks_column_clear (&self->modules);
  tks_column_clear (&self->names);
  tks_column_clear (&self->spans);
  g_clear_pointer (&self->buffers, g_hash_table_unref);
  g_clear_pointer (&self->cache, tks_cache_unref);
  g_free (self);
}

const TksUserSpans *
tks_run_get_user_spans (const TksRun *run)
{
  return tks_run_derive (run, "tks-user-spans", pair_spans, free_spans);
}

static gsize
count_started (const TksUserSpans *self, gsize n_messages)
{
  gsize low = 0;

  for (gsize high = self->spans.len; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (self->spans.at[middle].start < n_messages)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

TksRows
tks_user_spans_among (const TksUserSpans *self, TksRows messages)
{
  return (TksRows){ count_started (self, messages.first), count_started (self, messages.end) };
}

TksRows
tks_user_spans_within (const TksUserSpans *self, TksSpan range)
{
  return tks_user_spans_among (self, tks_rows_within (self->messages, range));
}
