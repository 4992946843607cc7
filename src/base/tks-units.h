/* Figures as people read and type them. Output follows the locale. */
#pragma once

#include <glib.h>

char *tks_format_count (guint64 count);       /* 1,234,567 */
char *tks_format_bytes (double bytes);        /* 1.18 MiB */
char *tks_format_duration (double ns);        /* 1.23 ms */
char *tks_format_share (double share);        /* 12.3% */
char *tks_format_growth (double bytes_per_s); /* +1.18 MiB/s */

/* A point in time, with the digits that tell it from one @resolution_ns away. */
char *tks_format_instant (double ns, double resolution_ns);

/* Reads "1.5s", "200ms" and the like, exactly. A bare number is seconds. */
gboolean tks_parse_time (const char *text, guint64 *ns, GError **error);
