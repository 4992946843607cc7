#include "analysis/time/tks-lost-ticks.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

#define MIN_TICKS 50

typedef struct
{
  TksCacheEntry entry;
  gsize n_ticks;
} TickCount;

/* Every tick samples each capability, but capabilities can be added. The first is always there. */
static gsize
count_ticks (const TksProfile *profile, TksRows rows)
{
  static const TksCacheEntryKind kind = { sizeof (TickCount) };

  if (profile->lanes.len < 2)
    return rows.end - rows.first;

  guint32 lane = profile->samples.at[0].lane;
  if (rows.end - rows.first == profile->samples.len)
    return profile->lanes.at[lane].n_ticks;

  TickCount *count = tks_cache_take (profile->cache, &kind, &lane, sizeof lane);
  TksRows fresh = tks_cache_entry_advance (count, &profile->samples, rows);
  gsize n_ticks = count->n_ticks;

  for (gsize i = fresh.first; i < fresh.end; i++)
    n_ticks += profile->samples.at[i].lane == lane;
  count->n_ticks = n_ticks;
  tks_cache_put_back (count);
  return n_ticks;
}

double
tks_run_measure_lost_ticks (const TksRun *run, TksSpan range)
{
  const TksProfile *profile = run->cost_centres;
  TksRows rows = tks_rows_within (&profile->samples, range);

  if (rows.end <= rows.first || profile->interval_ns == 0)
    return (double) NAN;

  TksSpan sampled = { profile->samples.at[rows.first].time_ns,
                      profile->samples.at[rows.end - 1].time_ns };
  guint64 n_due = tks_run_get_elapsed (run, sampled) / profile->interval_ns + 1;
  return n_due < MIN_TICKS ? (double) NAN
                           : 1 - MIN (tks_share_of (count_ticks (profile, rows), n_due), 1);
}

char *
tks_lost_ticks_explain (double share)
{
  g_autofree char *lost = tks_format_share (share);

  if (!(share >= TKS_NOTABLE_TICK_LOSS))
    return NULL;
  return g_strdup_printf (
      _ ("%s of the profiler’s ticks are missing, probably as the machine was busy. Its times are that much below the elapsed time."),
      lost);
}

void
tks_report_lost_ticks (TksReport *report, const TksRun *run, TksSpan range)
{
  double share = tks_run_measure_lost_ticks (run, range);

  tks_report_add (report, "lost_tick_share", share >= 0.01 ? _ ("Ticks lost") : NULL,
                  TKS_CELL_SHARE, TKS_REAL (share));
  tks_report_note (report, _ ("The samples add up to that much less than the elapsed time"));
}
