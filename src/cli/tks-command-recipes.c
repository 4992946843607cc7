#include "analysis/findings/tks-recipe.h"
#include "analysis/tks-enums.h"
#include "base/tks-error.h"
#include "cli/tks-commands.h"
#include "cli/tks-print.h"

#include <glib/gi18n.h>

static gboolean
run_recipes (TksInvocation *invocation, GError **error)
{
  g_autofree char *version = NULL;
  g_autofree char *tool_name = NULL;
  const GOptionEntry entries[] = {
    { "ghc", 0, 0, G_OPTION_ARG_FILENAME, &version,
      N_ ("For this compiler, such as 9.2; the default is a current one"), N_ ("VERSION") },
    { "tool", 0, 0, G_OPTION_ARG_FILENAME, &tool_name, N_ ("What builds the program"),
      "ghc|cabal|stack" },
    G_OPTION_ENTRY_NULL,
  };

  if (!tks_invocation_parse (invocation, entries, 0, error))
    return FALSE;

  int tool = tool_name != NULL ? tks_enum_find (TKS_TYPE_TOOL, tool_name) : TKS_TOOL_GHC;
  if (tool < 0)
    return tks_fail_choice (error, "--tool", "ghc, cabal, stack", tool_name);
  if (version != NULL && !g_regex_match_simple ("^\\d+(\\.\\d+)+$", version, G_REGEX_RAW, 0))
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--ghc takes a version such as 9.6, not “%s”"),
                     version);

  g_autoptr (TksReport) report = tks_report_new ();
  tks_report_begin_section (report, NULL, _ ("Recipes"));
  tks_report_set_table (report, "rows", tks_recipe_table_new ((TksTool) tool, version));
  return tks_invocation_print (invocation, report, error);
}

const TksCommand tks_command_recipes = {
  "recipes", NULL,        N_ ("Show how to build and run a program to record each kind of profile"),
  "",        run_recipes,
};
