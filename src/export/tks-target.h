/* Decides whether a file may be written over, and who may read what takes its place. */
#pragma once

#include "base/tks-output.h"

typedef enum
{
  TKS_CONTENT_REPORT, /* Anything that Thunkscope cannot open again. */
  TKS_CONTENT_EVENTLOG,
  TKS_CONTENT_SNAPSHOT,
} TksContent;

/* Refuses to write to any of the NULL-ended @inputs, or to put other @content in the place of a
 * profile. An eventlog is no more open than the first of @inputs, which it is cut from. */
TksOutput *tks_target_open (const char *path, TksContent content, const char *const *inputs,
                            GError **error);
