/* Threads by their labels, for a program that has too many to list. */
#pragma once

#include "analysis/shapes/tks-table.h"

#define TKS_MANY_THREADS 500

/* Adds up the rows of a table of threads whose labels differ only in their numbers. A row's subject
 * is its own number, and its "pattern" matches the names of its threads. */
TksTable *tks_thread_group_table_new (const TksTable *threads);
