/* The two sides of a comparison. tks_run_both() works on them at once. */
#pragma once

#include "base/tks-pipeline.h"

typedef enum
{
  TKS_BEFORE,
  TKS_AFTER,
  TKS_N_SIDES,
} TksSide;
