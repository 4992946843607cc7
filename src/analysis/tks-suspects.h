/* Bands that look like leaks. docs/figures.md has the method. */
#pragma once

#include "analysis/tks-heap-stats.h"

typedef struct
{
  guint32 bucket;
  gsize first_census; /* The stretch through which it grows; both are included. */
  gsize last_census;
  guint64 from_bytes;
  guint64 to_bytes;
  double growth;     /* Through that stretch, in bytes per second; NAN if times are unknown. */
  gboolean is_freed; /* Most of the gain is gone again by the end of the range. */
} TksSuspect;

typedef TKS_COLUMN (TksSuspect) TksSuspects;

/* A short list, the largest gain first. */
TksSuspects tks_suspects_find (const TksHeapStats *stats);

/* Names the bucket as a person would, by binding and location where the run has them. */
char *tks_bucket_dup_description (const TksRun *run, guint32 bucket);

/* A sentence or two, without the name. */
char *tks_suspect_dup_evidence (const TksSuspect *self, const TksHeapStats *stats);

/* A row's subject is its bucket. */
TksTable *tks_suspect_table_new (const TksHeapStats *stats);
