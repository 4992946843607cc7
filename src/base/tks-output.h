/* Output that appears whole or not at all. A file is written without a name, and gets it when it
 * is finished. So a failure spares whatever was there, and even a kill leaves nothing behind. */
#pragma once

#include <gio/gio.h>

typedef struct _TksOutput TksOutput;

/* @path may be NULL or "-" for standard output. Refuses to replace any of the NULL-ended @inputs.
 */
TksOutput *tks_output_open (const char *path, const char *const *inputs, GError **error);

/* Makes the next flush fail once @cancellable is cancelled. */
void tks_output_set_cancellable (TksOutput *self, GCancellable *cancellable);

/* Packs all that is written with gzip. */
void tks_output_compress (TksOutput *self);

/* Append to this, and call tks_output_flush() now and then. */
GString *tks_output_get_buffer (TksOutput *self);

/* Writes the buffer out if it has grown large. */
gboolean tks_output_flush (TksOutput *self, GError **error);
gboolean tks_output_finish (TksOutput *self, GError **error);

/* Removes a file that was not finished. */
void tks_output_free (TksOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksOutput, tks_output_free)
