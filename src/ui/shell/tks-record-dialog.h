/* Asks what to record. Nothing is run until the user has seen the whole command and confirmed it.
 */
#pragma once

#include "ui/shell/tks-window.h"

#define TKS_TYPE_RECORD_DIALOG (tks_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TksRecordDialog, tks_record_dialog, TKS, RECORD_DIALOG, AdwWindow)

/* Adds win.record, win.run-again and win.try-flag. */
void tks_record_actions_add (TksWindow *window);

/* @feed may be NULL. */
void tks_record_actions_update (TksWindow *window, TksFeed *feed);
