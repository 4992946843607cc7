#include "ui/time/tks-time-page.h"

#include "analysis/tks-functions.h"
#include "analysis/tks-time-tree.h"
#include "chart/tks-flame-paint.h"
#include "config.h"
#include "ui/tks-job.h"
#include "ui/widgets/tks-details.h"
#include "ui/widgets/tks-flame-view.h"
#include "ui/widgets/tks-table-view.h"

#include <glib/gi18n.h>

struct _TksTimePage
{
  TksPage parent_instance;

  GtkEditable *search_entry;
  GtkLabel *matches_label;
  TksFlameView *flame;
  TksTableView *table;
  TksDetails *details;

  TksJob *job;
  TksTree *tree;
};

G_DEFINE_FINAL_TYPE (TksTimePage, tks_time_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksQuery query;
  GRegex *pattern;
  TksTree *tree;
  TksMatches *matches;
  TksTable *table;
} Request;

static void
analyse (gpointer data)
{
  Request *request = data;

  request->tree = tks_time_tree_new (request->run, &request->query);
  if (request->pattern != NULL)
    request->matches = tks_matches_new (request->tree, request->pattern);
  request->table = tks_function_table_new (request->tree, TKS_GROUP_BY_FUNCTION,
                                           request->matches != NULL ? request->matches->frames
                                                                    : NULL);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->run);
  g_clear_pointer (&request->pattern, g_regex_unref);
  g_clear_pointer (&request->tree, tks_tree_unref);
  g_clear_pointer (&request->matches, tks_matches_unref);
  g_clear_pointer (&request->table, tks_table_unref);
  g_free (request);
}

static void
show_details (TksTimePage *self)
{
  guint32 node = tks_flame_view_get_picked (self->flame);
  g_auto (TksCard) card = { 0 };

  if (node == TKS_NONE)
    {
      card.title = tks_session_describe_selection (tks_page_get_session (TKS_PAGE (self)));
      tks_card_add (&card, _ ("Total"),
                    tks_legend_format (&self->tree->legend, tks_tree_get_total (self->tree)), NULL);
      tks_details_show (self->details, &card);
      tks_details_add_hint (
          self->details,
          _ ("Click a box to see its stack, and double-click to zoom to it. Drag in the strip above to select a range of time."));
      return;
    }

  g_autoptr (GPtrArray) frames = tks_tree_list_frames (self->tree, node);
  tks_flame_describe (self->tree, node, &card);
  tks_details_show (self->details, &card);
  tks_details_add_stack (self->details, frames);
}

static void
show_analysis (gpointer owner, gpointer data)
{
  TksTimePage *self = owner;
  Request *request = data;
  g_autofree char *matched = request->matches != NULL
                                 ? tks_tree_format_weight (request->tree, request->matches->weight)
                                 : NULL;
  /* Translators: %s is such as "1.20 s (45.0%)". */
  g_autofree char *text = matched != NULL ? g_strdup_printf (_ ("Matches %s"), matched) : NULL;

  g_clear_pointer (&self->tree, tks_tree_unref);
  self->tree = tks_tree_ref (request->tree);
  gtk_label_set_text (self->matches_label, text != NULL ? text : "");
  tks_flame_view_set_tree (self->flame, request->tree, request->matches);
  tks_table_view_set_table (self->table, request->table);
  show_details (self);
}

static void
tks_time_page_refresh (TksPage *page)
{
  TksTimePage *self = TKS_TIME_PAGE (page);
  const char *text = gtk_editable_get_text (self->search_entry);
  Request request = {
    .run = g_object_ref (tks_page_get_run (page)),
    .query = { .range = tks_session_get_selection (tks_page_get_session (page)) },
    .pattern = *text != '\0' ? tks_pattern_new (text, FALSE, NULL) : NULL,
  };

  tks_job_submit (self->job, g_memdup2 (&request, sizeof request));
}

static void
on_flame_picked (TksTimePage *self)
{
  guint32 node = tks_flame_view_get_picked (self->flame);

  tks_table_view_pick (self->table, node != TKS_NONE ? self->tree->nodes[node].frame : TKS_NONE);
  show_details (self);
}

static void
on_table_picked (TksTimePage *self)
{
  tks_flame_view_pick (
      self->flame, tks_tree_find_heaviest (self->tree, tks_table_view_get_picked (self->table)));
  show_details (self);
}

static void
on_stop_search (TksTimePage *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->flame));
}

static gboolean
colour_of_frame (gpointer user_data, guint32 frame, TksColour *colour)
{
  TksTimePage *self = user_data;

  *colour = tks_frame_colour (&tks_chart_get_canvas (self->flame)->theme,
                              &self->tree->legend.frames[frame]);
  return TRUE;
}

static gboolean
tks_time_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  *advice = tks_advise_on_time (run);
  return run->cost_centres.samples.len > 0;
}

static void
tks_time_page_find (TksPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (TKS_TIME_PAGE (page)->search_entry));
}

static void
tks_time_page_zoom (TksPage *page, double factor)
{
  tks_flame_view_zoom (TKS_TIME_PAGE (page)->flame, factor);
}

static gboolean
tks_time_page_step_back (TksPage *page)
{
  TksTimePage *self = TKS_TIME_PAGE (page);

  if (tks_flame_view_is_zoomed (self->flame))
    tks_flame_view_zoom (self->flame, TKS_ZOOM_RESET);
  else if (tks_flame_view_get_picked (self->flame) != TKS_NONE)
    {
      tks_flame_view_pick (self->flame, TKS_NONE);
      on_flame_picked (self);
    }
  else if (*gtk_editable_get_text (self->search_entry) != '\0')
    on_stop_search (self);
  else
    return FALSE;
  return TRUE;
}

static gboolean
tks_time_page_grab_focus (GtkWidget *widget)
{
  return tks_page_has_data (TKS_PAGE (widget))
         && gtk_widget_grab_focus (GTK_WIDGET (TKS_TIME_PAGE (widget)->flame));
}

static void
tks_time_page_dispose (GObject *object)
{
  TksTimePage *self = TKS_TIME_PAGE (object);

  g_clear_pointer (&self->job, tks_job_free);
  G_OBJECT_CLASS (tks_time_page_parent_class)->dispose (object);
  g_clear_pointer (&self->tree, tks_tree_unref);
}

static void
tks_time_page_class_init (TksTimePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_time_page_dispose;
  widget_class->grab_focus = tks_time_page_grab_focus;
  page_class->open = tks_time_page_open;
  page_class->refresh = tks_time_page_refresh;
  page_class->find = tks_time_page_find;
  page_class->zoom = tks_time_page_zoom;
  page_class->step_back = tks_time_page_step_back;

  g_type_ensure (TKS_TYPE_DETAILS);
  g_type_ensure (TKS_TYPE_FLAME_VIEW);
  g_type_ensure (TKS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TKS_RESOURCE_PATH "/time/tks-time-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksTimePage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksTimePage, matches_label);
  gtk_widget_class_bind_template_child (widget_class, TksTimePage, flame);
  gtk_widget_class_bind_template_child (widget_class, TksTimePage, table);
  gtk_widget_class_bind_template_child (widget_class, TksTimePage, details);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_time_page_init (TksTimePage *self)
{
  static const TksJobSteps steps = { analyse, show_analysis, free_request };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tks_job_new (&steps, self);
  tks_table_view_set_swatch_func (self->table, colour_of_frame, self);
}
