/* Folded stacks, as flamegraph.pl, inferno and speedscope read them. */
#include "analysis/time/tks-time-tree.h"
#include "export/tks-export.h"

/* A large profile folds to gigabytes, so the lines are written in order, not sorted afterwards.
 * Among siblings, a stack's own line sorts by its name and the lines below it by its name and a
 * semicolon, and another sibling can come between the two. */
typedef struct
{
  const char *key;
  guint32 node;
  gboolean is_subtree;
  gsize prefix_length;
} Entry;

typedef struct
{
  GStringChunk *chunk;
  GPtrArray *names; /* Distinct, each followed by itself with a semicolon. */
  TksStacks stacks; /* Whose frames are indices into @names. */
  TksAmountColumn weights;
  guint32 *first_children;
  guint32 *next_siblings;
  TKS_COLUMN (Entry) pending; /* The next is last. */
} Folding;

static void
name_frame (GString *name, const TksFrame *frame, gboolean is_sampled)
{
  TksFrame as_code = *frame;

  /* Here even a built-in has its module, as in GHC's own reports. */
  if (frame->kind != TKS_FRAME_LANE && frame->kind != TKS_FRAME_MODULE)
    as_code.kind = TKS_FRAME_CODE;
  tks_export_append_frame_name (name, &as_code, is_sampled);

  /* The format has no escapes. */
  for (char *at = name->str; *at != '\0'; at = g_utf8_next_char (at))
    if (*at == ';')
      *at = ':';
    else if (g_unichar_iscntrl (g_utf8_get_char (at)))
      {
        g_string_erase (name, at - name->str, g_utf8_next_char (at) - at - 1);
        *at = ' ';
      }
}

/* Returns each frame's name, as an index. */
static guint32 *
name_frames (Folding *self, const TksLegend *legend, gboolean is_sampled)
{
  g_autoptr (GHashTable) indices = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) name = g_string_new (NULL);
  guint32 *names = g_new0 (guint32, legend->n_frames);

  for (gsize i = 0; i < legend->n_frames; i++)
    {
      name_frame (g_string_truncate (name, 0), &legend->frames[i], is_sampled);
      if (!g_hash_table_contains (indices, name->str))
        {
          char *kept = g_string_chunk_insert (self->chunk, name->str);
          g_hash_table_insert (indices, kept, GUINT_TO_POINTER (self->names->len));
          g_ptr_array_add (self->names, kept);
          g_ptr_array_add (self->names,
                           g_string_chunk_insert (self->chunk, g_string_append_c (name, ';')->str));
          g_string_truncate (name, name->len - 1);
        }
      names[i] = GPOINTER_TO_UINT (g_hash_table_lookup (indices, name->str));
    }
  return names;
}

/* Frames that differ only in their location have one name, and their stacks one line. */
static void
merge_by_name (Folding *self, const TksTree *tree, gboolean are_sampled_stacks)
{
  g_autofree guint32 *names = name_frames (self, &tree->legend, are_sampled_stacks);
  g_autofree guint32 *path = g_new0 (guint32, tree->max_depth + 1);

  tks_stacks_init (&self->stacks, 0);
  tks_column_append (&self->weights, 0);
  for (const TksTreeNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    {
      guint32 parent = node->depth > 0 ? path[node->depth - 1] : TKS_ROOT;

      path[node->depth] = node->depth == 0 && are_sampled_stacks
                              ? TKS_ROOT
                              : tks_stacks_child (&self->stacks, parent, names[node->frame]);
      tks_column_pad (&self->weights, self->stacks.nodes.len, 0);
      self->weights.at[path[node->depth]] += node->self;
    }

  self->first_children = g_new0 (guint32, self->stacks.nodes.len);
  self->next_siblings = g_new0 (guint32, self->stacks.nodes.len);
  for (guint32 node = 1; node < self->stacks.nodes.len; node++)
    {
      guint32 *first = &self->first_children[self->stacks.nodes.at[node].parent];
      self->next_siblings[node] = *first;
      *first = node;
    }
}

static int
compare_backwards (const void *a, const void *b)
{
  return strcmp (((const Entry *) b)->key, ((const Entry *) a)->key);
}

/* The root of sampled stacks has no name. One such as "thread 9" cannot end a line either: with two
 * numbers, that would be a line of a differential graph. */
static gboolean
has_no_line (const Folding *self, guint32 node)
{
  const char *name = node != TKS_ROOT
                         ? g_ptr_array_index (self->names, self->stacks.nodes.at[node].frame)
                         : NULL;
  const char *at = name != NULL ? name + strlen (name) : NULL;
  gboolean has_digit = FALSE;

  while (at > name && at[-1] == ' ')
    at--;
  for (; at > name && (g_ascii_isdigit (at[-1]) || at[-1] == '.'); at--)
    has_digit = TRUE;
  return name == NULL || (has_digit && at > name && at[-1] == ' ');
}

static void
push_children (Folding *self, guint32 parent, gsize prefix_length)
{
  gsize first = self->pending.len;

  if (self->weights.at[parent] > 0 && has_no_line (self, parent))
    tks_column_append (&self->pending, (Entry){ parent == TKS_ROOT ? "<empty>" : "<self>", parent,
                                                FALSE, prefix_length });
  for (guint32 node = self->first_children[parent]; node != TKS_ROOT;
       node = self->next_siblings[node])
    {
      guint32 name = self->stacks.nodes.at[node].frame;

      if (self->weights.at[node] > 0 && !has_no_line (self, node))
        tks_column_append (&self->pending, (Entry){ g_ptr_array_index (self->names, name), node,
                                                    FALSE, prefix_length });
      if (self->first_children[node] != TKS_ROOT || has_no_line (self, node))
        tks_column_append (&self->pending, (Entry){ g_ptr_array_index (self->names, name + 1), node,
                                                    TRUE, prefix_length });
    }
  if (self->pending.len > first)
    qsort (self->pending.at + first, self->pending.len - first, sizeof (Entry), compare_backwards);
}

gboolean
tks_write_folded (const TksView *view, TksOutput *output, GError **error)
{
  TksQuery query = tks_export_get_tree_query (view);
  g_autoptr (TksTree) tree = tks_time_tree_new (view->run, &query);
  Folding self = { g_string_chunk_new (16384), g_ptr_array_new () };
  g_autoptr (GString) stack = g_string_new (NULL);
  GString *text = tks_output_get_buffer (output);
  gboolean is_written = TRUE;

  merge_by_name (&self, tree, tks_export_has_sampled_stacks (view));
  push_children (&self, TKS_ROOT, 0);
  while (self.pending.len > 0 && is_written)
    {
      Entry entry = self.pending.at[--self.pending.len];

      g_string_append (g_string_truncate (stack, entry.prefix_length), entry.key);
      if (entry.is_subtree)
        push_children (&self, entry.node, stack->len);
      else
        g_string_append_printf (g_string_append_len (text, stack->str, (gssize) stack->len),
                                " %" G_GUINT64_FORMAT "\n", self.weights.at[entry.node]);
      is_written = tks_output_flush (output, error);
    }

  g_string_chunk_free (self.chunk);
  g_ptr_array_unref (self.names);
  tks_stacks_clear (&self.stacks);
  tks_column_clear (&self.weights);
  tks_column_clear (&self.pending);
  g_free (self.first_children);
  g_free (self.next_siblings);
  return is_written;
}
