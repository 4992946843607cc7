/* Which part of a run a question is about, and how its stacks are to be weighed. */
#pragma once

#include "analysis/shapes/tks-transform.h"
#include "model/tks-run.h"

typedef enum
{
  TKS_BUILT_INS_BUSY, /* All but IDLE. */
  TKS_BUILT_INS_ALL,
  TKS_BUILT_INS_NONE, /* As +RTS -p counts. */
} TksBuiltIns;

typedef enum
{
  TKS_TREE_DEFAULT, /* The first profile that the run has. Those follow, as in TksProfileKind. */
  TKS_TREE_COST_CENTRES,
  TKS_TREE_RECORDING,
  TKS_TREE_STACKS,
  TKS_TREE_SPANS, /* That the program marks. They are worked out when they are first wanted. */
  TKS_TREE_HEAP,  /* The residency of a -hc profile. */
} TksTreeKind;

typedef enum
{
  TKS_LANES_MERGED,
  TKS_LANES_CAPABILITY,
  TKS_LANES_THREAD,
} TksLanes;

typedef enum
{
  TKS_GROUP_BY_FUNCTION,
  TKS_GROUP_BY_MODULE,
  TKS_GROUP_BY_FILE,
  TKS_GROUP_BY_PACKAGE,
} TksGrouping;

typedef enum
{
  TKS_COLOUR_BY_MODULE,
  TKS_COLOUR_BY_PACKAGE,
} TksColouring;

typedef struct
{
  TksSpan range; /* Both ends are included. */

  /* For trees. */
  TksTreeKind kind;
  TksWeight weight;
  TksBuiltIns built_ins;
  TksDialect dialect;
  TksLanes lanes;
  gboolean in_time_order; /* Also gives the tree its sequence, and the lanes that that needs. */
  gboolean keeps_lanes;   /* Even then takes @lanes as they are. */
  gboolean keeps_places;  /* Does not merge the places in a function. */
  TksOwnership ownership;
  TksGrouping grouping; /* By module or by package, each frame gives way to that of its group. */
  TksColouring colouring;
  gsize census_number;   /* Of the heap, from 1; 0 is the mean over the range. */
  GPtrArray *transforms; /* Applied in order; or NULL. Shared by copies, and so never changed. */
} TksQuery;

TksQuery tks_query_copy (const TksQuery *self);
void tks_query_clear (TksQuery *self);
gboolean tks_query_equal (const TksQuery *a, const TksQuery *b);

/* @transforms may be NULL. */
GPtrArray *tks_transforms_copy (const GPtrArray *transforms);

/* Takes over @transform. */
void tks_query_add_transform (TksQuery *self, TksTransform *transform);

static inline guint
tks_query_count_transforms (const TksQuery *self)
{
  return self->transforms != NULL ? self->transforms->len : 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksQuery, tks_query_clear)

#define TKS_WHOLE_RUN ((TksSpan){ 0, G_MAXUINT64 })
#define TKS_QUERY_INIT ((TksQuery){ .range = TKS_WHOLE_RUN })

static inline gboolean
tks_span_equal (TksSpan a, TksSpan b)
{
  return a.start_ns == b.start_ns && a.end_ns == b.end_ns;
}

static inline gboolean
tks_span_is_whole (TksSpan self)
{
  return tks_span_equal (self, TKS_WHOLE_RUN);
}

/* The rows within @range of a column that is sorted by time. */
#define tks_rows_within(column, range)                            \
  ((TksRows){ tks_column_count_before (column, (range).start_ns), \
              tks_column_count_until (column, MAX ((range).start_ns, (range).end_ns)) })

/* The first marker from @from_ns on whose text begins with @prefix, or NULL. It follows @after,
 * unless that is NULL. */
const TksMarker *tks_run_find_marker (const TksRun *run, guint64 from_ns, const TksMarker *after,
                                      const char *prefix);
