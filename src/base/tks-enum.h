/* Enumerations are registered types. A value's nick is how flags and actions spell it. */
#pragma once

#include <glib-object.h>

/* NULL for a @value that @type lacks, so a loop can count up until then. */
const char *tks_enum_get_nick (GType type, int value);

/* Returns -1 if there is none. */
int tks_enum_find (GType type, const char *nick);

char *tks_enum_join_nicks (GType type, const char *separator);

/* Says that @flag takes one of the @choices and not @text, and returns FALSE. */
gboolean tks_fail_choice (GError **error, const char *flag, const char *choices, const char *text);
