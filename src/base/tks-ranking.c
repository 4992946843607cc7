#include "base/tks-ranking.h"

#define DIGIT_BITS 11
#define N_DIGITS (1 << DIGIT_BITS)

void
tks_ranking_clear (TksRanking *self)
{
  tks_column_clear (&self->amounts);
  tks_column_clear (&self->run_starts);
  self->n_sorted = 0;
}

/* Durations come in no order, so merging them takes twenty passes. By digits it takes three. */
static void
sort_by_digits (guint64 *amounts, gsize n_amounts)
{
  g_autofree guint64 *spare = g_new (guint64, n_amounts);
  guint64 used_bits = 0;

  for (gsize i = 0; i < n_amounts; i++)
    used_bits |= amounts[i];
  for (guint shift = 0; shift < 64 && used_bits >> shift != 0; shift += DIGIT_BITS)
    {
      gsize places[N_DIGITS + 1] = { 0 };

      memcpy (spare, amounts, n_amounts * sizeof *amounts);
      for (gsize i = 0; i < n_amounts; i++)
        places[(spare[i] >> shift) % N_DIGITS + 1]++;
      for (gsize digit = 1; digit < N_DIGITS; digit++)
        places[digit] += places[digit - 1];
      for (gsize i = 0; i < n_amounts; i++)
        amounts[places[(spare[i] >> shift) % N_DIGITS]++] = spare[i];
    }
}

static void
sort_new_amounts (TksRanking *self)
{
  gsize start = self->n_sorted;

  if (start == self->amounts.len)
    return;
  while (self->run_starts.len > 0
         && start - *tks_column_last (&self->run_starts) <= 2 * (self->amounts.len - start))
    start = self->run_starts.at[--self->run_starts.len];
  if (self->amounts.len - start >= N_DIGITS / 4)
    sort_by_digits (self->amounts.at + start, self->amounts.len - start);
  else
    tks_items_sort_by_time (self->amounts.at + start, self->amounts.len - start, sizeof (guint64));
  tks_column_append (&self->run_starts, start);
  self->n_sorted = self->amounts.len;
}

static gsize
count_up_to (const TksRanking *self, guint64 amount)
{
  gsize count = 0;

  for (gsize run = self->run_starts.len, end = self->n_sorted; run-- > 0;
       end = self->run_starts.at[run])
    count += tks_items_count_before (self->amounts.at + self->run_starts.at[run],
                                     end - self->run_starts.at[run], sizeof amount, amount, TRUE);
  return count;
}

guint64
tks_ranking_get (TksRanking *self, gsize rank)
{
  guint64 low = 0;
  guint64 high = G_MAXUINT64;

  sort_new_amounts (self);
  if (self->run_starts.len == 1)
    return self->amounts.at[rank];
  while (low < high)
    {
      guint64 middle = low + (high - low) / 2;

      if (count_up_to (self, middle) > rank)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}
