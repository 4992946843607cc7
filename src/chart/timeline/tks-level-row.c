#include "chart/timeline/tks-level-row.h"

#include "base/tks-units.h"

#include <glib/gi18n.h>

/* With more capabilities than this, columns are wider, which bounds the cost. */
#define CAPS_PER_PIXEL 8

/* One number of each of some records that start with their time. */
typedef struct
{
  const guint64 *records;
  gsize length;
  gsize n_fields;
  gsize field;
} Readings;

static Readings
readings_of_gauge (const TksGauge *gauge)
{
  return (Readings){ (const guint64 *) gauge->at, gauge->len, sizeof *gauge->at / sizeof (guint64),
                     1 };
}

static Readings
readings_of (TksRowKind kind, const TksCapability *cap)
{
  static const TksSparkCounter counters[TKS_N_ROW_KINDS] = {
    [TKS_ROW_SPARKS_CREATED] = TKS_SPARKS_CREATED,
    [TKS_ROW_SPARKS_CONVERTED] = TKS_SPARKS_CONVERTED,
    [TKS_ROW_SPARK_POOL] = TKS_SPARKS_REMAINING
  };
  TksSparkCounter counter = counters[kind];

  if (kind == TKS_ROW_ALLOCATION)
    return readings_of_gauge (&cap->allocated);
  return (Readings){ (const guint64 *) cap->sparks.at, cap->sparks.len,
                     sizeof *cap->sparks.at / sizeof (guint64), 1 + counter };
}

static gsize
count_until (const Readings *self, guint64 time_ns)
{
  return tks_items_count_before (self->records, self->length, self->n_fields * sizeof (guint64),
                                 time_ns, TRUE);
}

static double
time_of (const Readings *self, gsize i)
{
  return (double) self->records[i * self->n_fields];
}

static double
value_of (const Readings *self, gsize i)
{
  return (double) self->records[i * self->n_fields + self->field];
}

/* A running total grows evenly between its readings. What it did before the first is unknown. */
static double
total_at (const Readings *self, gsize n_before, double time_ns)
{
  if (n_before == 0 || n_before == self->length)
    return value_of (self, n_before - (n_before > 0));

  double share = (time_ns - time_of (self, n_before - 1))
                 / MAX (time_of (self, n_before) - time_of (self, n_before - 1), 1);
  return value_of (self, n_before - 1)
         + share * (value_of (self, n_before) - value_of (self, n_before - 1));
}

/* Adds to each of @n_columns equal parts of a range its rate per second, or its highest level. */
static void
sample (const Readings *self, gboolean is_rate, double start_ns, double column_ns, double *columns,
        int n_columns)
{
  gsize first = count_until (self, tks_round_amount (floor (start_ns)));

  for (int i = 0; i < n_columns && self->length > 0; i++)
    {
      double from_ns = start_ns + i * column_ns;
      double to_ns = from_ns + column_ns;
      double level = first > 0 ? value_of (self, first - 1) : 0;
      gsize end = first;

      for (; end < self->length && time_of (self, end) <= to_ns; end++)
        level = MAX (level, value_of (self, end));
      columns[i] += is_rate ? MAX (total_at (self, end, to_ns) - total_at (self, first, from_ns), 0)
                                  / column_ns * 1e9
                            : level;
      first = end;
    }
}

static void
sample_row (TksRow row, const TksRuntime *runtime, double start_ns, double column_ns,
            double *columns, int n_columns)
{
  Readings size = readings_of_gauge (&runtime->heap_size);

  if (row.kind == TKS_ROW_HEAP)
    sample (&size, FALSE, start_ns, column_ns, columns, n_columns);
  for (gsize cap = 0; cap < runtime->caps.len && row.kind != TKS_ROW_HEAP; cap++)
    {
      Readings readings = readings_of (row.kind, &runtime->caps.at[cap]);
      sample (&readings, row.kind != TKS_ROW_SPARK_POOL, start_ns, column_ns, columns, n_columns);
    }
}

static char *
format_value (TksRow row, double value)
{
  gboolean is_bytes = row.kind == TKS_ROW_HEAP || row.kind == TKS_ROW_ALLOCATION;
  g_autofree char *amount = is_bytes ? tks_format_bytes (value)
                                     : tks_format_count (tks_round_amount (value));

  if (row.kind == TKS_ROW_HEAP || row.kind == TKS_ROW_SPARK_POOL)
    return g_steal_pointer (&amount);
  /* Translators: a size or a count per second. */
  return g_strdup_printf (_ ("%s/s"), amount);
}

static TksColour
colour_of (TksRow row, const TksTheme *theme)
{
  if (row.kind == TKS_ROW_HEAP)
    return tks_colour_mix (tks_tone_colour (theme, TKS_TONE_PURPLE), theme->background, 0.5);
  return tks_tone_colour (theme, row.kind == TKS_ROW_ALLOCATION ? TKS_TONE_BLUE : TKS_TONE_OLIVE);
}

static void
paint_columns (TksCanvas *canvas, TksRect area, const double *columns, int n_columns, int step_px,
               double top, TksColour colour)
{
  for (int first = 0, end = 1; first < n_columns; first = end++)
    {
      double height = ceil (MIN (columns[first] / top, 1) * area.height - 1e-6);

      while (end < n_columns && ceil (MIN (columns[end] / top, 1) * area.height - 1e-6) == height)
        end++;
      if (height > 0)
        cairo_rectangle (canvas->cr, area.x + first * step_px, area.y + area.height - height,
                         MIN (end * step_px, area.width) - first * step_px, height);
    }
  tks_canvas_set_colour (canvas, colour, 1);
  cairo_fill (canvas->cr);
}

char *
tks_level_row_paint (TksRow row, const TksRuntime *runtime, TksCanvas *canvas,
                     const TksScale *scale, TksRect area)
{
  int step_px = 1 + (int) runtime->caps.len / CAPS_PER_PIXEL;
  int n_columns = (int) ceil (area.width / step_px);
  double column_ns = step_px * tks_scale_get_resolution (scale);
  g_autofree double *columns = g_new0 (double, (gsize) n_columns + 1);
  double top = 0;

  sample_row (row, runtime, scale->start, column_ns, columns, n_columns);
  for (int i = 0; i < n_columns; i++)
    top = MAX (top, columns[i]);
  paint_columns (canvas, area, columns, n_columns, step_px, MAX (top, 1),
                 colour_of (row, &canvas->theme));
  if (row.kind == TKS_ROW_HEAP)
    {
      Readings live = readings_of_gauge (&runtime->live);

      memset (columns, 0, (gsize) n_columns * sizeof *columns);
      sample (&live, FALSE, scale->start, column_ns, columns, n_columns);
      paint_columns (canvas, area, columns, n_columns, step_px, MAX (top, 1),
                     tks_tone_colour (&canvas->theme, TKS_TONE_PURPLE));
    }
  return format_value (row, top);
}

void
tks_level_row_describe (TksRow row, const TksRuntime *runtime, const TksTheme *theme, TksSpan range,
                        TksCard *card)
{
  gboolean is_level = row.kind == TKS_ROW_HEAP || row.kind == TKS_ROW_SPARK_POOL;
  double length_ns = (double) MAX (range.end_ns - range.start_ns, 1);
  TksColour colour = colour_of (row, theme);
  double value = 0;

  sample_row (row, runtime, (double) range.start_ns, length_ns, &value, 1);
  tks_card_add (card, is_level ? _ ("Highest") : _ ("Mean"), format_value (row, value), &colour);
  if (row.kind == TKS_ROW_HEAP && runtime->live.len > 0
      && runtime->live.at[0].time_ns <= range.end_ns)
    {
      Readings live = readings_of_gauge (&runtime->live);

      value = 0;
      colour = tks_tone_colour (theme, TKS_TONE_PURPLE);
      sample (&live, FALSE, (double) range.start_ns, length_ns, &value, 1);
      tks_card_add (card, _ ("Live"), format_value (row, value), &colour);
    }
}
