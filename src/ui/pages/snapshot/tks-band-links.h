#pragma once

#include "model/tks-run.h"

#include <gtk/gtk.h>

/* Buttons that lead from a bucket of @run to its closures in each open snapshot of the same
 * program. Returns NULL unless the bucket is a band of a -hi profile. */
GtkWidget *tks_band_links_new (TksRun *run, const TksBucket *bucket);
