#include "ui/pages/events/tks-event-view.h"

#include "ui/widgets/tks-chart.h"
#include "ui/widgets/tks-table-view.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

/* Read before and after the rows in view, so that most steps need no reading. */
#define SPARE_ROWS 200

#define WHEEL_STEP_ROWS 3
#define TOUCHPAD_PIXELS_PER_ROW 12

typedef struct
{
  TksEventList *list;
  guint64 first;
  gsize n_rows;
  TksTable *table;
  GError *error;
} Excerpt;

struct _TksEventView
{
  GtkBox parent_instance;

  TksTableView *table;
  GtkAdjustment *adjustment;
  TksEventList *list;
  Excerpt held;
  guint64 picked; /* Or TKS_UNKNOWN. */
};

G_DEFINE_FINAL_TYPE (TksEventView, tks_event_view, GTK_TYPE_BOX)

static guint picked_signal;
static guint activated_signal;
static guint failed_signal;

static void
clear_excerpt (Excerpt *self)
{
  g_clear_pointer (&self->list, tks_event_list_unref);
  g_clear_pointer (&self->table, tks_table_unref);
  g_clear_error (&self->error);
}

static void
read_excerpt (Excerpt *self)
{
  self->table = tks_event_list_read (self->list, self->first, self->n_rows, &self->error);
}

static gboolean
holds (TksEventView *self, guint64 first, guint64 end)
{
  return self->held.list == self->list && self->held.table != NULL && first >= self->held.first
         && end <= self->held.first + self->held.n_rows;
}

static void
show_held (TksEventView *self, guint64 first, guint64 n_rows)
{
  gsize index = MIN (first - self->held.first, tks_table_count_rows (self->held.table));
  g_autoptr (TksTable) shown = tks_table_slice (
      self->held.table, index, MIN (index + n_rows, tks_table_count_rows (self->held.table)));

  tks_table_view_set_table (self->table, shown);
  tks_table_view_pick (self->table, (guint32) self->picked);
}

static const TksJobKind read_job;

static void
follow_scrollbar (TksEventView *self)
{
  guint64 first = tks_round_amount (gtk_adjustment_get_value (self->adjustment));
  guint64 n_rows = tks_round_amount (gtk_adjustment_get_page_size (self->adjustment));

  if (self->list == NULL)
    return;
  if (holds (self, first, first + n_rows))
    {
      show_held (self, first, n_rows);
      return;
    }

  Excerpt excerpt = { tks_event_list_ref (self->list), first - MIN (first, SPARE_ROWS),
                      n_rows + (gsize) 2 * SPARE_ROWS };
  tks_job_submit (self, &read_job, &excerpt);
}

static void
show_excerpt (TksEventView *self, Excerpt *excerpt)
{
  if (excerpt->list != self->list)
    return;
  tks_job_keep (&self->held, excerpt);
  if (self->held.error != NULL)
    {
      g_signal_emit (self, failed_signal, 0);
      return;
    }

  guint64 first = tks_round_amount (gtk_adjustment_get_value (self->adjustment));
  guint64 n_rows = tks_round_amount (gtk_adjustment_get_page_size (self->adjustment));
  /* While the scrollbar is dragged, the rows of where it just was are better than none. */
  gboolean is_current = holds (self, first, first + n_rows);
  show_held (self, is_current ? first : self->held.first, n_rows);
  if (!is_current)
    follow_scrollbar (self);
  g_signal_emit (self, picked_signal, 0);
}

static const TksJobKind read_job = { TKS_JOB_STEPS (Excerpt, read_excerpt, show_excerpt,
                                                    clear_excerpt) };

static void
scroll_to (TksEventView *self, double first)
{
  double n_rows = tks_table_view_count_fitting_rows (self->table);
  double count = self->list != NULL ? (double) tks_event_list_count (self->list) : 0;

  g_signal_handlers_block_by_func (self->adjustment, follow_scrollbar, self);
  gtk_adjustment_configure (self->adjustment, first, 0, MAX (count, n_rows), 1, n_rows, n_rows);
  g_signal_handlers_unblock_by_func (self->adjustment, follow_scrollbar, self);
  follow_scrollbar (self);
}

static void
on_resized (TksEventView *self)
{
  if (tks_table_view_count_fitting_rows (self->table)
      != gtk_adjustment_get_page_size (self->adjustment))
    scroll_to (self, gtk_adjustment_get_value (self->adjustment));
}

void
tks_event_view_set_list (TksEventView *self, TksEventList *list, guint64 row)
{
  g_autoptr (TksEventList) previous = g_steal_pointer (&self->list);

  self->list = tks_event_list_ref (list);
  self->picked = row != TKS_UNKNOWN && tks_event_list_count (list) > 0
                     ? MIN (row, tks_event_list_count (list) - 1)
                     : TKS_UNKNOWN;
  scroll_to (self, self->picked != TKS_UNKNOWN ? (double) self->picked - WHEEL_STEP_ROWS : 0);
}

void
tks_event_view_extend_list (TksEventView *self, TksEventList *list)
{
  g_autoptr (TksEventList) previous = g_steal_pointer (&self->list);
  double first = gtk_adjustment_get_value (self->adjustment);
  gboolean is_at_end = first + gtk_adjustment_get_page_size (self->adjustment)
                       >= gtk_adjustment_get_upper (self->adjustment);

  self->list = tks_event_list_ref (list);
  if (self->picked >= tks_event_list_count (list))
    self->picked = TKS_UNKNOWN;
  scroll_to (self, self->picked == TKS_UNKNOWN && (is_at_end || first == 0)
                       ? (double) tks_event_list_count (list)
                       : first);
}

const TksTable *
tks_event_view_get_picked (TksEventView *self, gsize *index)
{
  *index = self->picked - self->held.first;
  return self->picked != TKS_UNKNOWN && holds (self, self->picked, self->picked + 1)
             ? self->held.table
             : NULL;
}

const GError *
tks_event_view_get_error (TksEventView *self)
{
  return self->held.error;
}

void
tks_event_view_copy (TksEventView *self)
{
  tks_table_view_copy (self->table, FALSE);
}

/* A subject has only the low 32 bits of its row's number. */
static void
on_table_picked (TksEventView *self)
{
  guint32 subject = tks_table_view_get_picked (self->table);

  self->picked = subject != TKS_NONE ? self->held.first + (guint32) (subject - self->held.first)
                                     : TKS_UNKNOWN;
  g_signal_emit (self, picked_signal, 0);
}

static void
on_table_activated (TksEventView *self)
{
  g_signal_emit (self, activated_signal, 0);
}

static gboolean
on_key_pressed (TksEventView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  double first = round (gtk_adjustment_get_value (self->adjustment));
  double n_rows = gtk_adjustment_get_page_size (self->adjustment);
  gint64 offset = tks_key_to_rows (keyval, (gint64) n_rows);

  if (offset == 0 || self->list == NULL || tks_event_list_count (self->list) == 0)
    return GDK_EVENT_PROPAGATE;

  gint64 from = self->picked != TKS_UNKNOWN ? (gint64) self->picked : (gint64) first - 1;
  self->picked = (guint64) CLAMP (from + offset, 0, (gint64) tks_event_list_count (self->list) - 1);
  scroll_to (self, CLAMP (first, (double) self->picked - n_rows + 1, (double) self->picked));
  g_signal_emit (self, picked_signal, 0);
  return GDK_EVENT_STOP;
}

static gboolean
on_scroll (TksEventView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment)
                                + (is_wheel ? dy * WHEEL_STEP_ROWS : dy / TOUCHPAD_PIXELS_PER_ROW));
  return dy != 0;
}

static gboolean
tks_event_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TKS_EVENT_VIEW (widget)->table));
}

static void
tks_event_view_dispose (GObject *object)
{
  TksEventView *self = TKS_EVENT_VIEW (object);

  g_clear_pointer (&self->list, tks_event_list_unref);
  clear_excerpt (&self->held);

  G_OBJECT_CLASS (tks_event_view_parent_class)->dispose (object);
}

static void
tks_event_view_class_init (TksEventViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_event_view_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = tks_event_view_grab_focus;

  picked_signal = tks_signal_new ("picked", klass);
  activated_signal = tks_signal_new ("activated", klass);
  failed_signal = tks_signal_new ("failed", klass);
}

static void
tks_event_view_init (TksEventView *self)
{
  GtkWidget *scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, NULL);

  self->picked = TKS_UNKNOWN;
  self->adjustment = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (scrollbar));
  self->table = g_object_new (TKS_TYPE_TABLE_VIEW, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->table));
  gtk_box_append (GTK_BOX (self), scrollbar);

  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (follow_scrollbar), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->table, "picked", G_CALLBACK (on_table_picked), self);
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (on_table_activated), self);
  g_signal_connect_swapped (self->table, "resized", G_CALLBACK (on_resized), self);
  gtk_event_controller_set_propagation_phase (
      tks_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                          G_CALLBACK (on_key_pressed)),
      GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (
      tks_add_controller (self,
                          gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                          "scroll", G_CALLBACK (on_scroll)),
      GTK_PHASE_CAPTURE);
}
