/* The parts of a page. Facts and tables are plain HTML. A chart is an element with its data as
 * JSON, which report.js draws. Nothing from a file is ever markup or code. */
#pragma once

#include "export/tks-export.h"

typedef struct
{
  const TksView *view;
  GString *text;
  GString *contents;  /* The links to its sections. */
  GString *omissions; /* What was left out to keep it small, as list items. */
} TksHtml;

/* Longer names are cut. A stack as the name of a bucket can have thousands of characters. */
#define TKS_HTML_MAX_NAME 240

void tks_html_begin_section (TksHtml *self, const char *id, const char *title);
void tks_html_end_section (TksHtml *self);

/* Notes that only @n_kept of @n_all of @what are shown, if those are fewer. */
void tks_html_note_omission (TksHtml *self, const char *what, gsize n_kept, gsize n_all,
                             const char *which);

void tks_html_add_report (TksHtml *self, const TksReport *report);

/* One that can be searched and sorted. A @max_rows of G_MAXUINT64 keeps as many as suit a page. */
void tks_html_add_table (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows);

void tks_html_add_flame (TksHtml *self, const TksTree *tree);
void tks_html_add_heap_chart (TksHtml *self, const TksHeapChart *chart, const char *caption);
void tks_html_add_memory_chart (TksHtml *self, const TksHeapChart *chart,
                                const TksRuntime *runtime);

/* The colours of one of Vega's schemes, six digits each; NULL for an unknown @name. */
const char *tks_colour_scheme_find (const char *name);
