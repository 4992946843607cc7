/* A run's heap profile with its buckets added up in another way. Never changed. */
#pragma once

#include "model/tks-run.h"

#define TKS_TYPE_GROUPS (tks_groups_get_type ())
G_DECLARE_FINAL_TYPE (TksGroups, tks_groups, TKS, GROUPS, GObject)

struct _TksGroups
{
  GObject parent_instance;
  TksRun *run;
  TksHeap heap;
  TksStrings *strings;
  TksCache *cache;
  GHashTable *buffers;
};

/* Returns the group of @bucket, with any new text in @strings. */
typedef TksBucket (*TksGroupFunc) (const TksRun *run, const TksBucket *bucket, TksStrings *strings,
                                   gconstpointer user_data);

/* Adds up the buckets whose groups have one name, module and label. Without @func they stay as they
 * are.
 * @modules may be NULL, or keep only the buckets of modules such as "Main" or "Data.Map.*". */
TksGroups *tks_groups_new (TksRun *run, TksGroupFunc func, gconstpointer user_data, GStrv modules);
