/* The commands and options of the Heap page. */
#include "ui/pages/heap/tks-heap-page-private.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

static const char *const view_names[] = { "chart", "flame", "ticky", NULL };
static const char *const band_counts[] = { "5",   "10", G_STRINGIFY (TKS_DEFAULT_BANDS), "25", "50",
                                           "100", NULL };
static const char *const mark_names[] = { "plain", "pinned", "hidden", "isolated", NULL };
static const char *const gauge_actions[TKS_N_GAUGES] = { "live", "blocks", "heap-size" };

#define DEFAULT_BAND_COUNT_INDEX 2

void
tks_heap_page_show_marks (TksHeapPage *self)
{
  static const char *const verbs[] = { NULL, N_ ("Pinned"), N_ ("Hidden"), N_ ("Isolated") };
  const TksHeap *heap = &self->shown.regrouped->heap;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->mark_chips)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->chart));
  tks_remove_children (self->mark_chips);
  for (guint32 bucket = 0; bucket < heap->buckets.len && self->marks.n_ids > 0; bucket++)
    {
      guint32 mark = tks_id_map_lookup (&self->marks, bucket);
      if (mark == TKS_NONE || mark == TKS_BAND_PLAIN)
        continue;

      g_autofree char *name = tks_printable (heap->buckets.at[bucket].name);
      g_autofree char *title = g_strdup_printf (_ ("%s: %s"), _ (verbs[mark]), name);
      gtk_box_append (self->mark_chips, tks_chip_new (title, "heap.unmark", bucket));
    }
  gtk_widget_set_visible (self->mark_bar,
                          gtk_widget_get_first_child (GTK_WIDGET (self->mark_chips)) != NULL);
}

static void
set_mark (TksHeapPage *self, guint32 bucket, TksBandMark mark)
{
  tks_id_map_set (&self->marks, bucket, mark);
  tks_heap_page_show_marks (self);
  tks_page_invalidate (TKS_PAGE (self));
}

/* Giving a band the mark that it has takes it off. */
static void
on_mark (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  TksHeapPage *self = user_data;
  int mark = tks_names_find (mark_names, g_variant_get_string (name, NULL));
  guint32 bucket = tks_area_view_get_picked (self->chart);

  if (mark >= 0 && bucket != TKS_NONE)
    set_mark (self, bucket,
              tks_id_map_lookup (&self->marks, bucket) != (guint32) mark ? (TksBandMark) mark
                                                                         : TKS_BAND_PLAIN);
}

static void
on_unmark (GSimpleAction *action, GVariant *bucket, gpointer self)
{
  set_mark (self, g_variant_get_uint32 (bucket), TKS_BAND_PLAIN);
}

static void
on_pick (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksHeapPage *self = user_data;
  guint32 bucket = g_variant_get_uint32 (parameter);

  /* The button that asked for this is about to be replaced. */
  gtk_widget_grab_focus (GTK_WIDGET (self->chart));
  if (bucket < self->shown.regrouped->heap.buckets.len)
    tks_heap_page_pick (self, bucket);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksHeapPage *self = user_data;

  if (self->table != NULL)
    tks_table_view_copy (self->table,
                         g_str_equal (g_action_get_name (G_ACTION (action)), "copy-table"));
}

static void
on_menu (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksHeapPage *self = user_data;
  tks_context_menu_show (self->popover, -1, -1);
}

static void
on_secondary_click (TksHeapPage *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (self->table != NULL && target != NULL
      && (target == GTK_WIDGET (self->chart)
          || gtk_widget_is_ancestor (target, GTK_WIDGET (self->table))))
    tks_context_menu_show (self->popover, x, y);
}

static void
on_fixed_axis_changed (TksHeapPage *self)
{
  self->fixed_top_bytes = tks_actions_get (self->actions, "fixed-axis")
                              ? tks_area_view_get_top_bytes (self->chart)
                              : 0;
  tks_page_invalidate (TKS_PAGE (self));
}

static GStrv
split_list (GtkEditable *entry)
{
  GStrv parts = g_strsplit (gtk_editable_get_text (entry), ",", -1);

  for (gsize i = 0; parts[i] != NULL; i++)
    g_strstrip (parts[i]);
  return parts;
}

void
tks_heap_page_read_options (TksHeapPage *self, TksHeapAnalysis *question)
{
  question->regrouping = (TksRegrouping) tks_actions_get (self->actions, "group-by");
  question->modules = g_strstrip (g_strdup (gtk_editable_get_text (self->modules_entry)));
  question->bands = (TksBandOptions){
    .n_bands = (guint) g_ascii_strtoull (band_counts[tks_actions_get (self->actions, "bands")],
                                         NULL, 10),
    .order = (TksBandOrder) tks_actions_get (self->actions, "order"),
    .is_reversed = tks_actions_get (self->actions, "reversed"),
  };
  question->marker_filter = (TksMarkerFilter){ split_list (self->include_entry),
                                               split_list (self->exclude_entry),
                                               tks_actions_get (self->actions, "messages") };
}

void
tks_heap_page_read_style (TksHeapPage *self, TksAreaContent *content)
{
  content->kind = (TksChartKind) tks_actions_get (self->actions, "kind");
  content->fixed_top_bytes = self->fixed_top_bytes;
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    if (tks_actions_get (self->actions, gauge_actions[kind]))
      content->gauges[kind] = tks_runtime_get_drawn_gauge (&self->shown.run->runtime, kind);
}

void
tks_heap_page_read_chart_options (TksHeapPage *self, TksExport *export)
{
  export->chart_kind = (TksChartKind) tks_actions_get (self->actions, "kind");
  export->fixed_top_bytes = self->fixed_top_bytes;
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    export->shows_gauge[kind] = tks_actions_get (self->actions, gauge_actions[kind]);
}

/* Only the groupings that the run allows are put in the menu. */
static void
offer_groupings (TksHeapPage *self, const TksHeap *heap)
{
  static const char *const titles[] = { N_ ("As Recorded"),     N_ ("By Cost Centre"),
                                        N_ ("By Module"),       N_ ("By Type"),
                                        N_ ("By Closure Type"), N_ ("By Binding"),
                                        N_ ("By File") };
  guint groupings = 0;

  for (TksRegrouping regrouping = 0; regrouping < G_N_ELEMENTS (titles); regrouping++)
    groupings |= (guint) tks_heap_can_regroup (heap, regrouping) << regrouping;
  if (groupings == self->groupings)
    return;
  self->groupings = groupings;
  g_menu_remove_all (self->grouping_menu);
  tks_actions_set (self->actions, "group-by", TKS_REGROUP_NONE);
  gtk_editable_set_text (self->modules_entry, "");
  for (TksRegrouping regrouping = 0; regrouping < G_N_ELEMENTS (titles); regrouping++)
    {
      g_autofree char *action = g_strconcat ("heap.group-by::", tks_regrouping_names[regrouping],
                                             NULL);
      if (tks_heap_can_regroup (heap, regrouping))
        g_menu_append (self->grouping_menu, _ (titles[regrouping]), action);
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (self->grouping_menu)) == 1)
    g_menu_remove_all (self->grouping_menu);
  gtk_widget_set_sensitive (GTK_WIDGET (self->modules_entry),
                            tks_heap_can_regroup (heap, TKS_REGROUP_MODULE));
}

static void
add_actions (TksHeapPage *self)
{
  static const GActionEntry entries[] = {
    { "mark", on_mark, "s" }, { "unmark", on_unmark, "u" }, { "pick", on_pick, "u" },
    { "copy-row", on_copy },  { "copy-table", on_copy },    { "menu", on_menu },
  };
  GActionMap *map = tks_widget_add_actions (self, "heap", entries, G_N_ELEMENTS (entries));
  GCallback invalidate = G_CALLBACK (tks_page_invalidate);

  self->actions = map;
  tks_actions_add_choice (map, "view", view_names, TKS_HEAP_VIEW_CHART, invalidate, self);
  tks_actions_add_choice (map, "kind", tks_chart_kind_names, TKS_CHART_STACKED, invalidate, self);
  tks_actions_add_choice (map, "bands", band_counts, DEFAULT_BAND_COUNT_INDEX, invalidate, self);
  tks_actions_add_choice (map, "order", tks_band_order_names, TKS_BANDS_BY_SIZE, invalidate, self);
  tks_actions_add_choice (map, "group-by", tks_regrouping_names, TKS_REGROUP_NONE, invalidate,
                          self);
  tks_actions_add_toggle (map, "reversed", FALSE, invalidate, self);
  tks_actions_add_toggle (map, "messages", FALSE, invalidate, self);
  tks_actions_add_toggle (map, "fixed-axis", FALSE, G_CALLBACK (on_fixed_axis_changed), self);
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    tks_actions_add_toggle (map, gauge_actions[kind], FALSE, invalidate, self);
  self->popover = tks_context_menu_new (self, self->band_menu, G_CALLBACK (on_secondary_click));
}

void
tks_heap_page_offer_actions (TksHeapPage *self, const TksRun *run)
{
  static const char *const band_actions[] = { "kind", "bands",    "order",      "reversed",
                                              "mark", "copy-row", "copy-table", "menu" };
  gboolean has_censuses = run->heap.censuses.len > 0;
  gboolean is_first = self->actions == NULL;

  if (is_first)
    add_actions (self);
  offer_groupings (self, &run->heap);
  for (gsize i = 0; i < G_N_ELEMENTS (band_actions); i++)
    tks_actions_enable (self->actions, band_actions[i], has_censuses);
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    {
      gboolean has_readings = tks_runtime_get_drawn_gauge (&run->runtime, kind)->len > 0
                              && !run->heap.is_untimed;

      if (is_first || !has_readings || has_censuses != self->has_censuses
          || !g_action_group_get_action_enabled (G_ACTION_GROUP (self->actions),
                                                 gauge_actions[kind]))
        tks_actions_set (self->actions, gauge_actions[kind], has_readings && !has_censuses);
      tks_actions_enable (self->actions, gauge_actions[kind], has_readings);
    }
  tks_actions_enable (self->actions, "messages", run->messages.len > 0);
  self->has_censuses = has_censuses;
  if (is_first && !has_censuses && run->ticky.samples.len > 0)
    tks_actions_set (self->actions, "view", TKS_HEAP_VIEW_TICKY);
}

void
tks_heap_page_add_shortcuts (GtkWidgetClass *widget_class)
{
  tks_widget_class_add_shortcut (widget_class, "i", "heap.mark", "isolated");
  tks_widget_class_add_shortcut (widget_class, "h", "heap.mark", "hidden");
  tks_widget_class_add_shortcut (widget_class, "p", "heap.mark", "pinned");
  tks_widget_class_add_shortcut (widget_class, "<Control>c", "heap.copy-row", NULL);
  tks_widget_class_add_shortcut (widget_class, "<Control><Shift>c", "heap.copy-table", NULL);
  tks_widget_class_add_shortcut (widget_class, "Menu|<Shift>F10", "heap.menu", NULL);
}
