/* The cost-centre stacks of a profiled program's heap. */
#pragma once

#include "snapshot/tks-graph.h"

/* Addresses, which are 0 where there is nothing or the snapshot lacks it. */
typedef struct
{
  guint64 cost_centre;
  guint64 parent;
  guint64 first_index_node;
  guint64 root;
} TksCostStack;

/* The texts are not ended by NUL, and have no data if the snapshot lacks the cost centre. */
typedef struct
{
  TksSlice label;
  TksSlice module;
  TksSlice location;
} TksCostCentre;

/* The address of the stack that allocated @node, or 0. */
guint64 tks_graph_get_cost_stack (TksGraph *graph, guint32 node);

TksCostStack tks_image_read_cost_stack (TksImage *image, guint64 address);
TksCostCentre tks_image_read_cost_centre (TksImage *image, guint64 address);

/* Reads every record that the closures or the root stack lead to, so that a running program is
 * asked for them all. */
void tks_graph_visit_cost_centres (TksGraph *graph);
