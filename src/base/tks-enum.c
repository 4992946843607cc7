#include "base/tks-enum.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

const char *
tks_enum_get_nick (GType type, int value)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value (klass, value);

  return found != NULL ? found->value_nick : NULL;
}

int
tks_enum_find (GType type, const char *nick)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value_by_nick (klass, nick);

  return found != NULL ? found->value : -1;
}

char *
tks_enum_join_nicks (GType type, const char *separator)
{
  GString *list = g_string_new (tks_enum_get_nick (type, 0));

  for (int i = 1; tks_enum_get_nick (type, i) != NULL; i++)
    g_string_append (g_string_append (list, separator), tks_enum_get_nick (type, i));
  return g_string_free (list, FALSE);
}

gboolean
tks_fail_choice (GError **error, const char *flag, const char *choices, const char *text)
{
  return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s takes one of %s, not “%s”"), flag, choices,
                   text);
}
