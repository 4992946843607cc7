/* Which pages a tab has. */
#pragma once

#include "model/tks-run.h"

#include <adwaita.h>

/* Of both kinds of tab. Ended by NULL. */
extern const char *const tks_page_names[];

/* The one that has the data of @run. */
const char *tks_pages_choose (const TksRun *run);

/* Replaces the pages of a run with those of a snapshot. */
void tks_pages_use_for_snapshot (AdwViewStack *pages);

/* Shows the page called @name, or else that which has its place and its key. */
void tks_pages_show (AdwViewStack *pages, const char *name);
