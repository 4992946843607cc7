/* The flags of export. Those of eventlog2html keep their names and meanings. */
#pragma once

#include "cli/tks-invocation.h"
#include "export/tks-export.h"

typedef enum
{
  TKS_MODE_EACH_FILE,
  TKS_MODE_COMPARISON,
  TKS_MODE_VERSION,
} TksExportMode;

/* For the slice command too. */
GOptionEntry tks_show_arguments_flag (TksExport *export);

/* The first of the invocation's files is then the format. */
gboolean tks_export_flags_parse (TksInvocation *invocation, GStrv *arguments, TksExport *export,
                                 TksExportMode *mode, GError **error);
