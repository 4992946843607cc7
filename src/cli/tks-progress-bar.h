/* Shows on standard error how far a load has come, if that is a terminal and the load is long. */
#pragma once

#include "base/tks-progress.h"

typedef struct _TksProgressBar TksProgressBar;

TksProgressBar *tks_progress_bar_start (void);
TksProgress *tks_progress_bar_get_progress (TksProgressBar *self);

/* Erases the bar. */
void tks_progress_bar_stop (TksProgressBar *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksProgressBar, tks_progress_bar_stop)
