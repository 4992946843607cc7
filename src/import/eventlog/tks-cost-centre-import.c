#include "import/eventlog/tks-cost-centre-import.h"

/* A definition can follow its use or never come, so a frame starts as a placeholder. */
static guint32
frame_for (TksCostCentreImport *self, guint32 id)
{
  guint32 index = tks_id_map_lookup (&self->frames, id);

  if (index != TKS_NONE)
    return index;

  TksFrame frame = { "", "<truncated>", "", TKS_FRAME_STRUCTURE };
  if (id != TKS_TRUNCATED_COST_CENTRE)
    frame = tks_frame_for_undefined (self->run->strings, id);
  index = tks_profile_add_frame (self->run->cost_centres, frame);
  tks_id_map_set (&self->frames, id, index);
  return index;
}

void
tks_cost_centre_import_define (TksCostCentreImport *self, const TksEvent *event)
{
  guint32 index = frame_for (self, (guint32) tks_event_get (event, "cc").number);

  self->run->cost_centres->frames.at[index] = tks_frame_for_cost_centre (
      tks_run_add_field (self->run, event, "module"), tks_run_add_field (self->run, event, "label"),
      tks_run_add_field (self->run, event, "srcloc"));
}

guint32
tks_cost_centre_import_add_stack (TksCostCentreImport *self, TksDecoder *decoder,
                                  guint32 decoder_node)
{
  const TksStackNode *decoder_nodes = decoder->stacks.nodes.at;
  guint32 *run_nodes = decoder->run_nodes.at;

  run_nodes[TKS_ROOT] = TKS_ROOT;
  for (; run_nodes[decoder_node] == TKS_NONE; decoder_node = decoder_nodes[decoder_node].parent)
    tks_column_append (&self->path, decoder_node);

  guint32 node = run_nodes[decoder_node];
  while (self->path.len > 0)
    {
      decoder_node = self->path.at[--self->path.len];
      node = tks_stacks_child (&self->run->cost_centres->stacks, node,
                               frame_for (self, decoder_nodes[decoder_node].frame));
      run_nodes[decoder_node] = node;
    }
  return node;
}

void
tks_cost_centre_import_samples (TksCostCentreImport *self, TksDecoder *decoder, TksRows rows)
{
  TksProfile *profile = self->run->cost_centres;

  for (gsize i = rows.first; i < rows.end; i++)
    {
      const TksDecodedSample *sample = &decoder->samples.at[i];
      /* Capabilities nearly always come in the order of their numbers. */
      guint32 lane = sample->cap < profile->lanes.len
                             && profile->lanes.at[sample->cap].cap == sample->cap
                         ? sample->cap
                         : tks_profile_intern_lane (profile, sample->cap, TKS_NONE);

      profile->lanes.at[lane].n_ticks++;
      tks_column_append (
          &profile->samples,
          (TksSample){ sample->amount,
                       tks_cost_centre_import_stack (self, decoder, sample->interned), lane });
    }
}

void
tks_cost_centre_import_clear (TksCostCentreImport *self)
{
  tks_id_map_clear (&self->frames);
  tks_column_clear (&self->path);
}
