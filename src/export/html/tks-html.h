/* The parts of a web page. Facts and tables are plain HTML. A chart is an element with its data as
 * JSON, which the script draws. Nothing from a file is ever markup or code. */

#pragma once

#include "analysis/runtime/tks-schedule.h"
#include "export/tks-export.h"

typedef struct
{
  const TksView *view;
  GString *text;
  GString *contents;  /* The links to its sections. */
  GString *omissions; /* What was left out to keep it small, as list items. */
  GString *sources;
  GHashTable *source_ids; /* By location; 0 for one that was not found. */
  GHashTable *evidence;   /* The keys of the rows that the overview leads to. */
  const char *section;    /* The id of the one that is being written, */
  gsize section_start;    /* and where its heading begins. */
  gboolean has_opening;   /* The section at which the page opens has been written. */
  gboolean has_pick;
} TksHtml;

/* In tks-html-text.c. */

void tks_html_begin_section (TksHtml *self, const char *id, const char *title);
void tks_html_end_section (TksHtml *self);

/* Makes the page open at the section under way, which gets the note. Only the first call counts. */
void tks_html_open_here (TksHtml *self);

/* Notes that only @n_kept of @n_all of @what are shown, if those are fewer. */
void tks_html_note_omission (TksHtml *self, const char *what, gsize n_kept, gsize n_all,
                             const char *which);

/* A long name is cut: a stack as the name of a bucket can have thousands of characters. */
void tks_html_append_name (GString *text, const char *name);
void tks_html_append_cell (GString *text, TksCell cell, TksCellType type);
void tks_html_append_sparkline (GString *text, const TksSparkline *line);
const char *tks_html_get_class (TksTrend trend);

/* For JSON. Each of these ends in a comma, which tks_export_end_list() takes back. */
void tks_html_begin_figure (TksHtml *self, const char *kind, const char *title);
void tks_html_end_figure (TksHtml *self);
void tks_json_append_name (GString *text, const char *name);
void tks_json_append_number (GString *text, guint64 number);
void tks_json_append_colours (GString *text, TksColour light, TksColour dark);

/* Appends a colour in both styles. @expression makes it from `theme`. */
#define TKS_JSON_APPEND_THEMED(text, expression)                  \
  G_STMT_START                                                    \
  {                                                               \
    TksColour both_[2];                                           \
    for (gboolean is_dark_ = FALSE; is_dark_ <= TRUE; is_dark_++) \
      {                                                           \
        const TksTheme theme = tks_theme_new (is_dark_, FALSE);   \
        both_[is_dark_] = (expression);                           \
      }                                                           \
    tks_json_append_colours (text, both_[FALSE], both_[TRUE]);    \
  }                                                               \
  G_STMT_END

/* In tks-html-tables.c. */

/* Its sections as cards, from @first on, without the tables that are ranked. */
void tks_html_add_cards (TksHtml *self, const TksReport *report, gsize first);

/* The charts between these two share their search and their pick with @table. A @max_rows of
 * G_MAXUINT64 keeps as many as suit a page. */
void tks_html_begin_group (TksHtml *self, const TksTable *table, gpointer options);
void tks_html_end_group (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows);
void tks_html_add_table (TksHtml *self, const char *what, const TksTable *table, guint64 max_rows);

/* The row that the view has picked; or TKS_NONE. */
guint32 tks_html_find_pick (const TksHtml *self, const TksTable *table);

/* The charts, each in a file of its name. */

void tks_html_add_flame (TksHtml *self, const TksTree *tree);

/* Its axis of time is @length_ns long, if that is more than its own range. */
void tks_html_add_heap_chart (TksHtml *self, const TksHeapChart *chart, const char *caption,
                              guint64 length_ns);
void tks_html_add_memory_chart (TksHtml *self, const TksHeapChart *chart,
                                const TksRuntime *runtime);

/* It has the most detail around the first rows of @tables, which is ended by NULL. */
void tks_html_add_timeline (TksHtml *self, const TksTable *const *tables);

/* The colours of one of Vega's schemes, six digits each; NULL for an unknown @name. */
const char *tks_colour_scheme_find (const char *name);

/* In tks-html-source.c. Returns the number in the id of its lines; or 0 if there are none. */
guint tks_html_add_source (TksHtml *self, const char *location);

/* The sections, likewise. */

void tks_html_add_overview (TksHtml *self, const TksReport *summary);
void tks_html_add_verdict (TksHtml *self, const TksSection *section);
void tks_html_add_run (TksHtml *self);
void tks_html_add_comparison (TksHtml *self, const TksComparison *comparison);
