/* Names the places of samples while the files are at hand, and writes them as events. */
#pragma once

#include "record/tks-haskell-stack.h"

typedef struct _TksSampleEncoder TksSampleEncoder;

TksSampleEncoder *tks_sample_encoder_new (gboolean is_haskell);
void tks_sample_encoder_free (TksSampleEncoder *self);

/* Appends the sample's event, after those that define what is new in its stack. */
void tks_sample_encoder_add (TksSampleEncoder *self, const TksRawSample *sample, guint64 time_ns,
                             GString *events);

/* Appends what -finfo-table-map would have logged for the info table with the entry point @place.
 */
void tks_sample_encoder_describe (TksSampleEncoder *self, TksPlace place, guint64 time_ns,
                                  GString *events);
