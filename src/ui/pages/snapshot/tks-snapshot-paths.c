/* A flame graph of paths, the same tree as a table, and a search of both. */
#include "ui/pages/snapshot/tks-snapshot-page.h"

#include <glib/gi18n.h>

static void
follow_with_outline (TksSnapshotPage *self)
{
  TksPathList list = TKS_SNAPSHOT_OPTIONS (self->page.options)->list;
  gboolean is_inverted = list == TKS_PATH_LIST_HOLDERS;
  gboolean has_outline = is_inverted || list == TKS_PATH_LIST_TREE
                         || (list == TKS_PATH_LIST_MAIN && self->leads_with_tree);

  gtk_stack_set_visible_child_name (self->lists, has_outline ? "outline" : "table");
  if (self->page.table == self->closure_view
      || self->page.table == tks_outline_view_get_table (self->outline))
    self->page.table = has_outline ? tks_outline_view_get_table (self->outline)
                                   : self->closure_view;
  if (has_outline && self->paths != NULL)
    tks_outline_view_show (self->outline, self->paths->tree, is_inverted,
                           tks_flame_view_get_picked (self->flame));
}

/* A step stands for many closures, of which the details show the one that matters most. */
static void
describe_step (TksSnapshotPage *self)
{
  guint32 step = tks_flame_view_get_picked (self->flame);
  const TksTree *tree = self->paths->tree;
  g_auto (TksCard) card = { 0 };

  tks_snapshot_page_pick (
      self, step != TKS_NONE && !self->has_foreign_paths ? self->paths->examples[step] : TKS_NONE);
  if (step == TKS_NONE || step == TKS_ROOT)
    return;

  tks_card_add (&card, _ ("Total"), tks_tree_format_weight (tree, tree->nodes[step].total), NULL);
  tks_card_add (&card, _ ("Self"), tks_tree_format_weight (tree, tree->nodes[step].self), NULL);
  tks_details_add (self->details, _ ("All Closures of This Step"), tks_card_view_new (&card));
}

static void
on_flame_picked (TksSnapshotPage *self)
{
  follow_with_outline (self);
  describe_step (self);
}

static void
on_outline_picked (TksSnapshotPage *self)
{
  if (self->paths == NULL)
    return;
  tks_flame_view_pick (self->flame, tks_outline_view_get_picked (self->outline, self->paths->tree));
  describe_step (self);
}

static void
show_tree (TksSnapshotPage *self)
{
  if (self->paths == NULL)
    return;

  g_autoptr (GRegex) pattern = tks_page_dup_pattern (self);
  g_clear_pointer (&self->matches, tks_matches_unref);
  self->matches = pattern != NULL ? tks_matches_new (self->paths->tree, pattern) : NULL;
  tks_flame_view_set_tree (self->flame, self->paths->tree, self->matches);
}

static void
pick_next_match (TksSnapshotPage *self)
{
  /* Enter can come before the entry has reported its text. */
  g_signal_emit_by_name (self->page.search_entry, "search-changed");
  if (self->matches == NULL || self->matches->nodes.len == 0)
    return;
  tks_flame_view_pick (
      self->flame, tks_matches_step (self->matches, tks_flame_view_get_picked (self->flame), TRUE));
  on_flame_picked (self);
}

void
tks_snapshot_page_set_paths (gpointer page, TksPathTree *paths)
{
  TksSnapshotPage *self = page;

  g_clear_pointer (&self->paths, tks_path_tree_unref);
  self->paths = tks_path_tree_ref (paths);
  show_tree (self);
  tks_flame_view_pick (self->flame, TKS_NONE);
  tks_flame_view_zoom (self->flame, TKS_ZOOM_RESET);
  on_flame_picked (self);
}

void
tks_snapshot_page_follow_options (TksPage *page)
{
  show_tree (TKS_SNAPSHOT_PAGE (page));
  follow_with_outline (TKS_SNAPSHOT_PAGE (page));
}

void
tks_snapshot_page_class_bind_paths (gpointer klass)
{
  TKS_PAGE_CLASS (klass)->set_up = tks_snapshot_page_follow_options;
  TKS_PAGE_CLASS (klass)->follow_options = tks_snapshot_page_follow_options;
  gtk_widget_class_bind_template_child (klass, TksSnapshotPage, flame);
  gtk_widget_class_bind_template_child (klass, TksSnapshotPage, outline);
  gtk_widget_class_bind_template_child (klass, TksSnapshotPage, lists);
  gtk_widget_class_bind_template_child (klass, TksPage, search_entry);
}

void
tks_snapshot_page_init_paths (gpointer page)
{
  TksSnapshotPage *self = page;

  tks_flame_view_set_style (self->flame, FALSE, FALSE);
  g_signal_connect_swapped (self->flame, "picked", G_CALLBACK (on_flame_picked), self);
  g_signal_connect_swapped (self->outline, "picked", G_CALLBACK (on_outline_picked), self);

  g_signal_connect_swapped (self->page.search_entry, "activate", G_CALLBACK (pick_next_match),
                            self);
  g_signal_connect_swapped (self->page.search_entry, "next-match", G_CALLBACK (pick_next_match),
                            self);
}
