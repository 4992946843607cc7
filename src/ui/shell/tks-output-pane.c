#include "ui/shell/tks-output-pane.h"

#include "ui/widgets/tks-widgets.h"

/* A program can print far faster than text is laid out. */
#define REFRESH_MS 150

struct _TksOutputPane
{
  AdwBin parent_instance;

  GtkLabel *label;
  GtkAdjustment *adjustment;
  TksRecording *recording;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (TksOutputPane, tks_output_pane, ADW_TYPE_BIN)

static gboolean
refresh (gpointer data)
{
  TksOutputPane *self = data;
  g_autofree char *text = g_strdup (self->recording->output->str);

  self->timeout = 0;
  gtk_label_set_text (self->label, g_strchomp (text));
  return G_SOURCE_REMOVE;
}

static void
on_changed (TksOutputPane *self)
{
  if (self->timeout == 0)
    self->timeout = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
on_grown (TksOutputPane *self)
{
  gtk_adjustment_set_value (self->adjustment, gtk_adjustment_get_upper (self->adjustment));
}

static void
on_close (TksOutputPane *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
let_go (TksOutputPane *self)
{
  if (self->recording != NULL)
    g_signal_handlers_disconnect_by_data (self->recording, self);
  g_clear_object (&self->recording);
  g_clear_handle_id (&self->timeout, g_source_remove);
}

void
tks_output_pane_follow (TksOutputPane *self, TksRecording *recording)
{
  if (recording == NULL || recording == self->recording)
    return;
  let_go (self);
  self->recording = g_object_ref (recording);
  g_signal_connect_swapped (recording, "changed", G_CALLBACK (on_changed), self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  refresh (self);
}

static void
tks_output_pane_dispose (GObject *object)
{
  let_go (TKS_OUTPUT_PANE (object));
  G_OBJECT_CLASS (tks_output_pane_parent_class)->dispose (object);
}

static void
tks_output_pane_class_init (TksOutputPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_output_pane_dispose;
  gtk_widget_class_set_css_name (widget_class, "outputpane");
  tks_widget_class_set_template (widget_class, "shell/tks-output-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TksOutputPane, label);
  gtk_widget_class_bind_template_child (widget_class, TksOutputPane, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
  gtk_widget_class_bind_template_callback (widget_class, on_grown);
}

static void
tks_output_pane_init (TksOutputPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
