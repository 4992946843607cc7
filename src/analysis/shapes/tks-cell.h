/* A value that knows its unit, so that every output can show it in its own way. */
#pragma once

#include "base/tks-units.h"
#include <glib.h>
#include <math.h>

typedef enum
{
  TKS_CELL_TEXT,
  TKS_CELL_SPARKLINE, /* Only the window can show it. */

  /* Held in @amount. */
  TKS_CELL_FLAG,
  TKS_CELL_ID,
  TKS_CELL_COUNT,
  TKS_CELL_BYTES,
  TKS_CELL_DURATION, /* Nanoseconds. */
  TKS_CELL_INSTANT,  /* Nanoseconds since the program started. */

  /* Held in @real. */
  TKS_CELL_SHARE,  /* 1 is the whole. */
  TKS_CELL_GROWTH, /* Bytes per second. */
  TKS_CELL_RATIO,
  TKS_CELL_BYTE_SECONDS,

  /* Held in @real too. They are shown with their sign, and ordered without it. */
  TKS_CELL_COUNT_CHANGE,
  TKS_CELL_BYTES_CHANGE,
  TKS_CELL_DURATION_CHANGE,
  TKS_CELL_SHARE_CHANGE,
} TksCellType;

#define TKS_SPARKLINE_POINTS 40
#define TKS_SPARKLINE_TOP 254
#define TKS_SPARKLINE_GAP 255 /* The line runs straight past this point. */

typedef struct
{
  guint8 heights[TKS_SPARKLINE_POINTS];
} TksSparkline;

/* Unknown is NULL or empty text, TKS_UNKNOWN or NAN. */
typedef union
{
  const char *text;
  const TksSparkline *sparkline;
  guint64 amount;
  double real;
} TksCell;

#define TKS_UNKNOWN G_MAXUINT64

#define TKS_TEXT(value) ((TksCell){ .text = (value) })
#define TKS_AMOUNT(value) ((TksCell){ .amount = (value) })
#define TKS_REAL(value) ((TksCell){ .real = (value) })

static inline gboolean
tks_cell_type_is_real (TksCellType type)
{
  return type >= TKS_CELL_SHARE;
}

static inline TksCellType
tks_cell_type_of_change (TksCellType type)
{
  if (type == TKS_CELL_BYTES)
    return TKS_CELL_BYTES_CHANGE;
  if (type == TKS_CELL_DURATION)
    return TKS_CELL_DURATION_CHANGE;
  return type == TKS_CELL_SHARE ? TKS_CELL_SHARE_CHANGE : TKS_CELL_COUNT_CHANGE;
}

/* For a figure whose 0 means that the file does not give it. */
static inline TksCell
tks_cell_unless_zero (guint64 amount)
{
  return TKS_AMOUNT (amount > 0 ? amount : TKS_UNKNOWN);
}

static inline double
tks_share_of (guint64 part, guint64 whole)
{
  return whole > 0 ? (double) part / (double) whole : (double) NAN;
}

/* Rounds to the nearest amount, however wild @value is. */
static inline guint64
tks_round_amount (double value)
{
  if (value >= 1.8e19)
    return TKS_UNKNOWN;
  return value > 0 ? (guint64) (value + 0.5) : 0;
}

gboolean tks_cell_is_known (TksCell self, TksCellType type);

/* For people, with its unit. Text is made printable. What is unknown is empty. */
char *tks_cell_format (TksCell self, TksCellType type);

/* Likewise, in the one unit of a column whose sizes or times are @others. */
char *tks_cell_format_among (TksCell self, TksCellType type, TksMagnitudes others);

/* For programs: a bare number as in JSON, or the text itself. What is unknown is empty. */
char *tks_cell_format_plain (TksCell self, TksCellType type);

/* What is unknown is least. */
int tks_cell_compare (TksCell a, TksCell b, TksCellType type);
