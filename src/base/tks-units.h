/* Figures as people read and type them. Output follows the locale. */
#pragma once

#include <glib.h>

/* About 146 years. A later time in a file is damage, so any time fits a signed number, and can be
 * cast back from a double. */
#define TKS_LATEST_NS ((guint64) 1 << 62)

char *tks_format_count (guint64 count);       /* 1,234,567 */
char *tks_format_bytes (double bytes);        /* 1.18 MiB */
char *tks_format_duration (double ns);        /* 1.23 ms */
char *tks_format_share (double share);        /* 12.3% */
char *tks_format_growth (double bytes_per_s); /* +1.18 MiB/s */

char *tks_format_byte_seconds (double byte_seconds); /* 1.18 MiB·s */

/* A point in time, with the digits that tell it from one @resolution_ns away. */
char *tks_format_instant (double ns, double resolution_ns);

/* One of a row of figures @step apart, which share the unit of the @largest. */
char *tks_format_time_tick (double ns, double largest_ns, double step_ns);
char *tks_format_bytes_tick (double bytes, double largest, double step);

/* The sizes of the figures in a column, which all get one unit. */
typedef struct
{
  double least; /* Of those that are not 0. */
  double largest;
} TksMagnitudes;

char *tks_format_duration_among (double ns, TksMagnitudes others);
char *tks_format_bytes_among (double bytes, TksMagnitudes others);

/* Reads "1.5s", "200ms" and the like, exactly. A bare number is seconds. */
gboolean tks_parse_time (const char *text, guint64 *ns, GError **error);

/* The bytes in a "MiB", a "kB" and the like; 0 for any other @symbol. */
guint64 tks_parse_byte_unit (const char *symbol);

/* Reads the label of a -hi band, or any other address in hexadecimal. @text may be NULL. */
gboolean tks_parse_address (const char *text, guint64 *address);

gboolean tks_parse_count (const char *flag, const char *text, guint64 *count, GError **error);
