#include "view/options/tks-input-options.h"

#include "analysis/shapes/tks-cell.h"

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
