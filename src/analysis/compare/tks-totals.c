#include "analysis/compare/tks-totals.h"

#include <glib/gi18n.h>

#define MEBIBYTE (1 << 20)

const TksMetric tks_metrics[TKS_N_METRICS] = {
  /* Translators: each figure has a heading, and a name within a sentence. */
  { NULL, "duration_ns", N_ ("Elapsed"), N_ ("time"), TKS_CELL_DURATION, TKS_NOISE_OF_TIME },
  { "recording", "user_ns", N_ ("User time"), N_ ("user time"), TKS_CELL_DURATION,
    TKS_NOISE_OF_TIME },
  { "gc", "elapsed_ns", N_ ("Time in GC"), N_ ("time in GC"), TKS_CELL_DURATION,
    TKS_NOISE_OF_GC_TIME },
  { "gc", "mutator_ns", N_ ("Outside GC"), N_ ("time outside GC"), TKS_CELL_DURATION,
    TKS_NOISE_OF_TIME },
  { "gc",
    "allocated_bytes",
    N_ ("Allocated"),
    N_ ("allocation"),
    TKS_CELL_BYTES,
    { 0.001, 0, 1.02, 0, TRUE } },
  { "time",
    "allocated_bytes",
    N_ ("Allocated"),
    N_ ("allocation"),
    TKS_CELL_BYTES,
    { 0.001, 0, 1.02, 0, TRUE } },
  { "gc", "copied_bytes", N_ ("Copied"), N_ ("copying"), TKS_CELL_BYTES, TKS_NOISE_OF_RESIDENCY },
  { "gc", "max_live_bytes", N_ ("Max. residency"), N_ ("maximum residency"), TKS_CELL_BYTES,
    TKS_NOISE_OF_RESIDENCY },
  { "gc",
    "max_heap_bytes",
    N_ ("Memory in use"),
    N_ ("memory in use"),
    TKS_CELL_BYTES,
    { 0.01, MEBIBYTE, 1.5, 4 * MEBIBYTE } },
  { "recording",
    "max_resident_bytes",
    N_ ("Resident size"),
    N_ ("resident size"),
    TKS_CELL_BYTES,
    { 0.02, MEBIBYTE, 1.5, 4 * MEBIBYTE } },
  { "heap", "peak_bytes", N_ ("Census peak"), N_ ("the peak of the heap"), TKS_CELL_BYTES,
    TKS_NOISE_OF_RESIDENCY },
  { "gc", "collections", N_ ("Collections"), N_ ("collections"), TKS_CELL_COUNT,
    TKS_NOISE_OF_COUNT },
  { "gc", "major_collections", N_ ("Major ones"), N_ ("major collections"), TKS_CELL_COUNT,
    TKS_NOISE_OF_COUNT },
  { "gc", "max_pause_ns", N_ ("Longest pause"), N_ ("the longest pause"), TKS_CELL_DURATION,
    TKS_NOISE_OF_TAIL },
  { "nonmoving", "max_sync_ns", N_ ("Longest sync"), N_ ("the longest sync"), TKS_CELL_DURATION,
    TKS_NOISE_OF_TAIL },
  { "snapshot",
    "bytes",
    N_ ("Live size"),
    N_ ("live size"),
    TKS_CELL_BYTES,
    { 0.01, 0, 1.02, 0, TRUE } },
  { "snapshot",
    "closures",
    N_ ("Closures"),
    N_ ("closures"),
    TKS_CELL_COUNT,
    { 0.01, 0, 1.02, 0, TRUE } },
};

const TksMetric *
tks_metric_find (const char *key)
{
  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    if (g_str_equal (tks_metrics[kind].key, key))
      return &tks_metrics[kind];
  return NULL;
}

char *
tks_metrics_dup_keys (void)
{
  GString *keys = g_string_new (NULL);

  for (const TksMetric *metric = tks_metrics; metric < tks_metrics + TKS_N_METRICS; metric++)
    if (metric == tks_metric_find (metric->key))
      g_string_append (g_string_append (keys, keys->len > 0 ? ", " : ""), metric->key);
  return g_string_free (keys, FALSE);
}

void
tks_totals_add (TksTotals *self, const TksReport *figures)
{
  for (TksMetricKind kind = 0; kind < TKS_N_METRICS; kind++)
    {
      const TksFact *fact = tks_report_find (figures, tks_metrics[kind].section,
                                             tks_metrics[kind].key);

      if (fact != NULL && fact->value.amount != TKS_UNKNOWN)
        tks_moments_append (&self->of[kind], (double) fact->value.amount);
    }
  self->n_runs++;
}

TksCell
tks_totals_get_cell (const TksTotals *self, TksMetricKind kind)
{
  return TKS_AMOUNT (tks_totals_have (self, kind) ? tks_round_amount (self->of[kind].mean)
                                                  : TKS_UNKNOWN);
}

TksEstimate
tks_totals_estimate (const TksTotals *before, const TksTotals *after, TksMetricKind kind,
                     double risk)
{
  return tks_estimate ((TksMoments[]){ before->of[kind], after->of[kind] },
                       &tks_metrics[kind].noise, risk);
}
