/* What a recorded program prints, and then the recorder's own answer. */
#pragma once

#include "view/tks-recording.h"

#include <adwaita.h>

#define TKS_TYPE_OUTPUT_PANE (tks_output_pane_get_type ())
G_DECLARE_FINAL_TYPE (TksOutputPane, tks_output_pane, TKS, OUTPUT_PANE, AdwBin)

/* It appears for each new @recording, which may be NULL. */
void tks_output_pane_follow (TksOutputPane *self, TksRecording *recording);
