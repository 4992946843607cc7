/* What a page shows in place of data that the file lacks: how to record it, ready to copy. */
#pragma once

#include "analysis/findings/tks-advice.h"

#include <adwaita.h>

/* With @is_compact it shares its page with something else. */
GtkWidget *tks_advice_view_new (const TksAdvice *advice, gboolean is_compact);
