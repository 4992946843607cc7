/* For the files of tracks alone.
 *
 * A stretch is a byte of four widths and four numbers of those widths: the gap before it, its
 * length, and the bits in which its subject and its kind differ from those of the one before.
 * With the widths up front, neither packing nor unpacking has a branch to mispredict. */
#pragma once

#include "model/tks-track.h"

/* Numbers are moved eight bytes at a time, so there is always that much room after one. */
#define MAX_PACKED_BYTES (1 + 4 * 8)

/* Three bits give the width of a length, so seven bytes are not among the choices. */
static const guint8 widths[8] = { 0, 1, 2, 3, 4, 5, 6, 8 };

/* Two bits give that of a gap, as a power of two. These are its codes. */
static const guint8 gap_codes[4] = { 1, 2, 4, 7 };

static inline guint
width_code (guint64 number)
{
  guint n_bytes = (guint) (71 - __builtin_clzll (number | 1)) / 8 - (number == 0);
  return MIN (n_bytes, 7);
}

static inline guint8 *
pack (guint8 *at, guint64 number, guint n_bytes)
{
  number = GUINT64_TO_LE (number);
  memcpy (at, &number, sizeof number);
  return at + n_bytes;
}

static inline guint64
unpack (const guint8 **at, guint code)
{
  static const guint64 masks[8] = { 0,          0xff,         0xffff,         0xffffff,
                                    0xffffffff, 0xffffffffff, 0xffffffffffff, G_MAXUINT64 };
  guint64 number;

  memcpy (&number, *at, sizeof number);
  *at += widths[code];
  return GUINT64_FROM_LE (number) & masks[code];
}

static inline guint8
kind_of (const TksStretch *stretch)
{
  return (guint8) (stretch->state | stretch->detail << 3);
}

static inline void
set_kind (TksStretch *stretch, guint kind)
{
  stretch->state = kind & 7;
  stretch->detail = (guint8) (kind >> 3);
}

static inline gsize
count_bytes (const TksTrack *self)
{
  return self->n_shelved + self->bytes.len;
}
