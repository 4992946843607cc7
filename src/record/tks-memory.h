/* The memory of another process, and the files that its code comes from. */
#pragma once

#include "program/tks-elf.h"

#include <elfutils/libdw.h>
#include <sys/types.h>

/* An executable or a library, as it is loaded. Its handles are NULL if it cannot be read. */
typedef struct
{
  char *name;
  guint number; /* From 1. */
  guint64 bias; /* Added to the file's own addresses. */
  gboolean is_executable;
  TksElf *for_unwinding; /* libelf is not thread-safe, so the tracer has one, */
  TksElf *for_naming;    /* and the writer another. */
  Dwarf_CFI *unwind_tables;
} TksObject;

typedef struct
{
  const TksObject *object; /* It lasts as long as the TksMemory. NULL outside all code. */
  guint64 address;
} TksPlace;

typedef TKS_COLUMN (TksPlace) TksPlaces;

typedef struct _TksMemory TksMemory;

TksMemory *tks_memory_new (pid_t pid);
void tks_memory_free (TksMemory *self);

gboolean tks_memory_read (const TksMemory *self, guint64 address, gpointer data, gsize length);

/* 0 if it cannot be read. */
guint64 tks_memory_read_word (const TksMemory *self, guint64 address);

/* Replaces each of the @addresses with the word there, or with 0. */
void tks_memory_gather (const TksMemory *self, guint64 *addresses, gsize n_addresses);

/* Reads the mappings again if @address, which a thread is running at, is in none, or if they are
 * old. */
void tks_memory_refresh (TksMemory *self, guint64 address);
TksPlace tks_memory_find_code (TksMemory *self, guint64 address);

/* The same for the same code, even if another library is later loaded at its address. */
static inline guint64
tks_place_get_key (TksPlace self)
{
  return self.address ^ (guint64) (self.object != NULL ? self.object->number : 0) << 48;
}

static inline gpointer
tks_remote_pointer (guint64 address)
{
  return GSIZE_TO_POINTER (address);
}
