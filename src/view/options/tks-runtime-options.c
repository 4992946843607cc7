#include "view/options/tks-runtime-options.h"

#include "view/tks-enums.h"

static const TksOption table[] = {
  { "list", TKS_OPTION_CHOICE, offsetof (TksRuntimeOptions, list),
    .get_choices = tks_runtime_list_get_type },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksRuntimeOptions, tks_runtime_options, TKS_TYPE_OPTIONS, table)
