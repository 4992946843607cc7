#include "analysis/time/tks-node-transform.h"

/* The names from below the root down to @node, without its lane. */
static GStrv
path_to (const TksTree *tree, guint32 node)
{
  g_autoptr (GPtrArray) frames = tks_tree_list_frames (tree, node);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = frames->len - 1; i-- > 0;)
    {
      const TksFrame *frame = g_ptr_array_index (frames, i);
      g_autofree char *name = tks_frame_dup_name (frame);

      if (frame->kind != TKS_FRAME_LANE)
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

TksTransform *
tks_transform_for_node (const TksTree *tree, guint32 node, TksTransformKind kind)
{
  const TksFrame *frame = tks_tree_get_frame (tree, node);
  gboolean is_focus = kind == TKS_TRANSFORM_FOCUS || kind == TKS_TRANSFORM_FOCUS_SUBTREE;
  g_autofree char *name = tks_frame_dup_name (frame);

  if (frame->kind == TKS_FRAME_LANE)
    return is_focus ? tks_transform_new (TKS_TRANSFORM_LANE, (const char *[]){ frame->name, NULL })
                    : NULL;
  if (node == TKS_ROOT || kind == TKS_TRANSFORM_LANE
      || (kind == TKS_TRANSFORM_COLLAPSE_MODULE
          && (frame->kind != TKS_FRAME_CODE || *frame->module == '\0')))
    return NULL;
  if (kind == TKS_TRANSFORM_COLLAPSE_PACKAGE)
    return frame->kind == TKS_FRAME_CODE && *frame->package != '\0'
               ? tks_transform_new (kind, (const char *[]){ frame->package, NULL })
               : NULL;
  if (kind != TKS_TRANSFORM_FOCUS_SUBTREE)
    return tks_transform_new (
        kind,
        (const char *[]){ kind == TKS_TRANSFORM_COLLAPSE_MODULE ? frame->module : name, NULL });

  g_auto (GStrv) path = path_to (tree, node);
  return tks_transform_new (kind, (const char *const *) path);
}
