#include "ui/widgets/tks-advice-view.h"

#include "analysis/tks-enums.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

static void
free_command (gpointer command, GClosure *closure)
{
  g_free (command);
}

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
  g_signal_connect_data (button, "clicked", G_CALLBACK (tks_copy_text), g_strdup (command),
                         free_command, 0);
  return row;
}

/* A card of the recipes for each tool, and buttons to switch between them. */
static GtkWidget *
new_recipes (const TksAdvice *advice)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *cards = gtk_stack_new ();
  g_autofree char *record = tks_advice_dup_record_command (advice);

  for (TksTool tool = 0; tks_enum_get_nick (TKS_TYPE_TOOL, tool) != NULL; tool++)
    {
      GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

      /* A stack that follows its child's height asks for the width at which no line wraps. */
      gtk_widget_set_valign (card, GTK_ALIGN_START);
      gtk_widget_add_css_class (card, "card");
      if (record != NULL)
        gtk_box_append (GTK_BOX (card), new_step (_ ("As it is, with no rebuild"), record));
      for (gsize i = 0; advice->recipes[i] != TKS_RECIPE_NONE; i++)
        {
          g_autofree char *command = tks_advice_dup_command (advice, i, tool);

          if (command != NULL)
            gtk_box_append (GTK_BOX (card),
                            new_step (tks_recipe_get_title (advice->recipes[i]), command));
        }
      gtk_stack_add_titled (GTK_STACK (cards), card, NULL, tks_enum_get_nick (TKS_TYPE_TOOL, tool));
    }
  gtk_widget_set_overflow (cards, GTK_OVERFLOW_VISIBLE);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", cards, "halign",
                                               GTK_ALIGN_CENTER, NULL));
  gtk_box_append (GTK_BOX (box), cards);
  gtk_widget_set_visible (box, advice->recipes[0] != TKS_RECIPE_NONE);
  return box;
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
tks_advice_view_new (const TksAdvice *given, gboolean has_controls, gboolean is_compact)
{
  TksAdvice suited = *given;
  TksAdvice *advice = &suited;

  has_controls &= advice->control != NULL;
  if (has_controls)
    advice->reason = _ ("The program is running, and the Control menu can tell it to take them.");

  GtkWidget *steps = has_controls ? g_object_new (GTK_TYPE_BUTTON, "label", _ ("Start Now"),
                                                  "halign", GTK_ALIGN_CENTER, "action-target",
                                                  g_variant_new_string (advice->control),
                                                  "action-name", "win.control", NULL)
                                  : new_recipes (advice);
  if (is_compact)
    return new_compact (advice, steps);

  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "maximum-size", 620, "child", steps, NULL);
  GtkWidget *page = g_object_new (ADW_TYPE_STATUS_PAGE, "title", advice->title, "child", clamp,
                                  NULL);
  tks_status_page_set_text (ADW_STATUS_PAGE (page), advice->reason);
  return page;
}
