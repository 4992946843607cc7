/* All that says what someone is looking at. The window and the command line each fill one in, and
 * every report, table and export is made from one, so they cannot disagree. */
#pragma once

#include "analysis/compare/tks-comparison.h"
#include "view/options/tks-event-options.h"
#include "view/options/tks-heap-options.h"
#include "view/options/tks-output-options.h"
#include "view/options/tks-snapshot-options.h"
#include "view/options/tks-tree-options.h"

/* It owns all that it points to. */
typedef struct
{
  TksRun *run;
  TksSpan range;
  char *title;
  TksPairing *pairing; /* Of a comparison, whose run before is @run. */
  TksSpan after_range;
  GPtrArray *more[TKS_N_SIDES]; /* The GFile of each further run; or NULL. */
  TksRunLoader load;            /* For those. */
  gpointer load_data;

  TksTreeOptions *tree; /* For a comparison, a TksCompareOptions. */
  TksHeapOptions *heap;
  TksTickyOptions *ticky;
  TksEventOptions *events;
  TksSnapshotOptions *snapshot;
  TksOutputOptions *output;

  char *profile_path; /* Near which its source may lie; or NULL. */
  TksTable *table;    /* The one on show, in the order shown; or NULL. */
  GPtrArray *typed;   /* The names of the flags that were given. */
} TksView;

/* Of no run yet, with all defaults. */
TksView tks_view_new (void);
void tks_view_clear (TksView *self);

/* Gives the view a copy of @options in place of those of its kind. */
#define tks_view_set_options(field, options) \
  (g_object_unref (field), (field) = tks_options_copy (options))

void tks_view_set_pairing (TksView *self, TksPairing *pairing, const char *before_title,
                           const char *after_title);

/* Makes each frame give way to its module or its package, as @grouping says. */
gboolean tks_view_group_frames (TksView *self, const char *grouping, GError **error);

/* These two borrow. */
TksQuery tks_view_get_query (const TksView *self);
TksDiffQuery tks_view_get_diff_query (const TksView *self);

/* With trees. The comparison is NULL unless the view is of two runs. Fails as
 * tks_comparison_check(). */
gboolean tks_view_compare (const TksView *self, TksComparison **comparison, GError **error);

/* The first that was given of @flags, which are long names with blanks between them; or NULL. */
const char *tks_view_find_flag (const TksView *self, const char *flags);

/* A flag is obeyed or refused. This fails, with @reason, if any of @flags was given. */
gboolean tks_view_refuse (const TksView *self, const char *flags, const char *reason,
                          GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksView, tks_view_clear)
