/* A heap profile: censuses, each listing the live bytes of the buckets that had any. */
#pragma once

#include "base/tks-column.h"
#include "base/tks-strings.h"
#include "snapshot/tks-info-table.h"

/* Numbered as in the eventlog. */
typedef enum
{
  TKS_BREAKDOWN_UNKNOWN,
  TKS_BREAKDOWN_COST_CENTRE,
  TKS_BREAKDOWN_MODULE,
  TKS_BREAKDOWN_DESCRIPTION,
  TKS_BREAKDOWN_TYPE,
  TKS_BREAKDOWN_RETAINER,
  TKS_BREAKDOWN_BIOGRAPHY,
  TKS_BREAKDOWN_CLOSURE_TYPE,
  TKS_BREAKDOWN_INFO_TABLE,
  TKS_BREAKDOWN_ERA,
  TKS_N_BREAKDOWNS,
} TksBreakdown;

typedef struct
{
  const char *name;     /* As a person would call it. */
  const char *module;   /* Empty if unknown. */
  const char *location; /* Empty if unknown. */
  const char *label;    /* As the runtime wrote it; NULL where it wrote none. */
  guint32 node;         /* That stack, in the run's cost centres; else TKS_NONE. */
  guint32 info_table;   /* In the heap's @info_tables, or TKS_NONE. */
  const char *raw_name; /* This and the next may be NULL. */
  const char *package;
  gboolean is_mine;
} TksBucket;

typedef struct
{
  guint64 time_ns;
  guint64 total_bytes;
  gsize first_entry;
  gsize end_entry;
} TksCensus;

typedef struct
{
  TksBreakdown breakdown;
  guint64 period_ns; /* As asked for with -i. Real gaps are longer and uneven. */

  /* With a biography filter, the log does not say when censuses were taken. Their times then only
   * give their order. */
  gboolean is_untimed;

  TKS_COLUMN (TksBucket) buckets;
  TKS_COLUMN (TksInfoTable) info_tables;
  TKS_COLUMN (TksCensus) censuses; /* By time. */

  /* The entries of all censuses. A census lists a bucket at most once. */
  TksIndexColumn entry_buckets;
  TksAmountColumn entry_bytes;
} TksHeap;

void tks_heap_clear (TksHeap *self);

/* @label also names it, until something better is known. */
guint32 tks_heap_add_bucket (TksHeap *self, const char *label, guint32 node);

/* From GHC 10.0 on, -hi pools all closures that have no entry in the info-table map. */
#define TKS_NO_SOURCE_NAME "<no source information>"

/* By the form of its labels, for a file that does not say. */
TksBreakdown tks_heap_guess_breakdown (const TksHeap *self);

/* Adds up the buckets that have one name and module. */
void tks_heap_merge_equal_buckets (TksHeap *self);

guint64 tks_census_get_bytes (const TksHeap *heap, const TksCensus *census, guint32 bucket);

/* The RTS flag, such as "-hc"; NULL if unknown. */
const char *tks_breakdown_get_flag (TksBreakdown self);

/* What a bucket is, such as "cost-centre stack (-hc)"; NULL if unknown. */
char *tks_heap_dup_breakdown_title (const TksHeap *self);

/* Adds censuses to a heap. One that is never closed leaves no trace. */
typedef struct
{
  TksHeap *heap;
  gboolean is_open;
  TksCensus open;
  TKS_COLUMN (gsize) latest_entries; /* For each bucket. */
  gsize n_kept_buckets;              /* When the last census was closed. */
  gboolean has_dropped_buckets;
} TksCensusBuilder;

void tks_census_builder_open (TksCensusBuilder *self, guint64 time_ns);

static inline void
tks_census_builder_add (TksCensusBuilder *self, guint32 bucket, guint64 bytes)
{
  TksHeap *heap = self->heap;

  tks_column_pad (&self->latest_entries, (gsize) bucket + 1, G_MAXSIZE);
  self->open.total_bytes += bytes;

  /* Distinct closures can share a name, and so a bucket can be listed twice. */
  gsize entry = self->latest_entries.at[bucket];
  if (entry >= self->open.first_entry && entry < heap->entry_bytes.len
      && heap->entry_buckets.at[entry] == bucket)
    {
      heap->entry_bytes.at[entry] += bytes;
      return;
    }
  self->latest_entries.at[bucket] = heap->entry_bytes.len;
  tks_column_append (&heap->entry_buckets, bucket);
  tks_column_append (&heap->entry_bytes, bytes);
}

void tks_census_builder_close (TksCensusBuilder *self);

/* Returns whether a census was open. */
gboolean tks_census_builder_drop (TksCensusBuilder *self);

void tks_census_builder_keep_first (TksCensusBuilder *self, gsize n_censuses);

/* Drops an open census, removes the buckets that only dropped ones had, and sorts the rest. */
void tks_census_builder_finish (TksCensusBuilder *self);
