/* Picks and reads the file that a location is in. Costs beside another's lines would mislead. */
#pragma once

#include "model/tks-run.h"

typedef enum
{
  TKS_SOURCE_FILE_MISSING,
  TKS_SOURCE_FILE_UNREADABLE,
  TKS_SOURCE_FILE_CHANGED, /* Or it is another package's. */
  TKS_SOURCE_FILE_AMBIGUOUS,
  TKS_SOURCE_FILE_FOUND,
} TksSourceFileState;

typedef struct
{
  TksSourceFileState state;
  char *path;
  char *text; /* Of the likeliest file that can be read, even if it is in doubt; or NULL. */
} TksSourceFile;

/* Looks in @folder, and around @profile_path. Either may be NULL. This blocks. */
TksSourceFile tks_source_file_find (const TksRun *run, const char *location, const char *folder,
                                    const char *profile_path);
void tks_source_file_clear (TksSourceFile *self);
