/* The states that a tab has been in, for Back and Forward. */
#pragma once

#include "view/tks-session.h"

#define TKS_TYPE_HISTORY (tks_history_get_type ())
G_DECLARE_FINAL_TYPE (TksHistory, tks_history, TKS, HISTORY, GObject)

/* Signals: "changed", when there is a new step or another is the present one. */
TksHistory *tks_history_new (TksSession *session);

/* @direction is -1 or 1. */
gboolean tks_history_can_go (TksHistory *self, int direction);
void tks_history_go (TksHistory *self, int direction);
