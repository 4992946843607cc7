/* What “record” says. It goes to standard error, as standard output is the program's. */
#pragma once

#include "record/tks-recorder.h"

/* @plan is NULL for a launcher. JSON goes to standard output. */
gboolean tks_print_plan (const TksPlan *plan, gboolean as_json, GError **error);
void tks_print_answer (const TksRecorder *recorder, const char *path);
