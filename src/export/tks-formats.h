/* The table of formats: what each is called, what it needs, and what writes it. */
#pragma once

#include "export/tks-export.h"

/* As flags and actions spell them, in the order of TksExportFormat, and ended by NULL. */
const char *const *tks_export_list_names (void);

/* What to add to the input's name, such as ".html"; NULL for text that is usually piped. */
const char *tks_export_get_suffix (const TksExport *self);

/* Fails, saying why and what to do, if the run has nothing for the format. */
gboolean tks_export_check (const TksExport *self, GError **error);

/* Blocks, and finishes @output. The export has passed its check. */
gboolean tks_export_write (const TksExport *self, TksOutput *output, GError **error);
