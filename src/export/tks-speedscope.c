/* speedscope's own format, with one sampled profile for each lane. */
#include "analysis/time/tks-time-tree.h"
#include "config.h"
#include "export/tks-export.h"
#include "model/tks-location.h"

/* A frame's index and a comma. It is always copied whole, which needs no call. */
typedef struct
{
  char text[15];
  guint8 length;
} Number;

typedef struct
{
  const TksTree *tree;
  TksOutput *output;
  GString *text;
  Number *numbers; /* For each frame. */
  guint64 sample_weight;

  /* The stack last written. The next mostly starts alike. */
  guint32 *path;
  gsize *ends;
  char *stack;
  guint32 depth;
} Writer;

static void
write_frames (Writer *self, gboolean is_sampled)
{
  const TksTree *tree = self->tree;
  g_autoptr (GString) name = g_string_new (NULL);
  guint n_written = 0;

  for (guint32 node = 0; node < tree->n_nodes; node++)
    {
      const TksFrame *frame = tks_tree_get_frame (tree, node);
      Number *number = &self->numbers[tree->nodes[node].frame];

      if (number->length > 0)
        continue;
      number->length = (guint8) g_snprintf (number->text, sizeof number->text, "%u,", n_written);
      tks_export_append_frame_name (g_string_truncate (name, 0), frame, is_sampled);
      tks_string_append (self->text, n_written++ > 0 ? ",\n{\"name\":" : "\n{\"name\":");
      tks_string_append_json (self->text, name->str, name->len);

      TksLocation location = tks_location_parse (frame->location);
      if (location.file_length > 0)
        tks_string_append_json (g_string_append (self->text, ",\"file\":"), frame->location,
                                location.file_length);
      if (location.line > 0)
        g_string_append_printf (self->text, ",\"line\":%u", location.line);
      if (location.column > 0)
        g_string_append_printf (self->text, ",\"col\":%u", location.column);
      g_string_append_c (self->text, '}');
    }
}

static void
begin_stacks (Writer *self, guint32 top)
{
  self->depth = self->tree->nodes[top].depth;
  self->path[self->depth] = top;
  self->ends[self->depth] = 0;
}

/* An empty stack is written as the root, since speedscope would take it for idle time. */
static void
write_stack (Writer *self, guint32 node, gboolean is_first)
{
  const TksTreeNode *nodes = self->tree->nodes;
  guint32 depth = nodes[node].depth;
  guint32 shared = depth;

  for (; shared > self->depth || self->path[shared] != node; node = nodes[node].parent)
    self->path[shared--] = node;
  for (; shared < depth; shared++)
    {
      const Number *number = &self->numbers[nodes[self->path[shared + 1]].frame];

      memcpy (self->stack + self->ends[shared], number, sizeof *number);
      self->ends[shared + 1] = self->ends[shared] + number->length;
    }
  self->depth = depth;

  const Number *root = &self->numbers[nodes[TKS_ROOT].frame];
  gsize length = self->ends[depth] > 0 ? self->ends[depth] : root->length;
  tks_string_append (self->text, is_first ? "[" : ",[");

  char *copy = memcpy (tks_string_extend (self->text, length),
                       self->ends[depth] > 0 ? self->stack : root->text, length);
  copy[length - 1] = ']';
}

/* A report or a heap has no samples, so each stack with weight of its own stands for one. */
static guint32
node_of_sample (const Writer *self, gsize index, guint64 *weight)
{
  const TksTree *tree = self->tree;

  *weight = self->sample_weight * (tree->sequence != NULL ? 1 : tree->nodes[index].self);
  if (tree->sequence != NULL)
    return tree->sequence->moments.at[index].node;
  return *weight > 0 ? (guint32) index : TKS_NONE;
}

static gboolean
write_profile (Writer *self, const char *program, const TksSequenceLane *lane, GError **error)
{
  const TksLegend *legend = &self->tree->legend;
  g_autofree char *lane_name = lane->node != TKS_ROOT ? tks_frame_dup_name (
                                   tks_tree_get_frame (self->tree, lane->node))
                                                      : NULL;
  g_autofree char *name = g_strjoin (" ", program, lane_name, NULL);
  guint64 total = 0;
  guint64 weight;

  tks_string_append_json (g_string_append (self->text, "\n{\"type\":\"sampled\",\"name\":"), name,
                          strlen (name));
  const char *unit = legend->unit == TKS_UNIT_BYTES ? "bytes" : "none";
  g_string_append_printf (self->text, ",\"unit\":\"%s\",\n\"samples\":[",
                          legend->sample_ns > 0 ? "nanoseconds" : unit);
  begin_stacks (self, lane->node);
  for (gsize i = lane->first_moment, n_written = 0; i < lane->end_moment; i++)
    {
      guint32 node = node_of_sample (self, i, &weight);

      if (node != TKS_NONE)
        write_stack (self, node, n_written++ == 0);
      if (!tks_output_flush (self->output, error))
        return FALSE;
    }

  tks_string_append (self->text, "],\n\"weights\":[");
  for (gsize i = lane->first_moment; i < lane->end_moment; i++)
    {
      if (node_of_sample (self, i, &weight) == TKS_NONE)
        continue;
      tks_string_append (self->text, total > 0 ? "," : "");
      tks_string_append_number (self->text, weight);
      total += weight;
      if (!tks_output_flush (self->output, error))
        return FALSE;
    }
  g_string_append_printf (self->text, "],\n\"startValue\":0,\"endValue\":%" G_GUINT64_FORMAT "}",
                          total);
  return TRUE;
}

static int
compare_lanes (gconstpointer a, gconstpointer b, gpointer tree)
{
  return strverscmp (tks_tree_get_frame (tree, ((const TksSequenceLane *) a)->node)->name,
                     tks_tree_get_frame (tree, ((const TksSequenceLane *) b)->node)->name);
}

static gboolean
write_profiles (Writer *self, const char *program, GError **error)
{
  const TksTree *tree = self->tree;
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (TksSequenceLane));

  for (gsize i = 0; tree->sequence != NULL && i < tree->sequence->lanes.len; i++)
    if (tree->sequence->lanes.at[i].node != TKS_NONE)
      g_array_append_val (lanes, tree->sequence->lanes.at[i]);
  if (lanes->len == 0)
    g_array_append_vals (
        lanes, &(TksSequenceLane){ TKS_ROOT, 0, tree->sequence == NULL ? tree->n_nodes : 0 }, 1);
  g_array_sort_with_data (lanes, compare_lanes, (gpointer) tree);

  for (guint i = 0; i < lanes->len; i++)
    {
      tks_string_append (self->text, i > 0 ? "," : "");
      if (!write_profile (self, program, &g_array_index (lanes, TksSequenceLane, i), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tks_write_speedscope (const TksView *view, TksOutput *output, GError **error)
{
  const char *program = view->run->program.name != NULL ? view->run->program.name : view->title;
  TksQuery query = tks_export_get_tree_query (view);
  gboolean is_sampled = tks_export_has_sampled_stacks (view);

  query.in_time_order = query.keeps_lanes = query.keeps_places = TRUE;
  if (query.lanes == TKS_LANES_MERGED && !view->tree->merges_lanes)
    query.lanes = is_sampled ? TKS_LANES_THREAD : TKS_LANES_CAPABILITY;

  g_autoptr (TksTree) tree = tks_time_tree_new (view->run, &query);
  g_autofree Number *numbers = g_new0 (Number, tree->legend.n_frames);
  g_autofree guint32 *path = g_new0 (guint32, tree->max_depth + 1);
  g_autofree gsize *ends = g_new0 (gsize, tree->max_depth + 1);
  g_autofree char *stack = g_malloc_n (tree->max_depth + 1, sizeof (Number));
  Writer self = {
    tree, output, tks_output_get_buffer (output), numbers, MAX (tree->legend.sample_ns, 1), path,
    ends, stack
  };

  tks_string_append (
      self.text,
      "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"exporter\":\"thunkscope@" TKS_VERSION
      "\",\"activeProfileIndex\":0,\"name\":");
  tks_string_append_json (self.text, program, strlen (program));
  tks_string_append (self.text, ",\"shared\":{\"frames\":[");
  write_frames (&self, is_sampled);
  tks_string_append (self.text, "]},\n\"profiles\":[");
  if (!write_profiles (&self, program, error))
    return FALSE;
  tks_string_append (self.text, "]}\n");
  return TRUE;
}
