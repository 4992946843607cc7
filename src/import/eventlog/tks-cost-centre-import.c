#include "import/eventlog/tks-cost-centre-import.h"

/* Stands for the frames that GHC cut from the root end of a stack. */
#define TRUNCATED G_MAXUINT32

#define MAX_SMALL_ID (1 << 20)

/* A definition can follow its use or never come, so a frame starts as a placeholder. */
static guint32
intern_frame (TksCostCentreImport *self, guint32 id)
{
  guint32 index = tks_id_map_lookup (&self->frames, id);

  if (index != TKS_NONE)
    return index;

  TksFrame frame = { "", "<truncated>", "", TKS_FRAME_STRUCTURE };
  if (id != TRUNCATED)
    frame = tks_frame_for_undefined (self->run->strings, id);
  index = tks_profile_add_frame (self->run->cost_centres, frame);
  tks_id_map_set (&self->frames, id, index);
  if (id < MAX_SMALL_ID)
    {
      tks_column_pad (&self->small_frames, (gsize) id + 1, TKS_NONE);
      self->small_frames.at[id] = index;
    }
  return index;
}

static inline guint32
frame_for (TksCostCentreImport *self, guint32 id)
{
  guint32 index = id < self->small_frames.len ? self->small_frames.at[id] : TKS_NONE;

  return G_LIKELY (index != TKS_NONE) ? index : intern_frame (self, id);
}

void
tks_cost_centre_import_define (TksCostCentreImport *self, const TksEvent *event)
{
  guint32 index = frame_for (self, (guint32) tks_event_get (event, "cc").number);

  self->run->cost_centres->frames.at[index] = tks_frame_for_cost_centre (
      tks_run_add_field (self->run, event, "module"), tks_run_add_field (self->run, event, "label"),
      tks_run_add_field (self->run, event, "srcloc"));
}

/* The first @n_known frames of the stack that ends at @end are in @nodes already. */
static inline guint32
follow_stack (TksCostCentreImport *self, const guint8 *end, guint32 depth, guint32 n_known,
              TksRecentNodes nodes)
{
  TksStacks *stacks = &self->run->cost_centres->stacks;

  if (n_known == 0)
    nodes[0] = depth == TKS_MAX_STACK_DEPTH
                   ? tks_stacks_child (stacks, TKS_ROOT, frame_for (self, TRUNCATED))
                   : TKS_ROOT;

  guint32 node = nodes[n_known];
  for (gsize i = n_known + 1; i <= depth; i++)
    node = nodes[i] = tks_stacks_child (stacks, node, frame_for (self, tks_read_u32 (end - 4 * i)));
  return node;
}

guint32
tks_cost_centre_import_stack (TksCostCentreImport *self, const guint8 *ids, guint32 depth)
{
  TksRecentNodes nodes;

  return follow_stack (self, depth > 0 ? ids + 4UL * depth : NULL, depth, 0, nodes);
}

void
tks_cost_centre_import_samples (TksCostCentreImport *self, const TksDecoder *decoder, TksRows rows)
{
  TksProfile *profile = self->run->cost_centres;

  if (self->recent == NULL)
    self->recent = g_new0 (TksRecentNodes, TKS_N_STACK_SLOTS);

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksTimeSample *sample = &decoder->time_samples.at[i];
      guint32 node = follow_stack (self, decoder->batch.bytes.at + sample->end, sample->depth,
                                   sample->n_shared, self->recent[sample->cap % TKS_N_STACK_SLOTS]);
      /* Capabilities nearly always come in the order of their numbers. */
      guint32 lane = sample->cap < profile->lanes.len
                             && profile->lanes.at[sample->cap].cap == sample->cap
                         ? sample->cap
                         : tks_profile_intern_lane (profile, sample->cap, TKS_NONE);

      profile->lanes.at[lane].n_ticks++;
      tks_column_append (&profile->samples, (TksSample){ sample->time_ns, node, lane });
    }
}

void
tks_cost_centre_import_clear (TksCostCentreImport *self)
{
  tks_id_map_clear (&self->frames);
  tks_column_clear (&self->small_frames);
  g_clear_pointer (&self->recent, g_free);
}
