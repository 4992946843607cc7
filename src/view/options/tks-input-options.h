/* How a file is read, and which part of its run is meant. */
#pragma once

#include "analysis/compare/tks-side.h"
#include "analysis/shapes/tks-query.h"
#include "model/tks-track.h"
#include "view/options/tks-options.h"

#define TKS_TYPE_INPUT_OPTIONS (tks_input_options_get_type ())
G_DECLARE_FINAL_TYPE (TksInputOptions, tks_input_options, TKS, INPUT_OPTIONS, TksOptions)

struct _TksInputOptions
{
  TksOptions parent_instance;
  TksSpan range;
  TksSpan ranges[TKS_N_SIDES]; /* Each end that is not TKS_UNKNOWN overrides that. */
  char *start_marker;
  char *end_marker;
  gboolean is_strict;
  char *executable;
  char *database;
  gboolean keeps_raw_names;
};

#define TKS_RANGE_FLAGS "from to start end "

#define TKS_NAME_FLAGS "executable ipedb raw-names "

/* Narrows @range to the markers. If it @lacks_end, the range keeps the end that it has. */
gboolean tks_input_options_narrow (const TksInputOptions *self, const TksRun *run, TksSpan *range,
                                   gboolean *lacks_end, GError **error);
