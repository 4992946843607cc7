#include "base/tks-units.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>

typedef struct
{
  const char *symbol;
  guint64 size;
} Unit;

static const Unit byte_units[] = {
  { N_ ("B"), 1 },
  { N_ ("KiB"), 1ULL << 10 },
  { N_ ("MiB"), 1ULL << 20 },
  { N_ ("GiB"), 1ULL << 30 },
  { N_ ("TiB"), 1ULL << 40 },
  { NULL },
};

static const Unit time_units[] = {
  { N_ ("ns"), 1 }, { N_ ("µs"), 1000 }, { N_ ("ms"), 1000000 }, { N_ ("s"), 1000000000 }, { NULL },
};

static const Unit *
unit_for (const Unit *units, double magnitude)
{
  while (units[1].symbol != NULL && magnitude >= (double) units[1].size * 0.9995)
    units++;
  return units;
}

static char *
format_three_digits (const Unit *units, double amount)
{
  const Unit *unit = unit_for (units, fabs (amount));
  double scaled = amount / (double) unit->size;
  int decimals = unit->size == 1 ? 0 : (fabs (scaled) < 99.95) + (fabs (scaled) < 9.995);

  return g_strdup_printf ("%.*f %s", decimals, scaled, _ (unit->symbol));
}

char *
tks_format_count (guint64 count)
{
  const char *separator = nl_langinfo (THOUSEP);
  GString *text = g_string_new (NULL);

  /* The C locale groups nothing, which makes byte counts unreadable. */
  if (*separator == '\0' || !g_utf8_validate (separator, -1, NULL))
    separator = *nl_langinfo (RADIXCHAR) == ',' ? " " : ",";
  g_string_printf (text, "%" G_GUINT64_FORMAT, count);
  for (gssize i = (gssize) text->len - 3; i > 0; i -= 3)
    g_string_insert (text, i, separator);
  return g_string_free (text, FALSE);
}

char *
tks_format_bytes (double bytes)
{
  return format_three_digits (byte_units, bytes);
}

char *
tks_format_duration (double ns)
{
  guint64 seconds = (guint64) (CLAMP (ns, 0, 1.8e19) / 1e9);

  if (seconds >= 3600)
    return g_strdup_printf (_ ("%u h %02u min"), (guint) (seconds / 3600),
                            (guint) (seconds / 60 % 60));
  if (seconds >= 600)
    return g_strdup_printf (_ ("%u min %02u s"), (guint) (seconds / 60), (guint) (seconds % 60));
  return format_three_digits (time_units, ns);
}

char *
tks_format_share (double share)
{
  /* Translators: a percentage, such as 12.3%. */
  return g_strdup_printf (_ ("%.1f%%"), share * 100);
}

char *
tks_format_growth (double bytes_per_s)
{
  g_autofree char *bytes = tks_format_bytes (fabs (bytes_per_s));
  const char *sign = bytes_per_s < 0 ? "−" : "+";

  /* Translators: a sign, then a size per second, such as +1.18 MiB/s. */
  return g_strdup_printf (_ ("%s%s/s"), fabs (bytes_per_s) < 0.5 ? "" : sign, bytes);
}

char *
tks_format_byte_seconds (double byte_seconds)
{
  g_autofree char *bytes = tks_format_bytes (byte_seconds);

  /* Translators: a size times a time in seconds, such as 1.18 MiB·s. */
  return g_strdup_printf (_ ("%s·s"), bytes);
}

static char *
format_to_resolution (const Unit *units, double amount, double magnitude, double resolution)
{
  const Unit *unit = unit_for (units, MAX (magnitude, resolution));
  double size = (double) unit->size;
  int decimals = (int) ceil (log10 (size / MAX (resolution, 1)) - 1e-6);

  return g_strdup_printf ("%.*f %s", MAX (decimals, 0), amount / size, _ (unit->symbol));
}

char *
tks_format_instant (double ns, double resolution_ns)
{
  return format_to_resolution (time_units, ns, ns, resolution_ns);
}

char *
tks_format_time_tick (double ns, double largest_ns, double step_ns)
{
  return format_to_resolution (time_units, ns, largest_ns, step_ns);
}

char *
tks_format_bytes_tick (double bytes, double largest, double step)
{
  return format_to_resolution (byte_units, bytes, largest, step);
}

/* The largest gets three digits, and one more decimal is added for the sake of the least. */
static char *
format_among (const Unit *unit, double amount, TksMagnitudes others)
{
  double size = (double) unit->size;
  int decimals = (others.largest / size < 99.95) + (others.largest / size < 9.995);

  decimals = unit->size == 1 ? 0 : decimals + (others.least / size < pow (10, -decimals));

  double step = pow (10, -decimals);
  gboolean vanishes = amount > 0 && amount / size < step / 2;
  return g_strdup_printf ("%s%.*f %s", vanishes ? "<" : "", decimals,
                          vanishes ? step : amount / size, _ (unit->symbol));
}

/* 1450 ms beside 4 ms reads better than 1.450 s beside 0.004 s. */
char *
tks_format_duration_among (double ns, TksMagnitudes others)
{
  return format_among (
      unit_for (time_units, MAX (others.largest / 10, MIN (others.least * 100, others.largest))),
      ns, others);
}

char *
tks_format_bytes_among (double bytes, TksMagnitudes others)
{
  return format_among (unit_for (byte_units, others.largest), bytes, others);
}

static guint64
typed_unit_size (const char *symbol)
{
  static const Unit typed_units[] = {
    { "ns", 1 },
    { "us", 1000 },
    { "µs", 1000 },
    { "μs", 1000 },
    { "ms", 1000000 },
    { "s", 1000000000 },
    { "", 1000000000 },
    { "m", 60000000000 },
    { "min", 60000000000 },
    { "h", 3600000000000 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (typed_units); i++)
    if (g_str_equal (symbol, typed_units[i].symbol))
      return typed_units[i].size;
  return 0;
}

gboolean
tks_parse_time (const char *text, guint64 *ns, GError **error)
{
  static const char digits[] = "0123456789";
  gsize n_whole = strspn (text, digits);
  const char *fraction = text + n_whole + (text[n_whole] == '.');
  gsize n_fraction = strspn (fraction, digits);
  const char *symbol = fraction + n_fraction;
  guint64 size = typed_unit_size (symbol + strspn (symbol, " "));
  guint64 fraction_ns = 0;

  /* Integers throughout: a double would move a typed time off the event that it names. */
  for (gsize i = n_fraction; i > 0; i--)
    fraction_ns = (fraction_ns + (guint64) (fraction[i - 1] - '0') * size) / 10;

  guint64 whole = n_whole > 0 ? g_ascii_strtoull (text, NULL, 10) : 0;
  if (size == 0 || n_whole + n_fraction == 0 || !g_uint64_checked_mul (ns, whole, size)
      || !g_uint64_checked_add (ns, *ns, fraction_ns))
    return tks_fail (error, TKS_ERROR_ARGUMENT,
                     _ ("“%s” is not a time. Write one like 1.5s or 200ms"), text);
  return TRUE;
}

guint64
tks_parse_byte_unit (const char *symbol)
{
  static const Unit decimal_units[] = {
    { "kB", 1000 }, { "MB", 1000000 }, { "GB", 1000000000 }, { "TB", 1000000000000 }, { NULL }
  };
  const Unit *const lists[] = { byte_units, decimal_units };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const Unit *unit = lists[i]; unit->symbol != NULL; unit++)
      if (g_ascii_strcasecmp (symbol, unit->symbol) == 0)
        return unit->size;
  return 0;
}

gboolean
tks_parse_address (const char *text, guint64 *address)
{
  return text != NULL && g_ascii_strncasecmp (text, "0x", 2) == 0
         && g_ascii_string_to_unsigned (text + 2, 16, 0, G_MAXUINT64, address, NULL);
}

gboolean
tks_parse_count (const char *flag, const char *text, guint64 *count, GError **error)
{
  return g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, count, NULL)
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s takes a whole number, not “%s”"), flag,
                      text);
}
