#include "export/html/tks-html.h"

#include "analysis/shapes/tks-survey.h"

/* Shared by all capabilities: for the whole range, and for the close-ups together. */
#define N_PIECES 16000
#define MIN_PIECES 100
#define CLOSE_UPS_PER_TABLE 10
#define MAX_CAPABILITIES 128

typedef struct
{
  TksSpan span;
  guint64 grain_ns;
} CloseUp;

typedef struct
{
  TksSpan range;
  guint64 grain_ns; /* Stretches are kept apart only down to this. */
  TKS_COLUMN (CloseUp) close_ups;
  GHashTable *threads; /* Those that have a piece. */
  gboolean has_merged;
} Timeline;

/* The page shows a row with half its length on either side. */
static void
add_close_up (Timeline *self, const TksTable *table, gsize row)
{
  TksSpan span;

  if (!tks_table_get_row_range (table, row, &span.start_ns, &span.end_ns))
    return;

  guint64 margin_ns = (span.end_ns - span.start_ns) / 2 + 1;

  tks_column_append (&self->close_ups, (CloseUp){ { span.start_ns - MIN (margin_ns, span.start_ns),
                                                    span.end_ns + margin_ns } });
}

/* The latest end of a piece that starts at @time_ns and holds several stretches. */
static guint64
find_reach (const Timeline *self, guint64 time_ns)
{
  guint64 reach_ns = self->grain_ns;

  tks_column_foreach (each, &self->close_ups)
    if (time_ns < each->span.end_ns)
      reach_ns = MIN (reach_ns, time_ns < each->span.start_ns ? each->span.start_ns - time_ns
                                                              : each->grain_ns);
  return time_ns + MIN (reach_ns, self->range.end_ns - time_ns);
}

/* The reader has been moved to @time_ns. */
static guint64
find_change (const TksTrackReader *reader, guint64 time_ns)
{
  return reader->stretch.start_ns > time_ns ? reader->stretch.start_ns : reader->stretch.end_ns;
}

/* A piece is its length; the time in it running, working at GC and waiting in it; and its thread.
 */
static void
append_pieces (Timeline *self, const TksCapability *cap, GString *text)
{
  TksTrackReader runs = tks_track_read (&cap->threads.runs);
  TksTrackReader gc = tks_track_read (&cap->gc);
  guint64 run_totals[TKS_MAX_STATES] = { 0 };
  guint64 gc_totals[TKS_MAX_STATES] = { 0 };

  tks_track_reader_total (&runs, self->range.start_ns, run_totals);
  tks_track_reader_total (&gc, self->range.start_ns, gc_totals);
  for (guint64 time_ns = self->range.start_ns; time_ns < self->range.end_ns;)
    {
      const guint64 before[] = { run_totals[0], gc_totals[TKS_GC_WORKING],
                                 gc_totals[TKS_GC_WAITING] };
      guint64 change_ns = MIN (MIN (find_change (&runs, time_ns), find_change (&gc, time_ns)),
                               self->range.end_ns);
      guint64 end_ns = MAX (change_ns, find_reach (self, time_ns));
      guint32 thread = end_ns == change_ns && runs.stretch.start_ns <= time_ns
                           ? runs.stretch.subject
                           : 0;

      tks_track_reader_total (&runs, end_ns, run_totals);
      tks_track_reader_total (&gc, end_ns, gc_totals);
      tks_json_append_number (text, end_ns - time_ns);
      tks_json_append_number (text, run_totals[0] - before[0]);
      tks_json_append_number (text, gc_totals[TKS_GC_WORKING] - before[1]);
      tks_json_append_number (text, gc_totals[TKS_GC_WAITING] - before[2]);
      tks_json_append_number (text, thread);
      g_hash_table_add (self->threads, GUINT_TO_POINTER (thread));
      self->has_merged |= end_ns > change_ns;
      time_ns = end_ns;
    }
}

static void
append_labels (const Timeline *self, const TksRuntime *runtime, GString *text)
{
  tks_column_foreach (thread, &runtime->threads)
    if (thread->label != NULL
        && g_hash_table_contains (self->threads, GUINT_TO_POINTER (thread->id)))
      {
        g_string_append_printf (text, "\"%u\":", thread->id);
        tks_json_append_name (text, thread->label);
      }
}

static void
choose_grains (Timeline *self, const TksRuntime *runtime, gsize n_caps)
{
  guint64 n_pieces = MAX (N_PIECES / n_caps, MIN_PIECES);
  gsize n_stretches = 0;

  for (gsize cap = 0; cap < n_caps; cap++)
    n_stretches += runtime->caps.at[cap].threads.runs.len + runtime->caps.at[cap].gc.len;
  self->grain_ns = n_stretches <= N_PIECES
                       ? 1
                       : (self->range.end_ns - self->range.start_ns) / n_pieces + 1;
  tks_column_foreach (each, &self->close_ups)
    each->grain_ns = (each->span.end_ns - each->span.start_ns)
                         / MAX (n_pieces / self->close_ups.len, MIN_PIECES / 4)
                     + 1;
}

void
tks_html_add_timeline (TksHtml *html, const TksTable *const *tables)
{
  static const TksTone tones[] = { TKS_TONE_RUNNING, TKS_TONE_GC, TKS_TONE_GC_WAITING };
  const TksRuntime *runtime = &html->view->run->runtime;
  g_autoptr (GHashTable) threads = g_hash_table_new (NULL, NULL);
  Timeline self = { tks_run_cover (html->view->run, html->view->range), .threads = threads };
  gsize n_caps = MIN (runtime->caps.len, MAX_CAPABILITIES);
  GString *text = html->text;

  if (n_caps == 0 || self.range.start_ns == self.range.end_ns)
    return;
  for (; *tables != NULL; tables++)
    {
      g_autofree guint32 *order = tks_table_dup_order (*tables);
      guint32 pick = tks_html_find_pick (html, *tables);

      for (gsize place = 0; place < MIN (tks_table_count_rows (*tables), CLOSE_UPS_PER_TABLE);
           place++)
        add_close_up (&self, *tables, tks_order_get_row (order, place));
      if (pick != TKS_NONE)
        add_close_up (&self, *tables, pick);
    }
  choose_grains (&self, runtime, n_caps);

  tks_html_begin_figure (html, "timeline", "Timeline");
  g_string_append_printf (
      text,
      "\"has_runs\":%s,\"range\":[%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT "],\"capabilities\":[",
      tks_runtime_has_runs (runtime) ? "true" : "false", self.range.start_ns, self.range.end_ns);
  for (gsize cap = 0; cap < n_caps; cap++)
    {
      append_pieces (&self, &runtime->caps.at[cap], g_string_append (text, "\n["));
      tks_export_end_list (text, "],");
    }
  tks_export_end_list (text, "],\"labels\":{");
  append_labels (&self, runtime, text);
  tks_export_end_list (text, "},\"colours\":[");
  for (gsize i = 0; i < G_N_ELEMENTS (tones); i++)
    TKS_JSON_APPEND_THEMED (text, tks_tone_colour (&theme, tones[i]));
  tks_html_end_figure (html);

  if (self.has_merged)
    g_string_append (
        html->omissions,
        "<li>Timeline: short stretches are added together, the least so around the longest pauses and spans.</li>\n");
  tks_html_note_omission (html, "Capabilities of the timeline", n_caps, runtime->caps.len,
                          "the first");
  tks_column_clear (&self.close_ups);
}
