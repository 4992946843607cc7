/* What is recorded of a program. */
#pragma once

#include "view/options/tks-options.h"

typedef enum
{
  TKS_CENSUSES_NONE,
  TKS_CENSUSES_TYPE,
  TKS_CENSUSES_INFO,
  TKS_CENSUSES_COST_CENTRE,
} TksCensuses;

/* What tuning is to make least. */
typedef enum
{
  TKS_GOAL_TIME,
  TKS_GOAL_MEMORY,
  TKS_GOAL_PAUSE,
  TKS_N_GOALS, /*< skip >*/
} TksGoal;

#define TKS_TYPE_RECORD_OPTIONS (tks_record_options_get_type ())
G_DECLARE_FINAL_TYPE (TksRecordOptions, tks_record_options, TKS, RECORD_OPTIONS, TksOptions)

struct _TksRecordOptions
{
  TksOptions parent_instance;

  guint64 rate;
  guint64 duration_ns; /* Or 0. */
  TksCensuses heap;
  guint64 n_runs; /* 0 is one, and no folder. */
  guint64 pid;
  gboolean is_dry_run;
  gboolean without_log;
  gboolean without_perf;

  /* Of tuning. */
  TksGoal goal;
  guint64 budget_ns;
};

/* On virtual cores, each hundred a second slows a program by nearly 2%. */
#define TKS_DEFAULT_RATE 100
#define TKS_MAX_RATE 5000

/* A name in @folder that no recording or report has yet: that of the program, with a number. */
char *tks_choose_recording_path (const char *folder, const char *const *command);
