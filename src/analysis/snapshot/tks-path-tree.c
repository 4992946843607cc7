#include "analysis/snapshot/tks-path-tree.h"

#include "analysis/snapshot/tks-closure-text.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

#define MAX_NAMED_FIELDS 256
#define MAX_GROWN_PATHS 100
#define MAX_WRITTEN_STEPS 40
#define MAX_INDENT 40

/* What the frames of a tree live in. */
typedef struct
{
  TksStrings *strings;
  TksProfile profile;
} Steps;

typedef struct
{
  guint64 bytes[TKS_N_SIDES];
  guint64 example_bytes;
  guint32 example;
} End;

typedef struct
{
  GObject *owner;
  Steps *steps;
  TksIdMap field_frames; /* By frame and field. */
  TksIdMap extensions;   /* The path that each path and frame lead to. */
  TKS_COLUMN (End) ends; /* For each path. */
} Merger;

static void
free_steps (gpointer data)
{
  Steps *steps = data;

  tks_profile_clear (&steps->profile);
  tks_strings_free (steps->strings);
  g_free (steps);
}

static Merger
merger_new (void)
{
  Merger self = { g_object_new (G_TYPE_OBJECT, NULL), g_new0 (Steps, 1) };

  self.steps->strings = tks_strings_new ();
  tks_profile_init (&self.steps->profile, (TksFrame){ "", "Roots", "", TKS_FRAME_STRUCTURE });
  g_object_set_data_full (self.owner, "tks-steps", self.steps, free_steps);
  tks_column_append (&self.ends, (End){ .example = TKS_ROOTS_NODE });
  return self;
}

/* Takes over @name. */
static guint32
intern (Merger *self, const char *module, char *name, const char *location)
{
  g_autofree char *owned = name;
  TksStrings *strings = self->steps->strings;

  return tks_profile_intern_frame (
      &self->steps->profile,
      (TksFrame){ tks_strings_add (strings, module, -1), tks_strings_add (strings, owned, -1),
                  tks_strings_add (strings, location, -1),
                  *module != '\0' ? TKS_FRAME_CODE : TKS_FRAME_RUNTIME });
}

/* A constructor is one kind wherever it was built, and threads differ by their labels. */
static guint32 *
find_frames (Merger *self, TksGraph *graph)
{
  g_autofree guint32 *frames_of_infos = g_new0 (guint32, graph->infos.tables.len);
  guint32 *frames = tks_new_large (guint32, graph->n_nodes);

  for (guint32 node = TKS_ROOTS_NODE + 1; node < graph->n_nodes; node++)
    {
      const TksInfo *info = tks_graph_get_info (graph, node);
      guint32 *frame = &frames_of_infos[graph->node_infos.at[node]];
      TksTso tso;
      g_autofree char *label = info->type == TKS_TSO && tks_closure_read_thread (graph, node, &tso)
                                   ? tks_thread_dup_label (graph, &tso)
                                   : NULL;

      if (*frame == TKS_ROOT)
        *frame = intern (self, tks_info_get_module (info), tks_info_dup_title (info),
                         tks_type_is_constructor (info->type) ? "" : info->source.location);
      frames[node] = label != NULL
                         ? intern (self, "", g_strdup_printf ("%s (%s)", label, info->name), "")
                         : *frame;
    }
  return frames;
}

/* A record is told apart by the field that the path leaves it through. */
static guint32
name_field (Merger *self, const TksGraph *graph, guint32 holder, guint32 node, guint32 frame)
{
  const TksInfo *info = tks_graph_get_info (graph, holder);
  guint32 n_edges = tks_graph_count_edges (graph, holder);
  guint32 field = 0;

  if (!tks_type_is_constructor (info->type) || n_edges < 2 || n_edges > MAX_NAMED_FIELDS
      || *info->module == '\0' || g_str_equal (info->name, ":"))
    return frame;
  while (tks_graph_get_target (graph, holder, field) != node)
    field++;

  guint64 key = (guint64) frame << 32 | field;
  if (tks_id_map_lookup (&self->field_frames, key) == TKS_NONE)
    /* Translators: a constructor, and the number of one of its fields. */
    tks_id_map_set (
        &self->field_frames, key,
        intern (self, info->module, g_strdup_printf ("%s, field %u", info->name, field + 1), ""));
  return tks_id_map_lookup (&self->field_frames, key);
}

/* Where @frame would complete the second round of a cycle, returns the end of the first. */
static guint32
find_cycle (const TksStacks *stacks, guint32 path, guint32 frame)
{
  guint32 frames[2 * TKS_MAX_FOLDED_CYCLE] = { frame };
  guint32 paths[2 * TKS_MAX_FOLDED_CYCLE] = { 0 };
  gsize n_frames = 1;

  for (; n_frames < G_N_ELEMENTS (frames) && path != TKS_ROOT; path = stacks->nodes.at[path].parent)
    {
      paths[n_frames] = path;
      frames[n_frames++] = stacks->nodes.at[path].frame;
    }
  for (gsize period = 1; 2 * period <= n_frames; period++)
    if (memcmp (frames, frames + period, period * sizeof *frames) == 0)
      return paths[period];
  return TKS_NONE;
}

/* @example stands at the new end, with @bytes behind it. */
static guint32
extend (Merger *self, guint32 path, guint32 frame, guint32 example, guint64 bytes)
{
  TksStacks *stacks = &self->steps->profile.stacks;
  guint64 key = (guint64) path << 32 | frame;
  guint32 longer = tks_id_map_lookup (&self->extensions, key);

  if (longer == TKS_NONE)
    {
      longer = find_cycle (stacks, path, frame);
      if (longer == TKS_NONE)
        longer = tks_stacks_child (stacks, path, frame);
      tks_id_map_set (&self->extensions, key, longer);
      tks_column_pad (&self->ends, stacks->nodes.len, (End){ .example = TKS_NONE });
    }

  End *end = &self->ends.at[longer];
  if (bytes > end->example_bytes)
    {
      end->example = example;
      end->example_bytes = bytes;
    }
  return longer;
}

static guint64 *
sum_bytes_behind (const TksWays *ways, const TksClosureSet *set)
{
  guint64 *behind = tks_new_large (guint64, ways->graph->n_nodes);

  for (gsize i = ways->n_ordered - 1; i > 0; i--)
    {
      guint32 node = ways->order[i];

      behind[node] += set->has[node] ? ways->graph->sizes.at[node] : 0;
      behind[ways->parents[node]] += behind[node];
    }
  return behind;
}

/* An evaluated thunk is gone at the next collection, unless it is a top-level one. */
static gboolean
is_passed_over (const TksGraph *graph, guint32 node)
{
  return tks_graph_is_indirection (graph, node)
         && tks_graph_get_info (graph, node)->type != TKS_IND_STATIC;
}

static void
add_end (Merger *self, guint32 path, guint32 frame, guint32 node, guint64 behind, guint64 size,
         TksSide side)
{
  guint32 end = extend (self, path, frame, node, behind);
  self->ends.at[end].bytes[side] += size;
}

static void
merge (Merger *self, const TksWays *ways, const TksClosureSet *set, TksSide side)
{
  TksGraph *graph = ways->graph;
  g_autofree guint32 *frames = find_frames (self, graph);
  g_autofree guint64 *behind = sum_bytes_behind (ways, set);
  g_autofree guint32 *paths = tks_new_large (guint32,
                                             graph->n_nodes); /* That lead to each node's run. */
  guint32 unheld = intern (self, "", g_strdup ("(no path)"), "");

  for (gsize i = 1; i < self->ends.len; i++)
    self->ends.at[i] = (End){ { self->ends.at[i].bytes[TKS_BEFORE] }, 0, TKS_NONE };
  for (gsize i = 1; i < ways->n_ordered; i++)
    {
      guint32 node = ways->order[i];
      guint32 parent = ways->parents[node];

      if (behind[node] == 0)
        continue;
      if (parent == TKS_ROOTS_NODE || frames[parent] == frames[node]
          || is_passed_over (graph, parent))
        paths[node] = paths[parent];
      else
        paths[node] = extend (self, paths[parent],
                              ways->are_holders
                                  ? name_field (self, graph, parent, node, frames[parent])
                                  : frames[parent],
                              parent, behind[node]);
      if (set->has[node])
        add_end (self, paths[node], frames[node], node, behind[node], graph->sizes.at[node], side);
    }
  for (guint32 node = TKS_ROOTS_NODE + 1; node < graph->n_nodes; node++)
    if (set->has[node] && ways->parents[node] == TKS_NONE)
      add_end (self, extend (self, TKS_ROOT, unheld, TKS_NONE, 0), frames[node], node,
               graph->sizes.at[node], graph->sizes.at[node], side);
}

static guint64
gain_of (const End *end)
{
  return end->bytes[TKS_AFTER] - MIN (end->bytes[TKS_BEFORE], end->bytes[TKS_AFTER]);
}

static TksPathTree *
finish (Merger *self)
{
  TksProfile *profile = &self->steps->profile;
  TksPathTree *result = g_atomic_rc_box_new0 (TksPathTree);
  g_autofree guint64 *weights = g_new (guint64, self->ends.len);

  for (gsize i = 0; i < self->ends.len; i++)
    weights[i] = gain_of (&self->ends.at[i]);
  tks_profile_finish (profile, self->steps->strings, NULL, NULL);
  result->tree = tks_tree_new (&(TksLegend){ self->owner, profile->frames.at, profile->frames.len,
                                             TKS_UNIT_BYTES, .is_of_closures = TRUE },
                               &profile->stacks, weights);

  g_autofree guint32 *paths = g_new0 (guint32, result->tree->n_nodes);
  result->examples = g_new0 (guint32, result->tree->n_nodes);
  for (guint32 node = TKS_ROOT + 1; node < result->tree->n_nodes; node++)
    {
      const TksTreeNode *step = &result->tree->nodes[node];

      paths[node] = tks_stacks_child (&profile->stacks, paths[step->parent], step->frame);
      result->examples[node] = self->ends.at[paths[node]].example;
    }
  tks_id_map_clear (&self->field_frames);
  tks_id_map_clear (&self->extensions);
  tks_column_clear (&self->ends);
  g_object_unref (self->owner);
  return result;
}

TksPathTree *
tks_path_tree_new (const TksWays *ways, const TksClosureSet *set)
{
  Merger self = merger_new ();

  merge (&self, ways, set, TKS_AFTER);
  return finish (&self);
}

TksPathTree *
tks_dominator_tree_new (TksGraph *graph)
{
  const TksDominators *dominators = tks_graph_get_dominators (graph);
  g_autoptr (TksClosureSet) all = tks_closure_set_new (graph);

  tks_closure_set_add_all (all);
  return tks_path_tree_new (
      &(TksWays){ graph, dominators->order, graph->n_nodes, dominators->parents }, all);
}

static char *
write_path (const TksProfile *profile, guint32 path)
{
  GString *text = g_string_new (NULL);

  for (guint n_steps = 0; path != TKS_ROOT && n_steps <= MAX_WRITTEN_STEPS; n_steps++)
    {
      const TksStackNode *step = &profile->stacks.nodes.at[path];

      g_string_prepend (text, n_steps > 0 ? " → " : "");
      g_string_prepend (text,
                        n_steps < MAX_WRITTEN_STEPS ? profile->frames.at[step->frame].name : "…");
      path = step->parent;
    }
  return g_string_free (text, FALSE);
}

static int
compare_gains (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const End *ends = user_data;
  return TKS_COMPARE (gain_of (&ends[*(const guint32 *) b]), gain_of (&ends[*(const guint32 *) a]));
}

static TksTable *
grown_path_table_new (const Merger *self)
{
  const TksTableColumn columns[] = {
    { "path", _ ("Path"), TKS_CELL_TEXT },
    { "before_bytes", _ ("Before"), TKS_CELL_BYTES },
    { "after_bytes", _ ("After"), TKS_CELL_BYTES },
    { "change_bytes", _ ("Change"), TKS_CELL_BYTES_CHANGE },
  };
  TksTable *table = tks_table_new (NULL, columns, G_N_ELEMENTS (columns));
  g_autofree guint32 *paths = g_new (guint32, self->ends.len);
  guint32 n_paths = 0;

  for (guint32 path = 0; path < self->ends.len; path++)
    if (gain_of (&self->ends.at[path]) > 0)
      paths[n_paths++] = path;
  g_qsort_with_data (paths, (int) n_paths, sizeof *paths, compare_gains, self->ends.at);
  for (guint32 row = 0; row < MIN (n_paths, MAX_GROWN_PATHS); row++)
    {
      const End *end = &self->ends.at[paths[row]];

      tks_table_add_row (
          table, row,
          (TksCell[]){ tks_table_take_text (table, write_path (&self->steps->profile, paths[row])),
                       TKS_AMOUNT (end->bytes[TKS_BEFORE]), TKS_AMOUNT (end->bytes[TKS_AFTER]),
                       TKS_REAL ((double) gain_of (end)) });
    }
  return table;
}

TksPathTree *
tks_growth_tree_new (const TksWays ways[TKS_N_SIDES], TksClosureSet *const sets[TKS_N_SIDES],
                     TksTable **table)
{
  Merger self = merger_new ();

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    merge (&self, &ways[side], sets[side], side);
  *table = grown_path_table_new (&self);
  return finish (&self);
}

TksPathTree *
tks_path_tree_ref (TksPathTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_path_tree (gpointer data)
{
  TksPathTree *self = data;

  tks_tree_unref (self->tree);
  g_free (self->examples);
}

void
tks_path_tree_unref (TksPathTree *self)
{
  g_atomic_rc_box_release_full (self, clear_path_tree);
}

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const TksTreeNode *nodes = user_data;
  return TKS_COMPARE (nodes[*(const guint32 *) b].total, nodes[*(const guint32 *) a].total);
}

/* No step is heavier than its parent and the sort is stable, so those kept are still a tree. */
static guint8 *
mark_heaviest (const TksTree *tree, guint64 limit)
{
  g_autofree guint32 *nodes = g_new (guint32, tree->n_nodes);
  guint8 *is_kept = g_new0 (guint8, tree->n_nodes);

  for (guint32 node = 0; node < tree->n_nodes; node++)
    nodes[node] = node;
  g_qsort_with_data (nodes, (int) tree->n_nodes, sizeof *nodes, compare_totals, tree->nodes);
  for (guint32 i = 1; i < tree->n_nodes && (limit == 0 || i <= limit); i++)
    is_kept[nodes[i]] = TRUE;
  return is_kept;
}

TksTable *
tks_path_tree_to_table (const TksPathTree *self, const TksGraph *graph, guint64 limit)
{
  const TksTableColumn columns[] = {
    { "bytes", _ ("Total"), TKS_CELL_BYTES },
    { "self_bytes", _ ("Self"), TKS_CELL_BYTES },
    { "address", _ ("Example"), TKS_CELL_TEXT },
    { NULL, _ ("Step"), TKS_CELL_TEXT },
    { "name", NULL, TKS_CELL_TEXT },
    { "module", NULL, TKS_CELL_TEXT },
    { "depth", NULL, TKS_CELL_COUNT },
  };
  const TksTree *tree = self->tree;
  TksTable *table = tks_table_new (tree->legend.owner, columns, G_N_ELEMENTS (columns));
  g_autofree guint8 *is_kept = mark_heaviest (tree, limit);

  for (guint32 node = 0; node < tree->n_nodes; node++)
    {
      if (!is_kept[node])
        continue;

      const TksTreeNode *step = &tree->nodes[node];
      const TksFrame *frame = tks_tree_get_frame (tree, node);
      guint32 example = self->examples[node];

      tks_table_add_row (
          table, node,
          (TksCell[]){
              TKS_AMOUNT (step->total), TKS_AMOUNT (step->self),
              tks_table_take_text (table, example != TKS_NONE
                                              ? tks_format_address (graph->addresses.at[example])
                                              : NULL),
              tks_table_take_text (
                  table, g_strdup_printf ("%*s%s", (int) MIN (2 * (step->depth - 1), MAX_INDENT),
                                          "", frame->name)),
              TKS_TEXT (frame->name), TKS_TEXT (frame->module), TKS_AMOUNT (step->depth - 1) });
    }
  return table;
}
