#include "chart/timeline/tks-timeline-rows.h"

#include "analysis/runtime/tks-gc-figures.h"

#include <glib/gi18n.h>

static const struct
{
  TksRowGroup group;
  const char *title;
} kinds[TKS_N_ROW_KINDS] = {
  [TKS_ROW_ACTIVITY] = { TKS_GROUP_CAPS, N_ ("Activity") },
  [TKS_ROW_CAP] = { TKS_GROUP_CAPS },
  [TKS_ROW_PAUSES] = { TKS_GROUP_MEMORY, N_ ("GC pauses") },
  [TKS_ROW_NONMOVING] = { TKS_GROUP_MEMORY, N_ ("Non-moving collector") },
  [TKS_ROW_HEAP] = { TKS_GROUP_MEMORY, N_ ("Heap size") },
  [TKS_ROW_ALLOCATION] = { TKS_GROUP_MEMORY, N_ ("Allocation rate") },
  [TKS_ROW_SPARKS_CREATED] = { TKS_GROUP_SPARKS, N_ ("Sparks created") },
  [TKS_ROW_SPARKS_CONVERTED] = { TKS_GROUP_SPARKS, N_ ("Sparks converted") },
  [TKS_ROW_SPARK_POOL] = { TKS_GROUP_SPARKS, N_ ("Spark pool") },
  [TKS_ROW_MARKERS] = { TKS_GROUP_PROGRAM, N_ ("Markers") },
  [TKS_ROW_MESSAGES] = { TKS_GROUP_PROGRAM, N_ ("Messages") },
  [TKS_ROW_SPAN] = { TKS_GROUP_PROGRAM },
  [TKS_ROW_THREAD] = { TKS_GROUP_THREADS },
};

guint32
tks_row_list_find (const TksRowList *self, TksRow row)
{
  for (guint32 i = 0; i < self->len; i++)
    if (tks_row_equal (self->at[i], row))
      return i;
  return TKS_NONE;
}

static gsize
count_rows (const TksSchedule *schedule, TksRowKind kind)
{
  const TksRun *run = schedule->run;
  const TksRuntime *runtime = &run->runtime;
  gboolean has_activity = tks_runtime_has_runs (runtime) || runtime->collections.len > 0;
  guint64 sparks[TKS_N_SPARK_COUNTERS];

  switch (kind)
    {
    case TKS_ROW_ACTIVITY:
      return has_activity && runtime->caps.len > 1;
    case TKS_ROW_CAP:
      return has_activity ? runtime->caps.len : 0;
    case TKS_ROW_PAUSES:
      return runtime->collections.len > 0;
    case TKS_ROW_NONMOVING:
      return runtime->nonmoving.len > 0;
    case TKS_ROW_HEAP:
    case TKS_ROW_ALLOCATION:
      return runtime->heap_size.len > 0;
    case TKS_ROW_MARKERS:
      return run->markers.len > 0;
    case TKS_ROW_MESSAGES:
      return run->messages.len > 0;
    case TKS_ROW_SPAN:
      return schedule->user_spans->names.len;
    case TKS_ROW_THREAD:
      return schedule->threads.by_id.len;
    default:
      return tks_spark_figures (run, TKS_WHOLE_RUN, sparks) && tks_sparks_total (sparks) > 0;
    }
}

TksRowList
tks_timeline_list_rows (const TksSchedule *schedule, const GRegex *pattern)
{
  TksRowList rows = { 0 };

  for (TksRow row = { TKS_ROW_ACTIVITY }; row.kind < TKS_N_ROW_KINDS; row.kind++)
    {
      gsize n_rows = count_rows (schedule, row.kind);

      for (row.index = 0; row.index < n_rows; row.index++)
        {
          g_autofree char *title = pattern != NULL ? tks_row_dup_title (row, schedule) : NULL;
          if (pattern == NULL || g_regex_match (pattern, title, 0, NULL))
            tks_column_append (&rows, row);
        }
    }
  return rows;
}

TksRowGroup
tks_row_get_group (TksRow row)
{
  return row.kind == TKS_ROW_HEADING ? (TksRowGroup) row.index : kinds[row.kind].group;
}

char *
tks_row_dup_title (TksRow row, const TksSchedule *schedule)
{
  static const char *const headings[TKS_N_ROW_GROUPS] = {
    N_ ("Capabilities"), N_ ("Memory"), N_ ("Sparks"), N_ ("Messages and spans"), N_ ("Threads"),
  };

  if (row.kind == TKS_ROW_CAP)
    return g_strdup_printf (_ ("Capability %u"), row.index);
  if (row.kind == TKS_ROW_SPAN)
    return g_strdup (schedule->user_spans->names.at[row.index].text);
  if (row.kind == TKS_ROW_THREAD)
    return tks_thread_dup_name (&schedule->run->runtime,
                                (guint32) schedule->threads.by_id.at[row.index].id);
  return g_strdup (_ (row.kind == TKS_ROW_HEADING ? headings[row.index] : kinds[row.kind].title));
}

static const TksTrack *
find_track (const TksSchedule *schedule, TksRow row)
{
  if (row.kind == TKS_ROW_PAUSES)
    return &schedule->pauses;
  if (row.kind == TKS_ROW_NONMOVING)
    return &schedule->run->runtime.nonmoving;
  if (row.kind == TKS_ROW_SPAN)
    return &schedule->user_spans->names.at[row.index].track;
  return row.kind == TKS_ROW_THREAD ? &schedule->threads.by_id.at[row.index].track : NULL;
}

TksLayers
tks_row_get_layers (TksRow row, const TksSchedule *schedule)
{
  const TksRuntime *runtime = &schedule->run->runtime;
  TksLayers layers = { 0 };

  for (gsize i = 0; i < runtime->caps.len; i++)
    if (row.kind == TKS_ROW_ACTIVITY || (row.kind == TKS_ROW_CAP && row.index == i))
      {
        tks_column_append (&layers, (TksLayer){ &runtime->caps.at[i].threads.runs, 0 });
        tks_column_append (&layers, (TksLayer){ &runtime->caps.at[i].gc, 1 });
      }

  const TksTrack *track = find_track (schedule, row);
  if (track != NULL)
    tks_column_append (&layers, (TksLayer){ track });
  return layers;
}

guint
tks_row_get_styles (TksRow row, const TksTheme *theme, TksStateStyle styles[TKS_MAX_STATES])
{
  typedef struct
  {
    const char *title;
    TksTone tone;
  } State;
  static const State of_caps[] = {
    { N_ ("Running"), TKS_TONE_RUNNING },
    { N_ ("GC working"), TKS_TONE_GC },
    { N_ ("GC waiting"), TKS_TONE_GC_WAITING },
    { NULL },
  };
  static const State of_pauses[] = {
    { N_ ("Minor collection"), TKS_TONE_GC },
    { N_ ("Major collection"), TKS_TONE_MAJOR_GC },
    { N_ ("Waiting for capabilities"), TKS_TONE_GC_WAITING },
    { NULL },
  };
  static const State of_phases[] = {
    { N_ ("Marking"), TKS_TONE_PURPLE },
    { N_ ("Sync pause"), TKS_TONE_MAJOR_GC },
    { N_ ("Sweeping"), TKS_TONE_BLUE },
    { NULL },
  };
  static const State of_spans[] = { { N_ ("Within the span"), TKS_TONE_BLUE }, { NULL } };
  static const TksTone of_threads[TKS_N_THREAD_STATES] = {
    TKS_TONE_RUNNING, TKS_TONE_READY, TKS_TONE_SAND, TKS_TONE_GREY,
    TKS_TONE_PURPLE,  TKS_TONE_ROSE,  TKS_TONE_BLUE, TKS_TONE_OLIVE,
  };
  static const State *const of_kinds[TKS_N_ROW_KINDS] = {
    [TKS_ROW_PAUSES] = of_pauses, [TKS_ROW_NONMOVING] = of_phases, [TKS_ROW_SPAN] = of_spans
  };
  const State *states = of_kinds[row.kind] != NULL ? of_kinds[row.kind] : of_caps;
  guint n = 0;

  if (row.kind == TKS_ROW_THREAD)
    for (; n < TKS_N_THREAD_STATES; n++)
      styles[n] = (TksStateStyle){ tks_thread_state_get_title (n),
                                   tks_tone_colour (theme, of_threads[n]) };
  else
    for (; states[n].title != NULL; n++)
      styles[n] = (TksStateStyle){ _ (states[n].title), tks_tone_colour (theme, states[n].tone) };
  return n;
}

TksRow
tks_row_list_find_namesake (const TksRowList *self, const TksSchedule *schedule, TksRow row,
                            const TksSchedule *other)
{
  if (row.kind == TKS_ROW_HEADING || tks_row_equal (row, TKS_NO_ROW))
    return row;

  g_autofree char *title = tks_row_dup_title (row, other);
  for (gsize i = 0; i < self->len; i++)
    {
      g_autofree char *candidate = self->at[i].kind == row.kind
                                       ? tks_row_dup_title (self->at[i], schedule)
                                       : NULL;

      if (g_strcmp0 (candidate, title) == 0)
        return self->at[i];
    }
  return TKS_NO_ROW;
}
