/* Call stacks, the functions in them, and when each stack was seen. */
#pragma once

#include "model/tks-stacks.h"

typedef enum
{
  TKS_FRAME_CODE,
  TKS_FRAME_STRUCTURE, /* Holds other frames together: the root, or the lost end of cut stacks. */
  TKS_FRAME_RUNTIME,   /* GC and other work that +RTS -p leaves out. */
  TKS_FRAME_IDLE,
} TksFrameKind;

/* No text is NULL. What is unknown is empty. */
typedef struct
{
  const char *module;
  const char *name;
  const char *location;
  TksFrameKind kind;
} TksFrame;

typedef struct
{
  guint64 time_ns;
  guint32 node;
  guint32 cap;
} TksSample;

typedef struct
{
  TKS_COLUMN (TksFrame) frames; /* The first is the root's. */
  TksStacks stacks;
  TKS_COLUMN (TksSample) samples; /* By time. */
  guint64 interval_ns;            /* What one sample stands for; 0 if unknown. */
} TksProfile;

void tks_profile_init (TksProfile *self, TksFrame root);
void tks_profile_clear (TksProfile *self);
guint32 tks_profile_add_frame (TksProfile *self, TksFrame frame);

/* A cost centre's frame, with the kind that its texts imply. */
TksFrame tks_frame_for_cost_centre (const char *module, const char *label, const char *location);

/* Appends Module.name, or the name alone where the module would add nothing. */
void tks_frame_append_name (const TksFrame *self, GString *text);
char *tks_frame_dup_name (const TksFrame *self);
