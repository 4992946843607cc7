/* The pages of a tab. Building one takes as long as a frame or two, so each has an empty place in
 * the stack until it is first wanted. */
#pragma once

#include "ui/pages/tks-page.h"

/* Of both kinds of tab. */
GStrv tks_pages_list_names (void);

/* The one that has the data of @run. */
const char *tks_pages_choose (const TksRun *run);

/* Adds the places of a run's pages, or of a snapshot's. */
void tks_pages_lay_out (AdwViewStack *pages, const TksRun *run);

void tks_pages_clear (AdwViewStack *pages);

/* Shows the place called @name, or else that which has its position and its key. */
void tks_pages_show (AdwViewStack *pages, const char *name);

/* The page in the place called @name, which is built if need be. */
TksPage *tks_pages_ensure (AdwViewStack *pages, const char *name, TksSession *session);

/* The id of the help page about the one on show. */
const char *tks_pages_get_topic (AdwViewStack *pages);
