#include "ui/pages/compare/tks-compare-page-private.h"

G_DEFINE_FINAL_TYPE (TksComparePage, tks_compare_page, TKS_TYPE_PAGE)

static void
share_scales (TksComparePage *self, TksSession *const sessions[TKS_N_SIDES])
{
  TksStripScales scales = { 0 };

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    if (sessions[side] != NULL && tks_run_has_time_axis (tks_session_get_run (sessions[side])))
      tks_strip_scales_add (&scales, tks_session_get_run (sessions[side]));
  if (self->options->is_stretched)
    scales.length_ns = 0;
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_compare_side_share_scales (self->sides[side], scales);
}

static void
tks_compare_page_refresh (TksPage *page)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);

  if (self->is_following)
    return;
  self->is_following = TRUE;
  tks_compare_sides_follow (self->sides);
  self->is_following = FALSE;

  TksSession *sessions[] = { tks_compare_side_get_session (self->sides[TKS_BEFORE]),
                             tks_compare_side_get_session (self->sides[TKS_AFTER]) };
  gboolean has_both = sessions[TKS_BEFORE] != NULL && sessions[TKS_AFTER] != NULL;
  gboolean has_two_runs = has_both
                          && tks_session_get_run (sessions[TKS_BEFORE])
                                 != tks_session_get_run (sessions[TKS_AFTER]);

  tks_actions_enable (page->actions, "menu", self->options->charts < TKS_COMPARE_HEAPS);
  tks_actions_enable (page->actions, "split", tks_run_has_time_axis (tks_page_get_run (page)));
  share_scales (self, sessions);
  tks_page_set_title (self, has_two_runs
                                ? g_strconcat (tks_session_get_name (sessions[TKS_BEFORE]), " → ",
                                               tks_session_get_name (sessions[TKS_AFTER]), NULL)
                                : NULL);
  if (has_both)
    tks_compare_page_ask (self);
  else
    gtk_stack_set_visible_child_name (self->states, "waiting");
}

static gboolean
shows (TksComparePage *self, TksCompareView view)
{
  return self->shown.rows != NULL && self->shown.charts == view
         && g_str_equal (gtk_stack_get_visible_child_name (self->states), "comparison");
}

TksFlameView *
tks_compare_page_get_flame (TksComparePage *self)
{
  if (shows (self, TKS_COMPARE_FLAMES))
    return self->flames[tks_flame_view_get_picked (self->flames[TKS_BEFORE]) == TKS_NONE
                        && tks_flame_view_get_picked (self->flames[TKS_AFTER]) != TKS_NONE];
  return shows (self, TKS_COMPARE_DIFFERENCE) ? self->difference : NULL;
}

static void
show_source (TksComparePage *self, guint32 subject)
{
  const TksTable *rows = self->shown.rows;
  const char *location = NULL;

  for (gsize row = 0; rows != NULL && self->shown.charts != TKS_COMPARE_RUNTIME
                      && row < tks_table_count_rows (rows);
       row++)
    if (rows->subjects.at[row] == subject)
      location = tks_table_look_up (rows, row, "location").text;
  tks_source_pane_show (self->source, location != NULL ? location : "", NULL, NULL);
}

/* @subject is a frame, a pair of buckets or a span; or TKS_NONE. */
static void
pick_in_charts (TksComparePage *self, guint32 subject)
{
  const TksHeapDiff *heap = &self->shown.comparison->heap;
  TksFlameView *flames[] = { self->difference, self->flames[TKS_BEFORE], self->flames[TKS_AFTER] };

  show_source (self, subject);
  if (shows (self, TKS_COMPARE_HEAPS))
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
      tks_area_view_pick (self->areas[side], subject < heap->pairs.len
                                                 ? heap->pairs.at[subject].buckets[side]
                                                 : TKS_NONE);
  else if (shows (self, TKS_COMPARE_RUNTIME))
    tks_compare_page_show_histograms (self);
  else if (self->shown.rows != NULL)
    for (gsize i = 0; i < G_N_ELEMENTS (flames); i++)
      tks_flame_view_pick (
          flames[i], tks_tree_find_heaviest (tks_flame_view_get_tree (flames[i]), subject, NULL));
}

static void
on_table_picked (TksComparePage *self)
{
  pick_in_charts (self, tks_table_view_get_picked (self->page.table));
}

static void
on_flame_picked (TksComparePage *self, TksFlameView *flame)
{
  guint32 node = tks_flame_view_get_picked (flame);
  tks_table_view_mark (self->page.table, node != TKS_NONE
                                             ? tks_flame_view_get_tree (flame)->nodes[node].frame
                                             : TKS_NONE);
  show_source (self, tks_table_view_get_picked (self->page.table));
}

static void
on_band_picked (TksComparePage *self, TksAreaView *area)
{
  const TksHeapDiff *heap = &self->shown.comparison->heap;
  TksSide side = area == self->areas[TKS_AFTER] ? TKS_AFTER : TKS_BEFORE;
  guint32 bucket = tks_area_view_get_picked (area);
  guint32 pair = TKS_NONE;

  for (guint32 i = 0; i < heap->pairs.len && bucket != TKS_NONE; i++)
    if (heap->pairs.at[i].buckets[side] == bucket)
      pair = i;
  pick_in_charts (self, pair);
  tks_table_view_pick (self->page.table, pair);
}

static void
tks_compare_page_describe_view (TksPage *page, TksView *view)
{
  if (!g_str_equal (gtk_stack_get_visible_child_name (TKS_COMPARE_PAGE (page)->states),
                    "comparison"))
    return;

  TksView own = tks_compare_page_dup_view (TKS_COMPARE_PAGE (page));

  tks_view_clear (view);
  *view = own;
}

static gboolean
tks_compare_page_has_menu_for (TksPage *page, GtkWidget *widget)
{
  return TKS_IS_FLAME_VIEW (widget)
         && tks_flame_view_get_picked (TKS_FLAME_VIEW (widget)) != TKS_NONE;
}

static void
tks_compare_page_set_up (TksPage *page)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);

  self->options = page->options;
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_compare_side_set_up (self->sides[side], side, page->session, self->options);
  tks_page_show_transforms (page, self->chips);
  tks_source_pane_set_session (self->source, page->session);
  g_signal_connect_object (page->session, "previous-changed", G_CALLBACK (tks_page_invalidate),
                           self, G_CONNECT_SWAPPED);
}

static void
tks_compare_page_zoom (TksPage *page, double factor)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);

  if (tks_compare_page_get_flame (self) != NULL)
    tks_flame_view_zoom (tks_compare_page_get_flame (self), factor);
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES && shows (self, TKS_COMPARE_HEAPS); side++)
    tks_session_zoom (tks_compare_side_get_session (self->sides[side]), factor, 0.5);
}

static gboolean
tks_compare_page_step_back (TksPage *page)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);
  TksFlameView *flame = tks_compare_page_get_flame (self);

  if (flame != NULL && tks_flame_view_is_zoomed (flame))
    tks_flame_view_zoom (flame, TKS_ZOOM_RESET);
  else if (tks_table_view_get_picked (self->page.table) != TKS_NONE
           || (flame != NULL && tks_flame_view_get_picked (flame) != TKS_NONE))
    {
      tks_table_view_pick (self->page.table, TKS_NONE);
      pick_in_charts (self, TKS_NONE);
    }
  else if (!tks_page_clear_search (page) && !tks_page_undo_transform (page))
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
      if (tks_compare_side_get_session (self->sides[side]) != NULL)
        tks_session_select (tks_compare_side_get_session (self->sides[side]), TKS_WHOLE_RUN);
  return TRUE;
}

static gboolean
tks_compare_page_grab_focus (GtkWidget *widget)
{
  TksComparePage *self = TKS_COMPARE_PAGE (widget);

  if (!gtk_widget_get_mapped (widget) || self->shown.comparison == NULL)
    return FALSE;
  if (tks_compare_page_get_flame (self) != NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (tks_compare_page_get_flame (self)));
  return gtk_widget_grab_focus (
      shows (self, TKS_COMPARE_HEAPS) ? GTK_WIDGET (self->areas[TKS_BEFORE]) : self->swap_button);
}

static void
tks_compare_page_finalize (GObject *object)
{
  tks_compare_analysis_clear (&TKS_COMPARE_PAGE (object)->shown);

  G_OBJECT_CLASS (tks_compare_page_parent_class)->finalize (object);
}

#define BIND_SIDES(widget_class, field)                        \
  bind_sides (widget_class, "before_" #field, "after_" #field, \
              G_STRUCT_OFFSET (TksComparePage, field))

static void
bind_sides (GtkWidgetClass *widget_class, const char *before, const char *after, gssize offset)
{
  gtk_widget_class_bind_template_child_full (widget_class, before, FALSE, offset);
  gtk_widget_class_bind_template_child_full (widget_class, after, FALSE,
                                             offset + (gssize) sizeof (gpointer));
}

static void
tks_compare_page_class_init (TksComparePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_compare_page_finalize;
  widget_class->grab_focus = tks_compare_page_grab_focus;
  page_class->refresh = tks_compare_page_refresh;
  page_class->options_type = TKS_TYPE_COMPARE_OPTIONS;
  page_class->set_up = tks_compare_page_set_up;
  page_class->has_menu_for = tks_compare_page_has_menu_for;
  page_class->describe_view = tks_compare_page_describe_view;
  page_class->zoom = tks_compare_page_zoom;
  page_class->step_back = tks_compare_page_step_back;
  tks_compare_page_add_shortcuts (widget_class);

  tks_widget_class_set_template (widget_class, "pages/compare/tks-compare-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, outcome);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, verdict_label);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, causes_label);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, key_label);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, failure_page);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, histograms);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, source);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, swap_button);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, states);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, views);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, chips);
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, difference);
  gtk_widget_class_bind_template_child (widget_class, TksPage, table);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, totals);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, marker_menu);
  gtk_widget_class_bind_template_child (widget_class, TksPage, menu);
  BIND_SIDES (widget_class, sides);
  BIND_SIDES (widget_class, flames);
  BIND_SIDES (widget_class, areas);
  gtk_widget_class_bind_template_callback (widget_class, on_band_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_compare_page_init (TksComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  tks_flame_view_link (self->flames[TKS_BEFORE], self->flames[TKS_AFTER]);
  tks_area_view_link (self->areas[TKS_BEFORE], self->areas[TKS_AFTER]);
  tks_compare_page_add_actions (self);
}
