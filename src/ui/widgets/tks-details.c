#include "ui/widgets/tks-details.h"

#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define MAX_LISTED_FRAMES 100

struct _TksDetails
{
  AdwBin parent_instance;

  GtkBox *box;
};

G_DEFINE_FINAL_TYPE (TksDetails, tks_details, ADW_TYPE_BIN)

static GtkWidget *
new_text (const char *text, const char *style_classes)
{
  g_autofree char *printable = tks_printable (text);
  GtkWidget *label = tks_wrapping_label_new (printable, style_classes);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 50);
  return label;
}

static GtkWidget *
new_label (const TksCardRow *row)
{
  GtkWidget *label = tks_label_new (row->label, row->has_swatch ? "" : "dim-label");

  gtk_widget_set_valign (label, GTK_ALIGN_START);
  if (row->has_swatch)
    {
      g_autofree char *markup = g_markup_printf_escaped (
          "<span color='#%02x%02x%02x'>■</span> %s", (int) (row->swatch.red * 255),
          (int) (row->swatch.green * 255), (int) (row->swatch.blue * 255), row->label);
      gtk_label_set_markup (GTK_LABEL (label), markup);
    }
  return label;
}

GtkWidget *
tks_card_view_new (const TksCard *card)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 4, NULL);

  if (card->title != NULL)
    gtk_grid_attach (grid, new_text (card->title, "heading"), 0, -2, 2, 1);
  if (card->subtitle != NULL && *card->subtitle != '\0')
    gtk_grid_attach (grid, new_text (card->subtitle, "caption dim-label"), 0, -1, 2, 1);
  for (gsize i = 0; i < card->rows.len; i++)
    {
      GtkWidget *value = new_text (card->rows.at[i].value, "numeric");

      g_object_set (value, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, "hexpand", TRUE, NULL);
      gtk_grid_attach (grid, new_label (&card->rows.at[i]), 0, (int) i, 1, 1);
      gtk_grid_attach (grid, value, 1, (int) i, 1, 1);
    }
  return GTK_WIDGET (grid);
}

void
tks_details_show (TksDetails *self, const TksCard *card)
{
  tks_remove_children (self->box);
  gtk_box_append (self->box, tks_card_view_new (card));
}

void
tks_details_add (TksDetails *self, const char *heading, GtkWidget *content)
{
  GtkWidget *section = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  gtk_box_append (GTK_BOX (section), tks_label_new (heading, "caption-heading dim-label"));
  gtk_box_append (GTK_BOX (section), content);
  gtk_box_append (self->box, section);
}

void
tks_details_add_hint (TksDetails *self, const char *hint)
{
  GtkWidget *label = tks_label_new (hint, "caption dim-label");

  gtk_label_set_wrap (GTK_LABEL (label), TRUE);
  gtk_box_append (self->box, label);
}

void
tks_details_add_stack (TksDetails *self, const GPtrArray *frames)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (frames->len, MAX_LISTED_FRAMES); i++)
    {
      g_autofree char *name = tks_frame_dup_name (g_ptr_array_index (frames, i));
      tks_string_append_printable (g_string_append (text, i > 0 ? "\n" : ""), name, -1);
    }
  if (frames->len > MAX_LISTED_FRAMES)
    {
      guint n_more = frames->len - MAX_LISTED_FRAMES;
      g_string_append_printf (g_string_append_c (text, '\n'),
                              ngettext ("and %u more frame", "and %u more frames", n_more), n_more);
    }

  GtkWidget *label = tks_label_new (text->str, "stack");
  g_object_set (label, "selectable", TRUE, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  tks_details_add (self, _ ("Stack"), label);
}

static void
tks_details_class_init (TksDetailsClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "details");
}

static void
tks_details_init (TksDetails *self)
{
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "width-request", 290, "child", self->box, NULL));
}
