/* Options from flags, and back. */
#include "view/options/tks-options.h"

#include "analysis/shapes/tks-query.h"
#include "base/tks-enum.h"
#include "base/tks-error.h"
#include "base/tks-units.h"

#include <glib/gi18n.h>

#define FIELD(Type, self, option) G_STRUCT_MEMBER (Type, self, (option)->offset)

static gboolean
parse_choice (gpointer self, const TksOption *option, const char *flag, const char *text,
              GError **error)
{
  int choice = tks_enum_find (option->get_choices (), text);
  g_autofree char *choices = tks_enum_join_nicks (option->get_choices (), ", ");

  if (choice >= 0)
    g_object_set (self, option->name, choice, NULL);
  return choice >= 0 || tks_fail_choice (error, flag, choices, text);
}

static void
add_text (gpointer self, const TksOption *option, const char *text)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (FIELD (GStrv, self, option) != NULL)
    g_strv_builder_addv (builder, FIELD (const char **, self, option));
  g_strv_builder_add (builder, text);

  g_auto (GStrv) texts = g_strv_builder_end (builder);
  g_object_set (self, option->name, texts, NULL);
}

static gboolean
add_transform (gpointer self, const TksOption *option, const char *text, GError **error)
{
  TksTransform *transform = tks_transform_parse (text, error);

  if (transform == NULL)
    return FALSE;

  g_autoptr (GPtrArray) transforms = tks_transforms_copy (FIELD (GPtrArray *, self, option));
  g_ptr_array_add (transforms, transform);
  g_object_set (self, option->name, transforms, NULL);
  return TRUE;
}

static gboolean
parse_property (gpointer self, const TksOption *option, const char *text, GError **error)
{
  g_autofree char *flag = g_strconcat ("--", option->name, NULL);
  gboolean counts = option->kind == TKS_OPTION_COUNT || option->kind == TKS_OPTION_COUNTS;
  guint64 number = 0;

  if (option->kind == TKS_OPTION_CHOICE)
    return parse_choice (self, option, flag, text, error);
  if (option->kind == TKS_OPTION_TRANSFORMS)
    return add_transform (self, option, text, error);
  if ((counts && !tks_parse_count (flag, text, &number, error))
      || (option->kind == TKS_OPTION_TIME && !tks_parse_time (text, &number, error)))
    return FALSE;

  if (option->kind == TKS_OPTION_SWITCH)
    g_object_set (self, option->name, TRUE, NULL);
  else if (option->kind <= TKS_OPTION_TIME)
    g_object_set (self, option->name, number, NULL);
  else if (option->kind == TKS_OPTION_TEXT)
    g_object_set (self, option->name, text, NULL);
  else
    add_text (self, option, text);
  return TRUE;
}

gboolean
tks_options_parse (gpointer self, const char *name, const char *text, GError **error)
{
  const TksOption *option = tks_options_find (self, name);

  if (option == NULL)
    return tks_fail (error, TKS_ERROR_ARGUMENT, _ ("There is no option “%s”"), name);
  if (option->kind != TKS_OPTION_SHORTHAND)
    return parse_property (self, option, text != NULL ? text : "", error);

  g_autofree char *whole = g_strconcat (option->stands_for, text, NULL);
  g_auto (GStrv) parts = g_strsplit (whole, "=", 2);
  return parse_property (self, tks_options_find (self, parts[0]), parts[1], error);
}

gboolean
tks_options_read (gpointer self, const char *const *flags, GError **error)
{
  for (; *flags != NULL; flags++)
    {
      g_auto (GStrv) parts = g_strsplit (*flags + strspn (*flags, "-"), "=", 2);

      if (parts[0] != NULL && !tks_options_parse (self, parts[0], parts[1], error))
        return FALSE;
    }
  return TRUE;
}

GStrv
tks_options_dup_texts (gpointer self, const char *name)
{
  const TksOption *option = tks_options_find (self, name);
  GPtrArray *texts = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (option->kind == TKS_OPTION_SWITCH && FIELD (gboolean, self, option))
    g_ptr_array_add (texts, g_strdup (""));
  else if (option->kind == TKS_OPTION_CHOICE)
    g_ptr_array_add (
        texts, g_strdup (tks_enum_get_nick (option->get_choices (), FIELD (int, self, option))));
  else if (option->kind == TKS_OPTION_COUNT || option->kind == TKS_OPTION_TIME)
    g_ptr_array_add (texts,
                     g_strdup_printf ("%" G_GUINT64_FORMAT "%s", FIELD (guint64, self, option),
                                      option->kind == TKS_OPTION_TIME ? "ns" : ""));
  else if (option->kind == TKS_OPTION_TEXT && FIELD (char *, self, option) != NULL)
    g_ptr_array_add (texts, g_strdup (FIELD (char *, self, option)));
  else if (option->kind == TKS_OPTION_TRANSFORMS && FIELD (GPtrArray *, self, option) != NULL)
    g_ptr_array_extend (texts, FIELD (GPtrArray *, self, option),
                        (GCopyFunc) (GCallback) tks_transform_dup_text, NULL);
  else if (option->kind == TKS_OPTION_TEXTS || option->kind == TKS_OPTION_COUNTS)
    for (GStrv text = FIELD (GStrv, self, option); text != NULL && *text != NULL; text++)
      g_ptr_array_add (texts, g_strdup (*text));
  return (GStrv) g_ptr_array_free (texts, FALSE);
}

/* By a shorthand, if there is one. */
static char *
spell (const GPtrArray *options, const TksOption *option, const char *text)
{
  g_autofree char *whole = g_strjoin ("=", option->name,
                                      option->kind != TKS_OPTION_SWITCH ? text : NULL, NULL);

  for (guint i = 0; i < options->len; i++)
    {
      const TksOption *other = options->pdata[i];

      if (other->stands_for != NULL && g_str_has_prefix (whole, other->stands_for))
        return g_strconcat ("--", other->name, other->argument != NULL ? "=" : NULL,
                            whole + strlen (other->stands_for), NULL);
    }
  return g_strconcat ("--", whole, NULL);
}

GStrv
tks_options_write (gpointer self)
{
  g_autoptr (GObject) plain = g_object_new (G_OBJECT_TYPE (self), NULL);
  g_autoptr (GPtrArray) options = tks_options_list (self);
  GPtrArray *flags = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < options->len; i++)
    {
      const TksOption *option = options->pdata[i];
      g_auto (GStrv) texts = tks_options_dup_texts (self, option->name);
      g_auto (GStrv) initial = tks_options_dup_texts (plain, option->name);

      if (!g_strv_equal ((const char *const *) texts, (const char *const *) initial))
        for (GStrv text = texts; *text != NULL; text++)
          g_ptr_array_add (flags, spell (options, option, *text));
    }
  return (GStrv) g_ptr_array_free (flags, FALSE);
}
