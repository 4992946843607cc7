/* The table of formats. What is written does not change with the locale. */
#pragma once

#include "export/tks-target.h"
#include "view/tks-needs.h"

typedef struct
{
  const char *name;
  const char *suffix; /* To add to the input's name; NULL for text that is usually piped. */
  const char *label;  /* In the window's menu, not translated; or NULL. */
  guint menu_section;
  const char *flags; /* Those that it obeys. NULL leaves that to the view's table. */
  gboolean (*write) (const TksView *view, TksOutput *output, GError **error);
  TksNeed need;
  TksNeed need_for_two; /* NULL if it cannot hold a comparison. */
  TksContent content;
} TksExportFormat;

/* Ended by a row of zeros. */
extern const TksExportFormat tks_export_formats[];

const TksExportFormat *tks_export_find_format (const char *name, GError **error);
gboolean tks_export_is_picture (const TksExportFormat *self);

/* Takes the type of a picture from the end of @path, if the format is one. */
gboolean tks_export_read_ending (const TksExportFormat *self, TksView *view, const char *path,
                                 GError **error);

/* Fails, saying why and what to do, if the view has nothing for the format. */
gboolean tks_export_check (const TksExportFormat *self, const TksView *view, GError **error);

/* Blocks, and finishes @output. The view has passed its check. */
gboolean tks_export_write (const TksExportFormat *self, const TksView *view, TksOutput *output,
                           GError **error);
