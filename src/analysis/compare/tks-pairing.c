#include "analysis/compare/tks-pairing.h"

#include "analysis/compare/tks-stable-name.h"
#include "analysis/time/tks-time-tree.h"

G_DEFINE_FINAL_TYPE (TksPairing, tks_pairing, G_TYPE_OBJECT)

typedef struct
{
  TksFrame frame;
  TksSide side;
  guint32 index;
} Candidate;

static int
compare_frames (const TksFrame *a, const TksFrame *b)
{
  int order = tks_compare_across_compilers (a->module, b->module);

  order = order != 0 ? order : strcmp (a->name, b->name);
  return order != 0 ? order : TKS_COMPARE (a->kind, b->kind);
}

/* Among equals the later run comes first, and so gives the location. */
static int
compare_candidates (const void *a, const void *b)
{
  const Candidate *left = a;
  const Candidate *right = b;
  int order = compare_frames (&left->frame, &right->frame);

  order = order != 0 ? order : TKS_COMPARE (right->side, left->side);
  return order != 0 ? order : TKS_COMPARE (left->index, right->index);
}

static void
match_frames (TksPairing *self)
{
  TKS_COLUMN (Candidate) candidates = { 0 };

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      const TksProfile *profile = tks_run_get_profile (self->runs[side], self->kind);

      if (side == TKS_AFTER)
        tks_column_append (&self->frames, profile->frames.at[TKS_ROOT]);
      self->frames_of[side] = g_new0 (guint32, profile->frames.len);
      for (guint32 i = TKS_ROOT + 1; i < profile->frames.len; i++)
        {
          Candidate candidate = { profile->frames.at[i], side, i };
          g_autofree char *name = tks_stable_name (candidate.frame.name);

          candidate.frame.name = tks_strings_add (self->strings, name, -1);
          tks_column_append (&candidates, candidate);
        }
    }
  if (candidates.len > 0)
    qsort (candidates.at, candidates.len, sizeof (Candidate), compare_candidates);

  for (gsize i = 0; i < candidates.len; i++)
    {
      Candidate *candidate = &candidates.at[i];

      candidate->frame.function = (guint32) self->frames.len;
      candidate->frame.module_frame = candidate->frame.package_frame = TKS_NONE;

      if (i == 0 || compare_frames (&candidate->frame, tks_column_last (&self->frames)) != 0)
        tks_column_append (&self->frames, candidate->frame);
      self->frames_of[candidate->side][candidate->index] = (guint32) self->frames.len - 1;
    }
  tks_column_clear (&candidates);
}

static gboolean
both_have (const TksPairing *self, TksTreeKind kind)
{
  TksQuery query = TKS_QUERY_INIT;

  query.kind = kind;
  return tks_time_query_check (self->runs[TKS_BEFORE], &query, NULL)
         && tks_time_query_check (self->runs[TKS_AFTER], &query, NULL);
}

TksPairing *
tks_pairing_new (TksRun *before, TksRun *after, TksTreeKind kind)
{
  TksPairing *self = g_object_new (TKS_TYPE_PAIRING, NULL);

  self->runs[TKS_BEFORE] = g_object_ref (before);
  self->runs[TKS_AFTER] = g_object_ref (after);
  self->kind = kind;
  for (TksTreeKind each = TKS_TREE_COST_CENTRES; self->kind == TKS_TREE_DEFAULT; each++)
    if (each == TKS_TREE_STACKS || both_have (self, each))
      self->kind = each;
  self->has_trees = both_have (self, self->kind);
  if (self->has_trees)
    match_frames (self);
  return self;
}

static void
tks_pairing_finalize (GObject *object)
{
  TksPairing *self = TKS_PAIRING (object);

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      g_clear_object (&self->runs[side]);
      g_free (self->frames_of[side]);
    }
  tks_column_clear (&self->frames);
  tks_strings_free (self->strings);

  G_OBJECT_CLASS (tks_pairing_parent_class)->finalize (object);
}

static void
tks_pairing_class_init (TksPairingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_pairing_finalize;
}

static void
tks_pairing_init (TksPairing *self)
{
  self->strings = tks_strings_new ();
}
