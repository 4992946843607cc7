/* Bytes that are moved out of memory, to an unlinked file. One thread at a time may add to it,
 * while any reads what is there. Reference-counted. */

#pragma once

#include <glib.h>
#include <sys/uio.h>

typedef struct _TksScratch TksScratch;

/* The file is made when it is first written. */
TksScratch *tks_scratch_new (void);
TksScratch *tks_scratch_ref (TksScratch *self);
void tks_scratch_unref (TksScratch *self);

/* The offset that the next bytes will have. */
guint64 tks_scratch_get_length (const TksScratch *self);

/* Once this has failed, it always does. The caller then keeps its bytes in memory. */
gboolean tks_scratch_append (TksScratch *self, const struct iovec *vectors, gsize n_vectors);

/* A disk that does not give the bytes back ends the process, as swap space would. */
void tks_scratch_read (const TksScratch *self, guint64 offset, guint8 *data, gsize length);

/* Returns a new unlinked file; or -1, with the cause in errno. */
int tks_open_scratch_file (void);
