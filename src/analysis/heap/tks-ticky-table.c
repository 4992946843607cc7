#include "analysis/heap/tks-ticky-table.h"

#include "analysis/runtime/tks-gc-figures.h"

#include <glib/gi18n.h>

#define WORD_BYTES 8

typedef struct
{
  TksCacheEntry entry;
  TKS_COLUMN (TksTickySample) by_counter;
} Sums;

static void
clear_sums (gpointer data)
{
  tks_column_clear (&((Sums *) data)->by_counter);
}

static Sums *
take_sums (const TksRun *run, TksSpan range)
{
  static const TksCacheEntryKind kind = { sizeof (Sums), clear_sums };
  const TksTicky *ticky = &run->ticky;
  Sums *sums = tks_cache_take (run->cache, &kind, NULL, 0);
  TksRows rows = tks_cache_entry_advance (sums, &ticky->samples,
                                          tks_rows_within (&ticky->samples, range));

  tks_column_pad (&sums->by_counter, ticky->counters.len + 1, (TksTickySample){ 0 });
  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksTickySample *sample = &ticky->samples.at[i];
      TksTickySample *sum = &sums->by_counter.at[sample->counter];

      sum->entries += sample->entries;
      sum->allocs += sample->allocs;
      sum->allocd += sample->allocd;
    }
  return sums;
}

/* A closure has a header, a word for each free variable, and if it is a thunk one for its result.
 */
static guint64
count_closures (const TksTickyCounter *counter, guint64 allocd)
{
  if (counter->free_variables == NULL)
    return TKS_UNKNOWN;
  return allocd
         / (WORD_BYTES
            * (strlen (counter->free_variables) + (*counter->arguments == '\0' ? 2 : 1)));
}

TksTable *
tks_ticky_table_new (TksRun *run, TksSpan range)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Counter"), TKS_CELL_TEXT },
    { "entries", _ ("Entries"), TKS_CELL_COUNT },
    { "allocs_bytes", _ ("Allocates"), TKS_CELL_BYTES },
    { "allocs_share", _ ("Of All"), TKS_CELL_SHARE },
    { "allocs_per_entry_bytes", _ ("Per Entry"), TKS_CELL_BYTES },
    { "allocd_bytes", _ ("Allocated For"), TKS_CELL_BYTES },
    { "closures", _ ("Closures"), TKS_CELL_COUNT },
    { "entries_per_closure", _ ("Entries Each"), TKS_CELL_RATIO },
    { "arguments", _ ("Arguments"), TKS_CELL_TEXT },
    { "free_variables", _ ("Free Variables"), TKS_CELL_TEXT },
    { "closure_type", _ ("Closure"), TKS_CELL_TEXT },
    { "type", _ ("Type"), TKS_CELL_TEXT },
    { "module", _ ("Module"), TKS_CELL_TEXT },
    { "location", _ ("Location"), TKS_CELL_TEXT },
    { "raw_name", _ ("Compiler’s Name"), TKS_CELL_TEXT },
  };
  TksTable *table = tks_table_new (run, columns, G_N_ELEMENTS (columns));
  Sums *sums = take_sums (run, range);
  guint64 allocated = tks_gc_figures (run, range).allocated_bytes;

  for (guint32 i = 0; i < run->ticky.counters.len; i++)
    {
      const TksTickyCounter *counter = &run->ticky.counters.at[i];
      const TksTickySample *sum = &sums->by_counter.at[i];
      guint64 n_closures = count_closures (counter, sum->allocd);

      if (sum->entries + sum->allocs + sum->allocd > 0)
        tks_table_add_row (
            table, i,
            (TksCell[]){
                TKS_TEXT (counter->name),
                TKS_AMOUNT (sum->entries),
                TKS_AMOUNT (sum->allocs),
                TKS_REAL (tks_share_of (sum->allocs, allocated != TKS_UNKNOWN ? allocated : 0)),
                TKS_AMOUNT (sum->entries > 0 ? sum->allocs / sum->entries : TKS_UNKNOWN),
                TKS_AMOUNT (sum->allocd),
                TKS_AMOUNT (n_closures),
                TKS_REAL (tks_share_of (sum->entries, n_closures != TKS_UNKNOWN ? n_closures : 0)),
                TKS_TEXT (counter->arguments),
                TKS_TEXT (counter->free_variables),
                TKS_TEXT (counter->info.closure_type),
                TKS_TEXT (counter->info.type),
                TKS_TEXT (counter->info.module),
                TKS_TEXT (counter->info.location),
                TKS_TEXT (counter->raw_name),
            });
    }
  tks_cache_put_back (sums);
  tks_table_set_order (table, "allocs_bytes");
  return table;
}

static guint64
sum_column (const TksTable *table, const char *key)
{
  guint column = tks_table_find_column (table, key);
  guint64 sum = 0;

  for (gsize row = 0; row < tks_table_count_rows (table); row++)
    sum += tks_table_get (table, row, column).amount;
  return sum;
}

void
tks_ticky_table_report (const TksTable *table, const TksRun *run, TksSpan range, TksReport *report)
{
  guint64 allocs = sum_column (table, "allocs_bytes");
  guint64 allocated = tks_gc_figures (run, range).allocated_bytes;

  tks_report_add (report, "counters", _ ("Counters"), TKS_CELL_COUNT,
                  TKS_AMOUNT (tks_table_count_rows (table)));
  tks_report_add (report, "entries", _ ("Entries"), TKS_CELL_COUNT,
                  TKS_AMOUNT (sum_column (table, "entries")));
  if (run->format == TKS_FORMAT_EVENTLOG)
    tks_report_note (report, _ ("What was counted after the last sample is not in the log"));
  tks_report_add (report, "allocs_bytes", _ ("Allocation counted"), TKS_CELL_BYTES,
                  TKS_AMOUNT (allocs));
  tks_report_add (report, "allocs_share", _ ("Of all allocation"), TKS_CELL_SHARE,
                  TKS_REAL (tks_share_of (allocs, allocated != TKS_UNKNOWN ? allocated : 0)));
}
