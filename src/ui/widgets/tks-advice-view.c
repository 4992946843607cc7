#include "ui/widgets/tks-advice-view.h"

#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

static GtkWidget *
new_step (const char *purpose, const char *command)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   3, "hexpand", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic",
                                    "tooltip-text", _ ("Copy"), "valign", GTK_ALIGN_CENTER,
                                    "has-frame", FALSE, NULL);

  gtk_box_append (GTK_BOX (texts), tks_label_new (purpose, "caption dim-label"));
  gtk_box_append (GTK_BOX (texts), tks_wrapping_label_new (command, "monospace"));
  gtk_box_append (GTK_BOX (row), texts);
  gtk_box_append (GTK_BOX (row), button);
  gtk_widget_add_css_class (row, "fact");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Copy"), -1);
  g_signal_connect (button, "clicked", G_CALLBACK (tks_copy_text), (gpointer) command);
  return row;
}

static GtkWidget *
new_compact (const TksAdvice *advice, GtkWidget *steps)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (box, "compact-advice");
  gtk_box_append (GTK_BOX (box), tks_label_new (advice->title, "heading"));
  gtk_box_append (GTK_BOX (box), tks_wrapping_label_new (advice->reason, ""));
  gtk_box_append (GTK_BOX (box), steps);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "height-request", 130, NULL);
}

GtkWidget *
tks_advice_view_new (const TksAdvice *advice, gboolean is_compact)
{
  GtkWidget *steps = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (steps, "card");
  for (gsize i = 0; advice->steps[i].command != NULL; i++)
    gtk_box_append (GTK_BOX (steps), new_step (advice->steps[i].purpose, advice->steps[i].command));
  if (is_compact)
    return new_compact (advice, steps);

  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "maximum-size", 520, "child", steps, NULL);
  GtkWidget *page = g_object_new (ADW_TYPE_STATUS_PAGE, "title", advice->title, "child", clamp,
                                  NULL);
  tks_status_page_set_text (ADW_STATUS_PAGE (page), advice->reason);
  return page;
}
