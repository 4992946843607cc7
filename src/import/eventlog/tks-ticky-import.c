#include "import/eventlog/tks-ticky-import.h"

static guint32
counter_for (TksTickyImport *self, guint64 address)
{
  TksTicky *ticky = &self->run->ticky;

  if (tks_id_map_lookup (&self->indices, address) == TKS_NONE)
    {
      tks_id_map_set (&self->indices, address, (guint32) ticky->counters.len);
      tks_column_append (&ticky->counters,
                         (TksTickyCounter){ tks_strings_printf (
                             self->run->strings, "0x%" G_GINT64_MODIFIER "x", address) });
    }
  return tks_id_map_lookup (&self->indices, address);
}

/* The text is not always valid JSON, and its strings are only letters and signs. */
static const char *
json_member (TksRun *run, const char *json, const char *start)
{
  const char *value = strstr (json, start);

  if (value == NULL)
    return NULL;
  value += strlen (start);
  return tks_strings_add (run->strings, value, (gssize) strcspn (value, "\""));
}

static void
define (TksTickyImport *self, guint32 index, const TksEvent *event)
{
  TksRun *run = self->run;
  TksTickyCounter *counter = &run->ticky.counters.at[index];
  const char *kinds = tks_run_add_field (run, event, "kinds");

  /* Builds from just before 9.4 put the JSON in place of the kinds. */
  const char *json = *kinds == '{' ? kinds : tks_run_add_field (run, event, "json");
  const char *arguments = json_member (run, json, "\"args\":\"");

  counter->name = tks_run_add_field (run, event, "counter_name");
  counter->arguments = arguments != NULL ? arguments : json != kinds ? kinds : "";
  counter->free_variables = json_member (run, json, "\"fvs\":\"");
  counter->address = tks_event_get (event, "info").number;
}

void
tks_ticky_import_event (TksTickyImport *self, const TksEvent *event)
{
  guint32 counter = counter_for (self, tks_read_u64 (event->payload));

  if (event->id == TKS_EVENT_TICKY_COUNTER_DEF)
    define (self, counter, event);
  else
    tks_column_append (&self->run->ticky.samples,
                       (TksTickySample){ event->time_ns, tks_read_u64 (event->payload + 8),
                                         tks_read_u64 (event->payload + 16),
                                         tks_read_u64 (event->payload + 24), counter });
}

static void
take_differences (TksTicky *ticky)
{
  g_autofree TksTickySample *previous = g_new0 (TksTickySample, ticky->counters.len + 1);

  for (gsize i = 0; i < ticky->samples.len; i++)
    {
      TksTickySample *sample = &ticky->samples.at[i];
      TksTickySample before = previous[sample->counter];

      previous[sample->counter] = *sample;
      sample->entries -= MIN (before.entries, sample->entries);
      sample->allocs -= MIN (before.allocs, sample->allocs);
      sample->allocd -= MIN (before.allocd, sample->allocd);
    }
}

void
tks_ticky_import_finish (TksTickyImport *self)
{
  TksTicky *ticky = &self->run->ticky;

  tks_column_sort_by_time (&ticky->samples);
  if (self->has_running_totals)
    take_differences (ticky);
}

void
tks_ticky_import_clear (TksTickyImport *self)
{
  tks_id_map_clear (&self->indices);
}
