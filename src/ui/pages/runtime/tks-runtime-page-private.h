#pragma once

#include "analysis/runtime/tks-runtime-tables.h"
#include "ui/pages/runtime/tks-runtime-page.h"
#include "ui/pages/runtime/tks-timeline-view.h"
#include "ui/widgets/tks-chip-bar.h"
#include "ui/widgets/tks-details.h"
#include "view/options/tks-runtime-options.h"

/* One question about a range, and its answer. */
typedef struct
{
  TksSchedule *schedule;
  TksSpan range;
  TksRuntimeList list;
  guint32 span_name;   /* Whose durations are wanted; TKS_NONE for those of the pauses. */
  guint32 listed_name; /* Of the slowest spans; or TKS_NONE for all. */
  TksLengths lengths;
  GRegex *pattern;

  TksTable *table;
  gboolean is_grouped; /* Its rows are groups of threads. */
  TksReport *summary;
  TksReport *spread;
  TksTable *histogram;
} TksRuntimeFigures;

struct _TksRuntimePage
{
  TksPage page;
  TksRuntimeOptions *options;

  GtkEditable *time_entry;
  TksTimelineView *timeline;
  GtkScrollbar *scrollbar;
  GtkWidget *list_buttons;
  TksChipBar *chips;
  GtkStack *lists;

  GtkBox *summary;
  TksDetails *details;

  TksSchedule *schedule;   /* NULL until it has been worked out. */
  gboolean awaits_threads; /* The latest question to @rows_job asks for their histories. */
  TksRuntimeFigures shown;

  guint32 awaited_pause; /* To go to once there is a schedule, or TKS_NONE. */
  gboolean has_jumped;
  TksSpan before_jump;
};

/* Whether it has the schedule of the session's run. */
gboolean tks_runtime_page_is_current (TksRuntimePage *self);

/* Has the threads' histories worked out, if they are needed and missing. */
void tks_runtime_page_check_threads (TksRuntimePage *self);

/* In tks-runtime-figures.c. */
void tks_runtime_figures_clear (TksRuntimeFigures *self);
void tks_runtime_page_refresh_figures (TksRuntimePage *self);
void tks_runtime_page_show_details (TksRuntimePage *self);

/* In tks-runtime-actions.c. */

void tks_runtime_page_add_shortcuts (GtkWidgetClass *widget_class);
void tks_runtime_page_add_actions (TksRuntimePage *self);
void tks_runtime_page_pick (TksRuntimePage *self, TksTimelinePick pick, gboolean reveals);
void tks_runtime_page_go_to_pause (TksRuntimePage *self, guint32 collection);
void tks_runtime_page_go_to_time (TksRuntimePage *self, guint64 time_ns, double length_ns);
