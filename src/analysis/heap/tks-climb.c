#include "analysis/heap/tks-climb.h"

#define MIN_POINTS 3
#define N_ENVELOPE_SLOTS 48
#define N_FLOORS 7

/* Shares of the gain. Each third of a straight line has 0.33. */
#define MIN_EARLY_SHARE 0.12 /* Of the first two thirds: less is a step. */
#define MIN_MIDDLE_SHARE 0.08
#define MIN_LATE_SHARE 0.19
#define MAX_DIP 0.15
#define MIN_RECURRENCE 0.25

static double
least_of (const double *sizes, gsize first, gsize end)
{
  double least = sizes[first];

  for (gsize i = first + 1; i < end; i++)
    least = MIN (least, sizes[i]);
  return least;
}

/* It ends where the floor first comes near its highest, and starts where the series was last near
 * its lowest before that. */
static TksRows
find_stretch (const double *sizes, gsize n_sizes, gsize from)
{
  gsize slot = MAX (n_sizes / N_ENVELOPE_SLOTS, 1);
  double lowest = sizes[from];
  double base = lowest;
  double top = lowest;
  gsize top_at = from;

  for (gsize i = from; i + slot <= n_sizes; i += slot)
    {
      double floor = least_of (sizes, i, i + slot);

      lowest = MIN (lowest, floor);
      if (floor - lowest > 1.01 * (top - base))
        {
          base = lowest;
          top = floor;
          top_at = i + slot - 1;
          while (top_at > i && sizes[top_at] < sizes[top_at - 1])
            top_at--;
        }
    }
  while (top_at + 1 < n_sizes && top_at + slot >= n_sizes && sizes[top_at + 1] > sizes[top_at])
    top_at++;

  gsize start = top_at;
  while (start > from && sizes[start] > base + 0.001 * (top - base))
    start--;
  return (TksRows){ start, top_at + 1 };
}

static double
floor_at (const double *floors, gsize n_floors, double share)
{
  double place = share * (double) (n_floors - 1);
  gsize below = (gsize) place;

  return floors[below] + (floors[below + 1] - floors[below]) * (place - (double) below);
}

static gboolean
measure_rise (TksClimb *self, const double *sizes)
{
  gsize length = tks_climb_get_length (self);
  gsize n_floors = MIN (length, N_FLOORS);
  double floors[N_FLOORS] = { 0 };

  for (gsize i = 0; i < n_floors; i++)
    floors[i] = least_of (sizes, self->rows.first + length * i / n_floors,
                          self->rows.first + length * (i + 1) / n_floors);
  self->gain = floors[n_floors - 1] - floors[0];
  for (gsize i = 1; i < n_floors; i++)
    if (floors[i] < floors[i - 1] - MAX_DIP * self->gain)
      return FALSE;

  double first = floor_at (floors, n_floors, 1.0 / 3) - floors[0];
  double early = floor_at (floors, n_floors, 2.0 / 3) - floors[0];
  self->is_slowing = self->gain - early < MIN_LATE_SHARE * self->gain;
  return self->gain > 0 && early >= MIN_EARLY_SHARE * self->gain
         && early - first >= MIN_MIDDLE_SHARE * self->gain;
}

/* Or the largest fall, if @sign is -1. */
static double
largest_rise (const double *sizes, gsize first, gsize end, double sign)
{
  double lowest = G_MAXDOUBLE;
  double rise = 0;

  for (gsize i = first; i < end; i++)
    {
      lowest = MIN (lowest, sign * sizes[i]);
      rise = MAX (rise, sign * sizes[i] - lowest);
    }
  return rise;
}

static void
measure_surroundings (TksClimb *self, const double *sizes, gsize n_sizes)
{
  double base = sizes[self->rows.first];
  double height = sizes[self->rows.end - 1] - base;
  gsize level_end = self->rows.end;
  gsize freed_at = n_sizes;

  while (freed_at > level_end && sizes[freed_at - 1] < base + height / 2)
    freed_at--;
  self->is_freed = freed_at < n_sizes;
  self->n_after_freed = n_sizes - freed_at;
  while (level_end < n_sizes && sizes[level_end] >= base + (1 - MAX_DIP) * height)
    level_end++;
  self->n_level = level_end - self->rows.end;
  self->recurs = MAX (largest_rise (sizes, 0, self->rows.first + 1, -1),
                      largest_rise (sizes, level_end, n_sizes, 1))
                 >= MIN_RECURRENCE * height;
}

gboolean
tks_climb_find (const double *sizes, gsize n_sizes, gsize from, TksClimb *climb)
{
  if (from + MIN_POINTS > n_sizes)
    return FALSE;
  *climb = (TksClimb){ find_stretch (sizes, n_sizes, from) };
  if (tks_climb_get_length (climb) < MIN_POINTS || !measure_rise (climb, sizes))
    return FALSE;
  measure_surroundings (climb, sizes, n_sizes);
  return TRUE;
}
