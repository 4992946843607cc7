/* How to build and run a program so that it records something. All advice on that comes from here,
 * and tests/toolchain builds and runs each. */
#pragma once

#include "analysis/shapes/tks-table.h"
#include "model/tks-program.h"

typedef enum
{
  TKS_RECIPE_NONE,
  TKS_RECIPE_TIMELINE,
  TKS_RECIPE_TIME,
  TKS_RECIPE_STACKS,
  TKS_RECIPE_HEAP_BY_TYPE,
  TKS_RECIPE_HEAP_BY_LINE,
  TKS_RECIPE_HEAP_BY_COST_CENTRE,
  TKS_RECIPE_TICKY,
  TKS_RECIPE_SNAPSHOT,
  TKS_RECIPE_LIVE,
  TKS_N_RECIPES, /*< skip >*/
} TksRecipe;

typedef enum
{
  TKS_TOOL_GHC,
  TKS_TOOL_CABAL,
  TKS_TOOL_STACK,
} TksTool;

/* Translated, such as "The heap by closure type". */
const char *tks_recipe_get_title (TksRecipe self);

/* A line for a shell; NULL if @ghc_version is too old. If that is NULL, it is for a current GHC.
 * It runs @program as that was run, unless that is NULL. */
char *tks_recipe_dup_command (TksRecipe self, TksTool tool, const char *ghc_version,
                              const TksProgram *program);

/* All that @ghc_version allows. */
TksTable *tks_recipe_table_new (TksTool tool, const char *ghc_version);
