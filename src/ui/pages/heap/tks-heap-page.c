#include "ui/pages/heap/tks-heap-page-private.h"
#include "ui/widgets/tks-advice-view.h"
#include "ui/widgets/tks-bindings.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (TksHeapPage, tks_heap_page, TKS_TYPE_PAGE)

static void
refresh_flame (TksHeapPage *self)
{
  if (self->flame == NULL)
    {
      self->flame = tks_heap_flame_new (TKS_PAGE (self)->session,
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
  return self->options->view;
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
    tks_ticky_view_refresh (self->ticky, page->session, tks_page_dup_pattern (self));
  gtk_stack_set_visible_child_name (self->views, view_pages[view]);
  gtk_stack_set_visible_child_name (self->tools, view == TKS_HEAP_VIEW_FLAME ? "flame" : "table");
  gtk_widget_set_visible (self->chart_tools, view == TKS_HEAP_VIEW_CHART);
  gtk_widget_set_visible (GTK_WIDGET (page->search_entry),
                          view == TKS_HEAP_VIEW_TICKY || self->table != NULL);
  tks_actions_enable (page->actions, "mark", view == TKS_HEAP_VIEW_CHART && self->table != NULL);
  tks_actions_enable (page->actions, "menu", view == TKS_HEAP_VIEW_CHART && self->table != NULL);
  page->table = view == TKS_HEAP_VIEW_TICKY ? tks_ticky_view_get_table (self->ticky) : self->table;
  page->inner = view == TKS_HEAP_VIEW_FLAME ? TKS_PAGE (tks_heap_flame_get_explorer (self->flame))
                                            : NULL;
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
                      bucket < self->shown.heap.stats->heap->buckets.len ? bucket : TKS_NONE);
  tks_heap_page_show_details (self);
}

static void
on_activated (TksHeapPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "page.mark", "s", "isolated");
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

static void
tks_heap_page_set_up (TksPage *page)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);

  self->options = page->options;
  tks_area_view_set_session (self->chart, page->session);
  tks_source_pane_set_session (self->source, page->session);
  tks_bind_entry (self->modules_entry, self->options, "module", ", ");
  tks_bind_entry (self->include_entry, self->options, "include", ",");
  tks_bind_entry (self->exclude_entry, self->options, "exclude", ",");
  tks_heap_page_add_actions (self);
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
  else if (run->heap.censuses.len == 0 && (self->table != NULL || self->groupings == 0))
    {
      self->table = page->table = NULL;
      adw_bin_set_child (
          self->below_chart,
          tks_advice_view_new (advice, tks_session_has_controls (page->session), TRUE));
    }
  gtk_label_set_text (self->title_label, title);
  gtk_widget_set_visible (self->flame_button, has_stacks);
  gtk_widget_set_visible (self->ticky_button, has_ticky);
  gtk_widget_set_visible (self->view_buttons, has_stacks || has_ticky);

  tks_heap_page_offer_actions (self, run);
  if ((current_view (self) == TKS_HEAP_VIEW_FLAME && !has_stacks)
      || (current_view (self) == TKS_HEAP_VIEW_TICKY && !has_ticky))
    tks_options_reset (self->options, "view");
  return TRUE;
}

static void
tks_heap_page_reveal (TksPage *page, const char *topic, guint64 bucket)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);

  self->awaited_pick = (guint32) MIN (bucket, TKS_NONE);
  g_object_set (self->options, "view", TKS_HEAP_VIEW_CHART, "group-by", TKS_REGROUP_BUCKET,
                "module", NULL, "only-mine", FALSE, NULL);
  tks_page_invalidate (page);
}

static gboolean
tks_heap_page_has_menu_for (TksPage *page, GtkWidget *widget)
{
  return widget == GTK_WIDGET (TKS_HEAP_PAGE (page)->chart);
}

static gboolean
tks_heap_page_step_back (TksPage *page)
{
  if (tks_area_view_get_picked (TKS_HEAP_PAGE (page)->chart) == TKS_NONE)
    return tks_page_clear_search (page);

  tks_heap_page_pick (TKS_HEAP_PAGE (page), TKS_NONE);
  return TRUE;
}

static gboolean
tks_heap_page_grab_focus (GtkWidget *widget)
{
  TksPage *page = TKS_PAGE (widget);

  if (!page->has_data || current_view (TKS_HEAP_PAGE (page)) == TKS_HEAP_VIEW_TICKY)
    return FALSE;
  return gtk_widget_grab_focus (page->inner != NULL ? GTK_WIDGET (page->inner)
                                                    : GTK_WIDGET (TKS_HEAP_PAGE (page)->chart));
}

static void
tks_heap_page_finalize (GObject *object)
{
  tks_heap_answer_clear (&TKS_HEAP_PAGE (object)->shown);

  G_OBJECT_CLASS (tks_heap_page_parent_class)->finalize (object);
}

static void
tks_heap_page_class_init (TksHeapPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_heap_page_finalize;
  widget_class->grab_focus = tks_heap_page_grab_focus;
  page_class->open = tks_heap_page_open;
  page_class->refresh = tks_heap_page_refresh;
  page_class->options_type = TKS_TYPE_HEAP_OPTIONS;
  page_class->set_up = tks_heap_page_set_up;
  page_class->reveal = tks_heap_page_reveal;
  page_class->has_menu_for = tks_heap_page_has_menu_for;
  page_class->step_back = tks_heap_page_step_back;
  tks_heap_page_add_shortcuts (widget_class);

  tks_widget_class_set_template (widget_class, "pages/heap/tks-heap-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, view_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, flame_button);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, ticky_button);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, tools);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chart_tools);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, modules_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, include_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, exclude_entry);
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chips);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, views);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chart);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, below_chart);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, details);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, source);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, ticky);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, grouping_menu);
  gtk_widget_class_bind_template_child (widget_class, TksPage, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_picked);
  gtk_widget_class_bind_template_callback (widget_class, tks_heap_page_refresh_rows);
}

static void
tks_heap_page_init (TksHeapPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->awaited_pick = TKS_NONE;
}
