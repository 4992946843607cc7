#pragma once

#include <gio/gio.h>

GSettings *tks_get_settings (void);
