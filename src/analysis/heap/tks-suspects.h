/* Puts a leak into words, and its bands into a table. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"

/* What grows, by how much, what becomes of it, and what to record next. There must be a leak. */
char *tks_leak_dup_message (const TksHeapStats *stats);

/* A flag such as "-i0.02" that gives about 40 censuses in place of @n_censuses. */
char *tks_heap_dup_interval_flag (const TksHeap *heap, gsize n_censuses);

/* A row's subject is its bucket. */
TksTable *tks_suspect_table_new (const TksHeapStats *stats);

/* The part of that which says what to do, or NULL. */
const char *tks_leak_explain_next_step (const TksHeapStats *stats);

/* Names the bucket as a person would, by binding and location where the run has them. */
char *tks_bucket_dup_description (const TksHeap *heap, guint32 index);
