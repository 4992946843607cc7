/* The commands and options of the Heap page. */
#include "analysis/tks-enums.h"
#include "ui/pages/heap/tks-heap-page-private.h"

#include <glib/gi18n.h>

static const char *const gauge_options[TKS_N_GAUGES] = { "live", "blocks", "heap-size" };

static void
show_marks (TksHeapPage *self)
{
  static const char *const verbs[] = { NULL, N_ ("Pinned"), N_ ("Hidden"), N_ ("Isolated") };

  tks_chip_bar_clear (self->chips, self->chart);
  for (TksBandMark mark = TKS_BAND_PINNED; mark <= TKS_BAND_ISOLATED; mark++)
    for (GStrv key = self->options->marked[mark]; key != NULL && *key != NULL; key++)
      {
        g_autofree char *name = tks_printable (*key);
        g_autofree char *title = g_strdup_printf (_ ("%s: %s"), _ (verbs[mark]), name);

        tks_chip_bar_add (self->chips, title, "page.unmark", g_variant_new_string (*key));
      }
}

/* Returns the mark that the bucket had. */
static TksBandMark
unmark (TksHeapPage *self, const char *key)
{
  for (TksBandMark mark = TKS_BAND_PINNED; mark <= TKS_BAND_ISOLATED; mark++)
    {
      const char *option = tks_band_mark_get_option (mark);
      g_auto (GStrv) keys = tks_options_dup_texts (self->options, option);

      if (!g_strv_contains ((const char *const *) keys, key))
        continue;

      tks_options_reset (self->options, option);
      for (GStrv other = keys; *other != NULL; other++)
        if (!g_str_equal (*other, key))
          tks_options_parse (self->options, option, *other, NULL);
      return mark;
    }
  return TKS_BAND_PLAIN;
}

/* Giving a band the mark that it has takes it off. */
static void
on_mark (GSimpleAction *action, GVariant *nick, gpointer user_data)
{
  TksHeapPage *self = user_data;
  int mark = tks_enum_find (TKS_TYPE_BAND_MARK, g_variant_get_string (nick, NULL));
  guint32 bucket = tks_area_view_get_picked (self->chart);

  if (mark <= TKS_BAND_PLAIN || bucket == TKS_NONE)
    return;

  g_autofree char *key = tks_heap_dup_key (self->shown.heap.stats->heap, bucket);
  if (unmark (self, key) != (TksBandMark) mark)
    tks_options_parse (self->options, tks_band_mark_get_option ((TksBandMark) mark), key, NULL);
}

static void
on_unmark (GSimpleAction *action, GVariant *key, gpointer self)
{
  unmark (self, g_variant_get_string (key, NULL));
}

/* Other groups have other names. */
static void
drop_marks (TksHeapOptions *options)
{
  g_object_set (options, "pin", NULL, "hide", NULL, "isolate", NULL, NULL);
}

static void
on_pick (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksHeapPage *self = user_data;
  guint32 bucket = g_variant_get_uint32 (parameter);

  /* The button that asked for this is about to be replaced. */
  gtk_widget_grab_focus (GTK_WIDGET (self->chart));
  if (bucket < self->shown.heap.stats->heap->buckets.len)
    tks_heap_page_pick (self, bucket);
}

static void
on_fix_axis (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  TksHeapPage *self = user_data;
  double top_bytes = g_variant_get_boolean (state) ? tks_area_view_get_top_bytes (self->chart) : 0;

  g_simple_action_set_state (action, state);
  g_object_set (self->options, "y-axis", tks_round_amount (top_bytes), NULL);
}

/* Only the groupings that the run allows are put in the menu. */
static void
offer_groupings (TksHeapPage *self, const TksHeap *heap)
{
  static const char *const titles[] = { N_ ("As Recorded"),     N_ ("By Cost Centre"),
                                        N_ ("By Module"),       N_ ("By Type"),
                                        N_ ("By Closure Type"), N_ ("By Binding"),
                                        N_ ("By File"),         N_ ("By Package") };
  guint groupings = 0;

  for (TksRegrouping regrouping = 0; regrouping < G_N_ELEMENTS (titles); regrouping++)
    groupings |= (guint) tks_heap_can_regroup (heap, regrouping) << regrouping;
  if (groupings == self->groupings)
    return;
  self->groupings = groupings;
  g_menu_remove_all (self->grouping_menu);
  if (!tks_heap_check_regrouping (heap, self->options->regrouping, self->options->modules, NULL))
    g_object_set (self->options, "group-by", TKS_REGROUP_BUCKET, "module", NULL, NULL);
  for (TksRegrouping regrouping = 0; regrouping < G_N_ELEMENTS (titles); regrouping++)
    {
      g_autofree char *action = g_strconcat (
          "page.group-by::", tks_enum_get_nick (TKS_TYPE_REGROUPING, regrouping), NULL);
      if (tks_heap_can_regroup (heap, regrouping))
        g_menu_append (self->grouping_menu, _ (titles[regrouping]), action);
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (self->grouping_menu)) == 1)
    g_menu_remove_all (self->grouping_menu);
  gtk_widget_set_sensitive (GTK_WIDGET (self->modules_entry),
                            tks_heap_can_regroup (heap, TKS_REGROUP_MODULE));
}

void
tks_heap_page_add_actions (TksHeapPage *self)
{
  static const GActionEntry entries[] = {
    { "mark", on_mark, "s" },
    { "unmark", on_unmark, "s" },
    { "pick", on_pick, "u" },
    { "fixed-axis", NULL, NULL, "false", on_fix_axis },
  };
  static const char *const marks[] = { "notify::pin", "notify::hide", "notify::isolate" };

  g_action_map_add_action_entries (self->page.actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (self->options, "notify::group-by", G_CALLBACK (drop_marks), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    g_signal_connect_object (self->options, marks[i], G_CALLBACK (show_marks), self,
                             G_CONNECT_SWAPPED);
  show_marks (self);
}

void
tks_heap_page_offer_actions (TksHeapPage *self, const TksRun *run)
{
  static const char *const band_actions[] = { "chart", "bands", "sort", "reverse" };
  GActionMap *actions = self->page.actions;
  gboolean has_censuses = run->heap.censuses.len > 0;
  gboolean is_first = self->groupings == 0;
  gboolean has_choice = FALSE;

  offer_groupings (self, &run->heap);
  for (gsize i = 0; i < G_N_ELEMENTS (band_actions); i++)
    tks_actions_enable (actions, band_actions[i], has_censuses);

  /* Without censuses all gauges are shown, unless flags or a saved view have chosen some. */
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES && is_first; kind++)
    has_choice |= self->options->shows_gauge[kind];
  for (TksGaugeKind kind = 0; kind < TKS_N_GAUGES; kind++)
    {
      gboolean has_readings = tks_runtime_get_drawn_gauge (&run->runtime, kind)->len > 0
                              && !run->heap.is_untimed;

      if (!has_readings || (has_censuses == self->lacks_censuses && !has_choice)
          || !g_action_group_get_action_enabled (G_ACTION_GROUP (actions), gauge_options[kind]))
        g_object_set (self->options, gauge_options[kind], has_readings && !has_censuses, NULL);
      tks_actions_enable (actions, gauge_options[kind], has_readings);
    }
  tks_actions_enable (actions, "include-trace-events", run->messages.len > 0);
  self->lacks_censuses = !has_censuses;
  if (is_first && !has_censuses && run->ticky.samples.len > 0)
    g_object_set (self->options, "view", TKS_HEAP_VIEW_TICKY, NULL);
}

void
tks_heap_page_add_shortcuts (GtkWidgetClass *widget_class)
{
  tks_widget_class_add_shortcut (widget_class, "i", "page.mark", "isolated");
  tks_widget_class_add_shortcut (widget_class, "h", "page.mark", "hidden");
  tks_widget_class_add_shortcut (widget_class, "p", "page.mark", "pinned");
  tks_widget_class_add_shortcut (widget_class, "o", "page.only-mine", NULL);
  tks_page_class_add_copy_keys (widget_class);
}
