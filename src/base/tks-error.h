#pragma once

#include <gio/gio.h>

#define TKS_ERROR (tks_error_quark ())

typedef enum
{
  TKS_ERROR_FOREIGN,  /* Not a kind of file that Thunkscope reads. */
  TKS_ERROR_DAMAGED,  /* The right kind, but too damaged to give anything. */
  TKS_ERROR_CUT_OFF,  /* Likewise, because it stops short. */
  TKS_ERROR_NO_DATA,  /* Sound, but without the data asked for. */
  TKS_ERROR_CHANGED,  /* The file is no longer the one that was loaded. */
  TKS_ERROR_ARGUMENT, /* Something the user typed makes no sense. */
  TKS_ERROR_EXCEEDED, /* A figure is beyond a limit that the user set. */
  TKS_ERROR_TOO_BIG,  /* The input is beyond a limit of ours. */
} TksError;

GQuark tks_error_quark (void);

/* Sets @error and returns FALSE, so that a failure is one statement. */
gboolean tks_fail (GError **error, TksError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
