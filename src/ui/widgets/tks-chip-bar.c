#include "ui/widgets/tks-chip-bar.h"

#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

struct _TksChipBar
{
  AdwBin parent_instance;
  GtkWidget *box;
};

G_DEFINE_FINAL_TYPE (TksChipBar, tks_chip_bar, ADW_TYPE_BIN)

void
tks_chip_bar_clear (TksChipBar *self, gpointer heir)
{
  if (gtk_widget_get_focus_child (self->box) != NULL)
    gtk_widget_grab_focus (heir);
  tks_remove_children (self->box);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
tks_chip_bar_add (TksChipBar *self, const char *title, const char *action, GVariant *target)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", _ ("Remove"),
                                    NULL);

  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                "max-width-chars", 48, NULL));
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (self->box), button);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
tks_chip_bar_class_init (TksChipBarClass *klass)
{
}

static void
tks_chip_bar_init (TksChipBar *self)
{
  self->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class (self->box, "breadcrumbs");

  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "hscroll-policy", GTK_SCROLL_NATURAL,
                                      "child", self->box, NULL);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", viewport, NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
