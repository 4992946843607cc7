#pragma once

#include <gio/gio.h>

/* NULL where the schema was never compiled. Everything then has its default, and nothing is kept.
 */
GSettings *tks_get_settings (void);
