/* Knows a file by its content, never by its name. */
#pragma once

#include "base/tks-source.h"
#include "model/tks-run.h"

/* For a file that cannot be read, @error says what it is instead and what to do. */
gboolean tks_detect_format (TksSource *source, TksFormat *format, GError **error);
