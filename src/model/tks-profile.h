/* Call stacks, the functions in them, and what each stack cost. */
#pragma once

#include "base/tks-cache.h"
#include "base/tks-publisher.h"
#include "base/tks-strings.h"
#include "model/tks-ownership.h"
#include "model/tks-stacks.h"

typedef enum
{
  TKS_FRAME_CODE,
  TKS_FRAME_STRUCTURE, /* Holds other frames together: the root, or the lost end of cut stacks. */
  TKS_FRAME_RUNTIME,   /* GC and other work that +RTS -p leaves out. */
  TKS_FRAME_IDLE,
  TKS_FRAME_MODULE,  /* Stands for all functions of a module. */
  TKS_FRAME_PACKAGE, /* Likewise. */
  TKS_FRAME_LANE,    /* A capability or a thread. Its module is the thread's label. */
} TksFrameKind;

/* No text is NULL. What is unknown is empty. */
typedef struct
{
  const char *module;
  const char *name;
  const char *location;
  TksFrameKind kind;
  guint64 address; /* Of the info table that it was sampled as, or the id of an undefined cost
                      centre; or 0. */

  /* Filled in when the run is named. */
  const char *raw_name;
  const char *package;
  gboolean is_mine;    /* Unless the user says otherwise. */
  gboolean is_private; /* Its function has no symbol. */

  /* Filled in by tks_profile_finish(). */
  const char *file;
  guint32 module_frame;  /* TKS_NONE for a frame that is not code, or has no module. */
  guint32 package_frame; /* TKS_NONE for a frame that is not code. */
  guint32 function;      /* The frame that stands for it in trees: itself, or another place in the
                            same function. */
} TksFrame;

/* Where samples were taken. */
typedef struct
{
  guint32 cap;
  guint32 thread; /* TKS_NONE if samples do not say. */
  guint32 cap_frame;
  guint32 thread_frame;
  gsize n_ticks; /* Its samples, in a profile of cost centres. */
} TksLane;

typedef struct
{
  guint64 time_ns;
  guint32 node;
  guint32 lane;
} TksSample;

typedef enum
{
  TKS_WEIGHT_TIME,
  TKS_WEIGHT_ALLOC,
  TKS_WEIGHT_ENTRIES,
  TKS_N_WEIGHTS, /*< skip >*/
} TksWeight;

/* The ways of taking stacks. A run has a profile for each. */
typedef enum
{
  TKS_PROFILE_COST_CENTRES, /* It also holds the stacks of a -hc profile. */
  TKS_PROFILE_RECORDING,    /* Of CPU time, by our own recorder. */
  TKS_PROFILE_STACKS,       /* From ghc-stack-profiler. */
  TKS_N_PROFILES,           /*< skip >*/
} TksProfileKind;

typedef struct
{
  gboolean has_places; /* Its frames are places in the machine code, several to a function. */
  gboolean
      is_respelled; /* Frames that now have one name are one function, and merge as neighbours. */
  guint32 libraries_frame;
  TKS_COLUMN (TksFrame) frames; /* The first is the root's. */
  TksStacks stacks;
  guint64 interval_ns; /* What one sample or tick stands for; 0 if unknown. */
  guint64 spacing_ns;  /* Without that, the median time between a thread's samples; or 0. */

  /* A log has samples. */
  TKS_COLUMN (TksSample) samples; /* By time. */
  TksAmountColumn
      weights; /* Of each sample, which must then be added in order. If empty, all are 1. */
  TKS_COLUMN (TksLane) lanes;
  TksCache *cache; /* Shared by the live profiles that number their stacks alike. */

  /* A report has each stack's own cost instead, and no times. */
  TksAmountColumn costs[TKS_N_WEIGHTS];
  guint64 n_ticks; /* This and the next are the totals that the report states. */
  guint64 allocated_bytes;
  gboolean is_estimated; /* Time and allocation are worked back from percentages. */

  /* Only while it is being built. */
  GHashTable *frame_indices;
  TksIdMap lane_indices;
} TksProfile;

void tks_profile_init (TksProfile *self, TksFrame root);
void tks_profile_init_for (TksProfile *self, TksProfileKind kind);
void tks_profile_clear (TksProfile *self);
guint32 tks_profile_add_frame (TksProfile *self, TksFrame frame);

/* Finds or adds a frame, whose texts come from one TksStrings. */
guint32 tks_profile_intern_frame (TksProfile *self, TksFrame frame);
guint32 tks_profile_intern_lane (TksProfile *self, guint32 cap, guint32 thread);

/* Makes @view all that @self has so far, still to be finished. Takes over @cache. */
void tks_profile_publish (TksProfile *self, TksPublisher *publisher, TksProfile *view,
                          TksCache *cache);

/* Returns a thread's label, or NULL. */
typedef const char *(*TksThreadNamer) (gconstpointer user_data, guint32 thread);

/* Adds the frames of modules and lanes. @name_thread may be NULL if no lane has a thread. */
void tks_profile_finish (TksProfile *self, TksStrings *strings, TksThreadNamer name_thread,
                         gconstpointer user_data);

static inline guint64
tks_profile_get_weight (const TksProfile *self, const TksSample *sample)
{
  return G_LIKELY (self->weights.len == 0) ? 1 : self->weights.at[sample - self->samples.at];
}

static inline gboolean
tks_profile_has_data (const TksProfile *self)
{
  return self->samples.len > 0 || self->costs[TKS_WEIGHT_TIME].len > 0;
}

/* Leaf first and without MAIN, as in a .hp file. @is_shown may be NULL, or has a flag for each
 * frame. */
char *tks_profile_dup_stack_name (const TksProfile *self, guint32 node, const guint8 *is_shown);

/* For each frame, whether it is the user's or no code at all. */
guint8 *tks_profile_find_mine (const TksProfile *self, const TksOwnership *ownership);

/* A cost centre's frame, with the kind that its texts imply. */
TksFrame tks_frame_for_cost_centre (const char *module, const char *label, const char *location);

/* For a cost centre that is used and never defined. */
TksFrame tks_frame_for_undefined (TksStrings *strings, guint32 id);

/* Appends Module.name, or the name alone where the module would add nothing. */
void tks_frame_append_name (const TksFrame *self, GString *text);
char *tks_frame_dup_name (const TksFrame *self);
