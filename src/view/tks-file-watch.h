/* Notices that a file is no longer what it was. It polls, since a file that a portal hands over,
 * or one on a network, sends no notice of changes. */
#pragma once

#include <gio/gio.h>

typedef struct _TksFileWatch TksFileWatch;

/* Called while the file changes, and once more when it @has_settled. */
typedef void (*TksFileChanged) (gpointer owner, gboolean has_settled);

/* The file as it is now counts as unchanged, unless it @is_known_to_differ. It is not looked at
 * again until the watch is resumed. */
TksFileWatch *tks_file_watch_new (GFile *file, gboolean is_known_to_differ, TksFileChanged changed,
                                  gpointer owner);
void tks_file_watch_resume (TksFileWatch *self);
void tks_file_watch_free (TksFileWatch *self);
