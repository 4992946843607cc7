/* Whether a source file is the one that a program was compiled from. A profile has no checksum of
 * it, but many spans: in another file, or after lines have moved, they do not fit the text. */
#pragma once

#include "model/tks-run.h"

typedef enum
{
  TKS_SOURCE_FITS_NOT,
  TKS_SOURCE_FITS_SHAPES, /* The spans start and end where words do. */
  TKS_SOURCE_FITS_NAMES,  /* And functions are defined where the run says. */
} TksSourceFit;

/* Tries @location on @text, which is valid UTF-8, and all other spans that @run has in its file. */
TksSourceFit tks_source_fit (const TksRun *run, const char *location, const char *text);
