/* Which raw events are listed. */
#pragma once

#include "analysis/events/tks-event-filter.h"
#include "view/options/tks-options.h"

#define TKS_TYPE_EVENT_OPTIONS (tks_event_options_get_type ())
G_DECLARE_FINAL_TYPE (TksEventOptions, tks_event_options, TKS, EVENT_OPTIONS, TksOptions)

struct _TksEventOptions
{
  TksOptions parent_instance;
  GStrv kinds;
  GStrv caps;
  GStrv threads;
  gboolean shows_environment;
};

TksEventFilter tks_event_options_dup_filter (TksEventOptions *self);
