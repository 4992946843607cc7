/* One request to write part of a run to a file. The window's menu and the command line both fill
 * one in, so they give the same files. What is written does not change with the locale. */
#pragma once

#include "analysis/compare/tks-comparison.h"
#include "analysis/events/tks-event-filter.h"
#include "analysis/heap/tks-marker-filter.h"
#include "analysis/heap/tks-regroup.h"
#include "analysis/time/tks-functions.h"

#include "chart/area/tks-area-layout.h"
#include "export/tks-target.h"

typedef enum
{
  TKS_EXPORT_SPEEDSCOPE,
  TKS_EXPORT_FOLDED,
  TKS_EXPORT_PPROF,
  TKS_EXPORT_TRACE,
  TKS_EXPORT_HTML,
  TKS_EXPORT_FLAME,
  TKS_EXPORT_HEAP_CHART,
  TKS_EXPORT_CSV,
  TKS_EXPORT_CHART_JSON, /* What eventlog2html writes with --json. */
  TKS_EXPORT_THUMBNAIL,
  TKS_EXPORT_SLICE,
} TksExportFormat;

typedef enum
{
  TKS_PICTURE_SVG,
  TKS_PICTURE_PNG,
  TKS_PICTURE_PDF,
} TksPictureType;

/* Ended by NULL. */
extern const char *const tks_picture_names[];

/* It owns all that it points to. */
typedef struct
{
  TksExportFormat format;
  TksRun *run;
  char *title;
  gboolean shows_arguments; /* The program's own, which can hold passwords. */
  TksQuery query;
  gboolean has_lanes; /* The query's lanes were chosen, and are not just the default. */
  TksGrouping grouping;

  /* For a comparison, @run is the run before. */
  TksPairing *pairing;
  TksSpan after_range;
  gboolean is_relative;

  TksRegrouping regrouping;
  char *modules;
  TksBandOptions bands;
  TksMarkerFilter marker_filter;
  TksChartKind chart_kind;
  gboolean shows_gauge[TKS_N_GAUGES];
  double fixed_top_bytes;

  TksPictureType picture_type;
  int width; /* In pixels. 0 picks a good one, as it does for the height. */
  int height;
  gboolean is_dark;
  gboolean grows_up;

  guint64 max_buckets; /* In a page's table. */
  char *colour_scheme;

  /* For CSV: a table that has been made already, or the name of one. */
  TksTable *table;
  char *table_name;
  TksEventFilter event_filter;
} TksExport;

#define TKS_EXPORT_INIT \
  ((TksExport){         \
      .query = TKS_QUERY_INIT, .bands.n_bands = TKS_DEFAULT_BANDS, .max_buckets = G_MAXUINT64 })

void tks_export_clear (TksExport *self);

TksContent tks_export_get_content (const TksExport *self);

/* Takes the type of a picture from the end of @path, if the format is one. */
gboolean tks_export_read_ending (TksExport *self, const char *path, GError **error);

/* The export's query, with the heap as its source if the run has no other stacks. It borrows. */
TksQuery tks_export_get_tree_query (const TksExport *self);

/* The tree of @query; or for a snapshot, its dominators. */
TksTree *tks_export_make_tree (const TksExport *self, const TksQuery *query);
gboolean tks_export_has_sampled_stacks (const TksExport *self);

/* A cost centre is Module.label, and a sampled frame its module, a space and its name. */
void tks_export_append_frame_name (GString *name, const TksFrame *frame, gboolean is_sampled);

TksReport *tks_export_summarise (const TksExport *self);

/* Shortens the home folders in the paths of @text to ~, unless the export shows arguments. */
void tks_export_hide_homes (const TksExport *self, GString *text);

TksDiffQuery tks_export_get_diff_query (const TksExport *self);
TksComparison *tks_export_compare (const TksExport *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksExport, tks_export_clear)
