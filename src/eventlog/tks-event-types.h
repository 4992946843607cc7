/* A log's header: the kinds of event that may follow, and the bytes that each takes. */
#pragma once

#include "eventlog/tks-layouts.h"

#define TKS_HEADER_MAGIC "hdrbhetb"

/* How to find the end of a payload. */
typedef enum
{
  TKS_EXTENT_UNDECLARED,
  TKS_EXTENT_FIXED,
  TKS_EXTENT_VARIABLE,
  TKS_EXTENT_STACK, /* Variable, and exactly as long as its depth implies. */
  TKS_EXTENT_LABEL, /* Variable, and ended by its label's only NUL. */
  TKS_EXTENT_IPE,   /* Variable, with a length that cannot be believed. */
} TksExtent;

typedef struct
{
  TksExtent extent;
  guint32 size;            /* If variable, the least that holds the layout. */
  const TksLayout *layout; /* NULL for a kind that is declared but not known. */
  const char *description;
} TksEventType;

/* GHC's ids are all below this. */
#define TKS_N_COMMON_IDS 256

/* Reference-counted, and never changed once parsed. */
typedef struct
{
  TksEventType common[TKS_N_COMMON_IDS];
  GHashTable *rare; /* From id to TksEventType. */
  GStringChunk *descriptions;
  GBytes *header; /* As the log has it. */
} TksEventTypes;

typedef enum
{
  TKS_HEADER_WHOLE,
  TKS_HEADER_SHORT,
  TKS_HEADER_GARBLED,
  TKS_HEADER_TOO_OLD,
} TksHeaderState;

/* On TKS_HEADER_WHOLE, sets @types, and @header_length to the bytes it takes. */
TksHeaderState tks_event_types_parse (const guint8 *data, gsize length, TksEventTypes **types,
                                      gsize *header_length);
void tks_event_types_unref (TksEventTypes *self);

const TksEventType *tks_event_types_get_rare (const TksEventTypes *self, guint16 id);

static inline const TksEventType *
tks_event_types_get (const TksEventTypes *self, guint16 id)
{
  return G_LIKELY (id < TKS_N_COMMON_IDS) ? &self->common[id] : tks_event_types_get_rare (self, id);
}

static inline gboolean
tks_event_types_declare (const TksEventTypes *self, guint16 id)
{
  return tks_event_types_get (self, id)->extent != TKS_EXTENT_UNDECLARED;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TksEventTypes, tks_event_types_unref)
