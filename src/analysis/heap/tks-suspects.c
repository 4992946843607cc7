#include "analysis/heap/tks-suspects.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define DEFAULT_PERIOD_NS 100000000
#define WANTED_CENSUSES 40

char *
tks_bucket_dup_description (const TksHeap *heap, guint32 index)
{
  const TksBucket *bucket = &heap->buckets.at[index];
  const TksInfoTable *info = bucket->info_table != TKS_NONE
                                 ? &heap->info_tables.at[bucket->info_table]
                                 : NULL;
  g_autofree char *name = info != NULL && *info->binding != '\0' && *info->type != '\0'
                              ? g_strdup_printf ("%s :: %s", info->binding, info->type)
                              : g_strdup (bucket->name);

  if (*bucket->location == '\0' && info != NULL && *bucket->module != '\0')
    /* Translators: the name of a function or value, then its module. */
    return g_strdup_printf (_ ("%s in %s"), name, bucket->module);
  if (*bucket->location == '\0' || *bucket->location == '<' || bucket->location == bucket->name)
    return g_steal_pointer (&name);
  /* Translators: the name of a function or value, then its place in the source. */
  return g_strdup_printf (_ ("%s at %s"), name, bucket->location);
}

/* A band at the ends of its climb. */
typedef struct
{
  const TksCensus *first;
  const TksCensus *last;
  guint64 from_bytes;
  guint64 to_bytes;
  gboolean is_freed;
} Ends;

static Ends
read_ends (const TksSuspect *suspect, const TksHeapStats *stats)
{
  const TksHeap *heap = stats->heap;
  Ends ends = { &heap->censuses.at[suspect->censuses.first],
                &heap->censuses.at[suspect->censuses.end - 1] };

  ends.from_bytes = tks_census_get_bytes (heap, ends.first, suspect->bucket);
  ends.to_bytes = tks_census_get_bytes (heap, ends.last, suspect->bucket);
  ends.is_freed = tks_census_get_bytes (heap, &heap->censuses.at[stats->censuses.end - 1],
                                        suspect->bucket)
                  < ends.from_bytes / 2 + ends.to_bytes / 2;
  return ends;
}

static char *
dup_evidence (const TksSuspect *suspect, const TksHeapStats *stats)
{
  Ends ends = read_ends (suspect, stats);
  g_autofree char *from = tks_format_bytes ((double) ends.from_bytes);
  g_autofree char *to = tks_format_bytes ((double) ends.to_bytes);
  gulong n_censuses = stats->censuses.end - stats->censuses.first;
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   ngettext ("It grows from %s to %s through %lu of %lu census",
                             "It grows from %s to %s through %lu of %lu censuses", n_censuses),
                   from, to, (gulong) (ends.last - ends.first + 1), n_censuses);
  if (isfinite (suspect->growth))
    {
      g_autofree char *growth = tks_format_growth (suspect->growth);
      g_autofree char *start = tks_format_duration ((double) ends.first->time_ns);
      g_autofree char *end = tks_format_duration ((double) ends.last->time_ns);
      /* Translators: continues "It grows from…". A rate such as "+5 MiB/s", and two times. */
      g_string_append_printf (text, _ (", at %s between %s and %s"), growth, start, end);
    }
  /* Translators: ends "It grows from…". */
  g_string_append (text, ends.is_freed ? _ (", and is freed later.") : _ (", and is not freed."));
  return g_string_free (text, FALSE);
}

char *
tks_heap_dup_interval_flag (const TksHeap *heap, gsize n_censuses)
{
  static const char *const intervals[] = { "0.001", "0.002", "0.005", "0.01", "0.02", "0.05", "0.1",
                                           "0.2",   "0.5",   "1",     "2",    "5",    "10" };
  double period_s = (double) (heap->period_ns > 0 ? heap->period_ns : DEFAULT_PERIOD_NS) / 1e9;
  double wanted_s = period_s * (double) n_censuses / WANTED_CENSUSES;
  gsize i = G_N_ELEMENTS (intervals) - 1;

  while (i > 0 && g_ascii_strtod (intervals[i], NULL) > wanted_s)
    i--;
  return g_strconcat ("-i", intervals[i], NULL);
}

static void
append_companions (GString *text, const TksHeapStats *stats)
{
  const TksHeap *heap = stats->heap;
  const TksLeak *leak = &stats->leak;
  g_autofree char *largest = tks_bucket_dup_description (heap, leak->suspects[1].bucket);
  g_autofree char *from = tks_format_bytes (
      (double) heap->censuses.at[leak->censuses.first].total_bytes);
  g_autofree char *to = tks_format_bytes (
      (double) heap->censuses.at[leak->censuses.end - 1].total_bytes);

  g_string_append_c (text, ' ');
  g_string_append_printf (
      text,
      leak->n_suspects == 2
          ? _ ("Together with %s, it takes the heap from %s to %s.")
          : _ ("Together with %s and other bands, it takes the heap from %s to %s."),
      largest, from, to);
}

const char *
tks_leak_explain_next_step (const TksHeapStats *stats)
{
  const TksHeap *heap = stats->heap;
  const TksSuspect *cause = &stats->leak.suspects[0];
  const TksBucket *bucket = &heap->buckets.at[cause->bucket];

  if (heap->breakdown == TKS_BREAKDOWN_CLOSURE_TYPE)
    return cause->is_thunk
               ? _ (
                   "These are unevaluated thunks. A profile by source line (-hi) or by cost centre (-hc) tells where they are made.")
               : _ (
                   "A profile by source line (-hi) or by cost centre (-hc) tells where it is made.");
  if (heap->breakdown == TKS_BREAKDOWN_INFO_TABLE && bucket->info_table == TKS_NONE)
    return _ (
        "It is made by the runtime, or by code that was built without -finfo-table-map. A profile by closure type (-hT) tells what it is.");
  return cause->is_thunk ? _ ("It is an unevaluated thunk: force it where it is stored.") : NULL;
}

char *
tks_leak_dup_message (const TksHeapStats *stats)
{
  const TksHeap *heap = stats->heap;
  const TksLeak *leak = &stats->leak;
  g_autofree char *name = tks_bucket_dup_description (heap, leak->suspects[0].bucket);
  g_autofree char *evidence = dup_evidence (&leak->suspects[0], stats);
  const char *next_step = tks_leak_explain_next_step (stats);
  gsize n_censuses = leak->censuses.end - leak->censuses.first;
  GString *text = g_string_new (NULL);

  /* Translators: the name of a heap bucket, then a sentence such as "It grows from…". */
  g_string_printf (text, _ ("Leak suspect: %s. %s"), name, evidence);
  if (leak->n_suspects > 1)
    append_companions (text, stats);
  if (next_step != NULL)
    g_string_append_printf (text, " %s", next_step);
  if (n_censuses < TKS_ENOUGH_CENSUSES)
    {
      g_autofree char *flag = tks_heap_dup_interval_flag (heap, n_censuses);

      g_string_append_c (text, ' ');
      g_string_append_printf (
          text, _ ("A shorter interval, such as +RTS %s, would make this surer."), flag);
    }
  return g_string_free (text, FALSE);
}

TksTable *
tks_suspect_table_new (const TksHeapStats *stats)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Bucket"), TKS_CELL_TEXT },
    { "module", NULL, TKS_CELL_TEXT },
    { "location", NULL, TKS_CELL_TEXT },
    { "growth_bytes_per_s", _ ("Growth"), TKS_CELL_GROWTH },
    { "from_bytes", NULL, TKS_CELL_BYTES },
    { "to_bytes", NULL, TKS_CELL_BYTES },
    { "from_ns", NULL, TKS_CELL_INSTANT },
    { "to_ns", NULL, TKS_CELL_INSTANT },
    { "freed", NULL, TKS_CELL_FLAG },
    { "evidence", _ ("Evidence"), TKS_CELL_TEXT },
  };
  const TksHeap *heap = stats->heap;
  TksTable *table = tks_table_new (stats->owner, columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; i < stats->leak.n_suspects; i++)
    {
      const TksSuspect *suspect = &stats->leak.suspects[i];
      const TksBucket *bucket = &heap->buckets.at[suspect->bucket];
      Ends ends = read_ends (suspect, stats);

      tks_table_add_row (table, suspect->bucket,
                         (TksCell[]){
                             TKS_TEXT (bucket->name),
                             TKS_TEXT (bucket->module),
                             TKS_TEXT (bucket->location),
                             TKS_REAL (suspect->growth),
                             TKS_AMOUNT (ends.from_bytes),
                             TKS_AMOUNT (ends.to_bytes),
                             TKS_AMOUNT (heap->is_untimed ? TKS_UNKNOWN : ends.first->time_ns),
                             TKS_AMOUNT (heap->is_untimed ? TKS_UNKNOWN : ends.last->time_ns),
                             TKS_AMOUNT (ends.is_freed),
                             tks_table_take_text (table, dup_evidence (suspect, stats)),
                         });
    }
  return table;
}
