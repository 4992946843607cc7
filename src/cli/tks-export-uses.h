/* Which flags each export obeys. It refuses the others. */
#pragma once

#include "cli/tks-invocation.h"
#include "export/tks-export.h"

/* Call it once @export has its runs, as they decide what a page or a table holds. */
gboolean tks_export_check_uses (const TksInvocation *invocation, const TksExport *export,
                                GError **error);
