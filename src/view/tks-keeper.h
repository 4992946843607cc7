/* Lets a tab's previous run outlast the window. A rerun writes over its file, so a copy of each run
 * is made in the user's cache folder while it is still the present one. */
#pragma once

#include "view/tks-feed.h"

/* Each is a URI or NULL. */
typedef struct
{
  char *previous;
  char *copy;          /* Of the present run. It may not be there yet. */
  guint64 modified_us; /* When that run's file was written. */
} TksKeptRuns;

#define TKS_TYPE_KEEPER (tks_keeper_get_type ())
G_DECLARE_FINAL_TYPE (TksKeeper, tks_keeper, TKS, KEEPER, GObject)

TksKeeper *tks_keeper_new (TksFeed *feed);
const TksKeptRuns *tks_keeper_get_runs (TksKeeper *self);

/* Gives the feed its previous run. If the file has been written since, that is the copy. */
void tks_keeper_restore (TksKeeper *self, const TksKeptRuns *runs);

/* Removes all copies but those among the URIs @in_use. */
void tks_keepers_sweep (const char *const *in_use);
