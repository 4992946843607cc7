#include "analysis/findings/tks-summary.h"

#include "analysis/findings/tks-nameless.h"
#include "analysis/findings/tks-verdict.h"
#include "analysis/heap/tks-ticky-table.h"
#include "analysis/runtime/tks-gc-report.h"
#include "analysis/snapshot/tks-snapshot-summary.h"
#include "analysis/time/tks-lost-ticks.h"
#include "analysis/tks-enums.h"

#include <glib/gi18n.h>

static void
add_start (TksReport *report, GDateTime *started)
{
  g_autoptr (GDateTime) local = started != NULL ? g_date_time_to_local (started) : NULL;
  g_autofree char *for_programs = started != NULL ? g_date_time_format (started, "%FT%TZ") : NULL;
  g_autofree char *for_people = local != NULL ? g_date_time_format (local, "%F %T %Z") : NULL;

  tks_report_add (report, "started", NULL, TKS_CELL_TEXT, TKS_TEXT (for_programs));
  tks_report_add (report, NULL, _ ("Started"), TKS_CELL_TEXT, TKS_TEXT (for_people));
}

static void
add_arguments (TksReport *report, const TksProgram *program, TksAudience audience)
{
  g_auto (GStrv) public = tks_program_list_public_arguments (program);
  TksProgram shown = *program;

  if (audience == TKS_FOR_OTHERS)
    {
      shown.arguments.at = (const char **) public;
      shown.arguments.len = g_strv_length (public);
    }

  g_auto (GStrv) flags = tks_program_list_rts_flags (&shown);
  g_autofree char *command_line = tks_join_arguments (shown.arguments.at, shown.arguments.len);
  g_autofree char *rts_flags = tks_join_arguments ((const char *const *) flags,
                                                   g_strv_length (flags));

  tks_report_add (report, "command_line", _ ("Command line"), TKS_CELL_TEXT,
                  TKS_TEXT (command_line));
  if (audience == TKS_FOR_OTHERS)
    tks_report_note (report, _ ("Without the program’s own arguments"));
  tks_report_add (report, "rts_flags", _ ("RTS flags"), TKS_CELL_TEXT, TKS_TEXT (rts_flags));
}

const char *
tks_run_get_duration_title (const TksRun *run)
{
  if (run->format == TKS_FORMAT_PROF)
    return _ ("Profiled time");
  return run->format == TKS_FORMAT_HP ? _ ("CPU time") : _ ("Elapsed");
}

static void
add_program (TksReport *report, const TksRun *run, guint64 duration_ns, TksAudience audience)
{
  static const char *const formats[] = {
    [TKS_FORMAT_EVENTLOG] = "eventlog", [TKS_FORMAT_PROF] = "prof",   [TKS_FORMAT_HP] = "hp",
    [TKS_FORMAT_SNAPSHOT] = "snapshot", [TKS_FORMAT_TICKY] = "ticky",
  };
  const TksProgram *program = &run->program;
  gboolean is_log = run->format == TKS_FORMAT_EVENTLOG;

  tks_report_begin_section (report, NULL, _ ("Program"));
  tks_report_add (report, "format", NULL, TKS_CELL_TEXT, TKS_TEXT (formats[run->format]));
  tks_report_add (report, "program", _ ("Name"), TKS_CELL_TEXT, TKS_TEXT (program->name));
  add_arguments (report, program, audience);
  tks_report_add (report, "ghc_version", _ ("GHC version"), TKS_CELL_TEXT,
                  TKS_TEXT (program->ghc_version));
  tks_report_add (report, "rts", _ ("Runtime system"), TKS_CELL_TEXT, TKS_TEXT (program->rts_name));
  add_start (report, program->started);
  tks_report_add (report, "date", _ ("Date"), TKS_CELL_TEXT, TKS_TEXT (program->date));
  tks_report_add (report, "capabilities", _ ("Capabilities"), TKS_CELL_COUNT,
                  tks_cell_unless_zero (is_log ? run->runtime.caps.len : program->n_processors));
  tks_report_add (report, "duration_ns", tks_run_get_duration_title (run), TKS_CELL_DURATION,
                  TKS_AMOUNT (tks_run_has_time_axis (run) || run->format == TKS_FORMAT_PROF
                                  ? duration_ns
                                  : TKS_UNKNOWN));
  if (run->format == TKS_FORMAT_PROF)
    tks_report_note (report, _ ("Its ticks, which leave out waiting, and under -p also GC"));
  if (run->format == TKS_FORMAT_HP)
    tks_report_note (report, _ ("Outside GC, up to the last census"));
  if (run->gaps.len > 0)
    tks_report_note (report, _ ("Without the gaps in logging"));
  else if (tks_run_get_span (run).start_ns > 0)
    tks_report_note (report, _ ("The log begins in the middle of the run"));
  tks_report_add (report, "events", _ ("Events"), TKS_CELL_COUNT,
                  tks_cell_unless_zero (run->n_events));
  tks_report_add (report, "unknown_events",
                  run->n_unknown_events > 0 ? _ ("Events of unknown kinds") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (is_log ? run->n_unknown_events : TKS_UNKNOWN));
  tks_report_add (report, "markers", run->markers.len > 0 ? _ ("Markers") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (run->markers.len));
  tks_report_add (report, "gaps", run->gaps.len > 0 ? _ ("Gaps in logging") : NULL, TKS_CELL_COUNT,
                  TKS_AMOUNT (run->gaps.len));
  tks_report_add (report, "executable", _ ("Names from"), TKS_CELL_TEXT,
                  TKS_TEXT (run->names.executable));
  tks_report_add (report, "report", _ ("Read with"), TKS_CELL_TEXT, TKS_TEXT (run->names.report));
  tks_report_nameless (report, run);
  tks_report_add (report, "complete", _ ("Complete"), TKS_CELL_FLAG,
                  TKS_AMOUNT (run->problems.len == 0));
}

static guint64
sum_of (const TksAmountColumn *amounts)
{
  guint64 sum = 0;

  for (gsize i = 0; i < amounts->len; i++)
    sum += amounts->at[i];
  return sum;
}

static void
add_time (TksReport *report, const TksRun *run, TksSpan range)
{
  const TksProfile *profile = run->cost_centres;
  TksRows rows = tks_rows_within (&profile->samples, range);

  tks_report_begin_section (report, "time", _ ("Time profile"));
  if (!tks_profile_has_data (profile))
    return;
  if (profile->samples.len > 0)
    {
      tks_report_add (report, "samples", _ ("Samples"), TKS_CELL_COUNT,
                      TKS_AMOUNT (rows.end - rows.first));
      tks_report_note (report, _ ("With GC and idle samples, which +RTS -p leaves out"));
      tks_report_lost_ticks (report, run, range);
    }
  else
    {
      tks_report_add (report, "samples", _ ("Ticks"), TKS_CELL_COUNT,
                      TKS_AMOUNT (profile->n_ticks));
      tks_report_add (report, "allocated_bytes", _ ("Allocated"), TKS_CELL_BYTES,
                      TKS_AMOUNT (profile->allocated_bytes));
      tks_report_note (report, _ ("Without the overhead of profiling"));
      tks_report_add (report, "entries", _ ("Entries"), TKS_CELL_COUNT,
                      TKS_AMOUNT (sum_of (&profile->costs[TKS_WEIGHT_ENTRIES])));
    }
  tks_report_add (report, "interval_ns", _ ("Sampling interval"), TKS_CELL_DURATION,
                  tks_cell_unless_zero (profile->interval_ns));
}

static void
add_stacks (TksReport *report, const TksRun *run, TksSpan range)
{
  const TksStackFacts *facts = &run->stack_facts;
  TksRows rows = tks_rows_within (&run->profiles[TKS_PROFILE_STACKS].samples, range);

  tks_report_begin_section (report, "stacks", _ ("Sampled stacks"));
  if (!tks_profile_has_data (&run->profiles[TKS_PROFILE_STACKS]))
    return;
  tks_report_add (report, "samples", _ ("Samples"), TKS_CELL_COUNT,
                  TKS_AMOUNT (rows.end - rows.first));
  tks_report_note (report, _ ("Of running and waiting threads, so not CPU time"));
  tks_report_add (report, "spacing_ns", _ ("Median spacing"), TKS_CELL_DURATION,
                  tks_cell_unless_zero (run->profiles[TKS_PROFILE_STACKS].spacing_ns));
  tks_report_add (report, "dialect", NULL, TKS_CELL_TEXT,
                  TKS_TEXT (tks_enum_get_nick (
                      TKS_TYPE_DIALECT, facts->has_wide_threads ? TKS_DIALECT_C : facts->dialect)));
  tks_report_add (
      report, NULL, _ ("ghc-stack-profiler"), TKS_CELL_TEXT,
      TKS_TEXT (facts->dialect == TKS_DIALECT_A ? _ ("0.1 or 0.2") : _ ("0.3 or later")));
  if (facts->dialect_is_guessed)
    tks_report_note (report, _ ("A guess. If it is wrong, the stacks are upside down"));
  tks_report_add (report, "dialect_guessed", NULL, TKS_CELL_FLAG,
                  TKS_AMOUNT (facts->dialect_is_guessed));
  tks_report_add (report, "skipped_messages",
                  facts->n_skipped > 0 ? _ ("Malformed or unfinished messages") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (facts->n_skipped));
}

static void
add_recording (TksReport *report, const TksRun *run, TksSpan range)
{
  const TksRecordingFacts *facts = &run->recording;
  const TksProfile *profile = &run->profiles[TKS_PROFILE_RECORDING];
  TksRows rows = tks_rows_within (&profile->samples, range);
  gboolean is_whole = facts->has_totals && tks_run_get_elapsed (run, range) >= run->last_ns;

  tks_report_begin_section (report, "recording", _ ("Recording"));
  if (facts->version == 0)
    return;
  tks_report_add (report, "samples", facts->trigger != TKS_TRIGGER_NONE ? _ ("Samples") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (rows.end - rows.first));
  tks_report_note (report, facts->trigger == TKS_TRIGGER_PERF ? _ ("Of user time, by perf events")
                                                              : _ ("Of user time, by a timer"));
  tks_report_add (report, "trigger", NULL, TKS_CELL_TEXT,
                  TKS_TEXT (((const char *[]){ NULL, "perf", "timer" })[facts->trigger]));
  tks_report_add (report, "interval_ns", NULL, TKS_CELL_DURATION,
                  tks_cell_unless_zero (profile->interval_ns));
  tks_report_add (report, "cut", facts->n_cut > 0 ? _ ("Stacks too deep to read whole") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (facts->n_cut));
  tks_report_add (report, "unwalked",
                  facts->n_unwalked > 0 ? _ ("Stacks that could not be walked") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (facts->n_unwalked));
  tks_report_add (report, "lost", facts->n_lost > 0 ? _ ("Samples lost to a slow disk") : NULL,
                  TKS_CELL_COUNT, TKS_AMOUNT (facts->n_lost));
  tks_report_add (report, "user_ns", _ ("User time"), TKS_CELL_DURATION,
                  TKS_AMOUNT (is_whole ? facts->user_ns : TKS_UNKNOWN));
  tks_report_add (report, "system_ns", _ ("System time"), TKS_CELL_DURATION,
                  TKS_AMOUNT (is_whole ? facts->system_ns : TKS_UNKNOWN));
  tks_report_note (report, _ ("In the kernel, where no samples are taken"));
  tks_report_add (report, "max_resident_bytes", _ ("Peak resident size"), TKS_CELL_BYTES,
                  tks_cell_unless_zero (is_whole ? facts->max_resident_bytes : 0));
}

static void
add_heap (TksReport *report, const TksHeapStats *stats)
{
  tks_report_begin_section (report, "heap", _ ("Heap profile"));
  if (stats->heap->censuses.len > 0)
    tks_heap_stats_report (stats, report);
}

static void
add_ticky (TksReport *report, TksRun *run, TksSpan range)
{
  tks_report_begin_section (report, "ticky", _ ("Ticky counters"));
  if (run->ticky.samples.len == 0)
    return;

  g_autoptr (TksTable) table = tks_ticky_table_new (run, range);
  tks_ticky_table_report (table, run, range, report);
}

TksTable *
tks_problem_table_new (TksRun *run)
{
  gboolean has_times = TRUE;

  for (gsize i = 0; i < run->problems.len; i++)
    has_times &= run->problems.at[i].time_ns > 0;

  const TksTableColumn columns[] = {
    { NULL, has_times ? _ ("At") : NULL, TKS_CELL_INSTANT },
    { "offset", has_times ? NULL : _ ("At Byte"), TKS_CELL_COUNT },
    { "bytes_lost", _ ("Bytes Lost"), TKS_CELL_COUNT },
    { "message", _ ("Problem"), TKS_CELL_TEXT },
    { "time_ns", NULL, TKS_CELL_INSTANT },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));

  for (guint32 i = 0; i < run->problems.len; i++)
    {
      const TksProblem *problem = &run->problems.at[i];
      tks_table_add_row (
          table, i,
          (TksCell[]){ TKS_AMOUNT (problem->time_ns), TKS_AMOUNT (problem->offset),
                       TKS_AMOUNT (problem->bytes_lost),
                       tks_table_take_text (table, tks_problem_dup_message (problem)),
                       tks_cell_unless_zero (problem->time_ns) });
    }
  return table;
}

static TksReport *
add_figures (TksReport *report, const TksHeapStats *stats, TksSpan range, TksAudience audience)
{
  TksRun *run = stats->run;

  add_program (report, run, tks_run_get_elapsed (run, range), audience);
  tks_report_snapshot (report, run->graph);
  add_time (report, run, range);
  add_recording (report, run, range);
  add_stacks (report, run, range);
  add_heap (report, stats);
  add_ticky (report, run, range);
  tks_report_gc (report, run, range);
  tks_report_nonmoving (report, run, range);
  tks_report_sparks (report, run, range);
  tks_report_begin_section (report, NULL, _ ("Problems"));
  tks_report_set_table (report, "problems", tks_problem_table_new (run));
  return report;
}

TksReport *
tks_summary_new (TksRun *run, TksSpan range, TksAudience audience, const TksOwnership *ownership)
{
  TksReport *report = tks_report_new ();
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, range);

  tks_report_answer (report, stats, range, ownership != NULL ? ownership : &(TksOwnership){ 0 });
  return add_figures (report, stats, range, audience);
}

TksReport *
tks_figures_new (TksRun *run, TksSpan range)
{
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, range);

  return add_figures (tks_report_new (), stats, range, TKS_FOR_OTHERS);
}

TksReport *
tks_brief_new (TksRun *run)
{
  TksReport *report = tks_report_new ();
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (run, NULL, TKS_WHOLE_RUN);

  tks_report_answer (report, stats, TKS_WHOLE_RUN, &(TksOwnership){ 0 });
  add_recording (report, run, TKS_WHOLE_RUN);
  return report;
}
