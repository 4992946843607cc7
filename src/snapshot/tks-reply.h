/* Several answers differ between the socket and a file. */
#pragma once

#include "snapshot/tks-entry.h"

/* @bytes holds a request and, from @start on, the stub's reply. Rewrites that as a file holds it.
 */
void tks_reply_to_file_form (TksAsk ask, TksByteColumn *bytes, gsize start);
