/* All that has been chosen in a tab, as a list of texts such as "page:time" and "time:--merge=go".
 * Before the colon is the name of a page, or one of the groups below. States can be compared,
 * stored, and turned into flags and back. NULL is the state in which nothing has been chosen. */
#pragma once

#include "import/tks-loader.h"
#include "view/options/tks-input-options.h"

#define TKS_STATE_PAGE "page"
#define TKS_STATE_INPUT "input"
#define TKS_STATE_SHARED "all"

/* The options of the tree on the Heap page. */
#define TKS_STATE_HEAP_STACKS "heap-stacks"

/* What follows @group and the colon, in order. */
GStrv tks_state_list (const char *const *state, const char *group);

/* NULL if it names none. */
char *tks_state_dup_page (const char *const *state);

TksInputOptions *tks_state_dup_input (const char *const *state);

/* The paths are interned. */
TksNameSources tks_state_get_names (const char *const *state);

/* Adds all of @options that belongs to @group and is not the default. */
void tks_state_add (GPtrArray *state, const char *group, gpointer options);

/* Changes @options to what @state says of @group. What they do not take is left out. */
void tks_state_apply (const char *const *state, const char *group, gpointer options);

/* Takes over @state, and puts it in an order that depends only on what has been chosen. */
GStrv tks_state_finish (GPtrArray *state);

/* One of each kind that has flags for the window. */
GPtrArray *tks_state_list_options (void);

/* Without a @page, the flags go to each page that takes them all. */
GStrv tks_state_read_flags (const char *page, const char *const *flags, GError **error);

/* Those for the page on show. */
GStrv tks_state_write_flags (const char *const *state);
