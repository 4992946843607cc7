#include "view/options/tks-snapshot-options.h"

#include "analysis/tks-enums.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define AT(kind, field) TKS_OPTION_##kind, offsetof (TksSnapshotOptions, field)

static const TksOption table[] = {
  { "view", AT (CHOICE, view), .get_choices = tks_census_view_get_type },
  { "by", AT (CHOICE, census),
    N_ ("Group by constructor (the default), closure-type, source, two-level, cost-centre or cost-centre-stack; or “thunks”, to list only those"),
    N_ ("KIND"), tks_listing_kind_get_type },
  { "sort", AT (CHOICE, order), N_ ("Rank rows by this; the default is bytes"),
    .get_choices = tks_census_order_get_type },
  { "retained", AT (SWITCH, with_retained), N_ ("Also work out what each row retains") },
  { "list", AT (CHOICE, list), .get_choices = tks_path_list_get_type },
  { "before", AT (TEXTS, before) },
  { "after", AT (TEXTS, after) },
  { NULL },
};

TKS_DEFINE_OPTIONS (TksSnapshotOptions, tks_snapshot_options, TKS_TYPE_OPTIONS, table)
