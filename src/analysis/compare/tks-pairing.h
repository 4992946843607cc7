/* Two runs, and one set of frames for both. The runs are different builds, so frames are matched by
 * module and name alone. Never changed. */

#pragma once

#include "analysis/compare/tks-change.h"
#include "analysis/shapes/tks-query.h"

#define TKS_TYPE_PAIRING (tks_pairing_get_type ())
G_DECLARE_FINAL_TYPE (TksPairing, tks_pairing, TKS, PAIRING, GObject)

struct _TksPairing
{
  GObject parent_instance;

  TksRun *runs[TKS_N_SIDES];
  TksTreeKind kind;
  gboolean has_trees; /* Both runs have that kind. */

  TksStrings *strings;
  TKS_COLUMN (TksFrame) frames;    /* The root's, then by module and name. */
  guint32 *frames_of[TKS_N_SIDES]; /* For each frame of a side's own profile. */
};

/* The default @kind is whichever both runs have. */
TksPairing *tks_pairing_new (TksRun *before, TksRun *after, TksTreeKind kind);
