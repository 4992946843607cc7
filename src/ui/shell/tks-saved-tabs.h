/* The tabs that are open, kept for the next start. docs/window.md has the format. */
#pragma once

#include "ui/shell/tks-window.h"

void tks_saved_tabs_restore (TksWindow *window);

/* Saves them soon. */
void tks_saved_tabs_touch (void);

/* Freezing saves them now, so that the tabs which then close are still among them. */
void tks_saved_tabs_freeze (gboolean is_frozen);
