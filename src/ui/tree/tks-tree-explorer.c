#include "analysis/findings/tks-nameless.h"
#include "analysis/time/tks-live-tree.h"
#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"
#include "chart/flame/tks-flame-paint.h"
#include "ui/tree/tks-tree-explorer-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (TksTreeExplorer, tks_tree_explorer, TKS_TYPE_PAGE)

static void
analyse (TksTreeAnalysis *analysis)
{
  if (analysis->tree == NULL && analysis->takes_sketch)
    analysis->tree = tks_live_tree_new (analysis->run, &analysis->query, analysis->grouping,
                                        &analysis->table);
  else if (analysis->tree == NULL)
    analysis->tree = tks_time_tree_new (analysis->run, &analysis->query);
  if (tks_job_is_cancelled ())
    return;
  if (analysis->pattern != NULL)
    analysis->matches = tks_matches_new (analysis->tree, analysis->pattern);
  if (analysis->table == NULL)
    analysis->table = tks_function_table_new (analysis->tree, analysis->grouping,
                                              analysis->matches != NULL ? analysis->matches->frames
                                                                        : NULL);
  analysis->groups = tks_frames_group (&analysis->tree->legend, analysis->grouping);
}

static void
clear_analysis (TksTreeAnalysis *analysis)
{
  g_clear_object (&analysis->run);
  tks_query_clear (&analysis->query);
  g_clear_pointer (&analysis->pattern, g_regex_unref);
  g_clear_pointer (&analysis->tree, tks_tree_unref);
  g_clear_pointer (&analysis->matches, tks_matches_unref);
  g_clear_pointer (&analysis->table, tks_table_unref);
  g_clear_pointer (&analysis->groups, g_free);
}

static TksTreeView
current_view (TksTreeExplorer *self)
{
  return self->options->view;
}

/* Of a live run, a sketch is enough for as long as it is only watched. */
static gboolean
takes_sketch (TksTreeExplorer *self)
{
  return current_view (self) <= TKS_VIEW_TIME_ORDER && TKS_OPTIONS (self->options)->search == NULL
         && tks_flame_view_get_picked (self->flame) == TKS_NONE && self->awaited_frame == TKS_NONE
         && !tks_flame_view_is_zoomed (self->flame);
}

/* Returns FALSE if @tree is a sketch that is no longer enough. The whole tree is then on its way.
 */
static gboolean
check_sketch (TksTreeExplorer *self, const TksTree *tree)
{
  if (tree == NULL || !tree->is_sketch || takes_sketch (self))
    return TRUE;
  tks_page_invalidate (&self->page);
  return FALSE;
}

static void
on_flame_moved (TksTreeExplorer *self)
{
  check_sketch (self, self->shown.tree);
}

static void
describe_whole (TksTreeExplorer *self)
{
  const TksRun *run = self->shown.run;
  const TksTree *tree = self->shown.tree;
  g_auto (TksCard) card = { tks_session_describe_selection (self->page.session) };

  g_autofree char *loss = tks_lost_ticks_explain (
      tks_legend_has_ticks (&tree->legend)
          ? tks_run_measure_lost_ticks (run, self->shown.query.range)
          : 0);

  tks_card_add (&card, tks_legend_has_ticks (&tree->legend) ? _ ("Sampled time") : _ ("Total"),
                tks_legend_format (&tree->legend, tks_tree_get_total (tree)), NULL);
  tks_details_show (self->details, &card);
  if (self->shown.query.kind == TKS_TREE_SPANS)
    tks_details_add_hint (
        self->details,
        _ ("These are the spans that the program marks, nested by thread. Their time is elapsed time, waiting included."));
  if (!tks_run_has_tree (run, TKS_TREE_DEFAULT) && self->shown.query.kind == TKS_TREE_SPANS)
    tks_details_add_hint (
        self->details, _ ("The log has no time samples. Record the program to see its functions."));
  if (loss != NULL)
    tks_details_add_hint (self->details, loss);
  if (self->shown.query.weight != TKS_WEIGHT_TIME && tks_run_has_time_axis (run)
      && self->shown.query.kind != TKS_TREE_SPANS)
    tks_details_add_hint (
        self->details, _ ("These figures come from the .prof file, and so are of the whole run."));
  if (tree->legend.is_estimated)
    tks_details_add_hint (self->details, tks_legend_explain_estimate ());
  if (tks_run_get_profile (run, self->shown.query.kind) == &run->profiles[TKS_PROFILE_STACKS]
      && run->stack_facts.dialect_is_guessed)
    tks_details_add_hint (
        self->details,
        _ ("If the stacks look upside down, choose the other stack order in View Options."));
  tks_details_add_hint (
      self->details,
      _ ("Click a box to see its stack and source, double-click to zoom to it, and right-click to focus on it, merge it or drop it."));
}

static void
describe_node (TksTreeExplorer *self, guint32 node)
{
  const TksTree *tree = self->shown.tree;
  g_autoptr (GPtrArray) frames = tks_tree_list_frames (tree, node);
  g_auto (TksCard) card = { 0 };

  tks_flame_describe (tree, node, &card);
  if (tks_legend_has_ticks (&tree->legend))
    tks_card_add (&card, _ ("Samples"),
                  tks_cell_format (TKS_AMOUNT (tree->nodes[node].total), TKS_CELL_COUNT), NULL);
  if (tree->legend.is_estimated)
    tks_card_add (&card, _ ("Estimated"), g_strdup (_ ("from percentages")), NULL);
  const TksFrame *frame = tks_tree_get_frame (tree, node);
  if (!g_str_equal (frame->raw_name, frame->name))
    tks_card_add (&card, _ ("Compiler’s name"), g_strdup (frame->raw_name), NULL);
  tks_details_show (self->details, &card);
  if (frame->is_private && tks_run_explain_private (self->shown.run) != NULL)
    tks_details_add_hint (self->details, tks_run_explain_private (self->shown.run));
  tks_details_add_stack (self->details, frames);
}

static void
show_matches (TksTreeExplorer *self, guint32 picked)
{
  const TksMatches *matches = self->shown.matches;
  g_autoptr (GString) text = g_string_new (NULL);

  if (matches != NULL)
    {
      g_autofree char *weight = tks_tree_format_weight (self->shown.tree, matches->weight);
      guint32 index = tks_matches_find (matches, picked);

      /* Translators: %s is such as "1.20 s (45.0%)". */
      g_string_printf (text, _ ("Matches %s"), weight);
      if (index != TKS_NONE)
        /* Translators: which match is picked, such as " · 2 of 7". */
        g_string_append_printf (text, _ (" · %u of %u"), index + 1, (guint) matches->nodes.len);
    }
  else if (gtk_widget_has_css_class (GTK_WIDGET (self->page.search_entry), "error"))
    g_string_assign (text, _ ("Not a regular expression"));
  gtk_label_set_text (self->matches_label, text->str);
  gtk_widget_set_visible (self->match_buttons, matches != NULL);
}

/* Brings all but the flat table in line with the pick. */
static void
follow_pick (TksTreeExplorer *self)
{
  TksTree *tree = self->shown.tree;
  guint32 node = tks_flame_view_get_picked (self->flame);
  gboolean is_enough = check_sketch (self, tree);

  if (is_enough && current_view (self) == TKS_VIEW_SANDWICH)
    tks_sandwich_view_show (self->sandwich, tree, self->shown.matches,
                            node != TKS_NONE ? tree->nodes[node].frame : TKS_NONE);
  if (is_enough && current_view (self) == TKS_VIEW_CALL_TREE)
    tks_outline_view_show (self->outline, tree, self->options->is_inverted, node);
  if (node != TKS_NONE)
    describe_node (self, node);
  else
    describe_whole (self);
  if (is_enough)
    tks_source_pane_show (self->source,
                          node != TKS_NONE ? tks_tree_get_frame (tree, node)->location : "", tree,
                          &self->shown.query);
  show_matches (self, node);
  tks_tree_explorer_update_actions (self);
}

static void
on_flame_picked (TksTreeExplorer *self)
{
  guint32 node = tks_flame_view_get_picked (self->flame);

  tks_table_view_mark (self->table, node != TKS_NONE
                                        ? self->shown.groups[self->shown.tree->nodes[node].frame]
                                        : TKS_NONE);
  follow_pick (self);
}

void
tks_tree_explorer_pick (TksTreeExplorer *self, guint32 node)
{
  tks_flame_view_pick (self->flame, node);
  on_flame_picked (self);
}

static void
on_table_picked (TksTreeExplorer *self)
{
  if (self->shown.tree->is_sketch)
    {
      self->awaited_frame = tks_table_view_get_picked (self->table);
      self->awaits_group = TRUE;
      check_sketch (self, self->shown.tree);
      return;
    }
  tks_flame_view_pick (self->flame, tks_tree_find_heaviest (self->shown.tree,
                                                            tks_table_view_get_picked (self->table),
                                                            self->shown.groups));
  follow_pick (self);
}

static void
on_table_activated (TksTreeExplorer *self)
{
  g_object_set (self->options, "view", TKS_VIEW_SANDWICH, NULL);
}

static void
on_outline_picked (TksTreeExplorer *self)
{
  tks_tree_explorer_pick (self, tks_outline_view_get_picked (self->outline, self->shown.tree));
}

static void
on_sandwich_activated (TksTreeExplorer *self)
{
  tks_tree_explorer_pick (
      self, tks_tree_find_heaviest (self->shown.tree,
                                    tks_sandwich_view_get_activated (self->sandwich), NULL));
}

static void
show_analysis (TksTreeExplorer *self, TksTreeAnalysis *request)
{
  if (!check_sketch (self, request->tree))
    return;
  tks_job_keep (&self->shown, request);
  tks_flame_view_set_tree (self->flame, self->shown.tree, self->shown.matches);
  tks_table_view_set_table (self->table, self->shown.table);
  if (self->awaited_frame != TKS_NONE)
    tks_flame_view_pick (self->flame,
                         tks_tree_find_heaviest (self->shown.tree, self->awaited_frame,
                                                 self->awaits_group ? self->shown.groups : NULL));
  self->awaited_frame = TKS_NONE;
  self->awaits_group = FALSE;
  on_flame_picked (self);
}

static const TksJobKind analysis_job = { TKS_JOB_STEPS (TksTreeAnalysis, analyse, show_analysis,
                                                        clear_analysis) };

/* The profile of spans is not for the main thread to make. */
gboolean
tks_run_has_tree (const TksRun *run, TksTreeKind kind)
{
  if (kind == TKS_TREE_HEAP)
    return tks_time_query_check (run, &(TksQuery){ .kind = TKS_TREE_HEAP }, NULL);
  return kind == TKS_TREE_SPANS ? tks_run_has_spans (run)
                                : tks_profile_has_data (tks_run_get_profile (run, kind));
}

/* The default is spelt out only where there is a choice to mark. */
static void
choose_source (TksTreeExplorer *self, const TksRun *run)
{
  TksTreeKind kind = self->options->query.kind;
  TksTreeKind first = TKS_TREE_DEFAULT;
  guint n_trees = 0;

  if (kind == TKS_TREE_HEAP || (kind != TKS_TREE_DEFAULT && tks_run_has_tree (run, kind)))
    return;
  for (TksTreeKind each = TKS_TREE_SPANS; each > TKS_TREE_DEFAULT; each--)
    if (tks_run_has_tree (run, each))
      {
        first = each;
        n_trees++;
      }
  g_object_set (self->options, "source",
                n_trees > 1 || first == TKS_TREE_SPANS ? first : TKS_TREE_DEFAULT, NULL);
}

static void
tks_tree_explorer_refresh (TksPage *page)
{
  static const char *const view_pages[] = { "flame", "flame", "sandwich", "outline" };
  TksTreeExplorer *self = TKS_TREE_EXPLORER (page);

  choose_source (self, tks_page_get_run (self));

  TksQuery query = tks_tree_options_get_query (self->options, tks_page_get_run (self),
                                               tks_page_get_selection (self));

  query.in_time_order = current_view (self) == TKS_VIEW_TIME_ORDER;
  gtk_stack_set_visible_child_name (self->views, view_pages[current_view (self)]);
  tks_flame_view_set_style (self->flame, self->options->grows_up, TRUE);
  page->table = current_view (self) == TKS_VIEW_CALL_TREE
                    ? tks_outline_view_get_table (self->outline)
                    : self->table;

  TksTreeAnalysis analysis = { g_object_ref (tks_page_get_run (self)), tks_query_copy (&query),
                               tks_page_dup_pattern (self), self->options->grouping,
                               takes_sketch (self) };
  if (self->shown.run == analysis.run && !self->shown.tree->is_sketch
      && tks_query_equal (&self->shown.query, &query))
    analysis.tree = tks_tree_ref (self->shown.tree);
  tks_page_submit (self, &analysis_job, &analysis);
}

static void
on_view_changed (TksTreeExplorer *self)
{
  /* A report has no times to put in order. */
  if (!gtk_widget_get_visible (self->time_order_button)
      && current_view (self) == TKS_VIEW_TIME_ORDER)
    g_object_set (self->options, "view", TKS_VIEW_FLAME, NULL);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_weight_changed (TksTreeExplorer *self)
{
  if (!tks_tree_explorer_has_weights (self))
    tks_options_reset (self->options, "weight");
  if (self->page.has_data)
    tks_tree_explorer_update_actions (self);
  on_view_changed (self);
}

static void
on_source_changed (TksTreeExplorer *self)
{
  if (self->page.has_data)
    on_weight_changed (self);
}

static void
tks_tree_explorer_set_up (TksPage *page)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (page);

  self->options = page->options;
  tks_source_pane_set_session (self->source, page->session);
  tks_page_show_transforms (page, self->chips);
  g_signal_connect_object (self->options, "notify::weight", G_CALLBACK (on_weight_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->options, "notify::source", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->options, "notify::view", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
tks_tree_explorer_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (page);
  const TksQuery *query = &self->options->query;

  *advice = query->kind == TKS_TREE_HEAP ? tks_advise_on_heap (run) : tks_advise_on_time (run);
  choose_source (self, run);
  if (!tks_run_has_tree (run, query->kind))
    return FALSE;
  if (!tks_tree_explorer_has_weights (self))
    tks_options_reset (self->options, "weight");
  if (!tks_run_has_time_axis (run))
    tks_options_reset (self->options, "lanes");
  if (!tks_run_has_time_axis (run) && current_view (self) == TKS_VIEW_TIME_ORDER)
    tks_options_reset (self->options, "view");
  tks_tree_explorer_update_actions (self);
  return TRUE;
}

static void
on_search_activated (TksTreeExplorer *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->page.actions), "next-match", NULL);
}

static void
tks_tree_explorer_describe_view (TksPage *page, TksView *view)
{
  tks_view_set_options (view->tree, page->options);
}

/* The subject is a frame of the run's first profile. */
static void
tks_tree_explorer_reveal (TksPage *page, const char *topic, guint64 frame)
{
  g_object_set (page->options, "source", TKS_TREE_DEFAULT, "transforms", NULL, "boxes",
                TKS_GROUP_BY_FUNCTION, "search", NULL, NULL);
  TKS_TREE_EXPLORER (page)->awaited_frame = (guint32) MIN (frame, TKS_NONE);
  tks_page_invalidate (page);
}

static gboolean
tks_tree_explorer_has_menu_for (TksPage *page, GtkWidget *widget)
{
  return widget == GTK_WIDGET (TKS_TREE_EXPLORER (page)->flame);
}

static void
tks_tree_explorer_zoom (TksPage *page, double factor)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (page);

  if (current_view (self) == TKS_VIEW_SANDWICH)
    tks_sandwich_view_zoom (self->sandwich, factor);
  else
    tks_flame_view_zoom (self->flame, factor);
}

static gboolean
tks_tree_explorer_step_back (TksPage *page)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (page);

  if (gtk_widget_get_mapped (GTK_WIDGET (self->flame)) && tks_flame_view_is_zoomed (self->flame))
    tks_flame_view_zoom (self->flame, TKS_ZOOM_RESET);
  else if (tks_flame_view_get_picked (self->flame) != TKS_NONE)
    tks_tree_explorer_pick (self, TKS_NONE);
  else
    return tks_page_clear_search (page) || tks_page_undo_transform (page);
  return TRUE;
}

static gboolean
colour_of_frame (gpointer user_data, guint32 frame, TksColour *colour)
{
  const TksTree *tree = TKS_TREE_EXPLORER (user_data)->shown.tree;
  TksTheme theme = tks_current_theme ();

  if (tree == NULL || frame >= tree->legend.n_frames)
    return FALSE;
  *colour = tks_frame_colour (&theme, &tree->legend.frames[frame], tree->legend.colours_packages);
  return TRUE;
}

static gboolean
tks_tree_explorer_grab_focus (GtkWidget *widget)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (widget);
  if (!self->page.has_data)
    return FALSE;

  GtkWidget *view = current_view (self) <= TKS_VIEW_TIME_ORDER
                        ? GTK_WIDGET (self->flame)
                        : gtk_stack_get_visible_child (self->views);

  return gtk_widget_grab_focus (view) || gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
tks_tree_explorer_finalize (GObject *object)
{
  clear_analysis (&TKS_TREE_EXPLORER (object)->shown);
  G_OBJECT_CLASS (tks_tree_explorer_parent_class)->finalize (object);
}

static void
tks_tree_explorer_class_init (TksTreeExplorerClass *klass)
{
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_tree_explorer_finalize;
  widget_class->grab_focus = tks_tree_explorer_grab_focus;
  page_class->options_type = TKS_TYPE_TREE_OPTIONS;
  page_class->set_up = tks_tree_explorer_set_up;
  page_class->open = tks_tree_explorer_open;
  page_class->refresh = tks_tree_explorer_refresh;
  page_class->zoom = tks_tree_explorer_zoom;
  page_class->reveal = tks_tree_explorer_reveal;
  page_class->has_menu_for = tks_tree_explorer_has_menu_for;
  page_class->describe_view = tks_tree_explorer_describe_view;
  page_class->step_back = tks_tree_explorer_step_back;
  tks_tree_explorer_add_shortcuts (widget_class);

  tks_widget_class_set_template (widget_class, "tree/tks-tree-explorer.ui");
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, time_order_button);
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, source_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, matches_label);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, match_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, chips);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, views);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, flame);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, sandwich);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, outline);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, table);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, details);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, source);
  gtk_widget_class_bind_template_child (widget_class, TksPage, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_outline_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_sandwich_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_table_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
}

static void
tks_tree_explorer_init (TksTreeExplorer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->awaited_frame = TKS_NONE;
  tks_tree_explorer_add_actions (self);
  tks_table_view_set_swatch_func (self->table, colour_of_frame, self);
}
