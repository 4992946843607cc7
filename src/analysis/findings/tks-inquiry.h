/* What the finders share. They run in the order of the table in tks-findings.c, and each sees what
 * the earlier ones found, so that one cause is named once and no advice undoes another. */
#pragma once

#include "analysis/heap/tks-heap-stats.h"
#include "analysis/runtime/tks-gc-figures.h"

/* Below this, start-up decides the figures or nobody would notice them. */
#define TKS_MIN_INQUIRY_NS 100000000

#define TKS_MIB ((guint64) 1 << 20)

typedef struct
{
  const char *kind;
  const char *title;
  double cost; /* The share of the run's time that it takes; docs/findings.md has the others. */
  guint32 subject;
  char *flag; /* That it advises, or NULL. */
  GString *message;

  /* For its card. */
  TksCell figure; /* Its cost, unless the finder has a better one. */
  TksCellType figure_type;
  char *caption;      /* What or where it is; or NULL. */
  gsize advice_start; /* In the message; or 0. */
} TksFinding;

typedef struct
{
  const TksRun *run;
  const TksHeapStats *stats;
  TksSpan range; /* Within what the run covers. */
  guint64 elapsed_ns;
  TksGcFigures gc;
  TKS_COLUMN (TksFinding) findings;
} TksInquiry;

/* Takes over @message. What is returned holds until the next call. */
TksFinding *tks_inquiry_add (TksInquiry *self, const char *kind, const char *title, double cost,
                             char *message);

/* NULL if there is none of @kind so far. */
const TksFinding *tks_inquiry_get (const TksInquiry *self, const char *kind);

gboolean tks_inquiry_sees_growth (const TksInquiry *self);

/* The collections that start in the range, less the one at exit, which nobody waits for. */
TksRows tks_inquiry_list_collections (const TksInquiry *self);

/* Takes over @caption, which may be NULL. */
void tks_finding_set_figure (TksFinding *self, TksCellType type, TksCell figure, char *caption);

/* How each kind's cause goes through the range. In tks-finding-charts.c. */
typedef void (*TksFindingChart) (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_band (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_live_data (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_heap_size (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_pauses (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_gc_share (const TksInquiry *self, const TksFinding *finding, double *values);
void tks_chart_running (const TksInquiry *self, const TksFinding *finding, double *values);
TksSparkline tks_finding_draw (const TksInquiry *self, const TksFinding *finding,
                               TksFindingChart chart);

/* Adds @sentence, whose %s, if it has one, stands for "+RTS @flag". @flag may be NULL. */
void tks_finding_advise (TksFinding *self, const char *flag, const char *sentence);

void tks_find_growth (TksInquiry *self);
void tks_find_overhead (TksInquiry *self);
void tks_find_wasted_sparks (TksInquiry *self);

void tks_find_idle_capabilities (TksInquiry *self);
void tks_find_gc_waiting (TksInquiry *self);
void tks_find_costly_gc (TksInquiry *self);
void tks_find_long_pause (TksInquiry *self);
void tks_find_large_heap (TksInquiry *self);
