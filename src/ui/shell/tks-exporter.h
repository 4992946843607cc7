/* Exports what a tab shows, in the background, with a toast that can cancel it. */
#pragma once

#include "ui/shell/tks-document.h"

/* All that a live tab has received. */
#define TKS_STREAM_FORMAT "stream"

/* Asks where to. @format is that, or the name of a TksExportFormat. */
void tks_document_ask_to_export (TksDocument *document, const char *format);

void tks_document_export (TksDocument *document, const char *format, GFile *target);

/* Puts the formats that @page has the data for at the top of @menu. @page may be NULL. */
void tks_export_menu_fill (GMenu *menu, TksPage *page);

/* For a web page, before it asks where that is to go. */
void tks_document_ask_for_note (TksDocument *document);
