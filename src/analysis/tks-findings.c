#include "analysis/tks-findings.h"

#include "analysis/tks-gc-figures.h"
#include "analysis/tks-suspects.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

/* Below these, start-up decides the figures or nobody would notice them. */
#define MIN_DURATION_NS 100000000
#define MIN_PAUSE_NS 10000000
#define MIN_COLLECTIONS 10
#define MIN_SPARKS 100
#define MIN_UNUSED_BYTES ((guint64) 64 << 20)

#define PAUSE_FACTOR 10
#define HEAP_FACTOR 5

/* Takes over @message. */
static void
add (TksTable *table, const char *kind, guint32 subject, char *message)
{
  tks_table_add_row (table, subject,
                     (TksCell[]){ TKS_TEXT (kind), tks_table_take_text (table, message) });
}

static void
find_leaks (TksTable *table, const TksHeapStats *stats)
{
  TksSuspects suspects = tks_suspects_find (stats);

  for (gsize i = 0; i < suspects.len; i++)
    {
      g_autofree char *name = tks_bucket_dup_description (stats->run, suspects.at[i].bucket);
      g_autofree char *evidence = tks_suspect_dup_evidence (&suspects.at[i], stats);

      /* Translators: the name of a heap bucket, then a sentence such as "It grows from…". */
      add (table, "leak", suspects.at[i].bucket,
           g_strdup_printf (_ ("Leak suspect: %s. %s"), name, evidence));
    }
  tks_column_clear (&suspects);
}

static void
find_costly_gc (TksTable *table, const TksGcFigures *gc, guint64 duration_ns)
{
  if (gc->all.elapsed_ns <= duration_ns / 2)
    return;

  g_autofree char *elapsed = tks_format_duration ((double) gc->all.elapsed_ns);
  g_autofree char *share = tks_format_share (
      MIN (tks_share_of (gc->all.elapsed_ns, duration_ns), 1));
  add (
      table, "gc-time", TKS_NONE,
      g_strdup_printf (
          _ ("Garbage collection takes %s of the time, %s in all. Try a larger allocation area, such as +RTS -A64m."),
          share, elapsed));
}

static void
find_long_pause (TksTable *table, const TksRuntime *runtime, TksSpan range)
{
  TksRows rows = tks_rows_within (&runtime->collections, range);
  guint64 longest_ns = 0;
  guint64 next_ns = 0;
  gsize worst = 0;

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksCollection *collection = &runtime->collections.at[i];
      guint64 pause_ns = collection->end_ns - collection->start_ns;

      next_ns = MAX (next_ns, MIN (pause_ns, longest_ns));
      worst = pause_ns > longest_ns ? i : worst;
      longest_ns = MAX (longest_ns, pause_ns);
    }
  if (rows.end - rows.first < MIN_COLLECTIONS || longest_ns < MIN_PAUSE_NS
      || longest_ns / PAUSE_FACTOR < next_ns)
    return;

  g_autofree char *longest = tks_format_duration ((double) longest_ns);
  g_autofree char *next = tks_format_duration ((double) next_ns);
  g_autofree char *start = tks_cell_format (TKS_AMOUNT (runtime->collections.at[worst].start_ns),
                                            TKS_CELL_INSTANT);
  add (
      table, "long-pause", (guint32) worst,
      g_strdup_printf (
          _ ("The pause at %s lasts %s, and no other more than %s. If latency matters, try +RTS --nonmoving-gc, in a program that is linked with -threaded."),
          start, longest, next));
}

static void
find_idle_capabilities (TksTable *table, const TksRuntime *runtime, TksSpan range,
                        guint64 mutator_ns)
{
  double running_ns = 0;

  if (runtime->caps.len < 2 || mutator_ns < MIN_DURATION_NS)
    return;
  for (gsize cap = 0; cap < runtime->caps.len; cap++)
    {
      guint64 totals[TKS_MAX_STATES];

      tks_track_measure (&runtime->caps.at[cap].threads.runs, range, totals);
      running_ns += (double) totals[0];
    }

  /* A log without scheduler events says nothing of it. */
  double n_busy = running_ns / (double) mutator_ns;
  if (running_ns > 0 && n_busy < 0.4 * (double) runtime->caps.len)
    add (
        table, "idle-capabilities", TKS_NONE,
        g_strdup_printf (
            ngettext (
                "Outside GC, on average %.1f of %u capability runs Haskell code. Try fewer, such as +RTS -N%u.",
                "Outside GC, on average %.1f of %u capabilities run Haskell code. Try fewer, such as +RTS -N%u.",
                runtime->caps.len),
            n_busy, (guint) runtime->caps.len, (guint) ceil (n_busy)));
}

static void
find_wasted_sparks (TksTable *table, const TksRuntime *runtime, TksSpan range)
{
  guint64 counts[TKS_N_SPARK_COUNTERS];

  if (!tks_spark_figures (runtime, range, counts))
    return;

  guint64 total = tks_sparks_total (counts);
  g_autofree char *all = tks_format_count (total);
  g_autofree char *fizzled = tks_format_count (counts[TKS_SPARKS_FIZZLED]);

  /* In a range, sparks made before it can fizzle. */
  if (total >= MIN_SPARKS && counts[TKS_SPARKS_FIZZLED] > total / 2
      && counts[TKS_SPARKS_FIZZLED] <= total)
    add (
        table, "fizzled-sparks", TKS_NONE,
        g_strdup_printf (
            ngettext (
                "%s of %s spark fizzles: its value is needed before another capability starts on it. Try larger pieces of work, or more capabilities with +RTS -N.",
                "%s of %s sparks fizzle: their value is needed before another capability starts on it. Try larger pieces of work, or more capabilities with +RTS -N.",
                total),
            fizzled, all));
}

static void
find_oversized_heap (TksTable *table, const TksGcFigures *gc)
{
  /* A single major collection is the one at exit, when little is live. */
  if (gc->max_heap_bytes == TKS_UNKNOWN || gc->max_live_bytes == TKS_UNKNOWN || gc->live_samples < 3
      || gc->max_heap_bytes / HEAP_FACTOR < gc->max_live_bytes
      || gc->max_heap_bytes - gc->max_live_bytes < MIN_UNUSED_BYTES)
    return;

  g_autofree char *heap = tks_format_bytes ((double) gc->max_heap_bytes);
  g_autofree char *live = tks_format_bytes ((double) gc->max_live_bytes);
  add (
      table, "large-heap", TKS_NONE,
      g_strdup_printf (
          _ ("The heap reaches %s, but no major collection finds more than %s live. Try a smaller allocation area with +RTS -A."),
          heap, live));
}

TksTable *
tks_finding_table_new (const TksHeapStats *stats, TksSpan range, guint64 duration_ns)
{
  const TksTableColumn columns[] = {
    { "kind", NULL, TKS_CELL_TEXT },
    { "message", _ ("Finding"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (stats->run, columns, G_N_ELEMENTS (columns));
  const TksRuntime *runtime = &stats->run->runtime;

  find_leaks (table, stats);
  find_wasted_sparks (table, runtime, range);

  /* Each census forces a major collection, so with them the collector is not seen as it is. */
  if (!tks_runtime_has_gc (runtime) || stats->run->heap.censuses.len > 0
      || duration_ns < MIN_DURATION_NS)
    return table;

  TksGcFigures gc = tks_gc_figures (runtime, range);
  find_costly_gc (table, &gc, duration_ns);
  find_long_pause (table, runtime, range);
  find_idle_capabilities (table, runtime, range,
                          duration_ns - MIN (gc.all.elapsed_ns, duration_ns));
  find_oversized_heap (table, &gc);
  return table;
}
