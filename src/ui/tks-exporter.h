/* Exports what a tab shows, in the background, with a toast that can cancel it. */
#pragma once

#include "ui/tks-document.h"

/* Asks where to. @format is one of tks_export_names. */
void tks_document_ask_to_export (TksDocument *document, const char *format);

void tks_document_export (TksDocument *document, const char *format, GFile *target);
