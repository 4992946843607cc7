#include "ui/shell/tks-welcome.h"

#include "ui/widgets/tks-widgets.h"

struct _TksWelcome
{
  AdwBin parent_instance;

  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (TksWelcome, tks_welcome, ADW_TYPE_BIN)

/* GTK 4.8 warns of a label that may be cut short but is narrower than the ellipsis. 0 is no limit.
 */
static int
max_lines (const char *text)
{
  return GTK_CHECK_VERSION (4, 10, 0) || strlen (text) > 8;
}

static GtkWidget *
new_row (GtkRecentInfo *info)
{
  g_autofree char *path = gtk_recent_info_get_uri_display (info);
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : "");
  g_autofree char *title = g_markup_escape_text (gtk_recent_info_get_display_name (info), -1);
  g_autofree char *subtitle = g_markup_escape_text (folder, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", max_lines (title), "subtitle-lines",
                                 max_lines (subtitle), "activatable", TRUE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", gtk_recent_info_get_uri (info));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-uri");
  return row;
}

void
tks_welcome_set_recent (TksWelcome *self, const GPtrArray *recent)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  for (guint i = 0; i < recent->len; i++)
    gtk_list_box_append (self->recent_list, new_row (g_ptr_array_index (recent, i)));
  gtk_widget_set_visible (self->recent_group, recent->len > 0);
}

static void
tks_welcome_class_init (TksWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  tks_widget_class_set_template (widget_class, "shell/tks-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, TksWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, TksWelcome, recent_list);
}

static void
tks_welcome_init (TksWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
