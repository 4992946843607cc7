/* Output that appears whole or not at all. A file is written under another name and renamed when
 * it is finished, so a failure spares whatever was there. */
#pragma once

#include <gio/gio.h>

typedef struct _TksOutput TksOutput;

/* @path may be NULL or "-" for standard output. Refuses to replace any of the NULL-ended @inputs.
 */
TksOutput *tks_output_open (const char *path, const char *const *inputs, GError **error);

/* Append to this, and call tks_output_flush() now and then. */
GString *tks_output_get_buffer (TksOutput *self);

/* Writes the buffer out if it has grown large. */
gboolean tks_output_flush (TksOutput *self, GError **error);
gboolean tks_output_finish (TksOutput *self, GError **error);

/* Removes a file that was not finished. */
void tks_output_free (TksOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksOutput, tks_output_free)
