#include "ui/pages/compare/tks-compare-side.h"

#include "ui/pages/tks-tabs.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-load.h"

#include <glib/gi18n.h>

struct _TksCompareSide
{
  AdwBin parent_instance;

  GtkLabel *title_label;
  GtkMenuButton *run_button;
  GtkLabel *name_label;
  GMenu *tabs_menu;
  GtkSpinner *spinner;
  GtkLabel *selection_label;
  GtkLabel *failure_label;
  AdwBin *strip_bin;

  TksSession *session;
};

G_DEFINE_FINAL_TYPE (TksCompareSide, tks_compare_side, ADW_TYPE_BIN)

static guint changed_signal;

void
tks_compare_side_set_title (TksCompareSide *self, const char *title)
{
  gtk_label_set_text (self->title_label, title);
}

TksSession *
tks_compare_side_get_session (TksCompareSide *self)
{
  return self->session;
}

static void
on_selection_changed (TksCompareSide *self)
{
  g_autofree char *range = tks_session_describe_selection (self->session);

  gtk_label_set_text (self->selection_label, range);
  g_signal_emit (self, changed_signal, 0);
}

static void
stop_loading (TksCompareSide *self)
{
  tks_load_cancel (self);
  gtk_spinner_stop (self->spinner);
  gtk_widget_set_visible (GTK_WIDGET (self->failure_label), FALSE);
}

void
tks_compare_side_set_session (TksCompareSide *self, TksSession *session)
{
  const char *name = tks_session_get_name (session);
  g_autofree char *place = g_file_get_parse_name (tks_session_get_file (session));
  GtkWidget *strip = NULL;

  stop_loading (self);
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_set_object (&self->session, session);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);

  if (tks_run_has_time_axis (tks_session_get_run (session)))
    {
      strip = g_object_new (TKS_TYPE_RANGE_STRIP, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      -1);
      tks_range_strip_set_session (TKS_RANGE_STRIP (strip), session);
    }
  adw_bin_set_child (self->strip_bin, strip);
  gtk_label_set_text (self->name_label, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->run_button), place);
  on_selection_changed (self);
}

void
tks_compare_side_copy_session (TksCompareSide *self, TksSession *session)
{
  g_autoptr (TksSession) copy = tks_session_new (tks_session_get_run (session),
                                                 tks_session_get_file (session),
                                                 tks_session_get_name (session));

  tks_session_select (copy, tks_session_get_selection (session));
  tks_compare_side_set_session (self, copy);
}

static void
on_loaded (gpointer owner, GFile *file, TksRun *run, const GError *error)
{
  TksCompareSide *self = owner;

  if (run != NULL)
    {
      g_autoptr (TksSession) session = tks_session_new (run, file, NULL);
      tks_compare_side_set_session (self, session);
      return;
    }

  g_autofree char *name = tks_file_dup_name (file);
  /* Translators: a file's name, and the reason. */
  g_autofree char *message = g_strdup_printf (_ ("Could not open %s: %s"), name, error->message);
  stop_loading (self);
  gtk_label_set_text (self->failure_label, message);
  gtk_widget_set_visible (GTK_WIDGET (self->failure_label), TRUE);
}

void
tks_compare_side_load (TksCompareSide *self, GFile *file)
{
  stop_loading (self);

  gtk_spinner_start (self->spinner);
  tks_load_start (self, file, (TksLoadOptions){ 0 }, on_loaded);
}

static void
load_chosen (GtkWidget *self, GFile *file)
{
  tks_compare_side_load (TKS_COMPARE_SIDE (self), file);
}

void
tks_compare_side_choose_file (TksCompareSide *self)
{
  tks_choose_profiles (GTK_WIDGET (self), load_chosen);
}

static void
on_choose_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_compare_side_choose_file (self);
}

static gboolean
on_drop (TksCompareSide *self, const GValue *value)
{
  GSList *files = g_value_get_boxed (value);

  if (files != NULL)
    tks_compare_side_load (self, files->data);
  return files != NULL;
}

static void
list_tabs (GtkMenuButton *button, gpointer user_data)
{
  TksCompareSide *self = user_data;
  g_autoptr (GPtrArray) tabs = tks_tabs_list (GTK_WIDGET (self));

  g_menu_remove_all (self->tabs_menu);
  for (guint i = 0; i < tabs->len; i++)
    {
      const char *name = tks_session_get_name (tks_tab_get_session (tabs->pdata[i]));
      tks_menu_append_plain (self->tabs_menu, name, "side.use-tab", g_variant_new_uint32 (i));
    }
}

static void
on_use_tab (GSimpleAction *action, GVariant *index, gpointer self)
{
  g_autoptr (GPtrArray) tabs = tks_tabs_list (GTK_WIDGET (self));

  if (g_variant_get_uint32 (index) < tabs->len)
    tks_compare_side_copy_session (self,
                                   tks_tab_get_session (tabs->pdata[g_variant_get_uint32 (index)]));
}

static void
tks_compare_side_finalize (GObject *object)
{
  g_clear_object (&TKS_COMPARE_SIDE (object)->session);

  G_OBJECT_CLASS (tks_compare_side_parent_class)->finalize (object);
}

static void
tks_compare_side_class_init (TksCompareSideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_compare_side_finalize;

  changed_signal = tks_signal_new ("changed", klass);

  tks_widget_class_set_template (widget_class, "pages/compare/tks-compare-side.ui");
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, run_button);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, name_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, tabs_menu);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, spinner);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, selection_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, failure_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, strip_bin);
}

static void
tks_compare_side_init (TksCompareSide *self)
{
  static const GActionEntry entries[] = { { "choose-file", on_choose_file },
                                          { "use-tab", on_use_tab, "u" } };

  gtk_widget_init_template (GTK_WIDGET (self));
  tks_widget_add_actions (self, "side", entries, G_N_ELEMENTS (entries));
  tks_add_controller (self, gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY), "drop",
                      G_CALLBACK (on_drop));
  gtk_menu_button_set_create_popup_func (self->run_button, list_tabs, self, NULL);
}
