#include "chart/tks-canvas.h"

#define FONT_SCALE 0.86
#define MAX_CACHED_LAYOUTS 4096

/* No screen shows more of one line. */
#define MAX_TEXT_BYTES 1000

static PangoLayout *
layout_for (TksCanvas *self, const char *text, TksTextStyle style)
{
  gboolean is_bold = (style & TKS_TEXT_BOLD) != 0;
  PangoLayout *layout = g_hash_table_lookup (self->layouts[is_bold], text);

  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->layouts[is_bold]) >= MAX_CACHED_LAYOUTS)
    g_hash_table_remove_all (self->layouts[is_bold]);

  g_autoptr (GString) printable = g_string_new (NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  tks_string_append_printable (printable, text, (gssize) strnlen (text, MAX_TEXT_BYTES));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));

  layout = pango_layout_new (self->context);
  pango_layout_set_font_description (layout, self->fonts[is_bold]);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, printable->str, (int) printable->len);
  g_hash_table_insert (self->layouts[is_bold], g_strdup (text), layout);
  return layout;
}

TksCanvas *
tks_canvas_new (PangoContext *context, TksTheme theme)
{
  TksCanvas *self = g_new0 (TksCanvas, 1);
  int height;

  self->theme = theme;
  self->context = g_object_ref (context);
  self->context_serial = pango_context_get_serial (context);
  for (gsize is_bold = 0; is_bold < 2; is_bold++)
    {
      PangoFontDescription *font = pango_font_description_copy (
          pango_context_get_font_description (context));
      double size = FONT_SCALE * pango_font_description_get_size (font);

      if (pango_font_description_get_size_is_absolute (font))
        pango_font_description_set_absolute_size (font, size);
      else
        pango_font_description_set_size (font, (int) size);
      pango_font_description_set_weight (font, is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
      self->fonts[is_bold] = font;
      self->layouts[is_bold] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                      g_object_unref);
    }

  PangoLayout *sample = layout_for (self, "Ag", TKS_TEXT_PLAIN);
  pango_layout_get_pixel_size (sample, NULL, &height);
  self->line_height = height;
  self->baseline = round (pango_units_to_double (pango_layout_get_baseline (sample)));
  return self;
}

TksCanvas *
tks_canvas_new_offscreen (TksTheme theme)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string ("Cantarell, Sans 11");

  pango_context_set_font_description (context, font);
  TksCanvas *self = tks_canvas_new (context, theme);
  pango_font_description_free (font);
  g_object_unref (context);
  return self;
}

void
tks_canvas_free (TksCanvas *self)
{
  for (gsize i = 0; i < 2; i++)
    {
      g_hash_table_unref (self->layouts[i]);
      pango_font_description_free (self->fonts[i]);
    }
  g_object_unref (self->context);
  g_free (self);
}

gboolean
tks_canvas_is_current (const TksCanvas *self, PangoContext *context)
{
  return context == self->context && pango_context_get_serial (context) == self->context_serial;
}

static double
width_of (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

double
tks_canvas_measure (TksCanvas *self, const char *text, TksTextStyle style)
{
  return width_of (layout_for (self, text, style));
}

/* Returns NULL if not even one character fits. */
static PangoLayout *
shorten (TksCanvas *self, const char *text, TksTextStyle style, double width)
{
  double room = width - tks_canvas_measure (self, "…", style);
  PangoLayout *whole = layout_for (self, text, style);
  int length = 0;

  if (room > 0)
    pango_layout_line_x_to_index (pango_layout_get_line_readonly (whole, 0),
                                  pango_units_from_double (room), &length, NULL);
  if (length == 0)
    return NULL;

  g_autofree char *start = g_strdup_printf ("%.*s…", length, pango_layout_get_text (whole));
  return layout_for (self, start, style);
}

void
tks_canvas_text (TksCanvas *self, const char *text, TksRect box, TksColour colour,
                 TksTextStyle style)
{
  PangoLayout *layout = layout_for (self, text, style);

  if (width_of (layout) > box.width + 0.5)
    layout = shorten (self, text, style, box.width);
  if (layout == NULL)
    return;

  double slack = box.width - width_of (layout);
  double x = box.x + (style & TKS_TEXT_RIGHT ? slack : style & TKS_TEXT_CENTRE ? slack / 2 : 0);
  tks_canvas_set_colour (self, colour, 1);
  cairo_move_to (self->cr, round (x),
                 floor (box.y + (box.height - self->line_height) / 2) + self->baseline);
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (layout, 0));
  cairo_new_path (self->cr);
}

void
tks_canvas_set_colour (TksCanvas *self, TksColour colour, double alpha)
{
  cairo_set_source_rgba (self->cr, colour.red, colour.green, colour.blue, alpha);
}

void
tks_canvas_name (TksCanvas *self, const char *name, const char *module, const char *package,
                 TksRect box, TksColour colour, TksColour dim, TksTextStyle style)
{
  const char *origins[] = { module, g_strcmp0 (package, "main") != 0 ? package : NULL };
  double used = tks_canvas_measure (self, name, style);

  tks_canvas_text (self, name, box, colour, style);
  for (gsize i = 0; i < G_N_ELEMENTS (origins) && used < box.width; i++)
    if (origins[i] != NULL && *origins[i] != '\0' && !g_str_equal (origins[i], name))
      {
        double start = used + 0.5 * self->line_height;

        used = start + tks_canvas_measure (self, origins[i], TKS_TEXT_PLAIN);
        if (used <= box.width)
          tks_canvas_text (self, origins[i],
                           (TksRect){ box.x + start, box.y, box.width - start, box.height }, dim,
                           TKS_TEXT_PLAIN);
      }
}

void
tks_canvas_fill (TksCanvas *self, TksRect box, TksColour colour, double alpha)
{
  tks_canvas_set_colour (self, colour, alpha);
  cairo_rectangle (self->cr, box.x, box.y, box.width, box.height);
  cairo_fill (self->cr);
}

void
tks_canvas_rounded_box (TksCanvas *self, TksRect box, double radius)
{
  radius = MAX (MIN (radius, MIN (box.width, box.height) / 2), 0);

  double left = box.x + radius;
  double right = box.x + box.width - radius;
  double top = box.y + radius;
  double bottom = box.y + box.height - radius;
  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (self->cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (self->cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, left, top, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

double
tks_canvas_swatch (TksCanvas *self, double x, double y, double height, TksColour colour)
{
  double side = round (0.62 * self->line_height);

  tks_canvas_rounded_box (self, (TksRect){ round (x), round (y + (height - side) / 2), side, side },
                          2.5);
  tks_canvas_set_colour (self, colour, 1);
  cairo_fill (self->cr);
  return side + 6;
}

void
tks_canvas_clip (TksCanvas *self, TksRect box)
{
  cairo_save (self->cr);
  cairo_rectangle (self->cr, box.x, box.y, box.width, box.height);
  cairo_clip (self->cr);
}
