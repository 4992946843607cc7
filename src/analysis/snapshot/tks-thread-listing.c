#include "analysis/snapshot/tks-thread-listing.h"

#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-listing-private.h"
#include "snapshot/tks-dominators.h"

#include <glib/gi18n.h>

#define MAX_NAMED_HELD 6

typedef struct
{
  guint64 id;
  guint32 node;
} Thread;

/* A walk along the chunks of a stack. */
typedef struct
{
  TksGraph *graph;
  TksIdMap *seen; /* A damaged chain may loop, or join another thread's. */
  guint32 node;   /* TKS_NONE at the end. */
  TksClosure closure;
} Chunks;

static void
enter_chunk (Chunks *self, guint32 node)
{
  gboolean is_chunk = node != TKS_NONE && tks_graph_get_info (self->graph, node)->type == TKS_STACK
                      && tks_id_map_lookup (self->seen, node) == TKS_NONE;

  self->node = is_chunk ? node : TKS_NONE;
  if (!is_chunk)
    {
      tks_closure_clear (&self->closure);
      return;
    }
  tks_id_map_set (self->seen, node, node);
  tks_graph_decode (self->graph, node, &self->closure);
}

static Chunks
first_chunk (TksGraph *graph, guint32 thread, TksIdMap *seen)
{
  Chunks self = { graph, seen, TKS_NONE, { .wants_words = TRUE } };

  for (guint32 i = 0; i < tks_graph_count_edges (graph, thread) && self.node == TKS_NONE; i++)
    enter_chunk (&self, tks_graph_get_target (graph, thread, i));
  return self;
}

static const TksInfo *
frame_at (const Chunks *self, gsize field)
{
  const TksMember *member = &self->closure.fields.at[field];
  return member->kind == TKS_MEMBER_FRAME ? &self->graph->infos.tables.at[member->value] : NULL;
}

static void
next_chunk (Chunks *self)
{
  guint32 n_edges = tks_graph_count_edges (self->graph, self->node);
  TksClosureType last = TKS_INVALID_OBJECT;

  for (gsize i = 0; i < self->closure.fields.len; i++)
    {
      const TksInfo *frame = frame_at (self, i);
      last = frame != NULL ? frame->type : last;
    }
  enter_chunk (self, last == TKS_UNDERFLOW_FRAME && n_edges > 0
                         ? tks_graph_get_target (self->graph, self->node, n_edges - 1)
                         : TKS_NONE);
}

/* Adds the row of the frame at @field, whose first pointer is the chunk's edge @edge. */
static void
add_frame (TksTable *table, const Chunks *chunks, gsize field, guint32 edge)
{
  const TksInfo *info = frame_at (chunks, field);
  GString *held = g_string_new (NULL);
  guint32 first_held = TKS_NONE;
  guint n_held = 0;

  for (gsize i = field + 1; i < chunks->closure.fields.len && frame_at (chunks, i) == NULL; i++)
    {
      const TksMember *member = &chunks->closure.fields.at[i];
      if (!tks_member_is_edge (member))
        continue;

      guint32 target = tks_graph_get_target (chunks->graph, chunks->node, edge++);
      if (member->role == TKS_ROLE_SRT || n_held++ > MAX_NAMED_HELD)
        continue;
      first_held = n_held == 1 ? target : first_held;
      g_string_append_printf (
          held, "%s%s", n_held > 1 ? ", " : "",
          n_held > MAX_NAMED_HELD ? "…" : tks_graph_get_info (chunks->graph, target)->name);
    }
  tks_table_add_row (
      table, (guint32) tks_table_count_rows (table),
      (TksCell[]){ tks_table_take_text (table, tks_info_dup_title (info)), TKS_AMOUNT (1),
                   tks_table_take_text (table, g_string_free (held, FALSE)),
                   TKS_TEXT (info->source.module), TKS_TEXT (info->source.location),
                   TKS_AMOUNT (first_held != TKS_NONE ? first_held : chunks->node) });
}

TksTable *
tks_stack_table_new (TksGraph *graph, guint32 thread)
{
  const TksTableColumn columns[] = {
    { "name", _ ("Frame"), TKS_CELL_TEXT },        { "count", _ ("Repeats"), TKS_CELL_COUNT },
    { "holds", _ ("Holds"), TKS_CELL_TEXT },       { "module", NULL, TKS_CELL_TEXT },
    { "location", _ ("Location"), TKS_CELL_TEXT }, TKS_NODE_COLUMN,
  };
  TksTable *table = tks_table_new (graph, columns, G_N_ELEMENTS (columns));
  g_auto (TksIdMap) seen = { 0 };
  const TksInfo *previous = NULL;

  table->is_whole = TRUE;
  for (Chunks chunks = first_chunk (graph, thread, &seen); chunks.node != TKS_NONE;
       next_chunk (&chunks))
    for (gsize i = 0, edge = 0; i < chunks.closure.fields.len; i++)
      {
        const TksInfo *frame = frame_at (&chunks, i);

        edge += tks_member_is_edge (&chunks.closure.fields.at[i]);
        if (frame == NULL || frame->type == TKS_UNDERFLOW_FRAME)
          continue;
        if (frame == previous)
          table->cells.at[table->cells.len - table->columns.len + 1].amount++;
        else
          add_frame (table, &chunks, i, (guint32) edge);
        previous = frame;
      }
  return table;
}

static const char *
describe_state (const TksTso *tso)
{
  /* Translators: these are the states of a thread. */
  static const char *const reasons[] = {
    [0] = "runnable",
    [1] = "blocked on an MVar",
    [2] = "blocked on a black hole",
    [3] = "blocked on a read",
    [4] = "blocked on a write",
    [5] = "blocked on a delay",
    [6] = "blocked on STM",
    [7] = "blocked on I/O",
    [10] = "in a foreign call",
    [11] = "in an interruptible foreign call",
    [12] = "blocked on throwTo",
    [13] = "migrating",
    [14] = "blocked on readMVar",
    [15] = "blocked on I/O",
  };

  if (tso->what_next == TKS_TSO_KILLED || tso->what_next == TKS_TSO_FINISHED)
    return tso->what_next == TKS_TSO_KILLED ? "killed" : "finished";
  return tso->why_blocked < G_N_ELEMENTS (reasons) && reasons[tso->why_blocked] != NULL
             ? reasons[tso->why_blocked]
             : "unknown";
}

static void
add_thread (TksListing *self, guint32 node, TksIdMap *seen)
{
  TksGraph *graph = self->graph;
  TksTable *table = self->table;
  TksTso tso = { .id = TKS_UNKNOWN, .why_blocked = G_MAXUINT };
  guint64 unknown = tks_closure_read_thread (graph, node, &tso) ? 0 : TKS_UNKNOWN;
  const char *location = NULL;
  guint64 n_frames = 0;
  guint64 stack_bytes = 0;

  for (Chunks chunks = first_chunk (graph, node, seen); chunks.node != TKS_NONE;
       next_chunk (&chunks))
    {
      stack_bytes += chunks.closure.size;
      for (gsize i = 0; i < chunks.closure.fields.len; i++)
        {
          const TksInfo *frame = frame_at (&chunks, i);

          n_frames += frame != NULL && frame->type != TKS_UNDERFLOW_FRAME;
          if (frame != NULL && location == NULL && *frame->source.location != '\0')
            location = frame->source.location;
        }
    }
  self->rows_of[node] = (guint32) tks_table_count_rows (table);
  tks_table_add_row (
      table, self->rows_of[node],
      (TksCell[]){
          TKS_AMOUNT (tso.id),
          tks_table_take_text (table, tks_thread_dup_label (graph, &tso)),
          TKS_TEXT (describe_state (&tso)),
          TKS_AMOUNT (n_frames),
          TKS_AMOUNT (stack_bytes),
          TKS_AMOUNT (tks_graph_get_dominators (graph)->retained[node]),
          TKS_TEXT (location),
          tks_table_take_text (table, tks_format_address (graph->addresses.at[node])),
          TKS_AMOUNT (tso.why_blocked | unknown),
          TKS_AMOUNT (tso.flags | unknown),
          TKS_AMOUNT (((tso.flags & TKS_TSO_MASKED) != 0) | unknown),
          TKS_AMOUNT ((guint64) tso.is_bound | unknown),
      });
}

void
tks_list_threads (TksListing *self)
{
  const TksTableColumn columns[] = {
    { "id", _ ("Thread"), TKS_CELL_ID },
    { "label", _ ("Label"), TKS_CELL_TEXT },
    { "state", _ ("State"), TKS_CELL_TEXT },
    { "frames", _ ("Frames"), TKS_CELL_COUNT },
    { "stack_bytes", _ ("Stack"), TKS_CELL_BYTES },
    { "retained_bytes", _ ("Retained"), TKS_CELL_BYTES },
    { "location", NULL, TKS_CELL_TEXT },
    { "address", NULL, TKS_CELL_TEXT },
    { "why_blocked", NULL, TKS_CELL_ID },
    { "flags", NULL, TKS_CELL_ID },
    { "masked", NULL, TKS_CELL_FLAG },
    { "bound", NULL, TKS_CELL_FLAG },
  };
  TKS_COLUMN (Thread) threads = { 0 };
  g_auto (TksIdMap) seen = { 0 };

  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    if (tks_graph_get_info (self->graph, node)->type == TKS_TSO)
      {
        TksTso tso = { 0 };

        tks_closure_read_thread (self->graph, node, &tso);
        tks_column_append (&threads, (Thread){ tso.id, node });
      }
  /* It sorts by the first 64 bits, whatever they mean. */
  tks_column_sort_by_time (&threads);

  tks_listing_begin (self, _ ("Threads"), columns, G_N_ELEMENTS (columns));
  tks_report_add (self->report, "threads", _ ("Threads"), TKS_CELL_COUNT, TKS_AMOUNT (threads.len));
  for (gsize i = 0; i < threads.len; i++)
    add_thread (self, threads.at[i].node, &seen);
  tks_column_clear (&threads);
}
