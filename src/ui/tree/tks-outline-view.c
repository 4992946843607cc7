#include "ui/tree/tks-outline-view.h"

#include "analysis/shapes/tks-outline.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

typedef struct
{
  TksTree *tree;
  gboolean is_inverted;
  TksIdMap folds;
  TksOutline *outline;
} Request;

struct _TksOutlineView
{
  AdwBin parent_instance;

  TksTableView *table;
  Request wanted; /* Without an outline. */
  Request shown;  /* Without folds. */
  gboolean has_pick;
  guint64 picked_key;
};

G_DEFINE_FINAL_TYPE (TksOutlineView, tks_outline_view, ADW_TYPE_BIN)

static guint picked_signal;

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->tree, tks_tree_unref);
  g_clear_pointer (&request->outline, tks_outline_free);
  tks_id_map_clear (&request->folds);
}

static void
list_rows (Request *request)
{
  request->outline = tks_outline_new (request->tree, request->is_inverted, &request->folds);
}

static void
show_rows (TksOutlineView *self, Request *request)
{
  clear_request (&self->shown);
  self->shown = (Request){ g_steal_pointer (&request->tree), request->is_inverted,
                           .outline = g_steal_pointer (&request->outline) };
  tks_table_view_set_table (self->table, self->shown.outline->table);
  tks_table_view_pick (self->table, self->has_pick
                                        ? tks_outline_find (self->shown.outline, self->picked_key)
                                        : TKS_NONE);
}

static const TksJobKind rows_job = { TKS_JOB_STEPS (Request, list_rows, show_rows, clear_request) };

static void
request_rows (TksOutlineView *self)
{
  Request request = { tks_tree_ref (self->wanted.tree), self->wanted.is_inverted,
                      tks_id_map_copy (&self->wanted.folds) };
  tks_job_submit (self, &rows_job, &request);
}

static const TksOutlineRow *
row_at (TksOutlineView *self, guint32 row)
{
  return self->shown.outline != NULL && row < self->shown.outline->rows.len
             ? &self->shown.outline->rows.at[row]
             : NULL;
}

TksTableView *
tks_outline_view_get_table (TksOutlineView *self)
{
  return self->table;
}

guint32
tks_outline_view_get_picked (TksOutlineView *self, const TksTree *tree)
{
  const TksOutlineRow *row = row_at (self, tks_table_view_get_picked (self->table));
  return row != NULL && self->shown.tree == tree ? row->node : TKS_NONE;
}

void
tks_outline_view_show (TksOutlineView *self, TksTree *tree, gboolean is_inverted, guint32 picked)
{
  if (tree == self->wanted.tree && is_inverted == self->wanted.is_inverted
      && picked == tks_outline_view_get_picked (self, tree))
    return;

  tks_tree_ref (tree);
  g_clear_pointer (&self->wanted.tree, tks_tree_unref);
  self->wanted.tree = tree;
  self->wanted.is_inverted = is_inverted;
  self->has_pick = picked != TKS_NONE;
  if (self->has_pick)
    self->picked_key = is_inverted ? tks_outline_key_of_leaf (tree->nodes[picked].frame)
                                   : tks_outline_reveal (tree, picked, &self->wanted.folds);
  request_rows (self);
}

static void
on_picked (TksOutlineView *self)
{
  const TksOutlineRow *row = row_at (self, tks_table_view_get_picked (self->table));

  self->has_pick = row != NULL;
  self->picked_key = row != NULL ? row->key : 0;
  g_signal_emit (self, picked_signal, 0);
}

static void
fold_picked (TksOutlineView *self, TksFold fold)
{
  tks_id_map_set (&self->wanted.folds, self->picked_key, fold);
  request_rows (self);
}

static const TksBranch *
picked_branch (TksOutlineView *self)
{
  guint32 row = tks_table_view_get_picked (self->table);
  return row_at (self, row) != NULL ? &self->shown.outline->table->branches.at[row] : NULL;
}

static void
on_activated (TksOutlineView *self)
{
  const TksBranch *branch = picked_branch (self);

  if (branch != NULL)
    fold_picked (self, branch->is_open ? TKS_FOLD_CLOSED : TKS_FOLD_OPEN);
}

static void
move_pick (TksOutlineView *self, const TksBranch *branch)
{
  tks_table_view_pick (self->table, (guint32) (branch - self->shown.outline->table->branches.at));
  on_picked (self);
}

static gboolean
on_key_pressed (TksOutlineView *self, guint keyval)
{
  const TksBranch *branch = picked_branch (self);

  if (branch == NULL)
    return GDK_EVENT_PROPAGATE;
  if (keyval == GDK_KEY_asterisk || keyval == GDK_KEY_KP_Multiply)
    fold_picked (self, TKS_FOLD_ALL_OPEN);
  else if ((keyval == GDK_KEY_Left && branch->is_open)
           || (keyval == GDK_KEY_Right && !branch->is_open))
    on_activated (self);
  else if (keyval == GDK_KEY_Right)
    move_pick (self, branch + 1);
  else if (keyval != GDK_KEY_Left)
    return GDK_EVENT_PROPAGATE;
  else if (branch->depth > 0)
    {
      const TksBranch *parent = branch;
      while (parent->depth >= branch->depth)
        parent--;
      move_pick (self, parent);
    }
  return GDK_EVENT_STOP;
}

static gboolean
colour_of_row (gpointer user_data, guint32 subject, TksColour *colour)
{
  TksOutlineView *self = user_data;
  const TksOutlineRow *row = row_at (self, subject);
  TksTheme theme = tks_current_theme ();

  if (row != NULL)
    *colour = tks_frame_colour (&theme, tks_tree_get_frame (self->shown.tree, row->node),
                                self->shown.tree->legend.colours_packages);
  return row != NULL;
}

static gboolean
tks_outline_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TKS_OUTLINE_VIEW (widget)->table));
}

static void
tks_outline_view_dispose (GObject *object)
{
  TksOutlineView *self = TKS_OUTLINE_VIEW (object);

  clear_request (&self->wanted);
  clear_request (&self->shown);

  G_OBJECT_CLASS (tks_outline_view_parent_class)->dispose (object);
}

static void
tks_outline_view_class_init (TksOutlineViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_outline_view_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = tks_outline_view_grab_focus;

  picked_signal = tks_signal_new ("picked", klass);
}

static void
tks_outline_view_init (TksOutlineView *self)
{
  GtkEventController *keys = tks_add_controller (self, gtk_event_controller_key_new (),
                                                 "key-pressed", G_CALLBACK (on_key_pressed));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  self->table = g_object_new (TKS_TYPE_TABLE_VIEW, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  tks_table_view_set_swatch_func (self->table, colour_of_row, self);
  g_signal_connect_swapped (self->table, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (on_activated), self);
}
