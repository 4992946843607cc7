#include "analysis/findings/tks-recipe.h"

#include "base/tks-strings.h"
#include "model/tks-program.h"

#include <glib/gi18n.h>

#define SOURCE_LINES "-finfo-table-map -fdistinct-constructor-tables"

typedef struct
{
  guint major;
  guint minor;
} Version;

static const struct
{
  const char *name;
  const char *title;
  Version since;
  const char *rts_flags;
  const char *ghc_flags;
  const char *newer_ghc_flags; /* From GHC 9.2 on. */
  gboolean is_profiled;
  const char *library; /* That the program must call. */
  const char *environment;
} recipes[TKS_N_RECIPES] = {
  [TKS_RECIPE_TIMELINE] = { "timeline",
                            N_ ("The timeline, GC pauses and threads"),
                            { 6, 12 },
                            "-l" },
  [TKS_RECIPE_TIME] = { "time",
                        N_ ("A flame graph of cost centres"),
                        { 8, 10 },
                        "-p -l",
                        .is_profiled = TRUE },
  /* The library aborts a program that is not threaded. Up to 0.4 it has no use for the variable. */
  [TKS_RECIPE_STACKS] = { "stacks",
                          N_ ("A flame graph without a profiling build"),
                          { 9, 10 },
                          "-l",
                          "-threaded -finfo-table-map",
                          .library = "ghc-stack-profiler",
                          .environment = "GHC_STACK_PROFILER=1" },
  [TKS_RECIPE_HEAP_BY_TYPE] = { "heap-type", N_ ("The heap by closure type"), { 8, 2 }, "-hT -l" },
  [TKS_RECIPE_HEAP_BY_LINE] = { "heap-line",
                                N_ ("The heap by source line"),
                                { 9, 2 },
                                "-hi -l",
                                SOURCE_LINES },
  [TKS_RECIPE_HEAP_BY_COST_CENTRE] = { "heap-cost-centre",
                                       N_ ("The heap by cost centre"),
                                       { 8, 2 },
                                       "-hc -l",
                                       .is_profiled = TRUE },
  /* The report is exact, where a log of -lT lacks what follows its last sample. */
  [TKS_RECIPE_TICKY] = { "ticky", N_ ("Ticky counters"), { 7, 8 }, "-r", "-ticky -ticky-allocd" },
  [TKS_RECIPE_SNAPSHOT] = { "snapshot",
                            N_ ("A heap snapshot"),
                            { 9, 0 },
                            NULL,
                            "-threaded",
                            SOURCE_LINES,
                            .library = "ghc-debug-stub",
                            .environment = "GHC_DEBUG_SOCKET=debug.socket" },
  [TKS_RECIPE_LIVE] = { "live",
                        N_ ("A running program’s events"),
                        { 9, 0 },
                        "-l",
                        "-threaded",
                        .library = "eventlog-socket",
                        .environment = "GHC_EVENTLOG_UNIX_PATH=events.socket" },
};

const char *
tks_recipe_get_title (TksRecipe self)
{
  return _ (recipes[self].title);
}

static void
append_words (GString *line, const char *words)
{
  if (words != NULL)
    g_string_append (g_string_append (line, line->len > 0 ? " " : ""), words);
}

/* Without -O the costs are those of code that nobody runs. Cost centres that are added after the
 * optimiser disturb it least; cabal and stack add others unless they are told not to. */
static char *
dup_ghc_flags (TksRecipe self, TksTool tool, const char *version)
{
  GString *flags = g_string_new ("-O -fforce-recomp -rtsopts");
  gboolean is_before_9_4 = tks_version_predates (version, 9, 4);

  if (recipes[self].is_profiled && tool == TKS_TOOL_GHC)
    append_words (flags, is_before_9_4 ? "-prof -fprof-auto" : "-prof -fprof-late");
  else if (recipes[self].is_profiled)
    append_words (flags, is_before_9_4 ? "-fprof-auto" : "-fno-prof-auto -fprof-late");
  /* From 9.4 on it is deprecated, which -Werror makes fatal. */
  if (is_before_9_4 && recipes[self].rts_flags != NULL
      && strstr (recipes[self].rts_flags, "-l") != NULL)
    append_words (flags, "-eventlog");
  append_words (flags, recipes[self].ghc_flags);
  if (!tks_version_predates (version, 9, 2))
    append_words (flags, recipes[self].newer_ghc_flags);
  return g_string_free (flags, FALSE);
}

char *
tks_recipe_dup_command (TksRecipe self, TksTool tool, const char *ghc_version,
                        const TksProgram *program)
{
  if (tks_version_predates (ghc_version, recipes[self].since.major, recipes[self].since.minor))
    return NULL;

  g_autofree char *flags = dup_ghc_flags (self, tool, ghc_version);
  const char *profiling[] = { "", " --enable-profiling", " --profile" };
  const char *way = profiling[recipes[self].is_profiled ? tool : TKS_TOOL_GHC];
  g_autofree char *name = program != NULL ? tks_join_arguments (&program->name, 1) : NULL;
  g_autofree char *arguments = program != NULL ? tks_program_dup_own_arguments (program) : NULL;
  g_autofree char *path = g_strconcat ("./", name != NULL ? name : "Main", NULL);
  const char *target = name != NULL ? name : "PROGRAM";
  GString *line = g_string_new (NULL);

  if (tool == TKS_TOOL_GHC)
    g_string_printf (line, "ghc %s Main.hs%s%s &&", flags, name != NULL ? " -o " : "",
                     name != NULL ? name : "");
  else if (tool == TKS_TOOL_STACK)
    g_string_printf (line, "stack build%s --ghc-options='%s' &&", way, flags);
  append_words (line, recipes[self].environment);

  if (tool == TKS_TOOL_GHC)
    append_words (line, path);
  else if (tool == TKS_TOOL_STACK)
    g_string_append_printf (line, " stack exec%s -- %s", way, target);
  else
    g_string_append_printf (line, "%scabal run%s --ghc-options='%s' %s --",
                            line->len > 0 ? " " : "", way, flags, target);
  append_words (line, arguments);
  append_words (line, recipes[self].rts_flags != NULL ? "+RTS" : NULL);
  append_words (line, recipes[self].rts_flags);
  return g_string_free (line, FALSE);
}

TksTable *
tks_recipe_table_new (TksTool tool, const char *ghc_version)
{
  const TksTableColumn columns[] = {
    { "name", NULL, TKS_CELL_TEXT },
    { "title", _ ("To See"), TKS_CELL_TEXT },
    { "since", _ ("From GHC"), TKS_CELL_TEXT },
    { "library", _ ("Library"), TKS_CELL_TEXT },
    { "command", _ ("Command"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));

  for (TksRecipe recipe = TKS_RECIPE_TIMELINE; recipe < TKS_N_RECIPES; recipe++)
    {
      char *command = tks_recipe_dup_command (recipe, tool, ghc_version, NULL);

      if (command != NULL)
        tks_table_add_row (
            table, recipe,
            (TksCell[]){
                TKS_TEXT (recipes[recipe].name),
                TKS_TEXT (tks_recipe_get_title (recipe)),
                tks_table_take_text (table, g_strdup_printf ("%u.%u", recipes[recipe].since.major,
                                                             recipes[recipe].since.minor)),
                TKS_TEXT (recipes[recipe].library),
                tks_table_take_text (table, command),
            });
    }
  return table;
}
