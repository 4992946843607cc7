#include "analysis/tks-user-spans.h"

typedef struct
{
  guint64 time_ns;
  guint32 name;
  guint32 n_started; /* The spans that began before it. */
} LooseStop;

typedef struct
{
  TksUserSpans result;
  GHashTable *name_indices;
  TksIdMap slots;        /* By name and thread. */
  TksIndexColumn latest; /* For each slot, the innermost open span. */
  TksIndexColumn outer;  /* For each span, the one that was innermost before it. */
  TKS_COLUMN (LooseStop) loose_stops;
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
  tks_column_append (&self->result.names, (TksSpanName){ text, { .n_states = 1 } });
  g_hash_table_insert (self->name_indices, (gpointer) text,
                       GUINT_TO_POINTER (self->result.names.len));
  return (guint32) self->result.names.len - 1;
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

static void
close_span (TksUserSpan *span, guint64 time_ns)
{
  span->end_ns = time_ns;
  span->is_closed = TRUE;
}

static void
pair_within_thread (Pairing *self, const TksMarker *message, guint64 last_ns)
{
  const char *started = name_after (message->text, "START");
  const char *text = started != NULL ? started : name_after (message->text, "STOP");
  guint32 name = text != NULL ? intern_name (self, text, started != NULL) : TKS_NONE;
  guint32 n_spans = (guint32) self->result.spans.len;

  if (name == TKS_NONE)
    return;

  guint32 *latest = latest_of (self, name, message->thread);
  if (started != NULL)
    {
      tks_column_append (&self->result.spans,
                         (TksUserSpan){ message->time_ns, last_ns, 0, message->thread, name });
      tks_column_append (&self->outer, *latest);
      *latest = n_spans;
    }
  else if (*latest < n_spans)
    {
      close_span (&self->result.spans.at[*latest], message->time_ns);
      *latest = self->outer.at[*latest];
    }
  else
    tks_column_append (&self->loose_stops, (LooseStop){ message->time_ns, name, n_spans });
}

static void
pair_across_threads (Pairing *self)
{
  TksUserSpan *spans = self->result.spans.at;
  g_autofree guint32 *earliest = g_new (guint32, self->result.names.len + 1);
  guint32 *later = self->outer.at;

  memset (earliest, 0xff, self->result.names.len * sizeof *earliest);
  for (guint32 i = (guint32) self->result.spans.len; i-- > 0;)
    if (!spans[i].is_closed)
      {
        later[i] = earliest[spans[i].name];
        earliest[spans[i].name] = i;
      }
  for (gsize i = 0; i < self->loose_stops.len; i++)
    {
      const LooseStop *stop = &self->loose_stops.at[i];
      guint32 span = earliest[stop->name];

      if (span >= stop->n_started)
        continue;
      close_span (&spans[span], stop->time_ns);
      earliest[stop->name] = later[span];
    }
}

TksUserSpans
tks_user_spans_new (const TksRun *run)
{
  Pairing self = { .name_indices = g_hash_table_new (g_str_hash, g_str_equal) };

  for (gsize i = 0; i < run->messages.len; i++)
    pair_within_thread (&self, &run->messages.at[i], run->last_ns);
  pair_across_threads (&self);
  for (guint32 i = 0; i < self.result.spans.len; i++)
    {
      const TksUserSpan *span = &self.result.spans.at[i];
      tks_track_append (&self.result.names.at[span->name].track,
                        &(TksStretch){ span->start_ns, span->end_ns, i });
    }

  g_hash_table_unref (self.name_indices);
  tks_id_map_clear (&self.slots);
  tks_column_clear (&self.latest);
  tks_column_clear (&self.outer);
  tks_column_clear (&self.loose_stops);
  return self.result;
}

void
tks_user_spans_clear (TksUserSpans *self)
{
  for (gsize i = 0; i < self->names.len; i++)
    tks_track_clear (&self->names.at[i].track);
  tks_column_clear (&self->names);
  tks_column_clear (&self->spans);
}
