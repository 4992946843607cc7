#include "view/options/tks-heap-options.h"

#include "analysis/tks-enums.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksHeapOptions, field)

static const TksOption table[] = {
  { "view", AT (CHOICE, view), .get_choices = tks_heap_view_get_type },
  { "group-by", AT (CHOICE, regrouping), N_ ("Add buckets up by this"),
    .get_choices = tks_regrouping_get_type },
  { "module", AT (TEXTS, modules), N_ ("Keep only this module’s buckets; * matches anything"),
    N_ ("MODULE") },
  { "bands", AT (COUNT, n_bands), N_ ("Give so many buckets a band; 0 gives each its own"), "N",
    .initial = TKS_DEFAULT_BANDS },
  { "sort", AT (CHOICE, order), N_ ("Rank buckets by this; the default is peak"),
    .get_choices = tks_band_order_get_type },
  { "reverse", AT (SWITCH, is_reversed), N_ ("Reverse that order") },
  { "pin", AT (TEXTS, marked[TKS_BAND_PINNED]), N_ ("Give this bucket a band in any case"),
    N_ ("BUCKET") },
  { "hide", AT (TEXTS, marked[TKS_BAND_HIDDEN]), N_ ("Leave this bucket out of the bands"),
    N_ ("BUCKET") },
  { "isolate", AT (TEXTS, marked[TKS_BAND_ISOLATED]),
    N_ ("Leave all other buckets out of the bands"), N_ ("BUCKET") },
  { "include", AT (TEXTS, markers.included), N_ ("Only markers that contain TEXT"), N_ ("TEXT"),
    .letter = 'i' },
  { "exclude", AT (TEXTS, markers.excluded), N_ ("No markers that contain TEXT"), N_ ("TEXT"),
    .letter = 'x' },
  { "include-trace-events", AT (SWITCH, markers.takes_messages),
    N_ ("Take traceEvent messages for markers too") },
  { "no-traces", AT (SWITCH, markers.takes_nothing), N_ ("Show no markers") },
  { "include-outranks", AT (SWITCH, markers.included_outranks) },
  { "chart", AT (CHOICE, chart), N_ ("The kind of heap chart"),
    .get_choices = tks_chart_kind_get_type },
  { "memory", AT (SWITCH, shows_memory),
    N_ ("Add live bytes, blocks in use and heap size over time; needs no heap profile") },
  { "live", AT (SWITCH, shows_gauge[TKS_GAUGE_LIVE]) },
  { "blocks", AT (SWITCH, shows_gauge[TKS_GAUGE_BLOCKS]) },
  { "heap-size", AT (SWITCH, shows_gauge[TKS_GAUGE_HEAP]) },
  { "y-axis", AT (COUNT, top_bytes), N_ ("End the size axis here"), N_ ("BYTES") },
  { "at", AT (TIME, at_ns), N_ ("Add each bucket’s size in the census nearest to this time"),
    N_ ("TIME"), .initial = TKS_UNKNOWN },
  { "like", AT (TEXT, like), N_ ("Add the buckets that are shaped like this one"), N_ ("BUCKET") },
  { "series", AT (SWITCH, lists_series), N_ ("Add the chart’s bands, census by census") },
  { "markers", AT (SWITCH, lists_markers), N_ ("Add the markers") },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksHeapOptions, tks_heap_options, TKS_TYPE_OPTIONS, table)

static const TksOption ticky_table[] = {
  { "sort", TKS_OPTION_CHOICE, offsetof (TksTickyOptions, order),
    N_ ("Rank counters by this; the default is allocs"), .get_choices = tks_ticky_order_get_type },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksTickyOptions, tks_ticky_options, TKS_TYPE_OPTIONS, ticky_table)

const char *
tks_band_mark_get_option (TksBandMark mark)
{
  return (const char *[]){ NULL, "pin", "hide", "isolate" }[mark];
}
