#include "view/options/tks-input-options.h"

#include "analysis/shapes/tks-cell.h"
#include "base/tks-error.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksInputOptions, field)
#define OF_SIDE(field) AT (TIME, field), .initial = TKS_UNKNOWN, .argument = N_ ("TIME"), .help =

static const TksOption table[] = {
  { "from", AT (TIME, range.start_ns), N_ ("Start at a time such as 1.5s or 200ms"), N_ ("TIME") },
  { "to", AT (TIME, range.end_ns), N_ ("End at this time"), N_ ("TIME"), .initial = G_MAXUINT64 },
  { "start", AT (TEXT, start_marker), N_ ("Start at the first marker that begins with TEXT"),
    N_ ("TEXT"), .letter = 's' },
  { "end", AT (TEXT, end_marker), N_ ("End at the next marker that begins with TEXT"), N_ ("TEXT"),
    .letter = 'e' },
  { "strict", AT (SWITCH, is_strict), N_ ("Fail if the input is damaged or incomplete") },
  { "executable", AT (TEXT, executable),
    N_ ("Take the names that the file lacks from this executable"), N_ ("FILE") },
  { "ipedb", AT (TEXT, database),
    N_ ("Or from this ipedb database, or another log of the same build"), N_ ("FILE") },
  { "raw-names", AT (SWITCH, keeps_raw_names), N_ ("Keep the compiler’s names") },
  { "before-from",
    OF_SIDE (ranges[TKS_BEFORE].start_ns) N_ ("As --from, for the first file alone") },
  { "before-to", OF_SIDE (ranges[TKS_BEFORE].end_ns) N_ ("As --to, for the first file alone") },
  { "after-from",
    OF_SIDE (ranges[TKS_AFTER].start_ns) N_ ("As --from, for the second file alone") },
  { "after-to", OF_SIDE (ranges[TKS_AFTER].end_ns) N_ ("As --to, for the second file alone") },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksInputOptions, tks_input_options, TKS_TYPE_OPTIONS, table)

static const char *
explain_lack_of_time (const TksRun *run)
{
  if (run->graph != NULL)
    return _ ("A heap snapshot is of one moment, so no range of time can be taken from it");
  if (run->format == TKS_FORMAT_TICKY)
    return _ (
        "A ticky report has totals alone, so no range of time can be taken from it. Open the .eventlog file that +RTS -lT writes");
  return _ (
      "A .prof file has totals alone, so no range of time can be taken from it. Open the .eventlog file that +RTS -p -l writes");
}

static gboolean
check_range (const TksRun *run, TksSpan range, GError **error)
{
  TksSpan whole = tks_run_get_span (run);

  if (range.start_ns <= whole.end_ns && range.end_ns >= whole.start_ns)
    return TRUE;

  g_autofree char *start = tks_format_duration ((double) whole.start_ns);
  g_autofree char *end = tks_format_duration ((double) whole.end_ns);
  return tks_fail (error, TKS_ERROR_NO_DATA,
                   _ ("The range of time lies outside the run, which is from %s to %s"), start,
                   end);
}

gboolean
tks_input_options_narrow (const TksInputOptions *self, const TksRun *run, TksSpan *range,
                          gboolean *lacks_end, GError **error)
{
  const TksMarker *start = NULL;

  *lacks_end = FALSE;
  if (!tks_run_has_time_axis (run)
      && (!tks_span_is_whole (*range) || self->start_marker != NULL || self->end_marker != NULL))
    return tks_fail (error, TKS_ERROR_NO_DATA, "%s", explain_lack_of_time (run));
  if (!check_range (run, *range, error))
    return FALSE;

  if (self->start_marker != NULL)
    {
      start = tks_run_find_marker (run, range->start_ns, NULL, self->start_marker);
      if (start == NULL && tks_column_count_before (&run->markers, range->start_ns) > 0)
        return tks_fail (error, TKS_ERROR_NO_DATA,
                         _ ("No marker from that time on begins with “%s”"), self->start_marker);
      if (start == NULL)
        return tks_fail (
            error, TKS_ERROR_NO_DATA,
            _ ("No marker begins with “%s”. Markers come from traceMarker, not traceEvent"),
            self->start_marker);
      range->start_ns = start->time_ns;
    }
  if (self->end_marker != NULL)
    {
      const TksMarker *end = tks_run_find_marker (run, range->start_ns, start, self->end_marker);

      *lacks_end = end == NULL;
      if (end != NULL)
        range->end_ns = MIN (range->end_ns, end->time_ns);
    }
  return range->start_ns <= range->end_ns
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                      _ ("The markers and the times given have no time in common"));
}
