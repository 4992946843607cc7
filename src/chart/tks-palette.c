#include "chart/tks-palette.h"

/* Far apart under each common kind of colour blindness, and visible on white and on near black.
 * They are chosen from Paul Tol's qualitative schemes. */
static const guint32 band_palette[] = {
  0x4477aa, 0xee8866, 0x44aa99, 0xcc6677, 0xddcc77, 0x88ccee, 0xaa4499, 0x228833,
  0x999933, 0xffaabb, 0x6655bb, 0xbbcc33, 0x994455, 0x0099bb, 0xccaaee, 0xaa7733,
};

#define N_BAND_COLOURS G_N_ELEMENTS (band_palette)

/* Bands beyond the palette take it again, lighter and then darker. */
#define N_BAND_SHADES 3

static TksColour
rgb (guint32 hex)
{
  return (TksColour){ (hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0 };
}

TksColour
tks_colour_mix (TksColour from, TksColour to, double share)
{
  return (TksColour){
    from.red + (to.red - from.red) * share,
    from.green + (to.green - from.green) * share,
    from.blue + (to.blue - from.blue) * share,
  };
}

TksTheme
tks_theme_new (gboolean is_dark, gboolean is_high_contrast)
{
  TksColour background = rgb (is_dark ? 0x1e1e1e : 0xffffff);
  TksColour ink = rgb (is_dark ? 0xffffff : 0x000000);

  return (TksTheme){
    .is_dark = is_dark,
    .is_high_contrast = is_high_contrast,
    .background = background,
    .text = tks_colour_mix (background, ink, is_high_contrast ? 1 : 0.87),
    .dim_text = tks_colour_mix (background, ink, is_high_contrast ? 0.9 : 0.6),
    .grid = tks_colour_mix (background, ink, is_high_contrast ? 0.4 : 0.1),
    .card = rgb (is_dark ? 0x383838 : 0xffffff),
    .accent = rgb (is_dark ? 0x78aeed : 0x1c71d8),
    .running = rgb (is_dark ? 0x35756b : 0x9ad5ca),
    .collecting = rgb (is_dark ? 0x9c6242 : 0xf7c6a3),
    .heap = rgb (is_dark ? 0xd5b8f2 : 0x5b3fa8),
  };
}

TksColour
tks_colour_for_text_on (TksColour fill)
{
  /* Squaring is close enough to sRGB's curve, and 0.2 is where both contrasts are equal. */
  double luminance = 0.2126 * fill.red * fill.red + 0.7152 * fill.green * fill.green
                     + 0.0722 * fill.blue * fill.blue;
  return rgb (luminance > 0.22 ? 0x141414 : 0xffffff);
}

static double
encode_srgb (double linear)
{
  linear = CLAMP (linear, 0, 1);
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

/* In Oklch all hues of one lightness look equally light, so no module stands out by accident. */
static TksColour
oklch (double lightness, double chroma, double hue)
{
  double a = chroma * cos (hue);
  double b = chroma * sin (hue);
  double l = pow (lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow (lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow (lightness - 0.0894841775 * a - 1.2914855480 * b, 3);

  return (TksColour){
    encode_srgb (4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
    encode_srgb (-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
    encode_srgb (-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s),
  };
}

/* From 0 to 1. Names that differ in their last letter land far apart. */
static double
scatter (const char *text)
{
  guint32 hash = g_str_hash (text) * 0x9e3779b1U;
  return (guint32) ((hash ^ hash >> 15) * 0x85ebca6bU) / 4294967296.0;
}

TksColour
tks_frame_colour (const TksTheme *theme, const TksFrame *frame, gboolean by_package)
{
  double lightness = theme->is_dark ? 0.45 : 0.85;

  if (frame->kind != TKS_FRAME_CODE && *frame->package == '\0' && frame->kind != TKS_FRAME_MODULE)
    return oklch (
        lightness + (theme->is_dark ? -0.08 : 0.05) * (frame->kind == TKS_FRAME_RUNTIME ? 0.3 : 1),
        0, 0);
  return oklch (
      lightness + 0.06 * (scatter (frame->name) - 0.5), theme->is_high_contrast ? 0.11 : 0.085,
      2 * G_PI * scatter (by_package || *frame->module == '\0' ? frame->package : frame->module));
}

TksColour
tks_change_colour (const TksTheme *theme, const TksChange *change)
{
  TksColour neutral = tks_colour_mix (theme->background, theme->text, 0.13);
  double difference = tks_change_get_difference (change);

  if (!change->is_significant)
    return neutral;
  return tks_colour_mix (
      theme->background, rgb (difference > 0 ? 0xf0761f : 0x3d8be8),
      0.3 + 0.65 * fabs (difference) / MAX (change->values[TKS_BEFORE], change->values[TKS_AFTER]));
}

TksBandColours *
tks_band_colours_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
tks_band_colours_free (TksBandColours *self)
{
  g_hash_table_unref (self);
}

static guint
first_free_colour (const gboolean *is_taken, const char *name)
{
  guint wish = (guint) (scatter (name) * N_BAND_COLOURS);

  for (guint i = 0; i < N_BAND_COLOURS * N_BAND_SHADES; i++)
    {
      guint number = i / N_BAND_COLOURS * N_BAND_COLOURS + (wish + i) % N_BAND_COLOURS;
      if (!is_taken[number])
        return number;
    }
  return wish;
}

guint *
tks_band_colours_assign (TksBandColours *self, const TksSeries *series)
{
  gboolean is_taken[N_BAND_COLOURS * N_BAND_SHADES] = { FALSE };
  guint *numbers = g_new (guint, series->bands.len + 1);

  for (gsize i = 0; i < series->bands.len; i++)
    {
      gpointer known;

      numbers[i] = TKS_COLOUR_OF_OTHER;
      if (series->bands.at[i].bucket != TKS_NONE
          && g_hash_table_lookup_extended (self, series->bands.at[i].name, NULL, &known)
          && !is_taken[GPOINTER_TO_UINT (known)])
        {
          numbers[i] = GPOINTER_TO_UINT (known);
          is_taken[numbers[i]] = TRUE;
        }
    }
  for (gsize i = 0; i < series->bands.len; i++)
    if (numbers[i] == TKS_COLOUR_OF_OTHER && series->bands.at[i].bucket != TKS_NONE)
      {
        const char *name = series->bands.at[i].name;

        numbers[i] = first_free_colour (is_taken, name);
        is_taken[numbers[i]] = TRUE;
        if (!g_hash_table_contains (self, name))
          g_hash_table_insert (self, g_strdup (name), GUINT_TO_POINTER (numbers[i]));
      }
  return numbers;
}

TksColour
tks_band_colour (const TksTheme *theme, guint number)
{
  if (number == TKS_COLOUR_OF_OTHER)
    return tks_colour_mix (theme->background, theme->text, 0.3);

  TksColour colour = rgb (band_palette[number % N_BAND_COLOURS]);
  gsize shade = number / N_BAND_COLOURS;
  if (shade > 0)
    colour = tks_colour_mix (colour, rgb (shade == 1 ? 0xffffff : 0x000000), 0.35);
  return theme->is_dark ? tks_colour_mix (colour, theme->background, 0.1) : colour;
}

/* Stronger than any band, since they are thin lines over the bands. */
TksColour
tks_gauge_colour (const TksTheme *theme, TksGaugeKind kind)
{
  static const guint32 colours[TKS_N_GAUGES][2] = { { 0x1a1a1a, 0xf6f5f4 },
                                                    { 0x1c71d8, 0x78aeed },
                                                    { 0xc64600, 0xffa348 } };
  return rgb (colours[kind][theme->is_dark != FALSE]);
}

TksColour
tks_tone_colour (const TksTheme *theme, TksTone tone)
{
  static const guint32 colours[TKS_N_TONES][2] = {
    [TKS_TONE_RUNNING] = { 0x3aa392, 0x3fa796 },    [TKS_TONE_READY] = { 0xc3e6df, 0x28504a },
    [TKS_TONE_GC] = { 0xf0934f, 0xdb8647 },         [TKS_TONE_MAJOR_GC] = { 0xb8431f, 0xffc39a },
    [TKS_TONE_GC_WAITING] = { 0xfbdcc2, 0x624430 }, [TKS_TONE_GREY] = { 0xdcdbe0, 0x404046 },
    [TKS_TONE_BLUE] = { 0x8fb8e8, 0x4a76ab },       [TKS_TONE_PURPLE] = { 0xb39ddb, 0x8068b5 },
    [TKS_TONE_ROSE] = { 0xcc6677, 0xb85c6c },       [TKS_TONE_SAND] = { 0xefe3ae, 0x615a36 },
    [TKS_TONE_OLIVE] = { 0xb5b556, 0x8f8f3d },
  };
  TksColour colour = rgb (colours[tone][theme->is_dark != FALSE]);

  return theme->is_high_contrast ? tks_colour_mix (colour, theme->text, 0.15) : colour;
}
