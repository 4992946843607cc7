#include "config.h"
#include "ui/pages/compare/tks-compare-page-private.h"
#include "ui/widgets/tks-actions.h"
#include "ui/widgets/tks-widgets.h"

G_DEFINE_FINAL_TYPE (TksComparePage, tks_compare_page, TKS_TYPE_PAGE)

void
tks_compare_page_load (TksComparePage *self, GFile *file)
{
  tks_compare_side_load (self->sides[TKS_AFTER], file);
}

void
tks_compare_page_set_previous (TksComparePage *self, TksSession *previous)
{
  tks_compare_side_set_session (self->sides[TKS_BEFORE], previous);
  tks_compare_side_set_session (self->sides[TKS_AFTER], tks_page_get_session (TKS_PAGE (self)));
}

static void
tks_compare_page_refresh (TksPage *page)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);

  /* Not before the page is shown: most runs are never compared, and a strip takes work. */
  tks_actions_enable (self->actions, "split", tks_run_has_time_axis (tks_page_get_run (page)));
  if (tks_compare_side_get_session (self->sides[TKS_BEFORE]) == NULL)
    tks_compare_side_set_session (self->sides[TKS_BEFORE], tks_page_get_session (page));
  if (tks_compare_side_get_session (self->sides[TKS_BEFORE]) != NULL
      && tks_compare_side_get_session (self->sides[TKS_AFTER]) != NULL)
    tks_compare_page_ask (self);
}

static gboolean
shows (TksComparePage *self, TksCompareView view)
{
  return self->shown.rows != NULL && self->shown.view == view;
}

TksFlameView *
tks_compare_page_get_flame (TksComparePage *self)
{
  if (shows (self, TKS_COMPARE_FLAMES))
    return self->flames[tks_flame_view_get_picked (self->flames[TKS_BEFORE]) == TKS_NONE
                        && tks_flame_view_get_picked (self->flames[TKS_AFTER]) != TKS_NONE];
  return shows (self, TKS_COMPARE_DIFFERENCE) ? self->difference : NULL;
}

/* @subject is a frame or a pair of buckets, or TKS_NONE. */
static void
pick_in_charts (TksComparePage *self, guint32 subject)
{
  const TksHeapDiff *heap = &self->shown.comparison->heap;
  TksFlameView *flames[] = { self->difference, self->flames[TKS_BEFORE], self->flames[TKS_AFTER] };

  if (shows (self, TKS_COMPARE_HEAPS))
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
      tks_area_view_pick (self->areas[side], subject < heap->pairs.len
                                                 ? heap->pairs.at[subject].buckets[side]
                                                 : TKS_NONE);
  else if (self->shown.rows != NULL)
    for (gsize i = 0; i < G_N_ELEMENTS (flames); i++)
      tks_flame_view_pick (
          flames[i], tks_tree_find_heaviest (tks_flame_view_get_tree (flames[i]), subject, NULL));
}

static void
on_table_picked (TksComparePage *self)
{
  pick_in_charts (self, tks_table_view_get_picked (self->table));
}

static void
on_flame_picked (TksComparePage *self, TksFlameView *flame)
{
  guint32 node = tks_flame_view_get_picked (flame);
  tks_table_view_pick (self->table, node != TKS_NONE
                                        ? tks_flame_view_get_tree (flame)->nodes[node].frame
                                        : TKS_NONE);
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
  tks_table_view_pick (self->table, pair);
}

static void
on_stop_search (TksComparePage *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* The other pages' options are about one run, so they are dropped. */
static void
tks_compare_page_fill_export (TksPage *page, TksExport *export)
{
  TksComparePage *self = TKS_COMPARE_PAGE (page);
  const TksCompareAnalysis *shown = &self->shown;
  TksExport own = TKS_EXPORT_INIT;

  if (shown->pairing == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || g_strcmp0 (gtk_stack_get_visible_child_name (self->states), "comparison") != 0)
    return;

  const char *before = tks_session_get_name (
      tks_compare_side_get_session (self->sides[TKS_BEFORE]));
  const char *after = tks_session_get_name (tks_compare_side_get_session (self->sides[TKS_AFTER]));
  own.format = export->format;
  own.is_dark = export->is_dark;
  own.run = g_object_ref (shown->runs[TKS_BEFORE]);
  own.title = g_strconcat (before, " → ", after, NULL);
  own.pairing = g_object_ref (shown->pairing);
  own.query = tks_query_copy (&shown->query.query);
  own.query.range = shown->query.ranges[TKS_BEFORE];
  own.after_range = shown->query.ranges[TKS_AFTER];
  own.is_relative = shown->query.is_relative;
  own.chart_kind = own.is_relative ? TKS_CHART_NORMALISED : TKS_CHART_STACKED;
  tks_export_clear (export);
  *export = own;
}

static void
tks_compare_page_find (TksPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (TKS_COMPARE_PAGE (page)->search_entry));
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
  else if (tks_table_view_get_picked (self->table) != TKS_NONE
           || (flame != NULL && tks_flame_view_get_picked (flame) != TKS_NONE))
    {
      tks_table_view_pick (self->table, TKS_NONE);
      pick_in_charts (self, TKS_NONE);
    }
  else if (*gtk_editable_get_text (self->search_entry) != '\0')
    on_stop_search (self);
  else if (tks_query_count_transforms (&self->query) > 0)
    tks_compare_page_remove_transform (self, tks_query_count_transforms (&self->query) - 1);
  else
    for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES && self->shown.comparison != NULL; side++)
      tks_session_select (tks_compare_side_get_session (self->sides[side]), TKS_WHOLE_RUN);
  return TRUE;
}

static gboolean
tks_compare_page_grab_focus (GtkWidget *widget)
{
  TksComparePage *self = TKS_COMPARE_PAGE (widget);

  return gtk_widget_get_mapped (widget) && self->shown.comparison != NULL
         && gtk_widget_grab_focus (tks_compare_page_get_flame (self) != NULL
                                       ? GTK_WIDGET (tks_compare_page_get_flame (self))
                                   : shows (self, TKS_COMPARE_HEAPS)
                                       ? GTK_WIDGET (self->areas[TKS_BEFORE])
                                       : self->swap_button);
}

static void
tks_compare_page_dispose (GObject *object)
{
  g_clear_pointer (&TKS_COMPARE_PAGE (object)->popover, gtk_widget_unparent);

  G_OBJECT_CLASS (tks_compare_page_parent_class)->dispose (object);
}

static void
tks_compare_page_finalize (GObject *object)
{
  tks_compare_analysis_clear (&TKS_COMPARE_PAGE (object)->shown);
  tks_query_clear (&TKS_COMPARE_PAGE (object)->query);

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

  G_OBJECT_CLASS (klass)->dispose = tks_compare_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = tks_compare_page_finalize;
  widget_class->grab_focus = tks_compare_page_grab_focus;
  page_class->refresh = tks_compare_page_refresh;
  page_class->fill_export = tks_compare_page_fill_export;
  page_class->find = tks_compare_page_find;
  page_class->zoom = tks_compare_page_zoom;
  page_class->step_back = tks_compare_page_step_back;
  tks_compare_page_add_shortcuts (widget_class);

  g_type_ensure (TKS_TYPE_AREA_VIEW);
  g_type_ensure (TKS_TYPE_COMPARE_SIDE);
  g_type_ensure (TKS_TYPE_FLAME_VIEW);
  g_type_ensure (TKS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, TKS_RESOURCE_PATH
                                               "/pages/compare/tks-compare-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, side_bar);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, swap_button);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, states);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, views);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, breadcrumb_bar);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, breadcrumbs);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, difference);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, table);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, totals);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, marker_menu);
  gtk_widget_class_bind_template_child (widget_class, TksComparePage, frame_menu);
  BIND_SIDES (widget_class, sides);
  BIND_SIDES (widget_class, flames);
  BIND_SIDES (widget_class, areas);
  gtk_widget_class_bind_template_callback (widget_class, on_band_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_compare_page_init (TksComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->query = TKS_QUERY_INIT;
  tks_flame_view_link (self->flames[TKS_BEFORE], self->flames[TKS_AFTER]);
  tks_area_view_link (self->areas[TKS_BEFORE], self->areas[TKS_AFTER]);
  tks_compare_page_add_actions (self);
  tks_compare_page_name_sides (self);
}
