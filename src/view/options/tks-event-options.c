#include "view/options/tks-event-options.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksEventOptions, field)

static const TksOption table[] = {
  { "kind", AT (TEXTS, kinds), N_ ("Only events of this name or id; * matches anything"),
    N_ ("KIND") },
  { "capability", AT (COUNTS, caps), N_ ("Only this capability’s events"), "N" },
  { "thread", AT (COUNTS, threads), N_ ("Only the events that name this thread"), "N" },
  { "show-environment", AT (SWITCH, shows_environment),
    N_ ("Show the environment that old GHCs record, which can hold secrets") },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksEventOptions, tks_event_options, TKS_TYPE_OPTIONS, table)

static TksAmountColumn
read_numbers (GStrv texts)
{
  TksAmountColumn numbers = { 0 };

  for (; texts != NULL && *texts != NULL; texts++)
    tks_column_append (&numbers, g_ascii_strtoull (*texts, NULL, 10));
  return numbers;
}

TksEventFilter
tks_event_options_dup_filter (TksEventOptions *self)
{
  return (TksEventFilter){ g_strdupv (self->kinds), read_numbers (self->caps),
                           read_numbers (self->threads), tks_options_dup_pattern (self, NULL) };
}
