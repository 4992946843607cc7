/* Output that appears whole or not at all, so a failure spares whatever was there. */
#pragma once

#include <gio/gio.h>

typedef struct _TksOutput TksOutput;

#define TKS_MODE_ANY 0666
#define TKS_MODE_PRIVATE 0600

/* @path may be NULL or "-" for standard output. Its ending, .gz or .zst, says how to pack it. A
 * file keeps the permissions that it has, as far as they are within @max_mode. */
TksOutput *tks_output_open (const char *path, guint max_mode, GError **error);

/* @path without the ending that says how to pack it. */
char *tks_path_dup_unpacked (const char *path);

/* Whether @path is a file that output would take the place of, and not add to. */
gboolean tks_output_would_replace (const char *path);

/* Makes the next flush fail once @cancellable is cancelled. */
void tks_output_set_cancellable (TksOutput *self, GCancellable *cancellable);

/* Puts off the first signal such as that of Ctrl+C until an unfinished file has been removed. */
void tks_output_catch_signals (TksOutput *self);

/* Packs all that is written with gzip, unless it is packed already. */
void tks_output_compress (TksOutput *self);

/* Whether it is a terminal, whose user has not set NO_COLOR. */
gboolean tks_output_takes_colour (const TksOutput *self);

/* Append to this, and call tks_output_flush() now and then. */
GString *tks_output_get_buffer (TksOutput *self);

/* Writes the buffer out if it has grown large. */
gboolean tks_output_flush (TksOutput *self, GError **error);
gboolean tks_output_finish (TksOutput *self, GError **error);

/* Removes a file that was not finished. */
void tks_output_free (TksOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksOutput, tks_output_free)
