/* What a page shows in place of data that the file lacks: how to record it, ready to copy. */
#pragma once

#include "analysis/findings/tks-advice.h"

#include <adwaita.h>

/* With @is_compact it shares its page with something else. A program that @has_controls is
 * running, and can be told to take the data. */
GtkWidget *tks_advice_view_new (const TksAdvice *advice, gboolean has_controls,
                                gboolean is_compact);
