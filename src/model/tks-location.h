/* A place in the source, as GHC writes it: F.hs:5:3, F.hs:5:3-20 or F.hs:(5,3)-(9,12). */
#pragma once

#include <glib.h>

/* Lines and columns count from 1, ends are included, and 0 is unknown. */
typedef struct
{
  gsize file_length; /* The file is this much of the text; 0 for <built-in> and the like. */
  guint line;
  guint column;
  guint end_line;
  guint end_column;
} TksLocation;

TksLocation tks_location_parse (const char *text);
