#include "ui/tree/tks-sandwich-view.h"

#include "analysis/shapes/tks-callers.h"
#include "ui/widgets/tks-flame-view.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

struct _TksSandwichView
{
  AdwBin parent_instance;

  GtkStack *states;
  TksFlameView *callers;
  TksFlameView *callees;

  guint32 activated;
};

G_DEFINE_FINAL_TYPE (TksSandwichView, tks_sandwich_view, ADW_TYPE_BIN)

static guint activated_signal;

typedef struct
{
  TksTree *tree;
  TksMatches *matches;
  guint32 frame;
  TksTree *callers;
  TksTree *callees;
} Request;

static void
slice (Request *request)
{
  request->callers = tks_callers_tree_new (request->tree, request->frame);
  request->callees = tks_callees_tree_new (request->tree, request->frame);
}

static void
show_slices (TksSandwichView *self, Request *request)
{
  tks_flame_view_set_tree (self->callers, request->callers, request->matches);
  tks_flame_view_set_tree (self->callees, request->callees, request->matches);
}

static void
clear_request (Request *request)
{
  tks_tree_unref (request->tree);
  g_clear_pointer (&request->matches, tks_matches_unref);
  g_clear_pointer (&request->callers, tks_tree_unref);
  g_clear_pointer (&request->callees, tks_tree_unref);
}

static const TksJobKind slice_job = { TKS_JOB_STEPS (Request, slice, show_slices, clear_request) };

void
tks_sandwich_view_show (TksSandwichView *self, TksTree *tree, TksMatches *matches, guint32 frame)
{
  gtk_stack_set_visible_child_name (self->states, frame != TKS_NONE ? "sandwich" : "hint");
  if (frame == TKS_NONE)
    return;

  Request request = { tks_tree_ref (tree), matches != NULL ? tks_matches_ref (matches) : NULL,
                      frame };
  tks_job_submit (self, &slice_job, &request);
}

guint32
tks_sandwich_view_get_activated (TksSandwichView *self)
{
  return self->activated;
}

void
tks_sandwich_view_zoom (TksSandwichView *self, double factor)
{
  tks_flame_view_zoom (self->callers, factor);
  tks_flame_view_zoom (self->callees, factor);
}

static void
on_activated (TksSandwichView *self, TksFlameView *half)
{
  self->activated = tks_flame_view_get_tree (half)->nodes[tks_flame_view_get_picked (half)].frame;
  tks_flame_view_pick (half, TKS_NONE);
  tks_sandwich_view_zoom (self, TKS_ZOOM_RESET);
  g_signal_emit (self, activated_signal, 0);
}

static gboolean
tks_sandwich_view_grab_focus (GtkWidget *widget)
{
  TksFlameView *callees = TKS_SANDWICH_VIEW (widget)->callees;
  return gtk_widget_get_mapped (GTK_WIDGET (callees))
         && gtk_widget_grab_focus (GTK_WIDGET (callees));
}

static void
tks_sandwich_view_class_init (TksSandwichViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tks_sandwich_view_grab_focus;
  activated_signal = tks_signal_new ("activated", klass);

  tks_widget_class_set_template (widget_class, "tree/tks-sandwich-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TksSandwichView, states);
  gtk_widget_class_bind_template_child (widget_class, TksSandwichView, callers);
  gtk_widget_class_bind_template_child (widget_class, TksSandwichView, callees);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
tks_sandwich_view_init (TksSandwichView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tks_flame_view_set_style (self->callers, TRUE, FALSE);
}
