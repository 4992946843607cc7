#include "ui/tree/tks-transforms.h"

#include "analysis/time/tks-node-transform.h"
#include "analysis/tks-enums.h"

#include <glib/gi18n.h>

void
tks_page_class_add_transform_keys (gpointer klass)
{
  static const char *const keys[] = {
    [TKS_TRANSFORM_FOCUS] = "f",
    [TKS_TRANSFORM_FOCUS_SUBTREE] = "<Shift>f",
    [TKS_TRANSFORM_MERGE] = "m",
    [TKS_TRANSFORM_COLLAPSE] = "c",
    [TKS_TRANSFORM_COLLAPSE_MODULE] = "<Shift>c",
    [TKS_TRANSFORM_COLLAPSE_PACKAGE] = "<Shift>p",
    [TKS_TRANSFORM_COLLAPSE_RECURSION] = "r",
    [TKS_TRANSFORM_DROP] = "d",
  };

  for (TksTransformKind kind = 0; kind < G_N_ELEMENTS (keys); kind++)
    tks_widget_class_add_shortcut (klass, keys[kind], "page.transform",
                                   tks_enum_get_nick (TKS_TYPE_TRANSFORM_KIND, kind));
}

void
tks_page_transform (TksPage *page, TksFlameView *flame, GVariant *nick)
{
  int kind = tks_enum_find (TKS_TYPE_TRANSFORM_KIND, g_variant_get_string (nick, NULL));

  if (kind < 0 || flame == NULL || tks_flame_view_get_picked (flame) == TKS_NONE)
    return;

  TksTransform *transform = tks_transform_for_node (
      tks_flame_view_get_tree (flame), tks_flame_view_get_picked (flame), (TksTransformKind) kind);
  if (transform != NULL)
    tks_tree_options_add_transform (page->options, transform);
  else
    tks_toast (GTK_WIDGET (page), _ ("That does not apply to this frame"));
}

static void
fill_bar (TksChipBar *bar, GParamSpec *spec, const TksTreeOptions *options)
{
  tks_chip_bar_clear (bar, gtk_widget_get_ancestor (GTK_WIDGET (bar), TKS_TYPE_PAGE));
  for (guint i = 0; i < tks_query_count_transforms (&options->query); i++)
    {
      g_autofree char *title = tks_transform_dup_title (options->query.transforms->pdata[i]);

      tks_chip_bar_add (bar, title, "page.remove-transform", g_variant_new_uint32 (i));
    }
}

static void
on_remove (GSimpleAction *action, GVariant *index, gpointer options)
{
  tks_tree_options_remove_transform (options, g_variant_get_uint32 (index));
}

void
tks_page_show_transforms (TksPage *page, TksChipBar *bar)
{
  static const GActionEntry entry = { "remove-transform", on_remove, "u" };

  g_action_map_add_action_entries (page->actions, &entry, 1, page->options);
  g_signal_connect_object (page->options, "notify::transforms", G_CALLBACK (fill_bar), bar,
                           G_CONNECT_SWAPPED);
  fill_bar (bar, NULL, page->options);
}

gboolean
tks_page_undo_transform (TksPage *page)
{
  TksTreeOptions *options = page->options;

  return tks_tree_options_remove_transform (options,
                                            tks_query_count_transforms (&options->query) - 1);
}
