/* Trace-event JSON, as Perfetto and chrome://tracing read it. Each group of the timeline is a
 * process, and each track a thread. */
#include "chart/timeline/tks-timeline-rows.h"
#include "eventlog/tks-event-names.h"
#include "export/tks-export.h"

/* How many lanes of a name are tried for an overlapping span, before it gets a new one. */
#define LANES_TRIED 8

enum
{
  PID_CAPS = 1,
  PID_MEMORY,
  PID_SPANS,
  PID_THREADS,
};

typedef struct
{
  const TksSchedule *schedule;
  TksSpan range;
  TksOutput *output;
  GString *text;
  GError *error; /* Once it is set, all loops end. */
  gboolean has_events;
} Writer;

static void
append_microseconds (GString *text, const char *key, guint64 ns)
{
  tks_string_append (text, key);
  tks_string_append_number (text, ns / 1000);
  g_string_append_c (text, '.');
  tks_string_append_padded (text, ns % 1000, 3, '0');
}

/* The caller adds any more members, and the closing brace. */
static void
begin_event (Writer *self, const char *phase, const char *name, guint pid, guint64 tid,
             guint64 time_ns)
{
  if (self->error == NULL)
    tks_output_flush (self->output, &self->error);
  tks_string_append (self->text, self->has_events ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
  tks_string_append (self->text, phase);
  tks_string_append (self->text, "\",\"name\":");
  tks_string_append_json (self->text, name, strlen (name));
  tks_string_append (self->text, ",\"pid\":");
  tks_string_append_number (self->text, pid);
  tks_string_append (self->text, ",\"tid\":");
  tks_string_append_number (self->text, tid);
  append_microseconds (self->text, ",\"ts\":", time_ns);
  self->has_events = TRUE;
}

/* A @tid of 0 names the process. */
static void
write_name (Writer *self, guint pid, guint64 tid, const char *name)
{
  begin_event (self, "M", tid == 0 ? "process_name" : "thread_name", pid, tid, 0);
  tks_string_append_json (g_string_append (self->text, ",\"args\":{\"name\":"), name,
                          strlen (name));
  tks_string_append (self->text, "}}");
}

static void
begin_slice (Writer *self, const char *name, guint pid, guint64 tid, TksSpan span)
{
  span = tks_span_clamp (span, self->range);
  begin_event (self, "X", name, pid, tid, span.start_ns);
  append_microseconds (self->text, ",\"dur\":", span.end_ns - span.start_ns);
}

static void
write_stretch (Writer *self, TksRow row, guint pid, guint64 tid, const TksStretch *stretch,
               const TksStateStyle *styles)
{
  const TksRuntime *runtime = &self->schedule->run->runtime;
  gboolean is_run = row.kind == TKS_ROW_CAP && stretch->state == 0;
  g_autofree char *thread = is_run ? tks_thread_dup_name (runtime, stretch->subject) : NULL;

  begin_slice (self, is_run ? thread : styles[stretch->state].title, pid, tid,
               (TksSpan){ stretch->start_ns, stretch->end_ns });
  if (is_run && tks_stop_status_name (stretch->detail) != NULL)
    {
      tks_string_append (self->text, ",\"args\":{\"stop\":\"");
      tks_string_append (self->text, tks_stop_status_name (stretch->detail));
      tks_string_append (self->text, "\"}");
    }
  else if (row.kind == TKS_ROW_PAUSES && stretch->state != TKS_PAUSE_WAITING
           && runtime->has_gc_statistics)
    g_string_append_printf (self->text,
                            ",\"args\":{\"generation\":%u,\"copied_bytes\":%" G_GUINT64_FORMAT "}",
                            runtime->collections.at[stretch->subject].generation,
                            runtime->collections.at[stretch->subject].copied_bytes);
  g_string_append_c (self->text, '}');
}

/* A row has one layer or two. Slices of one track must not overlap, even from a damaged log. */
static void
write_row (Writer *self, TksRow row, guint pid, guint64 tid)
{
  TksTheme theme = tks_theme_new (FALSE, FALSE);
  TksLayers layers = tks_row_get_layers (row, self->schedule);
  TksTrackReader readers[] = { tks_track_read (layers.at[0].track),
                               tks_track_read (tks_column_last (&layers)->track) };
  TksStateStyle styles[TKS_MAX_STATES];
  guint64 end_ns = 0;
  gboolean is_named = FALSE;

  tks_row_get_styles (row, &theme, styles);
  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    tks_track_reader_seek (&readers[i], self->range.start_ns);
  while (self->error == NULL)
    {
      gsize next = layers.len > 1 && readers[1].stretch.start_ns < readers[0].stretch.start_ns;
      TksStretch stretch = readers[next].stretch;

      if (readers[next].is_done || stretch.start_ns > self->range.end_ns)
        break;
      if (!is_named)
        {
          g_autofree char *title = tks_row_dup_title (row, self->schedule);
          write_name (self, pid, tid, title);
        }
      is_named = TRUE;
      stretch.state += (guint8) layers.at[next].first_state;
      stretch.start_ns = MAX (stretch.start_ns, end_ns);
      stretch.end_ns = end_ns = MAX (stretch.end_ns, end_ns);
      write_stretch (self, row, pid, tid, &stretch, styles);
      tks_track_reader_next (&readers[next]);
    }
  tks_column_clear (&layers);
}

/* Spans of one name overlap where threads do the same thing, so a name can take several lanes. */
static void
write_spans (Writer *self)
{
  const TksUserSpans *all = self->schedule->user_spans;
  g_autofree GQueue *lanes_of = g_new0 (GQueue, all->names.len + 1);
  TksAmountColumn lane_ends = { 0 };

  for (gsize i = 0; i < all->spans.len && self->error == NULL; i++)
    {
      TksUserSpan span = tks_user_spans_get (all, i);
      GQueue *lanes = &lanes_of[span.name];
      gsize lane = lane_ends.len;

      if (span.end_ns < self->range.start_ns || span.start_ns > self->range.end_ns)
        continue;
      for (guint n = MIN (lanes->length, LANES_TRIED); n > 0 && lane == lane_ends.len; n--)
        {
          g_queue_push_tail_link (lanes, g_queue_pop_head_link (lanes));
          if (lane_ends.at[GPOINTER_TO_SIZE (lanes->tail->data)] <= span.start_ns)
            lane = GPOINTER_TO_SIZE (lanes->tail->data);
        }
      if (lane == lane_ends.len)
        {
          g_queue_push_tail (lanes, GSIZE_TO_POINTER (lane));
          tks_column_append (&lane_ends, 0);
          write_name (self, PID_SPANS, lane + 1, all->names.at[span.name].text);
        }
      lane_ends.at[lane] = span.end_ns;
      begin_slice (self, all->names.at[span.name].text, PID_SPANS, lane + 1,
                   (TksSpan){ span.start_ns, span.end_ns });
      g_string_append_printf (self->text, ",\"args\":{\"thread\":%u,\"closed\":%s}}", span.thread,
                              span.is_closed ? "true" : "false");
    }
  for (gsize i = 0; i < all->names.len; i++)
    g_queue_clear (&lanes_of[i]);
  tks_column_clear (&lane_ends);
}

static void
write_instants (Writer *self, const TksMarkers *markers, gboolean are_messages)
{
  TksRows rows = tks_rows_within (markers, self->range);

  for (gsize i = rows.first; i < rows.end && self->error == NULL; i++)
    {
      const TksMarker *marker = &markers->at[i];

      if (are_messages
          && (g_str_has_prefix (marker->text, "START ")
              || g_str_has_prefix (marker->text, "STOP ")))
        continue;
      begin_event (self, "i", marker->text, PID_SPANS, 0, marker->time_ns);
      tks_string_append (self->text, are_messages ? ",\"s\":\"p\"}" : ",\"s\":\"g\"}");
    }
}

static void
write_gauge (Writer *self, const char *name, const TksGauge *gauge)
{
  TksRows rows = tks_rows_within (gauge, self->range);

  for (gsize i = rows.first; i < rows.end && self->error == NULL; i++)
    {
      begin_event (self, "C", name, PID_MEMORY, 0, gauge->at[i].time_ns);
      tks_string_append_number (g_string_append (self->text, ",\"args\":{\"bytes\":"),
                                gauge->at[i].bytes);
      tks_string_append (self->text, "}}");
    }
}

static void
write_counters_of_cap (Writer *self, guint number)
{
  const TksCapability *cap = &self->schedule->run->runtime.caps.at[number];
  g_autofree char *allocated = g_strdup_printf ("Allocated by capability %u", number);
  g_autofree char *sparks = g_strdup_printf ("Sparks of capability %u", number);
  TksRows rows = tks_rows_within (&cap->sparks, self->range);

  write_gauge (self, allocated, &cap->allocated);
  for (gsize i = rows.first; i < rows.end && cap->sparks.len > 1 && self->error == NULL; i++)
    {
      const guint64 *counts = cap->sparks.at[i].counts;

      begin_event (self, "C", sparks, PID_CAPS, 0, cap->sparks.at[i].time_ns);
      g_string_append_printf (
          self->text,
          ",\"args\":{\"created\":%" G_GUINT64_FORMAT ",\"converted\":%" G_GUINT64_FORMAT
          ",\"pool\":%" G_GUINT64_FORMAT "}}",
          counts[TKS_SPARKS_CREATED], counts[TKS_SPARKS_CONVERTED], counts[TKS_SPARKS_REMAINING]);
    }
}

gboolean
tks_write_trace (const TksView *view, TksOutput *output, GError **error)
{
  const TksRuntime *runtime = &view->run->runtime;
  g_autoptr (TksSchedule) schedule = tks_schedule_new (view->run, TRUE);
  Writer self = { schedule, view->range, output, tks_output_get_buffer (output) };

  tks_string_append (self.text, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
  write_name (&self, PID_CAPS, 0, "Capabilities");
  write_name (&self, PID_MEMORY, 0, "Memory");
  write_name (&self, PID_SPANS, 0, "Messages and spans");
  write_name (&self, PID_THREADS, 0, "Threads");
  for (guint32 cap = 0; cap < runtime->caps.len; cap++)
    {
      write_row (&self, (TksRow){ TKS_ROW_CAP, cap }, PID_CAPS, cap + 1);
      write_counters_of_cap (&self, cap);
    }
  write_row (&self, (TksRow){ TKS_ROW_PAUSES }, PID_MEMORY, 1);
  write_row (&self, (TksRow){ TKS_ROW_NONMOVING }, PID_MEMORY, 2);
  write_gauge (&self, "Heap size", &runtime->heap_size);
  write_gauge (&self, "Blocks in use", &runtime->blocks_size);
  write_gauge (&self, "Live bytes", &runtime->live);
  write_spans (&self);
  write_instants (&self, &view->run->markers, FALSE);
  write_instants (&self, &view->run->messages, TRUE);
  for (guint32 i = 0; i < schedule->threads.by_id.len; i++)
    write_row (&self, (TksRow){ TKS_ROW_THREAD, i }, PID_THREADS,
               MAX (schedule->threads.by_id.at[i].id, 1));
  tks_string_append (self.text, "]}\n");
  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.error == NULL;
}
