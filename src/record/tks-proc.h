/* What /proc says of a process or a thread. One that has gone says nothing. */
#pragma once

#include <glib.h>
#include <sys/types.h>
#include <time.h>

#define TKS_NS_PER_S G_GUINT64_CONSTANT (1000000000)
#define TKS_NS_PER_MS G_GUINT64_CONSTANT (1000000)

typedef struct
{
  guint64 user_ns;
  guint64 system_ns;
  guint64 max_resident_bytes;
} TksUsage;

char *tks_proc_dup_path (pid_t pid, const char *name);

/* Never NULL. @length may be. */
char *tks_proc_read (pid_t pid, const char *name, gsize *length);

/* Of "cmdline" or "environ". */
GStrv tks_proc_read_list (pid_t pid, const char *name);

/* The number after @key in its status, such as "Tgid"; or 0. */
guint64 tks_proc_read_status (pid_t pid, const char *key);

/* Its own, or that of the children that it has waited for. */
TksUsage tks_proc_read_usage (pid_t pid, gboolean of_children);

/* Of the times alone. */
TksUsage tks_usage_subtract (TksUsage self, TksUsage other);

static inline guint64
tks_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (guint64) now.tv_sec * TKS_NS_PER_S + (guint64) now.tv_nsec;
}

static inline guint64
tks_now (void)
{
  return tks_read_clock (CLOCK_MONOTONIC);
}
