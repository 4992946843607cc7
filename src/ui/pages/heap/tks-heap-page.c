#include "analysis/heap/tks-heap-table.h"
#include "config.h"
#include "ui/pages/heap/tks-heap-page-private.h"
#include "ui/widgets/tks-advice-view.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (TksHeapPage, tks_heap_page, TKS_TYPE_PAGE)

static void
refresh_flame (TksHeapPage *self)
{
  if (self->flame == NULL)
    {
      self->flame = tks_heap_flame_new (tks_page_get_session (TKS_PAGE (self)),
                                        tks_area_view_get_census (self->chart));
      gtk_stack_add_named (self->views, GTK_WIDGET (self->flame), "flame");
      gtk_stack_add_named (self->tools, tks_heap_flame_get_controls (self->flame), "flame");
      g_object_bind_property (self, "shows-details", tks_heap_flame_get_explorer (self->flame),
                              "shows-details", G_BINDING_SYNC_CREATE);
    }
  tks_heap_flame_refresh (self->flame);
}

static TksHeapView
current_view (TksHeapPage *self)
{
  return (TksHeapView) tks_actions_get (self->actions, "view");
}

/* NULL unless the flame graph is on show. */
static TksTreeExplorer *
current_explorer (TksPage *page)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  return current_view (self) == TKS_HEAP_VIEW_FLAME && self->flame != NULL
             ? tks_heap_flame_get_explorer (self->flame)
             : NULL;
}

static void
tks_heap_page_refresh (TksPage *page)
{
  static const char *const view_pages[] = { "chart", "flame", "ticky" };
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  TksHeapView view = current_view (self);

  if (view == TKS_HEAP_VIEW_CHART)
    tks_heap_page_refresh_chart (self);
  else if (view == TKS_HEAP_VIEW_FLAME)
    refresh_flame (self);
  else
    tks_ticky_view_refresh (self->ticky, tks_page_get_session (page),
                            tks_search_entry_dup_pattern (self->search_entry, FALSE));
  gtk_stack_set_visible_child_name (self->views, view_pages[view]);
  gtk_stack_set_visible_child_name (self->tools, view == TKS_HEAP_VIEW_FLAME ? "flame" : "table");
  gtk_widget_set_visible (self->chart_tools, view == TKS_HEAP_VIEW_CHART);
  gtk_widget_set_visible (GTK_WIDGET (self->search_entry),
                          view == TKS_HEAP_VIEW_TICKY || self->table != NULL);
  tks_actions_enable (self->actions, "mark", view == TKS_HEAP_VIEW_CHART);
}

void
tks_heap_page_pick (TksHeapPage *self, guint32 bucket)
{
  tks_area_view_pick (self->chart, bucket);
  if (self->table != NULL)
    tks_table_view_pick (self->table, bucket);
  tks_heap_page_show_details (self);
}

static void
on_chart_picked (TksHeapPage *self)
{
  tks_heap_page_pick (self, tks_area_view_get_picked (self->chart));
}

static void
on_table_picked (TksHeapPage *self)
{
  guint32 bucket = tks_table_view_get_picked (self->table);

  /* The rows of another grouping stay on show for a moment. */
  tks_area_view_pick (self->chart,
                      bucket < self->shown.regrouped->heap.buckets.len ? bucket : TKS_NONE);
  tks_heap_page_show_details (self);
}

static void
on_activated (TksHeapPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "heap.mark", "s", "isolated");
}

static void
on_stop_search (TksHeapPage *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static char *
dup_title (const TksHeap *heap)
{
  g_autofree char *breakdown = tks_heap_dup_breakdown_title (heap);

  if (heap->censuses.len == 0)
    return g_strdup (_ ("Memory"));
  /* Translators: %s is such as "module (-hm)". */
  return breakdown != NULL ? g_strdup_printf (_ ("Live heap by %s"), breakdown)
                           : g_strdup (_ ("Live heap"));
}

static void
add_table (TksHeapPage *self)
{
  self->table = g_object_new (TKS_TYPE_TABLE_VIEW, NULL);
  adw_bin_set_child (self->below_chart, GTK_WIDGET (self->table));
  tks_table_view_set_swatch_func (self->table, (TksSwatchFunc) tks_area_view_get_colour,
                                  self->chart);
  g_signal_connect_swapped (self->table, "picked", G_CALLBACK (on_table_picked), self);
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (on_activated), self);
}

static gboolean
tks_heap_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  gboolean has_stacks = run->heap.censuses.len > 0
                        && run->heap.breakdown == TKS_BREAKDOWN_COST_CENTRE;
  gboolean has_ticky = run->ticky.samples.len > 0;
  g_autofree char *title = dup_title (&run->heap);

  *advice = tks_advise_on_heap (run);
  if (run->heap.censuses.len == 0 && run->runtime.heap_size.len == 0 && !has_ticky)
    return FALSE;

  if (run->heap.censuses.len > 0 && self->table == NULL)
    add_table (self);
  else if (run->heap.censuses.len == 0 && (self->table != NULL || self->actions == NULL))
    {
      self->table = NULL;
      adw_bin_set_child (self->below_chart, tks_advice_view_new (advice, TRUE));
    }
  gtk_label_set_text (self->title_label, title);
  gtk_widget_set_visible (self->flame_button, has_stacks);
  gtk_widget_set_visible (self->ticky_button, has_ticky);
  gtk_widget_set_visible (self->view_buttons, has_stacks || has_ticky);
  tks_area_view_set_session (self->chart, tks_page_get_session (page));
  tks_source_pane_set_session (self->source, tks_page_get_session (page));
  tks_heap_page_offer_actions (self, run);
  if ((current_view (self) == TKS_HEAP_VIEW_FLAME && !has_stacks)
      || (current_view (self) == TKS_HEAP_VIEW_TICKY && !has_ticky))
    tks_actions_set (self->actions, "view", TKS_HEAP_VIEW_CHART);
  return TRUE;
}

static void
tks_heap_page_reveal (TksPage *page, const char *topic, guint64 bucket)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);

  self->awaited_pick = (guint32) MIN (bucket, TKS_NONE);
  tks_actions_set (self->actions, "view", TKS_HEAP_VIEW_CHART);
  tks_actions_set (self->actions, "group-by", TKS_REGROUP_NONE);
  gtk_editable_set_text (self->modules_entry, "");
  tks_page_invalidate (page);
}

static void
tks_heap_page_fill_export (TksPage *page, TksExport *export)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  TksHeapAnalysis options = { 0 };

  tks_heap_page_read_options (self, &options);
  export->bands = options.bands;
  if (tks_heap_analysis_has_same_grouping (&self->shown, &options)
      && self->shown.run == export->run)
    export->bands.marks = tks_id_map_copy (&self->marks);
  export->regrouping = options.regrouping;
  export->modules = options.modules;
  export->marker_filter = options.marker_filter;
  tks_heap_page_read_chart_options (self, export);
  if (current_explorer (page) != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    tks_tree_explorer_fill_export (current_explorer (page), export);
}

static void
tks_heap_page_find (TksPage *page)
{
  if (current_explorer (page) != NULL)
    tks_tree_explorer_find (current_explorer (page));
  else if (gtk_widget_get_mapped (GTK_WIDGET (TKS_HEAP_PAGE (page)->search_entry)))
    gtk_widget_grab_focus (GTK_WIDGET (TKS_HEAP_PAGE (page)->search_entry));
}

static void
tks_heap_page_zoom (TksPage *page, double factor)
{
  if (current_explorer (page) != NULL)
    tks_tree_explorer_zoom (current_explorer (page), factor);
  else
    TKS_PAGE_CLASS (tks_heap_page_parent_class)->zoom (page, factor);
}

static gboolean
tks_heap_page_step_back (TksPage *page)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);

  if (current_explorer (page) != NULL)
    return tks_tree_explorer_step_back (current_explorer (page));
  if (tks_area_view_get_picked (self->chart) != TKS_NONE)
    tks_heap_page_pick (self, TKS_NONE);
  else if (*gtk_editable_get_text (self->search_entry) != '\0')
    on_stop_search (self);
  else
    return FALSE;
  return TRUE;
}

static gboolean
tks_heap_page_grab_focus (GtkWidget *widget)
{
  TksPage *page = TKS_PAGE (widget);

  if (!tks_page_has_data (page) || current_view (TKS_HEAP_PAGE (page)) == TKS_HEAP_VIEW_TICKY)
    return FALSE;
  return gtk_widget_grab_focus (current_explorer (page) != NULL
                                    ? GTK_WIDGET (current_explorer (page))
                                    : GTK_WIDGET (TKS_HEAP_PAGE (page)->chart));
}

static void
tks_heap_page_dispose (GObject *object)
{
  TksHeapPage *self = TKS_HEAP_PAGE (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);

  G_OBJECT_CLASS (tks_heap_page_parent_class)->dispose (object);
}

static void
tks_heap_page_finalize (GObject *object)
{
  tks_heap_analysis_clear (&TKS_HEAP_PAGE (object)->shown);
  tks_id_map_clear (&TKS_HEAP_PAGE (object)->marks);

  G_OBJECT_CLASS (tks_heap_page_parent_class)->finalize (object);
}

static void
tks_heap_page_class_init (TksHeapPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_heap_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = tks_heap_page_finalize;
  widget_class->grab_focus = tks_heap_page_grab_focus;
  page_class->open = tks_heap_page_open;
  page_class->refresh = tks_heap_page_refresh;
  page_class->fill_export = tks_heap_page_fill_export;
  page_class->find = tks_heap_page_find;
  page_class->reveal = tks_heap_page_reveal;
  page_class->zoom = tks_heap_page_zoom;
  page_class->step_back = tks_heap_page_step_back;
  tks_heap_page_add_shortcuts (widget_class);

  g_type_ensure (TKS_TYPE_AREA_VIEW);
  g_type_ensure (TKS_TYPE_DETAILS);
  g_type_ensure (TKS_TYPE_SOURCE_PANE);
  g_type_ensure (TKS_TYPE_TICKY_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TKS_RESOURCE_PATH "/pages/heap/tks-heap-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, view_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, flame_button);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, ticky_button);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, tools);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chart_tools);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, modules_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, include_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, exclude_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, mark_bar);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, mark_chips);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, views);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chart);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, below_chart);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, details);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, source);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, ticky);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, grouping_menu);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, band_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, tks_heap_page_refresh_rows);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_heap_page_init (TksHeapPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->awaited_pick = TKS_NONE;
}
