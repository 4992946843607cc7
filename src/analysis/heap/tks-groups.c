#include "analysis/heap/tks-groups.h"

#define UNKNOWN_GROUP "<unknown>"

G_DEFINE_FINAL_TYPE (TksGroups, tks_groups, G_TYPE_OBJECT)

static gboolean
is_in_modules (const TksBucket *bucket, GStrv patterns)
{
  gboolean has_pattern = FALSE;

  for (; *patterns != NULL; patterns++)
    {
      if (**patterns != '\0' && g_pattern_match_simple (*patterns, bucket->module))
        return TRUE;
      has_pattern |= **patterns != '\0';
    }
  return !has_pattern;
}

/* Returns the new bucket, or TKS_NONE, for each of the old. */
static guint32 *
make_groups (TksGroups *regrouped, const TksRun *run, TksGroupFunc func, gconstpointer user_data,
             GStrv modules)
{
  g_autoptr (GHashTable) indices = g_hash_table_new_full (tks_hash_text, g_str_equal, g_free, NULL);
  g_autofree char *list = modules != NULL ? g_strjoinv (",", modules) : g_strdup ("");
  g_auto (GStrv) patterns = g_strsplit_set (list, ", ", -1);
  guint32 *groups = g_new0 (guint32, run->heap.buckets.len + 1);
  TksHeap *heap = &regrouped->heap;
  gboolean has_tables = FALSE;

  for (gsize i = 0; i < run->heap.buckets.len; i++)
    {
      TksBucket group = run->heap.buckets.at[i];
      gpointer known;

      groups[i] = is_in_modules (&group, patterns) ? (guint32) heap->buckets.len : TKS_NONE;
      if (groups[i] == TKS_NONE)
        continue;
      if (func != NULL)
        {
          group = func (run, &run->heap.buckets.at[i], regrouped->strings, user_data);
          group.name = *group.name != '\0' ? group.name : UNKNOWN_GROUP;

          g_autofree char *key = g_strjoin ("\n", group.module, group.name, group.label, NULL);
          if (g_hash_table_lookup_extended (indices, key, NULL, &known))
            {
              groups[i] = GPOINTER_TO_UINT (known);
              continue;
            }
          g_hash_table_insert (indices, g_steal_pointer (&key), GUINT_TO_POINTER (groups[i]));
        }
      tks_column_append (&heap->buckets, group);
      has_tables |= group.info_table != TKS_NONE;
    }
  for (gsize i = 0; i < run->heap.info_tables.len && has_tables; i++)
    tks_column_append (&heap->info_tables, run->heap.info_tables.at[i]);
  return groups;
}

typedef struct
{
  TksCacheEntry entry;
  TksHeap heap; /* Without its buckets. */
  TksCensusBuilder builder;
  TksPublisher publisher;
} Merged;

static void
clear_merged (gpointer data)
{
  Merged *self = data;

  tks_heap_clear (&self->heap);
  tks_column_clear (&self->builder.latest_entries);
  tks_publisher_clear (&self->publisher);
}

static void
merge_entries (TksGroups *regrouped, const TksRun *run, const guint32 *groups)
{
  static const TksCacheEntryKind kind = { sizeof (Merged), clear_merged };
  const TksHeap *heap = &run->heap;
  Merged *self = tks_cache_take (run->cache, &kind, groups, heap->buckets.len * sizeof *groups);
  TksRows fresh = tks_cache_entry_advance (self, &heap->censuses,
                                           ((TksRows){ 0, heap->censuses.len }));

  self->builder.heap = &self->heap;
  for (gsize i = fresh.first; i < fresh.end; i++)
    {
      const TksCensus *census = &heap->censuses.at[i];

      tks_census_builder_open (&self->builder, census->time_ns);
      for (gsize entry = census->first_entry; entry < census->end_entry; entry++)
        if (groups[heap->entry_buckets.at[entry]] != TKS_NONE)
          tks_census_builder_add (&self->builder, groups[heap->entry_buckets.at[entry]],
                                  heap->entry_bytes.at[entry]);
      tks_census_builder_close (&self->builder);
    }

  gsize n_entries = self->heap.entry_bytes.len;
  regrouped->buffers = tks_publisher_begin (&self->publisher);
  tks_column_publish (&self->publisher, &regrouped->heap.censuses, &self->heap.censuses, fresh.end);
  tks_column_publish (&self->publisher, &regrouped->heap.entry_buckets, &self->heap.entry_buckets,
                      n_entries);
  tks_column_publish (&self->publisher, &regrouped->heap.entry_bytes, &self->heap.entry_bytes,
                      n_entries);
  regrouped->cache = tks_cache_entry_dup_dependants (self);
  tks_cache_put_back (self);
}

TksGroups *
tks_groups_new (TksRun *run, TksGroupFunc func, gconstpointer user_data, GStrv modules)
{
  const TksHeap *heap = &run->heap;
  TksGroups *regrouped = g_object_new (TKS_TYPE_GROUPS, NULL);
  g_autofree guint32 *groups = make_groups (regrouped, run, func, user_data, modules);

  regrouped->run = g_object_ref (run);
  regrouped->heap.breakdown = heap->breakdown;
  regrouped->heap.period_ns = heap->period_ns;
  regrouped->heap.is_untimed = heap->is_untimed;
  if (regrouped->heap.buckets.len == heap->buckets.len)
    {
      /* Only the names have changed, as is usual in a comparison. */
      tks_column_borrow (&regrouped->heap.censuses, &heap->censuses);
      tks_column_borrow (&regrouped->heap.entry_buckets, &heap->entry_buckets);
      tks_column_borrow (&regrouped->heap.entry_bytes, &heap->entry_bytes);
      regrouped->cache = tks_cache_ref (run->cache);
    }
  else
    merge_entries (regrouped, run, groups);
  return regrouped;
}

static void
tks_groups_finalize (GObject *object)
{
  TksGroups *self = TKS_GROUPS (object);

  tks_heap_clear (&self->heap);
  tks_strings_free (self->strings);
  tks_cache_unref (self->cache);
  g_clear_pointer (&self->buffers, g_hash_table_unref);
  g_object_unref (self->run);
  G_OBJECT_CLASS (tks_groups_parent_class)->finalize (object);
}

static void
tks_groups_class_init (TksGroupsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_groups_finalize;
}

static void
tks_groups_init (TksGroups *self)
{
  self->strings = tks_strings_new ();
}
