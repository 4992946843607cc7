#include "analysis/tks-advice.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

static TksAdvice
instead_of_snapshot (TksAdvice advice)
{
  advice.reason = _ (
      "This file is a heap snapshot, which “thunkscope-cli snapshot” reads. What is wanted here comes from an eventlog.");
  return advice;
}

TksAdvice
tks_advise_on_time (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No time samples"),
    _ ("They come from a profiling build that is run with both -p and -l."),
    {
        { _ ("Build with"), "ghc -prof -fprof-auto -rtsopts Main.hs" },
        { _ ("Run with"), "./Main +RTS -p -l" },
    },
  };

  if (run->graph != NULL)
    return instead_of_snapshot (advice);
  if (run->stack_facts.n_pre_release > 0)
    return tks_advise_on_stacks (run);
  if (tks_program_predates (&run->program, 8, 10))
    advice.reason = _ ("This log’s GHC is too old to record them: they need GHC 8.10 or later.");
  else if (run->format != TKS_FORMAT_EVENTLOG)
    return advice;
  else if (run->cost_centres.frames.len > 1 && run->problems.len > 0)
    advice.reason = _ (
        "Either the program was run without -p, or they were in the part of the log that is lost.");
  else if (run->cost_centres.frames.len > 1)
    advice.reason = _ (
        "The program was built for profiling, but was run without -p or ended before the first sample.");
  return advice;
}

TksAdvice
tks_advise_on_stacks (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No sampled stacks"),
    _ ("They come from a program that uses the ghc-stack-profiler library, with GHC 9.10 or later."),
    {
        { _ ("Build with"), "ghc -threaded -finfo-table-map -rtsopts Main.hs" },
        { _ ("Run with"), "./Main +RTS -l" },
    },
  };

  if (run->graph != NULL)
    return instead_of_snapshot (advice);
  if (run->stack_facts.n_pre_release > 0)
    advice.reason = _ (
        "This log’s stacks come from a pre-release of ghc-stack-profiler, in a format that cannot be read. Use version 0.1 or later.");
  return advice;
}

TksAdvice
tks_advise_on_heap (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No heap profile"),
    _ ("It comes from running with -l and one of the -h flags."),
    {
        { _ ("By closure type, in any build"), "./Main +RTS -hT -l" },
        { _ ("By source line, if built with -finfo-table-map"), "./Main +RTS -hi -l" },
        { _ ("By cost centre, if built with -prof"), "./Main +RTS -hc -l" },
    },
  };

  if (run->graph != NULL)
    return instead_of_snapshot (advice);
  if (tks_program_predates (&run->program, 8, 2))
    advice.reason = _ ("This log’s GHC is too old to record one: it needs GHC 8.2 or later.");
  else if (run->heap.breakdown != TKS_BREAKDOWN_UNKNOWN || run->format == TKS_FORMAT_HP)
    advice = (TksAdvice){
      _ ("No heap census"),
      _ ("Heap profiling was on, but the file ends before its first census."),
      { { _ ("Take censuses more often, by adding"), "+RTS -i0.01" } },
    };
  return advice;
}

TksAdvice
tks_advise_on_ticky (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No ticky samples"),
    _ ("They come from a -ticky build that runs for longer than one -i interval."),
    {
        { _ ("Build with"), "ghc -ticky -ticky-allocd -finfo-table-map -rtsopts Main.hs" },
        { _ ("Run with"), "./Main +RTS -lT" },
    },
  };

  if (run->graph != NULL)
    return instead_of_snapshot (advice);
  if (tks_program_predates (&run->program, 9, 2))
    advice.reason = _ ("This log’s GHC is too old to record them: they need GHC 9.2 or later.");
  return advice;
}

TksAdvice
tks_advise_on_events (void)
{
  return (TksAdvice){
    _ ("No events"),
    _ ("Only an eventlog has them. Any build can write one."),
    {
        { _ ("Build with"), "ghc -eventlog -rtsopts Main.hs" },
        { _ ("Run with"), "./Main +RTS -l" },
    },
  };
}

TksAdvice
tks_advise_on_runtime (const TksRun *run)
{
  TksAdvice advice = tks_advise_on_events ();

  advice.title = _ ("No scheduler or GC events");
  if (run->graph != NULL)
    return instead_of_snapshot (advice);
  if (run->format == TKS_FORMAT_EVENTLOG)
    advice.reason =
        run->problems.len > 0
            ? _ ("Either they were turned off, or they were in the part of the log that is lost.")
            : _ ("They were turned off, as -l-a does. A plain -l records them.");
  return advice;
}

TksAdvice
tks_advise_on_snapshot (void)
{
  return (TksAdvice){
    _ ("No heap snapshot"),
    _ ("One is taken of a running program that links ghc-debug-stub and wraps its main in withGhcDebug."),
    {
        { _ ("Build with"),
          "ghc -threaded -finfo-table-map -fdistinct-constructor-tables Main.hs" },
        { _ ("Run with"), "GHC_DEBUG_SOCKET=debug.socket ./Main" },
        { _ ("Take it with"), "thunkscope-cli snapshot save unix:debug.socket -o Main.snapshot" },
    },
  };
}

const char *
tks_explain_lone_snapshot (void)
{
  return _ (
      "A heap snapshot can be compared only with another snapshot. To go from a -hi band to its closures, open both files as tabs.");
}

gboolean
tks_advice_fail (TksAdvice advice, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  /* Translators: a title such as "No time samples", then a sentence that gives the reason. */
  g_string_printf (text, _ ("%s. %s"), advice.title, advice.reason);
  for (gsize i = 0; advice.steps[i].command != NULL; i++)
    g_string_append_printf (text, "\n  %s: %s", advice.steps[i].purpose, advice.steps[i].command);
  return tks_fail (error, TKS_ERROR_NO_DATA, "%s", text->str);
}
