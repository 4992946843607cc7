/* A small process that stands between us and a program's ghc-debug stub.
 *
 * The stub aborts its program when it writes to a connection that has closed, and leaves it paused
 * when its client goes. So the relay holds the connection. However we end, it hears out the request
 * that is unanswered, resumes the program if we paused it, and only then closes. */
#pragma once

#include <gio/gio.h>

/* A frame of a reply starts with the length of its payload, in four bytes, and a status in two. */
#define TKS_FRAME_HEADER_BYTES ((gsize) 6)

typedef enum
{
  TKS_STATUS_DONE = 0,
  TKS_STATUS_MORE = 1,
  TKS_STATUS_UNAVAILABLE = 0x100,
  TKS_STATUS_ALREADY_PAUSED = 0x101,
  TKS_STATUS_NOT_PAUSED = 0x102,
  TKS_STATUS_CANNOT_RESUME = 0x103,
  TKS_STATUS_UNKNOWN_FRAME = 0x104,
} TksStatus;

static inline gboolean
tks_status_is_known (guint16 code)
{
  return code <= TKS_STATUS_MORE || code >> 8 == TKS_STATUS_UNAVAILABLE >> 8;
}

/* Returns a socket that stands for @program, which the caller then closes unused. */
GSocket *tks_relay_start (GSocket *program, GError **error);

/* The relay is our own executable under another name. Each main() calls this first, and it does
 * not return if @argv names the relay. */
void tks_relay_take_over (char **argv);
