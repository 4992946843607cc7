/* What the window shows while no file is open. */
#pragma once

#include <adwaita.h>

#define TKS_TYPE_WELCOME (tks_welcome_get_type ())
G_DECLARE_FINAL_TYPE (TksWelcome, tks_welcome, TKS, WELCOME, AdwBin)

/* Takes what tks_recent_list() gives. */
void tks_welcome_set_recent (TksWelcome *self, const GPtrArray *recent);
