#include "analysis/findings/tks-advice.h"

#include "base/tks-error.h"
#include "base/tks-strings.h"

#include <glib/gi18n.h>

/* Where the run's own compiler is too old for them all, the recipes are for a current one. */
static TksAdvice
advise (const TksRun *run, TksAdvice advice)
{
  const char *version = run->program.ghc_version;
  g_autofree char *command = tks_recipe_dup_command (advice.recipes[0], TKS_TOOL_GHC, version,
                                                     NULL);

  if (version != NULL && command != NULL)
    g_strlcpy (advice.ghc_version, version, sizeof advice.ghc_version);
  if (run->program.name != NULL && *run->program.name != '\0')
    advice.program = &run->program;
  if (run->graph != NULL)
    advice.reason = _ (
        "This file is a heap snapshot, which “thunkscope-cli snapshot” reads. What is wanted here comes from an eventlog.");
  return advice;
}

char *
tks_advice_dup_command (const TksAdvice *self, gsize index, TksTool tool)
{
  return tks_recipe_dup_command (self->recipes[index], tool,
                                 *self->ghc_version != '\0' ? self->ghc_version : NULL,
                                 self->program);
}

char *
tks_advice_dup_record_command (const TksAdvice *self)
{
  const TksProgram *program = self->program;
  g_autofree char *path = program != NULL ? tks_join_arguments (program->arguments.at, 1)
                                          : g_strdup ("./PROGRAM");
  g_autofree char *arguments = program != NULL ? tks_program_dup_own_arguments (program) : NULL;

  if (self->record_flags == NULL || (program != NULL && tks_program_predates (program, 9, 0)))
    return NULL;
  return g_strconcat ("thunkscope-cli record ", self->record_flags, "-- ", path,
                      arguments != NULL ? " " : NULL, arguments, NULL);
}

TksAdvice
tks_advise_on_time (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No time samples"),
    _ ("“thunkscope-cli record” takes them of any executable. Or run a profiling build with both -p and -l."),
    { TKS_RECIPE_TIME },
    .record_flags = "",
    .control = "start-time",
  };

  if (run->stack_facts.n_pre_release > 0 || run->stack_facts.n_skipped > 0)
    return tks_advise_on_stacks (run);
  if (tks_program_predates (&run->program, 8, 10))
    advice.reason = _ ("This log’s GHC is too old to record them: they need GHC 8.10 or later.");
  else if (run->format != TKS_FORMAT_EVENTLOG)
    return advise (run, advice);
  else if (run->cost_centres->frames.len > 1 && run->problems.len > 0)
    advice.reason = _ (
        "Either the program was run without -p, or they were in the part of the log that is lost.");
  else if (run->cost_centres->frames.len > 1)
    advice.reason = _ (
        "The program was built for profiling, but was run without -p or ended before the first sample.");
  return advise (run, advice);
}

TksAdvice
tks_advise_on_stacks (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No sampled stacks"),
    _ ("They come from a program that uses the ghc-stack-profiler library, with GHC 9.10 or later."),
    { TKS_RECIPE_STACKS },
  };

  if (run->stack_facts.n_pre_release > 0)
    advice.reason = _ (
        "This log’s stacks come from a pre-release of ghc-stack-profiler, in a format that cannot be read. Use version 0.1 or later.");
  else if (run->stack_facts.n_skipped > 0)
    advice.reason = _ ("This log has them, but they cannot be read.");
  return advise (run, advice);
}

TksAdvice
tks_advise_on_heap (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No heap profile"),
    _ ("It comes from running with -l and one of the -h flags."),
    { TKS_RECIPE_HEAP_BY_TYPE, TKS_RECIPE_HEAP_BY_LINE, TKS_RECIPE_HEAP_BY_COST_CENTRE },
    .record_flags = "--heap type ",
    .control = "start-heap",
  };

  if (tks_program_predates (&run->program, 8, 2))
    advice.reason = _ ("This log’s GHC is too old to record one: it needs GHC 8.2 or later.");
  else if (run->heap.breakdown != TKS_BREAKDOWN_UNKNOWN || run->format == TKS_FORMAT_HP)
    advice = (TksAdvice){
      _ ("No heap census"),
      run->problems.len > 0
          ? _ ("Heap profiling was on, but no census has come through whole.")
          : _ (
              "Heap profiling was on, but the program ended before the first census. Take them more often, by adding +RTS -i0.01"),
      .control = "start-heap",
    };
  return advise (run, advice);
}

TksAdvice
tks_advise_on_ticky (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No ticky samples"),
    _ ("They come from a -ticky build. Open the .ticky file that +RTS -r writes, or with GHC 9.2 or later the eventlog of +RTS -lT."),
    { TKS_RECIPE_TICKY },
  };

  return advise (run, advice);
}

TksAdvice
tks_advise_on_events (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No events"),
    _ ("Only an eventlog has them. Any build can write one."),
    { TKS_RECIPE_TIMELINE },
    .record_flags = "",
  };

  return advise (run, advice);
}

TksAdvice
tks_advise_on_runtime (const TksRun *run)
{
  TksAdvice advice = tks_advise_on_events (run);

  advice.title = _ ("No scheduler or GC events");

  if (run->format == TKS_FORMAT_EVENTLOG)
    advice.reason =
        run->problems.len > 0
            ? _ ("Either they were turned off, or they were in the part of the log that is lost.")
            : _ ("They were turned off, as -l-a does. A plain -l records them.");
  return advise (run, advice);
}

TksAdvice
tks_advise_on_snapshot (const TksRun *run)
{
  TksAdvice advice = {
    _ ("No heap snapshot"),
    _ ("One is taken of a running program that links ghc-debug-stub and wraps its main in withGhcDebug. Take it with “thunkscope-cli snapshot save unix:debug.socket -o FILE”."),
    { TKS_RECIPE_SNAPSHOT },
  };

  return advise (run, advice);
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

  /* This may go into the log of a CI job, where the program's own arguments do not belong. */
  advice.program = NULL;

  /* Translators: a title such as "No time samples", then a sentence that gives the reason. */
  g_string_printf (text, _ ("%s. %s"), advice.title, advice.reason);
  for (gsize i = 0; advice.recipes[i] != TKS_RECIPE_NONE; i++)
    {
      g_autofree char *command = tks_advice_dup_command (&advice, i, TKS_TOOL_GHC);

      if (command != NULL)
        g_string_append_printf (text, "\n  %s:\n    %s", tks_recipe_get_title (advice.recipes[i]),
                                command);
    }
  if (advice.recipes[0] != TKS_RECIPE_NONE)
    g_string_append_printf (
        text, "\n  %s",
        _ ("For cabal, stack or another GHC, see “thunkscope-cli recipes --help”."));
  return tks_fail (error, TKS_ERROR_NO_DATA, "%s", text->str);
}

const char *
tks_explain_lack_of_runs (void)
{
  return _ (
      "The log has no scheduler events, which say when threads run. +RTS -l or -ls records them.");
}
