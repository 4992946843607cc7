#include "analysis/events/tks-event-filter.h"

enum
{
  UNJUDGED,
  WANTED,
  UNWANTED,
};

static gboolean
is_among (const TksAmountColumn *numbers, guint64 number)
{
  for (gsize i = 0; i < numbers->len; i++)
    if (numbers->at[i] == number)
      return TRUE;
  return FALSE;
}

static gboolean
is_of_kinds (GStrv kinds, const TksEvent *event)
{
  g_autofree char *name = g_ascii_strup (tks_event_get_name (event), -1);
  g_autofree char *id = g_strdup_printf ("%u", event->id);

  for (; *kinds != NULL; kinds++)
    {
      g_autofree char *kind = g_strdelimit (g_ascii_strup (*kinds, -1), "-", '_');
      if (g_str_equal (kind, id) || g_pattern_match_simple (kind, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_wanted_kind (TksEventFilter *self, const TksEvent *event)
{
  while (self->verdicts.len <= event->id)
    tks_column_append (&self->verdicts, UNJUDGED);
  if (self->verdicts.at[event->id] == UNJUDGED)
    self->verdicts.at[event->id] = is_of_kinds (self->kinds, event) ? WANTED : UNWANTED;
  return self->verdicts.at[event->id] == WANTED;
}

static gboolean
has_wanted_thread (const TksEventFilter *self, const TksEvent *event)
{
  /* Threads are numbered from 1, and a field that is not there reads as 0. */
  guint64 thread = tks_event_is_known (event) ? tks_event_get (event, "thread").number : 0;
  return thread != 0 && is_among (&self->threads, thread);
}

static gboolean
has_wanted_text (TksEventFilter *self, const TksEvent *event, const TksEventStyle *style)
{
  if (self->scratch == NULL)
    self->scratch = g_string_new (NULL);
  tks_event_append_name (g_string_truncate (self->scratch, 0), event);
  tks_event_append_text (self->scratch, event, style);
  return g_regex_match (self->pattern, self->scratch->str, 0, NULL);
}

gboolean
tks_event_filter_passes (TksEventFilter *self, const TksEvent *event, const TksEventStyle *style)
{
  return (self->kinds == NULL || has_wanted_kind (self, event))
         && (self->caps.len == 0
             || (event->cap != TKS_NO_CAP && is_among (&self->caps, event->cap)))
         && (self->threads.len == 0 || has_wanted_thread (self, event))
         && (self->pattern == NULL || has_wanted_text (self, event, style));
}

TksEventFilter
tks_event_filter_copy (const TksEventFilter *self)
{
  TksEventFilter copy = { g_strdupv (self->kinds),
                          .pattern = self->pattern != NULL ? g_regex_ref (self->pattern) : NULL };

  for (gsize i = 0; i < self->caps.len; i++)
    tks_column_append (&copy.caps, self->caps.at[i]);
  for (gsize i = 0; i < self->threads.len; i++)
    tks_column_append (&copy.threads, self->threads.at[i]);
  return copy;
}

void
tks_event_filter_append_key (const TksEventFilter *self, GString *key)
{
  for (GStrv kind = self->kinds; kind != NULL && *kind != NULL; kind++)
    g_string_append_printf (key, " kind %zu %s", strlen (*kind), *kind);
  for (gsize i = 0; i < self->caps.len; i++)
    g_string_append_printf (key, " cap %" G_GUINT64_FORMAT, self->caps.at[i]);
  for (gsize i = 0; i < self->threads.len; i++)
    g_string_append_printf (key, " thread %" G_GUINT64_FORMAT, self->threads.at[i]);
  if (self->pattern != NULL)
    g_string_append_printf (key, " pattern %u %s", g_regex_get_compile_flags (self->pattern),
                            g_regex_get_pattern (self->pattern));
}

void
tks_event_filter_clear (TksEventFilter *self)
{
  g_clear_pointer (&self->kinds, g_strfreev);
  tks_column_clear (&self->caps);
  tks_column_clear (&self->threads);
  g_clear_pointer (&self->pattern, g_regex_unref);
  tks_column_clear (&self->verdicts);
  if (self->scratch != NULL)
    g_string_free (g_steal_pointer (&self->scratch), TRUE);
}
