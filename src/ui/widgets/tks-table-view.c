#include "ui/widgets/tks-table-view.h"

#include "ui/widgets/tks-row-model.h"
#include "ui/widgets/tks-table-cell.h"
#include "ui/widgets/tks-table-columns.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

#define COLUMN_KEY "tks-column"
#define MIN_HEIGHT 110
#define USUAL_ROW_HEIGHT 24

struct _TksTableView
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  TksRowModel *model;
  GHashTable *bound_items; /* From each GtkListItem in use to its column. */
  TksSwatchFunc swatch_func;
  gpointer swatch_data;

  TksTable *latest; /* Perhaps still being sorted. */
  guint sort_column;
  gboolean sort_descending;

  TksTable *table; /* On show, in the order of @rows. */
  guint32 *rows;
  TksColumnSurvey *survey;
  int fitted_width;
  guint fit_idle;
  guint32 picked;
  gboolean owes_scroll; /* A row was picked in a table that is not yet on show. */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (TksTableView, tks_table_view, ADW_TYPE_BIN)

static guint picked_signal;
static guint activated_signal;
static guint resized_signal;

typedef struct
{
  TksTable *table;
  guint column;
  gboolean descending;
  guint32 *rows;
  TksColumnSurvey *survey;
} Request;

static guint
count_rows (TksTableView *self)
{
  return self->table != NULL ? (guint) tks_table_count_rows (self->table) : 0;
}

static guint32
subject_at (TksTableView *self, guint position)
{
  return position < count_rows (self) ? self->table->subjects.at[self->rows[position]] : TKS_NONE;
}

static void
fill_cell (gpointer item, gpointer column, gpointer user_data)
{
  TksTableView *self = user_data;
  guint position = gtk_list_item_get_position (item);
  TksColour colour;

  if (position >= count_rows (self))
    return;

  gboolean is_noise = tks_table_row_is_noise (self->table, self->rows[position]);
  gboolean has_swatch = column == NULL && self->swatch_func != NULL
                        && self->swatch_func (self->swatch_data, subject_at (self, position),
                                              &colour);
  (is_noise ? gtk_widget_add_css_class
            : gtk_widget_remove_css_class) (gtk_list_item_get_child (item), "dim-label");
  tks_widget_show_trend (
      gtk_list_item_get_child (item),
      tks_table_get_trend (self->table, self->rows[position], GPOINTER_TO_UINT (column)));
  tks_table_cell_set (
      TKS_TABLE_CELL (gtk_list_item_get_child (item)),
      tks_table_get (self->table, self->rows[position], GPOINTER_TO_UINT (column)),
      self->survey[GPOINTER_TO_UINT (column)].magnitudes, has_swatch ? &colour : NULL,
      column == NULL && self->table->is_outline ? &self->table->branches.at[self->rows[position]]
                                                : NULL);
}

static void
fill_cells (TksTableView *self)
{
  g_hash_table_foreach (self->bound_items, fill_cell, self);
}

static void
on_setup (TksTableView *self, GtkListItem *item, GObject *factory)
{
  guint column = GPOINTER_TO_UINT (g_object_get_data (factory, COLUMN_KEY));

  gtk_list_item_set_child (item, tks_table_cell_new (&self->table->columns.at[column], column == 0,
                                                     self->swatch_func != NULL));
}

static void
on_bind (TksTableView *self, GtkListItem *item, GObject *factory)
{
  gpointer column = g_object_get_data (factory, COLUMN_KEY);

  g_hash_table_insert (self->bound_items, item, column);
  fill_cell (item, column, self);
}

static void
on_unbind (TksTableView *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound_items, item);
}

static const TksJobKind sort_job;

static void
request_order (TksTableView *self)
{
  Request request = { tks_table_ref (self->latest), self->sort_column, self->sort_descending };
  tks_job_submit (self, &sort_job, &request);
}

/* The rows are sorted by a job, and not by the view. So each column's sorter
 * only names itself when asked, and the sign of the view's answer gives the direction. */
static int
name_sort_column (gconstpointer view, gconstpointer other, gpointer column)
{
  ((TksTableView *) view)->sort_column = GPOINTER_TO_UINT (column);
  return -1;
}

static void
on_sorter_changed (TksTableView *self)
{
  if (self->is_updating || self->table == NULL)
    return;

  self->sort_column = TKS_UNSORTED;
  gboolean is_reversed = gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self,
                                             self->view)
                         == GTK_ORDERING_LARGER;
  /* The first click on a column of figures puts the largest on top. */
  self->sort_descending =
      self->sort_column != TKS_UNSORTED
      && is_reversed == (self->table->columns.at[self->sort_column].type == TKS_CELL_TEXT);
  if (self->latest == self->table)
    request_order (self);
}

/* GTK has no call that aligns a title with the figures below it, but its widgets can be reached. */
static void
align_last_title_right (TksTableView *self)
{
  GtkWidget *title = gtk_widget_get_last_child (
      gtk_widget_get_first_child (GTK_WIDGET (self->view)));

  if (title == NULL || !GTK_IS_BOX (gtk_widget_get_first_child (title)))
    return;
  gtk_widget_set_direction (gtk_widget_get_first_child (title), GTK_TEXT_DIR_RTL);
  gtk_widget_add_css_class (title, "figures");
}

static void
add_column (TksTableView *self, guint index)
{
  const TksTableColumn *description = &self->table->columns.at[index];
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (description->title, factory);
  g_autoptr (GtkSorter) sorter = GTK_SORTER (
      gtk_custom_sorter_new (name_sort_column, GUINT_TO_POINTER (index), NULL));

  g_object_set_data (G_OBJECT (factory), COLUMN_KEY, GUINT_TO_POINTER (index));
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  g_object_set (column, "sorter",
                self->table->is_outline || self->table->is_excerpt
                        || description->type == TKS_CELL_SPARKLINE
                    ? NULL
                    : sorter,
                "resizable", TRUE, "expand",
                description->type == TKS_CELL_TEXT && description->n_characters == 0, NULL);
  gtk_column_view_append_column (self->view, column);
  if (description->type > TKS_CELL_SPARKLINE)
    align_last_title_right (self);
  if (index == self->table->sort_column)
    gtk_column_view_sort_by_column (self->view, column, GTK_SORT_ASCENDING);
}

static void
add_columns (TksTableView *self)
{
  TksIndexColumn order = tks_table_order_columns (self->table);

  for (gsize i = 0; i < order.len; i++)
    add_column (self, order.at[i]);
  tks_column_clear (&order);
}

static gboolean
fit_columns (gpointer data)
{
  TksTableView *self = data;

  g_clear_handle_id (&self->fit_idle, g_source_remove);
  self->fitted_width = gtk_widget_get_width (data);
  tks_column_view_fit (self->view, self->table, self->survey, self->sort_column,
                       self->fitted_width);
  return G_SOURCE_REMOVE;
}

/* This comes during a layout, in which columns cannot be hidden. */
static void
on_width_changed (TksTableView *self)
{
  if (self->table != NULL && self->fit_idle == 0
      && self->fitted_width != gtk_widget_get_width (GTK_WIDGET (self)))
    self->fit_idle = g_idle_add (fit_columns, self);
}

static void
remove_columns (TksTableView *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  tks_row_model_set_length (self->model, 0, 0);
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);
      gtk_column_view_remove_column (self->view, column);
    }
}

static gboolean
have_same_columns (const TksTable *a, const TksTable *b)
{
  if (a == NULL || a->columns.len != b->columns.len)
    return FALSE;
  for (gsize i = 0; i < a->columns.len; i++)
    if (g_strcmp0 (a->columns.at[i].title, b->columns.at[i].title) != 0
        || a->columns.at[i].type != b->columns.at[i].type)
      return FALSE;
  return TRUE;
}

/* The widget that holds the rows. */
static GtkWidget *
list_of (TksTableView *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view));

  while (child != NULL && !GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static GtkListItem *
bound_item_at (TksTableView *self, guint position)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->bound_items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) == position)
      return item;
  return NULL;
}

/* The arrow keys move from the row that has the focus, not from the one that is selected. */
static gboolean
focus_selected_row (TksTableView *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  GtkListItem *item = bound_item_at (self, position != GTK_INVALID_LIST_POSITION ? position : 0);
  GtkWidget *row = item != NULL ? gtk_list_item_get_child (item) : NULL;

  while (row != NULL && gtk_widget_get_parent (row) != list_of (self))
    row = gtk_widget_get_parent (row);
  return row != NULL && gtk_widget_grab_focus (row);
}

static void
select_picked (TksTableView *self, gboolean scrolls)
{
  guint position = 0;

  while (position < count_rows (self) && subject_at (self, position) != self->picked)
    position++;
  self->is_updating = TRUE;
  if (position < count_rows (self))
    tks_row_model_set_length (self->model, count_rows (self), position);
  gtk_single_selection_set_selected (
      self->selection, position < count_rows (self) ? position : GTK_INVALID_LIST_POSITION);
  self->is_updating = FALSE;
  if (scrolls && position < count_rows (self))
#if GTK_CHECK_VERSION(4, 12, 0)
    gtk_column_view_scroll_to (self->view, position, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
    gtk_widget_activate_action (list_of (self), "list.scroll-to-item", "u", position);
#endif
  if (gtk_widget_is_focus (GTK_WIDGET (self))
      || (scrolls && gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL))
    focus_selected_row (self);
}

static void
sort_rows (Request *request)
{
  request->rows = tks_table_sort (request->table, request->column, request->descending);
  request->survey = tks_table_survey (request->table);
}

static void
show_rows (TksTableView *self, Request *request)
{
  gboolean keeps_columns = have_same_columns (self->table, request->table);

  self->is_updating = TRUE;
  gtk_single_selection_set_selected (self->selection, GTK_INVALID_LIST_POSITION);
  if (!keeps_columns)
    remove_columns (self);
  g_clear_pointer (&self->table, tks_table_unref);
  g_free (self->rows);
  self->table = tks_table_ref (request->table);
  self->rows = g_steal_pointer (&request->rows);
  g_free (self->survey);
  self->survey = g_steal_pointer (&request->survey);
  g_object_set (adw_bin_get_child (ADW_BIN (self)), "vscrollbar-policy",
                self->table->is_excerpt ? GTK_POLICY_EXTERNAL : GTK_POLICY_AUTOMATIC, NULL);
  if (!keeps_columns)
    add_columns (self);
  fit_columns (self);
  fill_cells (self);
  tks_row_model_set_length (self->model, count_rows (self),
                            self->table->is_excerpt ? count_rows (self) : 0);
  select_picked (self, self->owes_scroll);
  self->owes_scroll &= self->table != self->latest;
}

static void
clear_request (Request *request)
{
  tks_table_unref (request->table);
  g_free (request->rows);
  g_free (request->survey);
}

static const TksJobKind sort_job = { TKS_JOB_STEPS (Request, sort_rows, show_rows, clear_request) };

void
tks_table_view_set_table (TksTableView *self, TksTable *table)
{
  g_autoptr (TksTable) previous = g_steal_pointer (&self->latest);

  self->latest = tks_table_ref (table);
  if (!have_same_columns (previous, table))
    {
      self->sort_column = table->sort_column;
      self->sort_descending = table->sort_descending;
    }
  request_order (self);
}

void
tks_table_view_set_swatch_func (TksTableView *self, TksSwatchFunc func, gpointer user_data)
{
  self->swatch_func = func;
  self->swatch_data = user_data;
}

guint32
tks_table_view_get_picked (TksTableView *self)
{
  return self->picked;
}

void
tks_table_view_pick (TksTableView *self, guint32 subject)
{
  self->picked = subject;
  self->owes_scroll = self->table != self->latest;
  select_picked (self, !self->owes_scroll);
}

void
tks_table_view_mark (TksTableView *self, guint32 subject)
{
  self->picked = subject;
  select_picked (self, FALSE);
}

TksTable *
tks_table_view_dup_table (TksTableView *self)
{
  if (self->latest == NULL)
    return NULL;

  TksTable *copy = tks_table_slice (self->latest, 0, tks_table_count_rows (self->latest));
  copy->sort_column = self->sort_column;
  copy->sort_descending = self->sort_descending;
  return copy;
}

guint
tks_table_view_count_fitting_rows (TksTableView *self)
{
  GtkWidget *row = list_of (self) != NULL ? gtk_widget_get_first_child (list_of (self)) : NULL;
  double page = gtk_adjustment_get_page_size (
      gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)));
  int row_height = 0;

  if (row != NULL)
    gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &row_height, NULL, NULL, NULL);
  return (guint) MAX (page / (row_height > 0 ? row_height : USUAL_ROW_HEIGHT), 1);
}

static void
on_resized (TksTableView *self)
{
  g_signal_emit (self, resized_signal, 0);
}

void
tks_table_view_copy (TksTableView *self, gboolean takes_all)
{
  guint position = takes_all ? 0 : gtk_single_selection_get_selected (self->selection);

  if (position >= count_rows (self))
    return;

  g_autofree char *text = tks_table_to_text (self->table, self->rows + position,
                                             takes_all ? count_rows (self) : 1);
  tks_copy_text (GTK_WIDGET (self), text);
}

static void
on_selected (TksTableView *self)
{
  if (self->is_updating)
    return;
  self->picked = subject_at (self, gtk_single_selection_get_selected (self->selection));
  g_signal_emit (self, picked_signal, 0);
}

static void
on_activate (TksTableView *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  g_signal_emit (self, activated_signal, 0);
}

/* The item whose cell, with its padding, is at a point. */
static GtkListItem *
item_at (TksTableView *self, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->bound_items);
  while (target != NULL && g_hash_table_iter_next (&iter, &item, NULL))
    {
      GtkWidget *padded = gtk_widget_get_parent (gtk_list_item_get_child (item));
      if (padded != NULL && (target == padded || gtk_widget_is_ancestor (target, padded)))
        return item;
    }
  return NULL;
}

static void
on_secondary_press (TksTableView *self, int n_presses, double x, double y)
{
  GtkListItem *item = item_at (self, x, y);

  if (item != NULL)
    gtk_single_selection_set_selected (self->selection, gtk_list_item_get_position (item));
}

/* One click on an expander does what a double click on its row does. */
static void
on_primary_press (TksTableView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkListItem *item = self->table != NULL && self->table->is_outline ? item_at (self, x, y) : NULL;
  graphene_point_t point;

  if (item == NULL
      || !gtk_widget_compute_point (GTK_WIDGET (self), gtk_list_item_get_child (item),
                                    &GRAPHENE_POINT_INIT ((float) x, (float) y), &point)
      || !tks_table_cell_has_expander_at (TKS_TABLE_CELL (gtk_list_item_get_child (item)),
                                          (double) point.x))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  on_activate (self, gtk_list_item_get_position (item));
  focus_selected_row (self);
}

/* Until there are rows, the table keeps the focus for them. */
static gboolean
tks_table_view_grab_focus (GtkWidget *widget)
{
  if (focus_selected_row (TKS_TABLE_VIEW (widget)))
    return TRUE;
  gtk_widget_set_focusable (widget, TRUE);
  return GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->grab_focus (widget);
}

static void
tks_table_view_dispose (GObject *object)
{
  TksTableView *self = TKS_TABLE_VIEW (object);

  self->is_updating = TRUE;
  self->swatch_func = NULL;
  g_clear_handle_id (&self->fit_idle, g_source_remove);

  G_OBJECT_CLASS (tks_table_view_parent_class)->dispose (object);
  g_hash_table_remove_all (self->bound_items);
}

static void
tks_table_view_finalize (GObject *object)
{
  TksTableView *self = TKS_TABLE_VIEW (object);

  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_pointer (&self->latest, tks_table_unref);
  g_hash_table_unref (self->bound_items);
  g_free (self->survey);
  g_free (self->rows);

  G_OBJECT_CLASS (tks_table_view_parent_class)->finalize (object);
}

static void
tks_table_view_class_init (TksTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = tks_table_view_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = tks_table_view_grab_focus;

  picked_signal = tks_signal_new ("picked", klass);
  activated_signal = tks_signal_new ("activated", klass);
  resized_signal = tks_signal_new ("resized", klass);
}

static void
tks_table_view_init (TksTableView *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, MIN_HEIGHT);
  self->picked = TKS_NONE;
  self->bound_items = g_hash_table_new (NULL, NULL);
  self->model = g_object_new (TKS_TYPE_ROW_MODEL, NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->model));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));

  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_width_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (on_activate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
  gtk_event_controller_set_propagation_phase (
      tks_add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_primary_press)),
      GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (
      tks_add_secondary_click (self, "pressed", G_CALLBACK (on_secondary_press)),
      GTK_PHASE_CAPTURE);
  /* After the charts, whose colours the swatches take. */
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (fill_cells), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
