#include "view/options/tks-options.h"

#include "analysis/shapes/tks-search.h"

#include <glib/gi18n.h>

G_DEFINE_TYPE (TksOptions, tks_options, G_TYPE_OBJECT)

#define ROW_QUARK g_quark_from_static_string ("tks-option")

static void
get_property (GObject *self, guint id, GValue *value, GParamSpec *spec)
{
  const TksOption *option = g_param_spec_get_qdata (spec, ROW_QUARK);
  gpointer field = G_STRUCT_MEMBER_P (self, option->offset);

  if (option->kind == TKS_OPTION_SWITCH)
    g_value_set_boolean (value, *(gboolean *) field);
  else if (option->kind == TKS_OPTION_CHOICE)
    g_value_set_enum (value, *(int *) field);
  else if (option->kind <= TKS_OPTION_TIME)
    g_value_set_uint64 (value, *(guint64 *) field);
  else if (option->kind == TKS_OPTION_TEXT)
    g_value_set_string (value, *(char **) field);
  else
    g_value_set_boxed (value, *(gpointer *) field);
}

static void
clear_field (GObject *self, const TksOption *option)
{
  gpointer field = G_STRUCT_MEMBER_P (self, option->offset);

  if (option->kind == TKS_OPTION_TEXT)
    g_clear_pointer ((char **) field, g_free);
  else if (option->kind == TKS_OPTION_TRANSFORMS)
    g_clear_pointer ((GPtrArray **) field, g_ptr_array_unref);
  else if (option->kind == TKS_OPTION_TEXTS || option->kind == TKS_OPTION_COUNTS)
    g_clear_pointer ((GStrv *) field, g_strfreev);
}

static void
set_property (GObject *self, guint id, const GValue *value, GParamSpec *spec)
{
  const TksOption *option = g_param_spec_get_qdata (spec, ROW_QUARK);
  gpointer field = G_STRUCT_MEMBER_P (self, option->offset);
  g_auto (GValue) before = G_VALUE_INIT;

  get_property (self, id, g_value_init (&before, spec->value_type), spec);
  if (g_param_values_cmp (spec, &before, value) == 0)
    return;

  clear_field (self, option);
  if (option->kind == TKS_OPTION_SWITCH)
    *(gboolean *) field = g_value_get_boolean (value);
  else if (option->kind == TKS_OPTION_CHOICE)
    *(int *) field = g_value_get_enum (value);
  else if (option->kind <= TKS_OPTION_TIME)
    *(guint64 *) field = g_value_get_uint64 (value);
  else
    *(gpointer *) field = option->kind == TKS_OPTION_TEXT ? g_value_dup_string (value)
                                                          : g_value_dup_boxed (value);
  g_object_notify_by_pspec (self, spec);
}

static GParamSpec *
new_spec (const TksOption *option)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_EXPLICIT_NOTIFY
                      | G_PARAM_STATIC_STRINGS;

  if (option->kind == TKS_OPTION_SWITCH)
    return g_param_spec_boolean (option->name, NULL, NULL, FALSE, flags);
  if (option->kind == TKS_OPTION_CHOICE)
    return g_param_spec_enum (option->name, NULL, NULL, option->get_choices (), 0, flags);
  if (option->kind <= TKS_OPTION_TIME)
    return g_param_spec_uint64 (option->name, NULL, NULL, 0, G_MAXUINT64, option->initial, flags);
  if (option->kind == TKS_OPTION_TEXT)
    return g_param_spec_string (option->name, NULL, NULL, NULL, flags);
  return g_param_spec_boxed (option->name, NULL, NULL,
                             option->kind == TKS_OPTION_TRANSFORMS ? G_TYPE_PTR_ARRAY : G_TYPE_STRV,
                             flags);
}

void
tks_options_class_install (gpointer klass, const TksOption *table)
{
  G_OBJECT_CLASS (klass)->get_property = get_property;
  G_OBJECT_CLASS (klass)->set_property = set_property;
  g_type_set_qdata (G_TYPE_FROM_CLASS (klass), ROW_QUARK, (gpointer) table);
  for (guint i = 0; table[i].name != NULL; i++)
    if (table[i].kind != TKS_OPTION_SHORTHAND)
      {
        GParamSpec *spec = new_spec (&table[i]);

        g_param_spec_set_qdata (spec, ROW_QUARK, (gpointer) &table[i]);
        g_object_class_install_property (klass, i + 1, spec);
      }
}

GPtrArray *
tks_options_list (gpointer self)
{
  GPtrArray *options = g_ptr_array_new ();

  for (GType type = G_OBJECT_TYPE (self); type != G_TYPE_OBJECT; type = g_type_parent (type))
    for (TksOption *option = g_type_get_qdata (type, ROW_QUARK); option->name != NULL; option++)
      g_ptr_array_add (options, option);
  return options;
}

const TksOption *
tks_options_find (gpointer self, const char *name)
{
  g_autoptr (GPtrArray) options = tks_options_list (self);

  for (guint i = 0; i < options->len; i++)
    if (g_str_equal (((TksOption *) options->pdata[i])->name, name))
      return options->pdata[i];
  return NULL;
}

gpointer
tks_options_copy (gpointer self)
{
  GObject *copy = g_object_new (G_OBJECT_TYPE (self), NULL);
  guint n_specs;
  g_autofree GParamSpec **specs = g_object_class_list_properties (G_OBJECT_GET_CLASS (self),
                                                                  &n_specs);

  for (guint i = 0; i < n_specs; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (self, specs[i]->name, &value);
      g_object_set_property (copy, specs[i]->name, &value);
    }
  return copy;
}

void
tks_options_reset (gpointer self, const char *name)
{
  const char *stands_for = tks_options_find (self, name)->stands_for;
  g_auto (GStrv) parts = g_strsplit (stands_for != NULL ? stands_for : name, "=", 2);
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (self), parts[0]);

  g_object_set_property (self, spec->name, g_param_spec_get_default_value (spec));
}

GRegex *
tks_options_dup_pattern (gpointer self, GError **error)
{
  const TksOptions *options = self;

  return options->search != NULL ? tks_pattern_new (options->search, options->is_regex, error)
                                 : NULL;
}

static const char *
intern_list (GStrv texts)
{
  g_autofree char *list = texts != NULL ? g_strjoinv (",", texts) : NULL;

  return g_intern_string (list);
}

TksOwnership
tks_options_get_ownership (gconstpointer self)
{
  const TksOptions *options = self;

  return (TksOwnership){ options->only_mine, intern_list (options->mine),
                         intern_list (options->not_mine) };
}

void
tks_options_share_ownership (gpointer self, gpointer other)
{
  static const char *const names[] = { "only-mine", "mine", "not-mine" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_object_bind_property (self, names[i], other, names[i],
                            G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

static void
tks_options_finalize (GObject *self)
{
  g_autoptr (GPtrArray) options = tks_options_list (self);

  for (guint i = 0; i < options->len; i++)
    clear_field (self, options->pdata[i]);
  G_OBJECT_CLASS (tks_options_parent_class)->finalize (self);
}

static void
tks_options_class_init (TksOptionsClass *klass)
{
  static const TksOption table[] = {
    { "search", TKS_OPTION_TEXT, offsetof (TksOptions, search), N_ ("List only what matches"),
      N_ ("REGEX") },
    { "regex", TKS_OPTION_SWITCH, offsetof (TksOptions, is_regex) },
    { "only-mine", TKS_OPTION_SWITCH, offsetof (TksOptions, only_mine),
      N_ ("Charge libraries and the runtime’s routines to your own code") },
    { "mine", TKS_OPTION_TEXTS, offsetof (TksOptions, mine),
      N_ ("Count this module or package as yours; * matches anything"), N_ ("NAME") },
    { "not-mine", TKS_OPTION_TEXTS, offsetof (TksOptions, not_mine), N_ ("Count it as a library"),
      N_ ("NAME") },
    { NULL },
  };

  G_OBJECT_CLASS (klass)->finalize = tks_options_finalize;
  tks_options_class_install (klass, table);
}

static void
tks_options_init (TksOptions *self)
{
}
