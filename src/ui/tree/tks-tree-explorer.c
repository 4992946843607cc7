#include "analysis/time/tks-lost-ticks.h"
#include "analysis/time/tks-time-tree.h"
#include "chart/flame/tks-flame-paint.h"
#include "config.h"
#include "ui/tree/tks-tree-explorer-private.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (TksTreeExplorer, tks_tree_explorer, ADW_TYPE_BIN)

enum
{
  PROP_SHOWS_DETAILS = 1,
};

static void
analyse (TksTreeAnalysis *analysis)
{
  if (analysis->tree == NULL)
    analysis->tree = tks_time_tree_new (analysis->run, &analysis->query);
  if (analysis->pattern != NULL)
    analysis->matches = tks_matches_new (analysis->tree, analysis->pattern);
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
  return (TksTreeView) tks_actions_get (self->actions, "view");
}

static void
describe_whole (TksTreeExplorer *self)
{
  const TksRun *run = self->shown.run;
  const TksTree *tree = self->shown.tree;
  g_auto (TksCard) card = { tks_session_describe_selection (self->session) };

  g_autofree char *loss = tks_lost_ticks_explain (
      tree->legend.sample_ns > 0 ? tks_run_measure_lost_ticks (run, self->shown.query.range) : 0);

  tks_card_add (&card, tree->legend.sample_ns > 0 ? _ ("Sampled time") : _ ("Total"),
                tks_legend_format (&tree->legend, tks_tree_get_total (tree)), NULL);
  tks_details_show (self->details, &card);
  if (loss != NULL)
    tks_details_add_hint (self->details, loss);
  if (tree->legend.is_estimated)
    tks_details_add_hint (self->details, tks_legend_explain_estimate ());
  if (tks_run_get_profile (run, self->shown.query.source) == &run->sampled_stacks
      && run->stack_facts.dialect_is_guessed)
    tks_details_add_hint (
        self->details,
        _ ("The log does not say which end of a stack is its root. If the stacks look upside down, choose the other stack order in the view options."));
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
  if (tree->legend.sample_ns > 0)
    tks_card_add (&card, _ ("Samples"),
                  tks_cell_format (TKS_AMOUNT (tree->nodes[node].total), TKS_CELL_COUNT), NULL);
  if (tree->legend.is_estimated)
    tks_card_add (&card, _ ("Estimated"), g_strdup (_ ("from percentages")), NULL);
  tks_details_show (self->details, &card);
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
  else if (gtk_widget_has_css_class (GTK_WIDGET (self->search_entry), "error"))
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

  if (current_view (self) == TKS_VIEW_SANDWICH)
    tks_sandwich_view_show (self->sandwich, tree, self->shown.matches,
                            node != TKS_NONE ? tree->nodes[node].frame : TKS_NONE);
  if (current_view (self) == TKS_VIEW_CALL_TREE)
    tks_outline_view_show (self->outline, tree, tks_actions_get (self->actions, "inverted"), node);
  if (node != TKS_NONE)
    describe_node (self, node);
  else
    describe_whole (self);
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

  tks_table_view_pick (self->table, node != TKS_NONE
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
  tks_flame_view_pick (self->flame, tks_tree_find_heaviest (self->shown.tree,
                                                            tks_table_view_get_picked (self->table),
                                                            self->shown.groups));
  follow_pick (self);
}

static void
on_table_activated (TksTreeExplorer *self)
{
  tks_actions_set (self->actions, "view", TKS_VIEW_SANDWICH);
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
  tks_job_keep (&self->shown, request);
  tks_flame_view_set_tree (self->flame, self->shown.tree, self->shown.matches);
  tks_table_view_set_table (self->table, self->shown.table);
  on_flame_picked (self);
}

static const TksJobKind analysis_job = { TKS_JOB_STEPS (TksTreeAnalysis, analyse, show_analysis,
                                                        clear_analysis) };

static void
read_options (TksTreeExplorer *self)
{
  TksQuery *query = &self->query;
  GActionMap *actions = self->actions;

  query->range = tks_session_get_selection (self->session);
  query->source = (TksTreeSource) tks_actions_get (actions, "source");
  query->weight = (TksWeight) tks_actions_get (actions, "weight");
  query->built_ins = (TksBuiltIns) tks_actions_get (actions, "built-ins");
  query->dialect = (TksDialect) tks_actions_get (actions, "dialect");
  query->in_time_order = current_view (self) == TKS_VIEW_TIME_ORDER;
  if (query->source == TKS_SOURCE_STACKS)
    query->lanes = (TksLanes) tks_actions_get (actions, "lanes");
  else
    query->lanes = tks_actions_get (actions, "capabilities") ? TKS_LANES_BY_CAP : TKS_LANES_MERGED;
}

void
tks_tree_explorer_refresh (TksTreeExplorer *self)
{
  static const char *const view_pages[] = { "flame", "flame", "sandwich", "outline" };

  if (self->session == NULL)
    return;
  read_options (self);
  gtk_stack_set_visible_child_name (self->views, view_pages[current_view (self)]);
  tks_flame_view_set_style (self->flame, tks_actions_get (self->actions, "grows-up"), TRUE);

  TksTreeAnalysis analysis = {
    .run = g_object_ref (tks_session_get_run (self->session)),
    .query = tks_query_copy (&self->query),
    .pattern = tks_search_entry_dup_pattern (self->search_entry,
                                             tks_actions_get (self->actions, "regex")),
    .grouping = (TksGrouping) tks_actions_get (self->actions, "grouping"),
  };
  if (self->shown.run == analysis.run && tks_query_equal (&self->shown.query, &self->query))
    analysis.tree = tks_tree_ref (self->shown.tree);
  tks_job_submit (self, &analysis_job, &analysis);
}

void
tks_tree_explorer_open (TksTreeExplorer *self, TksSession *session, TksTreeSource source)
{
  const TksRun *run = tks_session_get_run (session);

  if (self->session == NULL
      || !tks_profile_has_data (tks_run_get_profile (run, self->query.source)))
    {
      self->query.source = source;
      tks_actions_set (self->actions, "source", source);
    }
  if (tks_run_get_profile (run, self->query.source)->costs[TKS_WEIGHT_TIME].len == 0)
    tks_actions_set (self->actions, "weight", TKS_WEIGHT_TIME);
  if (!tks_run_has_time_axis (run) && current_view (self) == TKS_VIEW_TIME_ORDER)
    tks_actions_set (self->actions, "view", TKS_VIEW_FLAME);
  g_set_object (&self->session, session);
  tks_source_pane_set_session (self->source, session);
  tks_tree_explorer_update_actions (self);
}

void
tks_tree_explorer_set_census (TksTreeExplorer *self, gsize census_number)
{
  self->query.census_number = census_number;
  tks_tree_explorer_refresh (self);
}

static void
on_search_activated (TksTreeExplorer *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "next-match", NULL);
}

static void
on_stop_search (TksTreeExplorer *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
tks_tree_explorer_fill_export (TksTreeExplorer *self, TksExport *export)
{
  read_options (self);
  tks_query_clear (&export->query);
  export->query = tks_query_copy (&self->query);
  export->query.in_time_order &= export->format == TKS_EXPORT_FLAME;
  export->has_lanes = self->query.lanes != TKS_LANES_MERGED;
  export->grouping = (TksGrouping) tks_actions_get (self->actions, "grouping");
  export->grows_up = tks_actions_get (self->actions, "grows-up");
}

void
tks_tree_explorer_find (TksTreeExplorer *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

void
tks_tree_explorer_zoom (TksTreeExplorer *self, double factor)
{
  if (current_view (self) == TKS_VIEW_SANDWICH)
    tks_sandwich_view_zoom (self->sandwich, factor);
  else
    tks_flame_view_zoom (self->flame, factor);
}

gboolean
tks_tree_explorer_step_back (TksTreeExplorer *self)
{
  guint n_transforms = tks_query_count_transforms (&self->query);

  if (gtk_widget_get_mapped (GTK_WIDGET (self->flame)) && tks_flame_view_is_zoomed (self->flame))
    tks_flame_view_zoom (self->flame, TKS_ZOOM_RESET);
  else if (tks_flame_view_get_picked (self->flame) != TKS_NONE)
    tks_tree_explorer_pick (self, TKS_NONE);
  else if (*gtk_editable_get_text (self->search_entry) != '\0')
    on_stop_search (self);
  else if (n_transforms > 0)
    tks_tree_explorer_remove_transform (self, n_transforms - 1);
  else
    return FALSE;
  return TRUE;
}

static gboolean
colour_of_frame (gpointer user_data, guint32 frame, TksColour *colour)
{
  const TksTree *tree = TKS_TREE_EXPLORER (user_data)->shown.tree;
  TksTheme theme = tks_current_theme ();

  if (tree == NULL || frame >= tree->legend.n_frames)
    return FALSE;
  *colour = tks_frame_colour (&theme, &tree->legend.frames[frame]);
  return TRUE;
}

static gboolean
tks_tree_explorer_grab_focus (GtkWidget *widget)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (widget);
  GtkWidget *view = current_view (self) <= TKS_VIEW_FLAME
                        ? GTK_WIDGET (self->flame)
                        : gtk_stack_get_visible_child (self->views);

  return gtk_widget_grab_focus (view) || gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
tks_tree_explorer_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, gtk_widget_get_visible (TKS_TREE_EXPLORER (object)->side_pane));
}

static void
tks_tree_explorer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_widget_set_visible (TKS_TREE_EXPLORER (object)->side_pane, g_value_get_boolean (value));
}

static void
tks_tree_explorer_dispose (GObject *object)
{
  TksTreeExplorer *self = TKS_TREE_EXPLORER (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (tks_tree_explorer_parent_class)->dispose (object);
  clear_analysis (&self->shown);
  tks_query_clear (&self->query);
}

static void
tks_tree_explorer_class_init (TksTreeExplorerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = tks_tree_explorer_dispose;
  object_class->get_property = tks_tree_explorer_get_property;
  object_class->set_property = tks_tree_explorer_set_property;
  widget_class->grab_focus = tks_tree_explorer_grab_focus;
  g_object_class_install_property (
      object_class, PROP_SHOWS_DETAILS,
      g_param_spec_boolean ("shows-details", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  tks_tree_explorer_add_shortcuts (widget_class);

  g_type_ensure (TKS_TYPE_DETAILS);
  g_type_ensure (TKS_TYPE_FLAME_VIEW);
  g_type_ensure (TKS_TYPE_OUTLINE_VIEW);
  g_type_ensure (TKS_TYPE_SANDWICH_VIEW);
  g_type_ensure (TKS_TYPE_SOURCE_PANE);
  g_type_ensure (TKS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TKS_RESOURCE_PATH "/tree/tks-tree-explorer.ui");
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, time_order_button);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, matches_label);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, match_buttons);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, breadcrumbs);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, breadcrumb_bar);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, views);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, flame);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, sandwich);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, outline);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, table);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, side_pane);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, details);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, source);
  gtk_widget_class_bind_template_child (widget_class, TksTreeExplorer, frame_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_outline_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_sandwich_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_table_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
  gtk_widget_class_bind_template_callback (widget_class, tks_tree_explorer_refresh);
}

static void
tks_tree_explorer_init (TksTreeExplorer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tks_tree_explorer_add_actions (self);
  tks_table_view_set_swatch_func (self->table, colour_of_frame, self);
}
