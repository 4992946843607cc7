#include "analysis/shapes/tks-cell.h"

#include "base/tks-column.h"
#include "base/tks-strings.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

gboolean
tks_cell_is_known (TksCell self, TksCellType type)
{
  if (type == TKS_CELL_TEXT)
    return self.text != NULL && *self.text != '\0';
  if (type == TKS_CELL_SPARKLINE)
    return FALSE;
  return tks_cell_type_is_real (type) ? isfinite (self.real) : self.amount != TKS_UNKNOWN;
}

static char *
format_size (double size, TksCellType type)
{
  if (type == TKS_CELL_BYTES_CHANGE)
    return tks_format_bytes (size);
  if (type == TKS_CELL_DURATION_CHANGE)
    return tks_format_duration (size);
  return type == TKS_CELL_SHARE_CHANGE ? tks_format_share (size)
                                       : tks_format_count (tks_round_amount (size));
}

static char *
format_change (double change, TksCellType type)
{
  g_autofree char *size = format_size (fabs (change), type);

  return g_strconcat (change > 0 ? "+" : change < 0 ? "−" : "", size, NULL);
}

char *
tks_cell_format (TksCell self, TksCellType type)
{
  if (!tks_cell_is_known (self, type))
    return g_strdup ("");

  switch (type)
    {
    case TKS_CELL_TEXT:
      return tks_printable (self.text);
    case TKS_CELL_FLAG:
      return g_strdup (self.amount ? _ ("yes") : _ ("no"));
    case TKS_CELL_ID:
      return g_strdup_printf ("%" G_GUINT64_FORMAT, self.amount);
    case TKS_CELL_COUNT:
      return tks_format_count (self.amount);
    case TKS_CELL_BYTES:
      return tks_format_bytes ((double) self.amount);
    case TKS_CELL_DURATION:
      return tks_format_duration ((double) self.amount);
    case TKS_CELL_INSTANT:
      return tks_format_instant ((double) self.amount, self.amount >= 1000000000 ? 1e6 : 1e3);
    case TKS_CELL_SHARE:
      return tks_format_share (self.real);
    case TKS_CELL_GROWTH:
      return tks_format_growth (self.real);
    case TKS_CELL_RATIO:
      return g_strdup_printf ("%.2f", self.real);
    case TKS_CELL_BYTE_SECONDS:
      return tks_format_byte_seconds (self.real);
    case TKS_CELL_COUNT_CHANGE:
    case TKS_CELL_BYTES_CHANGE:
    case TKS_CELL_DURATION_CHANGE:
    case TKS_CELL_SHARE_CHANGE:
      return format_change (self.real, type);
    case TKS_CELL_SPARKLINE:
      break;
    }
  g_return_val_if_reached (NULL);
}

char *
tks_cell_format_among (TksCell self, TksCellType type, TksMagnitudes others)
{
  gboolean is_time = type == TKS_CELL_DURATION || type == TKS_CELL_DURATION_CHANGE;
  gboolean is_size = type == TKS_CELL_BYTES || type == TKS_CELL_BYTES_CHANGE
                     || type == TKS_CELL_GROWTH;

  if (type == TKS_CELL_INSTANT && tks_cell_is_known (self, type))
    return tks_format_time_tick ((double) self.amount, others.largest,
                                 others.largest >= 1e9 ? 1e6 : 1e3);
  if (!tks_cell_is_known (self, type) || (!is_time && !is_size))
    return tks_cell_format (self, type);

  double value = tks_cell_type_is_real (type) ? self.real : (double) self.amount;
  g_autofree char *text = (is_time ? tks_format_duration_among
                                   : tks_format_bytes_among) (fabs (value), others);
  const char *sign = value < 0 ? "−" : "+";

  if (!tks_cell_type_is_real (type) || value == 0 || *text == '<')
    sign = "";
  return type == TKS_CELL_GROWTH ? g_strdup_printf (_ ("%s%s/s"), sign, text)
                                 : g_strconcat (sign, text, NULL);
}

char *
tks_cell_format_plain (TksCell self, TksCellType type)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (!tks_cell_is_known (self, type))
    return g_strdup ("");
  if (type == TKS_CELL_TEXT || type == TKS_CELL_FLAG)
    return g_strdup (type == TKS_CELL_TEXT ? self.text : self.amount ? "true" : "false");
  if (!tks_cell_type_is_real (type))
    return g_strdup_printf ("%" G_GUINT64_FORMAT, self.amount);
  return g_strdup (
      g_ascii_formatd (number, sizeof number, "%.15g", round (self.real * 1e4) / 1e4 + 0.0));
}

/* Names that are numbers, as eras are, go by their value. */
static int
compare_texts (const char *a, const char *b)
{
  if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b)
      && strspn (a, "0123456789") != strspn (b, "0123456789"))
    return TKS_COMPARE (strspn (a, "0123456789"), strspn (b, "0123456789"));
  return g_ascii_strcasecmp (a, b);
}

int
tks_cell_compare (TksCell a, TksCell b, TksCellType type)
{
  gboolean a_is_known = tks_cell_is_known (a, type);
  gboolean b_is_known = tks_cell_is_known (b, type);

  if (!a_is_known || !b_is_known)
    return TKS_COMPARE (a_is_known, b_is_known);
  if (type == TKS_CELL_TEXT)
    return compare_texts (a.text, b.text);
  if (type >= TKS_CELL_COUNT_CHANGE)
    return TKS_COMPARE (fabs (a.real), fabs (b.real));
  return tks_cell_type_is_real (type) ? TKS_COMPARE (a.real, b.real)
                                      : TKS_COMPARE (a.amount, b.amount);
}
