/* Where a report or an export goes, and in what form. */
#pragma once

#include "view/options/tks-options.h"

typedef enum
{
  TKS_PICTURE_SVG,
  TKS_PICTURE_PNG,
  TKS_PICTURE_PDF,
} TksPictureType;

typedef enum
{
  TKS_REPORT_OVERVIEW,
  TKS_REPORT_TIME,
  TKS_REPORT_HEAP,
  TKS_REPORT_RUNTIME,
} TksReportPage;

#define TKS_TYPE_OUTPUT_OPTIONS (tks_output_options_get_type ())
G_DECLARE_FINAL_TYPE (TksOutputOptions, tks_output_options, TKS, OUTPUT_OPTIONS, TksOptions)

struct _TksOutputOptions
{
  TksOptions parent_instance;
  char *path;
  gboolean is_json;
  gboolean is_markdown;
  guint64 limit;            /* 0 is none. */
  gboolean shows_arguments; /* The program's own, which can hold passwords. */

  GStrv limits; /* Of --fail-above. */
  char *table;
  TksPictureType picture;
  guint64 width; /* In pixels. 0 picks a good one, as it does for the height. */
  guint64 height;
  gboolean is_dark;
  guint64 max_buckets; /* In a page's table. */
  char *colour_scheme;

  /* Of a web page. */
  TksReportPage page;
  char *pick; /* A name, or the key of a row. */
  char *note;
  char *source_folder; /* NULL leaves the source out. */
};
