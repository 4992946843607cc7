/* Ways to reshape call stacks. A transform names what it acts on, so it means the same in another
 * selection or another run. Reference-counted, and never changed. */
#pragma once

#include "model/tks-profile.h"

typedef enum
{
  TKS_TRANSFORM_FOCUS,              /* Keeps the stacks with a function, from its outermost call. */
  TKS_TRANSFORM_FOCUS_SUBTREE,      /* Keeps the stacks that start with a path, from its end. */
  TKS_TRANSFORM_MERGE,              /* Gives a function's own cost and callees to its callers. */
  TKS_TRANSFORM_COLLAPSE,           /* Gives a function the cost of all that it calls. */
  TKS_TRANSFORM_COLLAPSE_MODULE,    /* Makes one frame of consecutive frames of a module. */
  TKS_TRANSFORM_COLLAPSE_PACKAGE,   /* Likewise. */
  TKS_TRANSFORM_COLLAPSE_RECURSION, /* Makes one frame of a function's nested calls. */
  TKS_TRANSFORM_DROP,               /* Removes the stacks with a function. */
  TKS_TRANSFORM_LANE,               /* Keeps the samples of one capability or thread. */
} TksTransformKind;

typedef struct
{
  TksTransformKind kind;
  GStrv names; /* One, except for a subtree's path, which starts below the root. */
} TksTransform;

/* A function is named as Module.name, or by its name alone. A lane is "thread 4" or the like. */
TksTransform *tks_transform_new (TksTransformKind kind, const char *const *names);
/* As a flag without its dashes, such as "merge=Main.go", "focus-subtree=main;run" or "thread=4". */
TksTransform *tks_transform_parse (const char *text, GError **error);
char *tks_transform_dup_text (const TksTransform *self);

TksTransform *tks_transform_ref (TksTransform *self);
void tks_transform_unref (TksTransform *self);

/* Such as "Merge Main.go"; translated. */
char *tks_transform_dup_title (const TksTransform *self);

/* Returns, for each frame, whether it is the one that the transform's last name means. */
guint8 *tks_transform_match (const TksTransform *self, const TksProfile *profile);

/* Adds the reshaped form of each of the @from stacks that is @wanted to @to, which starts with only
 * a root. Returns the node in @to for each, or TKS_NONE where the stack is removed. */
guint32 *tks_transform_apply (const TksTransform *self, const TksProfile *profile,
                              const TksStacks *from, const guint8 *wanted, TksStacks *to);
