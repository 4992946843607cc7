/* Takes a heap snapshot of a running program, and opens it. */
#pragma once

#include <adwaita.h>

#define TKS_TYPE_CAPTURE_DIALOG (tks_capture_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TksCaptureDialog, tks_capture_dialog, TKS, CAPTURE_DIALOG, AdwWindow)

/* Adds app.take-snapshot, which shows the dialog. */
void tks_capture_dialog_register (GtkApplication *application);
