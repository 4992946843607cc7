/* Lets bytes that were read once be read again by offset: from the file itself if it is a plain
 * one, and otherwise from a copy in an unlinked file.
 *
 * It uses pread, not mmap. Rerunning a program truncates its log, which would end a process that
 * had the log mapped with SIGBUS. */
#pragma once

#include <gio/gio.h>

typedef struct _TksStore TksStore;

/* Returns NULL unless @stream reads a regular file from its start. */
TksStore *tks_store_new_for_stream (GInputStream *stream);

/* If a spool cannot be written, that is reported when it is read. All else can still be shown. */
TksStore *tks_store_new_spool (void);
TksStore *tks_store_ref (TksStore *self);
void tks_store_unref (TksStore *self);

void tks_store_append (TksStore *spool, const guint8 *data, gsize length);

/* Cuts it to @length, and returns a stream of all of it; NULL if it could not be written. */
GInputStream *tks_store_end_spool (TksStore *spool, guint64 length);

gboolean tks_store_read (const TksStore *self, guint64 offset, guint8 *data, gsize length,
                         GError **error);

/* Leaves the cause of a failure in errno. */
gboolean tks_write_all (int fd, gconstpointer data, gsize length);

/* Makes a write beyond “ulimit -f” fail as on a full disk, where it would end the process. */
void tks_survive_size_limit (void);
