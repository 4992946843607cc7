#include "view/options/tks-runtime-options.h"

#include "view/tks-enums.h"

static const TksOption table[] = {
  { "list", TKS_OPTION_CHOICE, offsetof (TksRuntimeOptions, list),
    .get_choices = tks_runtime_list_get_type },
  { "longer-than", TKS_OPTION_TIME, offsetof (TksRuntimeOptions, lengths.above_ns) },
  { "up-to", TKS_OPTION_TIME, offsetof (TksRuntimeOptions, lengths.up_to_ns),
    .initial = G_MAXUINT64 },
  { "span", TKS_OPTION_TEXT, offsetof (TksRuntimeOptions, span) },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksRuntimeOptions, tks_runtime_options, TKS_TYPE_OPTIONS, table)
