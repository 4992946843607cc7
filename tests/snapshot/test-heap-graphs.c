/* Properties of heap graphs, on seeded random heaps and on a real one that is damaged at random. */
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-retainers.h"
#include "import/tks-loader.h"
#include "snapshot/tks-dominators.h"
#include "support/tks-exercise.h"

#define HEAP_START G_GUINT64_CONSTANT (0x4200000000)
#define ARRAY_INFO 0x400100
#define WEAK_INFO 0x400200

#define MAX_NODES 40
#define MAX_POINTERS 5
#define SLOT_WORDS (2 + MAX_POINTERS)

static TksRun *
load (const guint8 *bytes, gsize length)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (bytes, (gssize) length,
                                                                         NULL);
  return tks_load_stream (stream, &(TksLoadOptions){ 0 }, NULL, NULL);
}

static void
put_info (TksByteColumn *file, guint64 address, TksClosureType type)
{
  tks_put_request (file, (TksRequest){ TKS_ASK_INFO_TABLE, address });
  tks_put_number (file, 2 * TKS_WORD, 4);
  tks_put_word (file, 0);
  tks_put_word (file, type);
}

/* The one root is at the start of @memory. */
static TksRun *
load_heap (const TksByteColumn *memory)
{
  g_auto (TksByteColumn) file = { 0 };

  tks_put_number (&file, 0, 4);
  tks_put_number (&file, 4, 8);
  put_info (&file, ARRAY_INFO, TKS_FIRST_SMALL_ARRAY);
  put_info (&file, WEAK_INFO, TKS_WEAK);
  tks_put_request (&file, (TksRequest){ TKS_ASK_ROOTS });
  tks_put_number (&file, 1, 8);
  tks_put_word (&file, HEAP_START);
  tks_put_request (&file, (TksRequest){ TKS_ASK_BLOCK, HEAP_START });
  tks_put_number (&file, 0, 2);
  tks_put_word (&file, HEAP_START);
  tks_put_number (&file, memory->len, 4);
  tks_byte_column_append (&file, memory->at, memory->len);
  return load (file.at, file.len);
}

/* Sets of closures are bits. */
typedef struct
{
  guint n_closures;
  guint64 strong[MAX_NODES];
  guint64 weak[MAX_NODES];
  guint64 sizes[MAX_NODES];
} Model;

static guint64
address_of (guint closure)
{
  return HEAP_START + (guint64) closure * SLOT_WORDS * TKS_WORD;
}

static Model
invent_heap (GRand *random, TksByteColumn *memory)
{
  Model model = { (guint) g_rand_int_range (random, 1, MAX_NODES + 1) };
  int n_most = g_rand_int_range (random, 2, MAX_POINTERS + 1);

  for (guint closure = 0; closure < model.n_closures; closure++)
    {
      gboolean is_weak = g_rand_int_range (random, 0, 8) == 0;
      guint n_pointers = is_weak ? 5 : (guint) g_rand_int_range (random, closure < 3, n_most + 1);

      tks_put_word (memory, is_weak ? WEAK_INFO : ARRAY_INFO);
      if (!is_weak)
        tks_put_word (memory, n_pointers);
      for (guint i = 0; i < n_pointers; i++)
        {
          guint target = (guint) g_rand_int_range (random, 0, (int) model.n_closures);

          tks_put_word (memory, address_of (target) + target % TKS_WORD);
          (is_weak && (i == 1 || i == 4) ? model.weak : model.strong)[closure] |= (guint64) 1
                                                                                  << target;
        }
      model.sizes[closure] = HEAP_START + memory->len - address_of (closure);
      tks_column_pad (memory, address_of (closure + 1) - HEAP_START, 0xff);
    }
  return model;
}

static guint64
step (const Model *model, const guint64 *pointers, guint64 from)
{
  guint64 to = 0;

  for (guint closure = 0; closure < model->n_closures; closure++)
    to |= from >> closure & 1 ? pointers[closure] : 0;
  return to;
}

static guint64
reach (const Model *model, guint64 from, guint64 removed, gboolean follows_weak)
{
  guint64 reached = from & ~removed;

  for (guint i = 0; i < model->n_closures; i++)
    reached = (reached | step (model, model->strong, reached)
               | (follows_weak ? step (model, model->weak, reached) : 0))
              & ~removed;
  return reached;
}

/* By the definition: what can no longer be reached once the closure is taken away. */
static guint64
find_dominated (const Model *model, guint closure)
{
  guint64 removed = (guint64) 1 << closure;
  guint64 live = reach (model, 1, 0, TRUE);
  guint64 strong = reach (model, 1, 0, FALSE);

  if (strong & removed)
    return strong & ~reach (model, 1, removed, FALSE);
  return live & ~strong & ~reach (model, step (model, model->weak, live), removed | strong, FALSE);
}

static void
check_closure (const Model *model, TksGraph *graph, guint closure)
{
  const TksDominators *dominators = tks_graph_get_dominators (graph);
  guint32 node = tks_graph_find (graph, address_of (closure));
  guint64 expected = find_dominated (model, closure);
  guint64 retained = 0;

  g_assert_cmpint (node != TKS_NONE, ==, reach (model, 1, 0, TRUE) >> closure & 1);
  if (node == TKS_NONE)
    return;
  for (guint other = 0; other < model->n_closures; other++)
    {
      guint32 above = tks_graph_find (graph, address_of (other));

      while (above != TKS_NONE && above != node)
        above = dominators->parents[above];
      g_assert_cmpint (above == node, ==, expected >> other & 1);
      retained += expected >> other & 1 ? model->sizes[other] : 0;
    }
  g_assert_cmpuint (dominators->retained[node], ==, retained);
}

static void
check_distances (const Model *model, TksGraph *graph)
{
  TksWays ways = tks_shortest_ways_new (graph, NULL);

  for (guint32 node = TKS_ROOTS_NODE + 1; node < graph->n_nodes; node++)
    {
      guint64 bit = (guint64) 1 << (graph->addresses.at[node] - HEAP_START)
                                       / (SLOT_WORDS * TKS_WORD);
      guint64 nearer = 0;
      guint64 within = 1;

      g_assert_cmpint (ways.parents[node] != TKS_NONE, ==, (reach (model, 1, 0, FALSE) & bit) != 0);
      if (ways.parents[node] == TKS_NONE)
        continue;
      for (guint32 at = ways.parents[node]; at != TKS_ROOTS_NODE; at = ways.parents[at])
        {
          nearer = within;
          within |= step (model, model->strong, within);
        }
      g_assert_true (within & ~nearer & bit);
    }
  tks_shortest_ways_clear (&ways);
}

static void
test_random_heaps (void)
{
  for (guint32 seed = 0; seed < 600; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (TksByteColumn) memory = { 0 };
      Model model = invent_heap (random, &memory);
      g_autoptr (TksRun) run = load_heap (&memory);
      g_autoptr (TksPathTree) tree = tks_dominator_tree_new (run->graph);

      for (guint closure = 0; closure < model.n_closures; closure++)
        check_closure (&model, run->graph, closure);
      check_distances (&model, run->graph);
      g_assert_cmpuint (tks_tree_get_total (tree->tree), ==, run->graph->n_bytes);
    }
}

/* Each link also points back at the second, which makes the paths to compress as long as the chain.
 */
static void
test_long_chain (void)
{
  const guint64 n_links = 1000000;
  const guint64 link_bytes = 4 * TKS_WORD;
  g_auto (TksByteColumn) memory = { 0 };

  for (guint64 i = 0; i < n_links; i++)
    {
      tks_put_word (&memory, ARRAY_INFO);
      tks_put_word (&memory, 2);
      tks_put_word (&memory, HEAP_START + MIN (i + 1, n_links - 1) * link_bytes);
      tks_put_word (&memory, HEAP_START + link_bytes);
    }

  g_autoptr (TksRun) run = load_heap (&memory);
  g_autoptr (TksClosureSet) last = tks_closure_set_new (run->graph);
  guint32 middle = tks_graph_find (run->graph, HEAP_START + n_links / 2 * link_bytes);
  g_assert_cmpuint (tks_graph_get_dominators (run->graph)->retained[middle], ==,
                    n_links / 2 * link_bytes);

  tks_closure_set_add (last, tks_graph_find (run->graph, HEAP_START + (n_links - 1) * link_bytes));
  g_autoptr (TksRetainers) retainers = tks_retainers_new (last, NULL);
  g_autoptr (TksPathTree) dominators = tks_dominator_tree_new (run->graph);
  g_assert_cmpuint (tks_report_find (retainers->report, NULL, "path_length")->value.amount, ==,
                    n_links);
  g_assert_cmpuint (tks_table_count_rows (retainers->path), ==, 2);
  g_assert_cmpuint (retainers->tree->tree->n_nodes, ==, 2);
  g_assert_cmpuint (dominators->tree->n_nodes, ==, 2);
}

/* Most bytes of a file are dead, so the damage goes to live closures and their info tables. */
static guint64
damage (GRand *random, TksGraph *graph, const guint8 *original, guint8 *copy)
{
  guint32 node = (guint32) g_rand_int_range (random, 1, 1500);
  guint64 other = graph->addresses.at[g_rand_int_range (random, 1, 1500)];
  guint64 words[] = {
    0,
    1,
    70,
    G_MAXUINT64,
    G_MAXUINT32,
    other,
    other + TKS_WORD,
    graph->addresses.at[node],
    graph->infos.tables.at[g_rand_int_range (random, 0, (int) graph->infos.tables.len)].address
  };
  TksSlice table = tks_image_ask_blob (
      graph->image, (TksRequest){ TKS_ASK_INFO_TABLE, tks_graph_get_info (graph, node)->address });
  gsize start = (gsize) (tks_image_read_closure (graph->image, graph->addresses.at[node]).data
                         - original);

  if (g_rand_int_range (random, 0, 10) == 0)
    copy[table.data - original + (gsize) g_rand_int_range (random, 0, 3) * 4] =
        (guint8) g_rand_int_range (random, 0, 70);
  else
    memcpy (copy + start
                + (gsize) g_rand_int_range (random, 0, (int) (graph->sizes.at[node] / TKS_WORD))
                      * TKS_WORD,
            &words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))], TKS_WORD);
  return graph->addresses.at[node];
}

static void
test_damaged_heaps (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "fixtures", "snapshots", "stacks-full.snapshot.zst", NULL));
  g_autoptr (TksRun) sound = tks_load_file (file, &(TksLoadOptions){ 0 }, NULL, NULL);
  const TksImage *image = sound->graph->image;
  const guint8 *original = g_ptr_array_index (image->buffers, 0);
  TksSlice last = tks_column_last (&image->entries)->value;
  gsize length = (gsize) (last.data + last.length - original);
  guint n_loaded = 0;

  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree guint8 *copy = g_memdup2 (original, length);
      gboolean is_cut = seed % 4 == 0;
      guint64 address = 0;

      for (guint i = 0; i < 60; i++)
        address = damage (random, sound->graph, original, copy);

      g_autoptr (TksRun) run = load (
          copy, is_cut ? length - (gsize) g_rand_int_range (random, 1, (int) length / 4) : length);
      if (run == NULL)
        continue;
      n_loaded++;
      g_assert_true (!is_cut || run->problems.len > 0);
      tks_exercise_graph (run->graph, address);
    }
  g_assert_cmpuint (n_loaded, >=, 40);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heap-graphs/random-heaps", test_random_heaps);
  g_test_add_func ("/heap-graphs/long-chain", test_long_chain);
  g_test_add_func ("/heap-graphs/damaged-heaps", test_damaged_heaps);
  return g_test_run ();
}
