/* Names without the parts that change from build to build. */

#pragma once

#include <glib.h>

/* Drops a unique, as in sat_s3eG_info; a package's version and hash; and a leading "(12)". */
char *tks_stable_name (const char *name);
