#include "program/tks-spelling.h"

#include <string.h>

#define DIGITS "0123456789"
#define MAX_TUPLE 64

void
tks_qualified_clear (TksQualified *self)
{
  g_clear_pointer (&self->unit, g_free);
  g_clear_pointer (&self->module, g_free);
  g_clear_pointer (&self->name, g_free);
}

static void
append_tuple (GString *text, guint64 arity, gboolean is_unboxed)
{
  g_string_append (text, is_unboxed ? "(#" : "(");
  for (guint64 i = 1; i < MIN (arity, MAX_TUPLE); i++)
    g_string_append_c (text, ',');
  g_string_append (text, is_unboxed ? "#)" : ")");
}

static char *
z_decode (const char *at)
{
  static const char codes[] =
      "za&zb|zc^zd$ze=zg>zh#zi.zl<zm-zn!zp+zq'zr\\zs/zt*zu_zv%zzzZL(ZR)ZM[ZN]ZC:ZZZ";
  GString *text = g_string_new (NULL);

  while (*at != '\0')
    {
      const char *code = codes;
      char *end;

      if ((*at == 'z' || *at == 'Z') && g_ascii_isdigit (at[1]))
        {
          guint64 number = g_ascii_strtoull (at + 1, &end, *at == 'z' ? 16 : 10);

          if (*at == 'Z')
            append_tuple (text, number, *end == 'H');
          else if (number > 0 && number <= 0x10ffff && g_unichar_validate ((gunichar) number))
            g_string_append_unichar (text, (gunichar) number);
          at = end + (*end != '\0');
          continue;
        }
      while (*code != '\0' && (code[0] != at[0] || code[1] != at[1]))
        code += 3;
      g_string_append_c (text, *code != '\0' ? code[2] : *at);
      at += *code != '\0' ? 2 : 1;
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_module (const char *text)
{
  return g_ascii_isupper (*text) && strstr (text, "zm") == NULL;
}

gboolean
tks_qualified_read_symbol (TksQualified *self, const char *symbol)
{
  gboolean is_private = *symbol == '_' && g_str_has_suffix (symbol, "_entry");

  if (!is_private && !g_str_has_suffix (symbol, "_info") && !g_str_has_suffix (symbol, "_slow"))
    return FALSE;

  g_auto (GStrv) parts = g_strsplit (symbol + is_private, "_", -1);
  guint module = is_module (parts[0]) ? 0 : 1;
  if (g_strv_length (parts) < module + 3 || g_str_equal (parts[0], "stg")
      || !g_ascii_isupper (*parts[module]))
    return FALSE;
  *self = (TksQualified){ z_decode (module > 0   ? parts[0]
                                    : is_private ? ""
                                                 : "main"),
                          z_decode (parts[module]), z_decode (parts[module + 1]), is_private };

  /* The selector of a field is $fld:Constructor:field, or with duplicates once
   * $sel:field:Constructor. */
  g_auto (GStrv) selector = g_strsplit (self->name, ":", 3);
  if (g_strv_length (selector) == 3
      && (g_str_has_suffix (selector[0], "$fld") || g_str_has_suffix (selector[0], "$sel")))
    {
      g_free (self->name);
      self->name = g_strdup (selector[g_str_has_suffix (selector[0], "$fld") ? 2 : 1]);
    }
  return TRUE;
}

/* The name can be an operator with dots and colons of its own. */
gboolean
tks_qualified_read (TksQualified *self, const char *text)
{
  gsize unit_length = strcspn (text, ":");
  gboolean has_unit = text[unit_length] == ':' && g_ascii_isupper (text[unit_length + 1]);
  const char *module = has_unit ? text + unit_length + 1 : text;
  const char *end = module;

  for (const char *at = module; g_ascii_isupper (*at);)
    {
      while (g_ascii_isalnum (*at) || *at == '_' || *at == '\'' || (guchar) *at > 127)
        at++;
      if (*at != '.' || at[1] == '\0')
        break;
      end = at++;
    }
  if (end == module)
    return FALSE;
  *self = (TksQualified){ g_strndup (text, has_unit ? unit_length : 0),
                          g_strndup (module, (gsize) (end - module)), g_strdup (end + 1) };
  return TRUE;
}

static gsize
measure_without_number (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  return length;
}

static gboolean
lists_word (const char *words, const char *word, gsize length)
{
  g_autofree char *needle = g_strdup_printf (" %.*s ", (int) length, word);

  return strstr (words, needle) != NULL;
}

/* GHC joins the class and the type without a mark, so only a method can tell where one ends. */
static char *
spell_method (const char *instance, const char *method)
{
  static const char *const classes[][2] = {
    { "Alternative", " empty <|> some many " },
    { "Applicative", " pure <*> liftA2 *> <* " },
    { "Binary", " put get putList " },
    { "Bits", " .&. .|. xor complement shift shiftL shiftR testBit popCount " },
    { "Enum", " succ pred toEnum fromEnum enumFrom enumFromThen enumFromTo enumFromThenTo " },
    { "Eq", " == /= " },
    { "Foldable",
      " fold foldMap foldMap' foldr foldr' foldl foldl' foldr1 foldl1 toList null length elem maximum minimum sum product " },
    { "Fractional", " / recip fromRational " },
    { "FromJSON", " parseJSON parseJSONList " },
    { "Functor", " fmap <$ " },
    { "Hashable", " hash hashWithSalt " },
    { "Integral", " quot rem div mod quotRem divMod toInteger " },
    { "Monad", " >>= >> return " },
    { "Monoid", " mempty mappend mconcat " },
    { "NFData", " rnf " },
    { "Num", " + - * negate abs signum fromInteger " },
    { "Ord", " compare < <= > >= max min " },
    { "Read", " readsPrec readList readPrec readListPrec " },
    { "Semigroup", " <> sconcat stimes " },
    { "Show", " showsPrec show showList " },
    { "ToJSON", " toJSON toEncoding toJSONList toEncodingList " },
    { "Traversable", " traverse sequenceA mapM sequence " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      if (!g_str_has_prefix (instance, classes[i][0]))
        continue;

      const char *type = instance + strlen (classes[i][0]);
      gsize length = lists_word (classes[i][1], method, strlen (method))
                         ? strlen (method)
                         : measure_without_number (method);
      if (lists_word (classes[i][1], method, length))
        return g_strdup_printf ("%.*s (%s %s)", (int) length, method, classes[i][0],
                                g_str_equal (type, "[]") ? "List" : type);
    }
  return g_strdup_printf ("%s (instance %s)", method, instance);
}

static const char *
skip_prefixes (const char *name)
{
  /* Workers, specialisations, wrappers, pattern synonyms, methods and floated bindings. */
  static const char *const prefixes[] = { "$w", "$s", "$W", "$b", "$m", "$c", "$dm", "poly_" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes);)
    if (g_str_has_prefix (name, prefixes[i]) && name[strlen (prefixes[i])] != '\0')
      {
        name += strlen (prefixes[i]);
        i = 0;
      }
    else
      i++;
  return name;
}

static gboolean
is_made_up (const char *name, gboolean is_private)
{
  return *name == '\0' || (*name == '$' && g_ascii_isalpha (name[1]))
         || lists_word (is_private ? " lvl sat ds eta wild ipv ww " : " lvl ", name,
                        measure_without_number (name));
}

/* What is floated out of a binding has that one's name in front. */
static char *
spell_plain_binding (const char *name, gboolean is_private)
{
  const char *floated = strstr (name, "_$");
  const char *last = strrchr (name, '_');

  if (floated == NULL && last != NULL && last > name
      && lists_word (" go lvl ds eta ", last + 1, measure_without_number (last + 1)))
    floated = last;
  g_autofree char *own = g_strndup (name,
                                    floated != NULL ? (gsize) (floated - name) : strlen (name));

  return is_made_up (own, is_private) ? NULL : g_steal_pointer (&own);
}

char *
tks_spell_binding (const char *name, gboolean is_private)
{
  name = skip_prefixes (name);
  if (!g_str_has_prefix (name, "$f") || !g_ascii_isupper (name[2]))
    return spell_plain_binding (name, is_private);

  const char *member = strstr (name, "_$") != NULL ? strstr (name, "_$")
                                                   : name + strcspn (name, "_");
  g_autofree char *instance = g_strndup (name + 2, (gsize) (member - name) - 2);

  /* One that is specialised from another instance has that one's name in between. */
  member = g_strrstr (member, "_$c") != NULL ? g_strrstr (member, "_$c") : member;

  g_autofree char *method = *member != '\0' ? spell_plain_binding (skip_prefixes (member + 1), TRUE)
                                            : NULL;

  return method != NULL ? spell_method (instance, method)
                        : g_strconcat ("instance ", instance, NULL);
}

/* A person can name a function fold_rev, so a unique in small letters alone needs a second sign. */
static char *
spell_with_unique (const char *name)
{
  const char *mark = strrchr (name, '_');
  gsize length = mark != NULL ? strlen (mark + 1) : 0;

  if (length < 3 || length > 6 || strchr ("rsc", mark[1]) == NULL || mark == name)
    return tks_spell_binding (name, FALSE);

  g_autofree char *stem = g_strndup (name, (gsize) (mark - name));
  if (mark[1] == 'c' && g_str_equal (stem, "block"))
    return NULL;

  g_autofree char *spelled = tks_spell_binding (stem, TRUE);
  gboolean is_a_word = strspn (mark + 1, "abcdefghijklmnopqrstuvwxyz") == length;
  return spelled != NULL && (is_a_word || mark[1] == 'c') ? tks_spell_binding (name, FALSE)
                                                          : g_steal_pointer (&spelled);
}

char *
tks_spell_table (const char *table_name)
{
  g_autofree char *name = g_strndup (
      table_name,
      strlen (table_name) - (g_str_has_suffix (table_name, "_info") ? strlen ("_info") : 0));

  return spell_with_unique (name);
}

char *
tks_spell_cost_centre (const char *label)
{
  gboolean is_caf = g_str_has_prefix (label, "CAF:");
  g_autofree char *spelled = NULL;

  if (is_caf)
    spelled = spell_with_unique (label + strlen ("CAF:"));
  else if (strchr (label, '$') != NULL)
    spelled = tks_spell_binding (label, FALSE);

  if (is_caf)
    return g_strjoin (":", "CAF", spelled, NULL);
  return g_strdup (spelled != NULL ? spelled : label);
}

char *
tks_spell_constructor (const char *name)
{
  if (*name == ':')
    return g_strdup_printf ("(%s)", name);
  if (!g_str_has_prefix (name, "Tuple") || measure_without_number (name) != strlen ("Tuple")
      || name[strlen ("Tuple")] == '\0')
    return g_strdup (name);

  GString *text = g_string_new (NULL);
  append_tuple (text, g_ascii_strtoull (name + strlen ("Tuple"), NULL, 10), FALSE);
  return g_string_free (text, FALSE);
}

/* The C compiler adds such as .part.0 to its copies of a function. */
char *
tks_spell_routine (const char *symbol)
{
  gsize length = *symbol != '\0' ? strcspn (symbol + 1, ".@") + 1 : 0;

  if (g_str_has_prefix (symbol, "stg_")
      && (g_str_has_suffix (symbol, "_info") || g_str_has_suffix (symbol, "_fast")))
    length = strlen (symbol) - strlen ("_info");
  if (g_str_has_prefix (symbol, "stg_") && g_str_has_suffix (symbol, "zh"))
    return z_decode (symbol + strlen ("stg_"));
  return g_strndup (symbol, length);
}

const char *
tks_spell_module (const char *module)
{
  if (g_str_equal (module, "GHC.Tuple.Prim"))
    return "GHC.Tuple";
  return g_str_equal (module, ":Main") ? "Main" : module;
}

char *
tks_spell_package (const char *unit)
{
  const char *dash = strchr (unit, '-');

  /* A part of a package's name has a letter, and a version has none. */
  while (dash != NULL && dash + 1 + strspn (dash + 1, DIGITS ".") != strchrnul (dash + 1, '-'))
    dash = strchr (dash + 1, '-');
  return g_strndup (unit, dash != NULL ? (gsize) (dash - unit) : strlen (unit));
}
