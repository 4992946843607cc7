/* The rows of a timeline, top to bottom. There can be a hundred thousand, so a row is only a kind
 * and a number, and its name is made when it is shown. */
#pragma once

#include "analysis/runtime/tks-schedule.h"
#include "analysis/shapes/tks-query.h"
#include "chart/tks-palette.h"

typedef enum
{
  TKS_ROW_HEADING, /* Its index is a TksRowGroup. */
  TKS_ROW_ACTIVITY,
  TKS_ROW_CAP,
  TKS_ROW_PAUSES,
  TKS_ROW_NONMOVING,
  TKS_ROW_HEAP,
  TKS_ROW_ALLOCATION,
  TKS_ROW_SPARKS_CREATED,
  TKS_ROW_SPARKS_CONVERTED,
  TKS_ROW_SPARK_POOL,
  TKS_ROW_MARKERS,
  TKS_ROW_MESSAGES,
  TKS_ROW_SPAN,   /* Its index is that of a name in the schedule. */
  TKS_ROW_THREAD, /* Its index is that of a history in the schedule. */
  TKS_N_ROW_KINDS,
} TksRowKind;

typedef enum
{
  TKS_GROUP_CAPS,
  TKS_GROUP_MEMORY,
  TKS_GROUP_SPARKS,
  TKS_GROUP_PROGRAM,
  TKS_GROUP_THREADS,
  TKS_N_ROW_GROUPS,
} TksRowGroup;

typedef struct
{
  TksRowKind kind;
  guint32 index;
} TksRow;

typedef TKS_COLUMN (TksRow) TksRowList;

static inline gboolean
tks_row_equal (TksRow a, TksRow b)
{
  return a.kind == b.kind && a.index == b.index;
}

#define TKS_NO_ROW ((TksRow){ TKS_N_ROW_KINDS })

/* Returns TKS_NONE if @row is not there. */
guint32 tks_row_list_find (const TksRowList *self, TksRow row);

/* The row here, in @schedule, that has the title of @row in @other; or TKS_NO_ROW. */
TksRow tks_row_list_find_namesake (const TksRowList *self, const TksSchedule *schedule, TksRow row,
                                   const TksSchedule *other);

/* The rows that the run has data for, without headings; with a @pattern, those whose names match.
 */
TksRowList tks_timeline_list_rows (const TksSchedule *schedule, const GRegex *pattern);

TksRowGroup tks_row_get_group (TksRow row);
char *tks_row_dup_title (TksRow row, const TksSchedule *schedule);

/* The tracks of a row of states are laid over each other. */
typedef struct
{
  const TksTrack *track;
  guint first_state; /* The row's state for the track's first. */
} TksLayer;

typedef TKS_COLUMN (TksLayer) TksLayers;

typedef struct
{
  const char *title;
  TksColour colour;
} TksStateStyle;

/* Empty for a row of another sort. */
TksLayers tks_row_get_layers (TksRow row, const TksSchedule *schedule);

/* Returns the number of states. They are stacked from the first up. */
guint tks_row_get_styles (TksRow row, const TksTheme *theme, TksStateStyle styles[TKS_MAX_STATES]);
