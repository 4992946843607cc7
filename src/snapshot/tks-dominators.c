/* Lengauer and Tarjan's algorithm with path compression, which takes O(m log n) on any graph. The
 * simpler iterative ones are quadratic on long lists with shared elements. */
#include "snapshot/tks-dominators.h"

/* Nodes are numbered in depth-first order, and all arrays but @numbers go by those numbers. */
typedef struct
{
  const TksGraph *graph;
  guint32 n_numbered;
  guint32 n_strong; /* Those numbered after them are reached only through weak pointers. */
  guint32 *numbers; /* For each node; 0 if it has none yet. */
  guint32 *nodes;
  guint32 *parents; /* In the depth-first tree, until they become the dominators. */
  guint32 *first_holders;
  guint32 *holders;
} Search;

typedef struct
{
  guint32 ancestor; /* In the forest of the nodes that are done. */
  guint32 best;     /* The node with the least semidominator on the way there. */
  guint32 semi;
  guint32 waiting; /* The first node whose semidominator this is; once it is done, the next. */
} Link;

static void
number (Search *self, guint32 node, guint32 parent)
{
  self->numbers[node] = self->n_numbered;
  self->nodes[self->n_numbered] = node;
  self->parents[self->n_numbered++] = parent;
}

/* The parents are the stack. @next_edges says where to go on at each node. */
static void
descend (Search *self, guint32 start, guint32 *next_edges)
{
  const TksGraph *graph = self->graph;
  guint32 at = self->n_numbered;

  number (self, start, TKS_ROOTS_NODE);
  next_edges[at] = graph->first_edges.at[start];
  for (;;)
    if (next_edges[at] < graph->first_edges.at[self->nodes[at] + 1])
      {
        guint32 edge = graph->edges.at[next_edges[at]++];
        if (edge & TKS_WEAK_EDGE || self->numbers[edge] != 0)
          continue;
        number (self, edge, at);
        at = self->numbers[edge];
        next_edges[at] = graph->first_edges.at[edge];
      }
    else if (self->nodes[at] == start)
      return;
    else
      at = self->parents[at];
}

static void
number_nodes (Search *self)
{
  const TksGraph *graph = self->graph;
  g_autofree guint32 *next_edges = tks_new_large (guint32, graph->n_nodes);

  descend (self, TKS_ROOTS_NODE, next_edges);
  self->n_strong = self->n_numbered;
  for (gsize i = 0; i < graph->edges.len && self->n_numbered < graph->n_nodes; i++)
    if (graph->edges.at[i] & TKS_WEAK_EDGE
        && self->numbers[graph->edges.at[i] & ~TKS_WEAK_EDGE] == 0)
      descend (self, graph->edges.at[i] & ~TKS_WEAK_EDGE, next_edges);
}

/* Counts the holders of each node, or, once there is room for them, lists them. */
static inline void
visit_edges (Search *self)
{
  const TksGraph *graph = self->graph;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    for (guint32 i = graph->first_edges.at[node]; i < graph->first_edges.at[node + 1]; i++)
      {
        gboolean is_weak = (graph->edges.at[i] & TKS_WEAK_EDGE) != 0;
        guint32 from = self->numbers[node];
        guint32 to = self->numbers[graph->edges.at[i] & ~TKS_WEAK_EDGE];

        if (to < self->n_strong && (is_weak || from >= self->n_strong))
          continue;
        if (self->holders == NULL)
          self->first_holders[to]++;
        else
          self->holders[--self->first_holders[to]] = is_weak ? TKS_ROOTS_NODE : from;
      }
}

static void
list_holders (Search *self)
{
  guint32 n_nodes = self->graph->n_nodes;

  self->first_holders = tks_new_large (guint32, (gsize) n_nodes + 1);
  visit_edges (self);
  for (guint32 i = 0; i < n_nodes; i++)
    self->first_holders[i + 1] += self->first_holders[i];
  self->holders = tks_new_large (guint32, (gsize) self->first_holders[n_nodes] + 1);
  visit_edges (self);
}

/* The nodes above @last_open are done. Returns the one with the least semidominator among those
 * from @node up, and shortens that path. */
static inline guint32
evaluate (Link *links, guint32 node, guint32 last_open, TksIndexColumn *path)
{
  if (node <= last_open)
    return node;
  for (guint32 at = node; links[at].ancestor > last_open; at = links[at].ancestor)
    tks_column_append (path, at);
  while (path->len > 0)
    {
      Link *link = &links[path->at[--path->len]];
      const Link *above = &links[link->ancestor];

      if (links[above->best].semi < links[link->best].semi)
        link->best = above->best;
      link->ancestor = above->ancestor;
    }
  return links[node].best;
}

static void
find_dominators (Search *self)
{
  guint32 n_nodes = self->graph->n_nodes;
  g_autofree Link *links = tks_new_large (Link, n_nodes);
  guint32 *dominators = self->parents;
  TksIndexColumn path = { 0 };

  for (guint32 i = 0; i < n_nodes; i++)
    links[i] = (Link){ self->parents[i], i, i };
  for (guint32 node = n_nodes; node-- > 0;)
    {
      Link *link = &links[node];

      for (guint32 waiter = link->waiting; waiter != 0; waiter = links[waiter].waiting)
        {
          guint32 best = evaluate (links, waiter, node, &path);
          dominators[waiter] = links[best].semi < node ? best : node;
        }
      for (guint32 i = self->first_holders[node]; i < self->first_holders[node + 1]; i++)
        {
          guint32 best = evaluate (links, self->holders[i], node, &path);
          link->semi = MIN (link->semi, links[best].semi);
        }
      link->waiting = links[link->semi].waiting;
      links[link->semi].waiting = node;
    }
  for (guint32 node = 1; node < n_nodes; node++)
    if (dominators[node] != links[node].semi)
      dominators[node] = dominators[dominators[node]];
  tks_column_clear (&path);
}

/* A dominator's number is below those of all that it dominates. */
static TksDominators *
lay_out (const Search *search)
{
  guint32 n_nodes = search->graph->n_nodes;
  TksDominators *self = g_new (TksDominators, 1);
  /* The size of each subtree, until it becomes the position for its next child. */
  g_autofree guint32 *counts = tks_new_large (guint32, n_nodes);

  *self = (TksDominators){ tks_new_large (guint32, n_nodes), tks_new_large (guint64, n_nodes),
                           tks_new_large (guint32, n_nodes), tks_new_large (guint32, n_nodes) };
  for (guint32 i = n_nodes - 1; i > 0; i--)
    {
      guint32 node = search->nodes[i];

      self->parents[node] = search->nodes[search->parents[i]];
      self->retained[node] += search->graph->sizes.at[node];
      self->retained[self->parents[node]] += self->retained[node];
      counts[search->parents[i]] += ++counts[i];
    }

  self->parents[TKS_ROOTS_NODE] = TKS_NONE;
  self->ends[0] = n_nodes;
  counts[0] = 1;
  for (guint32 i = 1; i < n_nodes; i++)
    {
      guint32 position = counts[search->parents[i]];

      self->order[position] = search->nodes[i];
      self->ends[position] = counts[search->parents[i]] = position + counts[i];
      counts[i] = position + 1;
    }
  return self;
}

static TksDominators *
dominators_new (const TksGraph *graph)
{
  g_autofree guint32 *numbers = tks_new_large (guint32, graph->n_nodes);
  g_autofree guint32 *nodes = tks_new_large (guint32, graph->n_nodes);
  g_autofree guint32 *parents = tks_new_large (guint32, graph->n_nodes);
  Search search = { graph, .numbers = numbers, .nodes = nodes, .parents = parents };

  number_nodes (&search);
  list_holders (&search);
  g_clear_pointer (&numbers, g_free);
  find_dominators (&search);
  g_free (search.first_holders);
  g_free (search.holders);
  return lay_out (&search);
}

static void
dominators_free (gpointer data)
{
  TksDominators *self = data;

  g_free (self->parents);
  g_free (self->retained);
  g_free (self->order);
  g_free (self->ends);
  g_free (self);
}

const TksDominators *
tks_graph_get_dominators (TksGraph *graph)
{
  if (g_once_init_enter (&graph->dominators))
    {
      TksDominators *dominators = dominators_new (graph);

      g_object_set_data_full (G_OBJECT (graph), "dominators", dominators, dominators_free);
      g_once_init_leave (&graph->dominators, dominators);
    }
  return graph->dominators;
}
