/* Big-endian reads from untrusted bytes. */
#pragma once

#include <glib.h>
#include <string.h>

/* The three plain reads are for bytes whose presence the caller has established. */

static inline guint16
tks_read_u16 (const guint8 *at)
{
  guint16 value;
  memcpy (&value, at, sizeof value);
  return GUINT16_FROM_BE (value);
}

static inline guint32
tks_read_u32 (const guint8 *at)
{
  guint32 value;
  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_BE (value);
}

static inline guint64
tks_read_u64 (const guint8 *at)
{
  guint64 value;
  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_BE (value);
}

/* A read past the end yields nothing and sets @overrun for good, so one check serves a record. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gboolean overrun;
} TksCursor;

static inline TksCursor
tks_cursor_over (const guint8 *data, gsize length)
{
  return (TksCursor){ .at = data, .end = data + length };
}

static inline gsize
tks_cursor_remaining (const TksCursor *self)
{
  return (gsize) (self->end - self->at);
}

/* Returns the next @length bytes, or NULL if there are fewer. */
static inline const guint8 *
tks_cursor_take (TksCursor *self, gsize length)
{
  self->overrun |= length > tks_cursor_remaining (self);
  if (self->overrun)
    return NULL;
  const guint8 *start = self->at;
  self->at += length;
  return start;
}

static inline guint64
tks_cursor_read (TksCursor *self, gsize n_bytes)
{
  const guint8 *bytes = tks_cursor_take (self, n_bytes);
  guint64 value = 0;
  for (gsize i = 0; bytes != NULL && i < n_bytes; i++)
    value = value << 8 | bytes[i];
  return value;
}

/* Whether the bytes begin with the string literal @prefix, which may hold NULs. */
#define tks_bytes_have_prefix(data, length, prefix) \
  ((length) >= sizeof (prefix) - 1 && memcmp ((data), (prefix), sizeof (prefix) - 1) == 0)
