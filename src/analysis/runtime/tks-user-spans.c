#include "analysis/runtime/tks-user-spans.h"

typedef struct
{
  guint64 time_ns;
  guint32 name;
  guint32 n_started; /* The spans that began before it. */
} LooseStop;

typedef struct
{
  TksSpanName name;
  TksIndexColumn waiting; /* The spans that are not yet on its track: from the first open one on. */
} Name;

typedef struct
{
  TksCacheEntry entry;
  guint round;
  TksSpanRecords spans;
  TKS_COLUMN (Name) names;
  GHashTable *name_indices;
  TksIdMap slots;        /* By name and thread. */
  TksIndexColumn latest; /* For each slot, the innermost span that its thread has not stopped. */
  TksIndexColumn outer;  /* For each span, the one that was innermost before it. */
  TksIndexColumn open;   /* After the last round. */
  TKS_COLUMN (LooseStop) loose_stops;
  TksPublisher publisher;
} Pairing;

/* NULL unless @text is @keyword, a space and a name. */
static const char *
name_after (const char *text, const char *keyword)
{
  gsize length = strlen (keyword);
  return strncmp (text, keyword, length) == 0 && text[length] == ' ' && text[length + 1] != '\0'
             ? text + length + 1
             : NULL;
}

static guint32
intern_name (Pairing *self, const char *text, gboolean may_add)
{
  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (self->name_indices, text)) - 1;

  if (index != TKS_NONE || !may_add)
    return index;
  tks_column_append (&self->names, (Name){ { text, { .n_states = 1 } } });
  g_hash_table_insert (self->name_indices, (gpointer) text, GUINT_TO_POINTER (self->names.len));
  return (guint32) self->names.len - 1;
}

static guint32 *
latest_of (Pairing *self, guint32 name, guint32 thread)
{
  guint64 key = (guint64) name << 32 | thread;
  guint32 slot = tks_id_map_lookup (&self->slots, key);

  if (slot != TKS_NONE)
    return &self->latest.at[slot];
  tks_id_map_set (&self->slots, key, (guint32) self->latest.len);
  tks_column_append (&self->latest, TKS_NONE);
  return tks_column_last (&self->latest);
}

static gboolean
is_closed (const Pairing *self, guint32 span)
{
  return self->spans.at[span].closing_round > 0;
}

static void
close_span (Pairing *self, guint32 span, guint64 time_ns)
{
  self->spans.at[span].end_ns = time_ns;
  g_atomic_int_set (&self->spans.at[span].closing_round, self->round);
}

/* Returns FALSE if it stops a span that an earlier round gave to another thread's STOP. */
static gboolean
pair_within_thread (Pairing *self, const TksMarker *message)
{
  const char *started = name_after (message->text, "START");
  const char *text = started != NULL ? started : name_after (message->text, "STOP");
  guint32 name = text != NULL ? intern_name (self, text, started != NULL) : TKS_NONE;
  guint32 n_spans = (guint32) self->spans.len;

  if (name == TKS_NONE)
    return TRUE;

  guint32 *latest = latest_of (self, name, message->thread);
  if (started != NULL)
    {
      tks_column_append (&self->spans,
                         (TksSpanRecord){ message->time_ns, 0, message->thread, name });
      tks_column_append (&self->outer, *latest);
      *latest = n_spans;
    }
  else if (*latest >= n_spans)
    tks_column_append (&self->loose_stops, (LooseStop){ message->time_ns, name, n_spans });
  else if (is_closed (self, *latest))
    return FALSE;
  else
    {
      close_span (self, *latest, message->time_ns);
      *latest = self->outer.at[*latest];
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

/* The open spans of each name form a list, of places in the column of open spans. */
static void
pair_across_threads (Pairing *self)
{
  g_autofree guint32 *earliest = g_new (guint32, self->names.len + 1);
  g_autofree guint32 *later = g_new0 (guint32, self->open.len + 1);

  memset (earliest, 0xff, self->names.len * sizeof *earliest);
  for (guint32 place = (guint32) self->open.len; place-- > 0;)
    {
      guint32 name = self->spans.at[self->open.at[place]].name;

      later[place] = earliest[name];
      earliest[name] = place;
    }
  for (gsize i = 0; i < self->loose_stops.len; i++)
    {
      const LooseStop *stop = &self->loose_stops.at[i];
      guint32 place = earliest[stop->name];

      if (place >= self->open.len || self->open.at[place] >= stop->n_started)
        continue;
      close_span (self, self->open.at[place], stop->time_ns);
      earliest[stop->name] = later[place];
    }
  self->loose_stops.len = 0;
}

/* Returns FALSE if it is still open. */
static gboolean
put_on_track (Pairing *self, guint32 span)
{
  const TksSpanRecord *record = &self->spans.at[span];

  if (is_closed (self, span))
    tks_track_append (&self->names.at[record->name].name.track,
                      &(TksStretch){ record->start_ns, record->end_ns, span });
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
      TksIndexColumn *waiting = &self->names.at[self->spans.at[span].name].waiting;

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

  if (self->round++ == 0)
    self->name_indices = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = fresh.first; i < fresh.end; i++)
    if (!pair_within_thread (self, &messages->at[i]))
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
      tks_track_clear (&self->names.at[i].name.track);
      tks_column_clear (&self->names.at[i].waiting);
    }
  tks_column_clear (&self->names);
  tks_column_clear (&self->spans);
  g_clear_pointer (&self->name_indices, g_hash_table_unref);
  tks_id_map_clear (&self->slots);
  tks_column_clear (&self->latest);
  tks_column_clear (&self->outer);
  tks_column_clear (&self->open);
  tks_column_clear (&self->loose_stops);
  tks_publisher_clear (&self->publisher);
}

TksUserSpans
tks_user_spans_new (const TksRun *run)
{
  static const TksCacheEntryKind kind = { sizeof (Pairing), clear_pairing };
  Pairing *self = tks_cache_take (run->cache, &kind, NULL, 0);

  while (!catch_up (self, &run->messages))
    tks_cache_entry_start_over (self);

  TksUserSpans result = { .round = self->round,
                          .last_ns = run->last_ns,
                          .buffers = tks_publisher_begin (&self->publisher),
                          .cache = tks_cache_entry_dup_dependants (self) };
  tks_column_publish (&self->publisher, &result.spans, &self->spans, self->spans.len);
  for (gsize i = 0; i < self->names.len; i++)
    {
      Name *name = &self->names.at[i];
      TksSpanName published = { name->name.text };

      /* An open span covers all that start after it. */
      guint32 open = name->waiting.len > 0 ? name->waiting.at[0] : TKS_NONE;
      tks_track_publish (&name->name.track, &self->publisher, &published.track,
                         open != TKS_NONE
                             ? &(TksStretch){ self->spans.at[open].start_ns, run->last_ns, open }
                             : NULL);
      tks_column_append (&result.names, published);
    }
  tks_cache_put_back (self);
  return result;
}

void
tks_user_spans_clear (TksUserSpans *self)
{
  tks_column_clear (&self->names);
  tks_column_clear (&self->spans);
  g_clear_pointer (&self->buffers, g_hash_table_unref);
  g_clear_pointer (&self->cache, tks_cache_unref);
}
