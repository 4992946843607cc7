#include "ui/widgets/tks-table-cell.h"

#include "chart/tks-sparkline.h"
#include "ui/widgets/tks-table-columns.h"
#include "ui/widgets/tks-widgets.h"

#define SWATCH_SIDE 10
#define SWATCH_ROOM 17
#define BAR_INSET 2
#define INDENT 12
#define EXPANDER_ROOM 16

/* Deeper rows start from the left again, and say their depth. */
#define INDENTED_LEVELS 24

struct _TksTableCell
{
  GtkWidget parent_instance;

  GtkInscription *text; /* Unlike a label, it is not measured anew for each text. */
  TksCellType type;
  double share;
  GdkRGBA swatch;
  TksBranch branch;
  TksSparkline sparkline;
  int swatch_x;
};

G_DEFINE_FINAL_TYPE (TksTableCell, tks_table_cell, GTK_TYPE_WIDGET)

static void
append_rounded (GtkSnapshot *snapshot, const GdkRGBA *colour, graphene_rect_t box)
{
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (
      snapshot, gsk_rounded_rect_init_from_rect (&outline, &box, MIN (2.5F, box.size.width / 2)));
  gtk_snapshot_append_color (snapshot, colour, &box);
  gtk_snapshot_pop (snapshot);
}

static void
append_expander (GtkSnapshot *snapshot, float x, float y, gboolean is_open)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (x - 6, y - 6, 12, 12));
  TksColour colour = tks_current_theme ().dim_text;

  cairo_translate (cr, (double) x, (double) y);
  cairo_rotate (cr, is_open ? G_PI_2 : 0);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
  cairo_set_line_width (cr, 1.6);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
append_sparkline (GtkSnapshot *snapshot, const TksSparkline *sparkline, float width, float height)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));

  tks_sparkline_paint (
      sparkline, cr, (TksRect){ 0, 2 * BAR_INSET, (double) width, (double) height - 4 * BAR_INSET },
      tks_current_theme ().accent);
  cairo_destroy (cr);
}

gboolean
tks_table_cell_has_expander_at (TksTableCell *self, double x)
{
  return self->branch.can_open && x < self->swatch_x + 2 && x > self->swatch_x - EXPANDER_ROOM - 6;
}

static void
tks_table_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  static const GdkRGBA bar_colour = { 0.21F, 0.52F, 0.89F, 0.24F };
  TksTableCell *self = TKS_TABLE_CELL (widget);
  float width = (float) gtk_widget_get_width (widget);
  float height = (float) gtk_widget_get_height (widget);
  float bar_width = roundf ((float) CLAMP (self->share, 0, 1) * width);

  if (self->type == TKS_CELL_SPARKLINE)
    append_sparkline (snapshot, &self->sparkline, width, height);
  if (bar_width > 0)
    append_rounded (
        snapshot, &bar_colour,
        GRAPHENE_RECT_INIT (width - bar_width, BAR_INSET, bar_width, height - 2 * BAR_INSET));
  if (self->swatch.alpha > 0)
    append_rounded (snapshot, &self->swatch,
                    GRAPHENE_RECT_INIT (self->swatch_x, roundf ((height - SWATCH_SIDE) / 2),
                                        SWATCH_SIDE, SWATCH_SIDE));
  if (self->branch.can_open)
    append_expander (snapshot, self->swatch_x - EXPANDER_ROOM + 6, height / 2,
                     self->branch.is_open);
  GTK_WIDGET_CLASS (tks_table_cell_parent_class)->snapshot (widget, snapshot);
}

static void
tks_table_cell_dispose (GObject *object)
{
  tks_remove_children (object);
  G_OBJECT_CLASS (tks_table_cell_parent_class)->dispose (object);
}

static void
tks_table_cell_class_init (TksTableCellClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_table_cell_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = tks_table_cell_snapshot;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tablecell");
}

static void
tks_table_cell_init (TksTableCell *self)
{
  self->text = g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                             GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "valign", GTK_ALIGN_CENTER,
                             NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->text), GTK_WIDGET (self));
}

GtkWidget *
tks_table_cell_new (const TksTableColumn *column, gboolean is_first, gboolean has_swatches)
{
  TksTableCell *self = g_object_new (TKS_TYPE_TABLE_CELL, NULL);
  TksCellType type = column->type;
  guint n_characters = tks_column_count_characters (column, is_first);
  guint n_spare = type == TKS_CELL_TEXT && column->n_characters == 0 ? 6 : 0;

  self->type = type;
  gtk_inscription_set_min_chars (self->text, n_characters);
  gtk_inscription_set_nat_chars (self->text, n_characters + n_spare);
  gtk_inscription_set_xalign (self->text, type == TKS_CELL_TEXT ? 0 : 1);
  gtk_widget_set_margin_start (GTK_WIDGET (self->text), is_first && has_swatches ? SWATCH_ROOM : 0);
  gtk_widget_set_margin_end (GTK_WIDGET (self->text), type == TKS_CELL_SHARE ? 3 : 0);
  if (type != TKS_CELL_TEXT || column->n_characters > 0)
    gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  return GTK_WIDGET (self);
}

void
tks_table_cell_set (TksTableCell *self, TksCell value, TksMagnitudes others,
                    const TksColour *swatch, const TksBranch *branch)
{
  g_autofree char *text = tks_cell_format_among (value, self->type, others);

  if (branch != NULL)
    {
      self->branch = *branch;
      self->swatch_x = (int) (branch->depth % INDENTED_LEVELS) * INDENT + EXPANDER_ROOM;
      gtk_widget_set_margin_start (GTK_WIDGET (self->text), self->swatch_x + SWATCH_ROOM);
    }
  if (branch != NULL && branch->depth >= INDENTED_LEVELS)
    {
      g_autofree char *name = g_steal_pointer (&text);
      text = g_strdup_printf ("[%u] %s", branch->depth, name);
    }
  if (self->type == TKS_CELL_SPARKLINE)
    self->sparkline = *value.sparkline;
  gtk_inscription_set_text (self->text, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->text), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                  -1);
  self->share = self->type == TKS_CELL_SHARE && tks_cell_is_known (value, self->type) ? value.real
                                                                                      : 0;
  self->swatch = swatch != NULL ? (GdkRGBA){ (float) swatch->red, (float) swatch->green,
                                             (float) swatch->blue, 1 }
                                : (GdkRGBA){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
