#include "config.h"

#include "ui/shell/tks-view-flags.h"

#include "base/tks-enum.h"
#include "view/options/tks-tree-options.h"
#include "view/tks-state.h"

#include <glib/gi18n.h>

/* These choose what a report says, and the window has no use for them. */
static const char *const unused[] = { "strict",         "like",     "series", "markers",
                                      "no-aggregation", "retained", NULL };

char *
tks_dup_whole_name (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (name);

  return g_file_get_parse_name (file);
}

/* The first instance, which opens the files, has another working folder. */
static gboolean
take_flag (const char *flag, const char *value, GPtrArray *flags, GError **error)
{
  static const char *const long_names[][2] = {
    { "-s", "--start" }, { "-e", "--end" }, { "-i", "--include" }, { "-x", "--exclude" }
  };
  gboolean is_file =
      g_strv_contains ((const char *[]){ "--executable", "--ipedb", "--before", "--after", NULL },
                       flag)
      && !g_str_equal (value, TKS_THIS_RUN) && !g_str_equal (value, TKS_PREVIOUS_RUN);
  g_autofree char *whole = is_file ? tks_dup_whole_name (value) : g_strdup (value);

  for (gsize i = 0; i < G_N_ELEMENTS (long_names); i++)
    flag = g_str_equal (flag, long_names[i][0]) ? long_names[i][1] : flag;
  g_ptr_array_add (flags, g_strjoin ("=", flag, whole, NULL));
  return TRUE;
}

static void
add_flag (GOptionGroup *group, const TksOption *option)
{
  gboolean stands_alone = option->kind == TKS_OPTION_SWITCH
                          || (option->kind == TKS_OPTION_SHORTHAND && option->argument == NULL);
  const GOptionEntry entries[] = {
    { option->name, option->letter,
      (stands_alone ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME)
          | (option->help == NULL ? G_OPTION_FLAG_HIDDEN : 0),
      G_OPTION_ARG_CALLBACK, take_flag, option->help,
      option->kind == TKS_OPTION_CHOICE ? N_ ("CHOICE") : option->argument },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}

GOptionGroup *
tks_view_flags_new (GPtrArray *flags)
{
  GOptionGroup *group = g_option_group_new (
      "view", N_ ("View Options:"), N_ ("Show the options that choose a view"), flags, NULL);
  g_autoptr (GPtrArray) kinds = tks_state_list_options ();
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  for (guint i = 0; i < kinds->len; i++)
    {
      g_autoptr (GPtrArray) options = tks_options_list (kinds->pdata[i]);

      for (guint j = 0; j < options->len; j++)
        {
          const TksOption *option = options->pdata[j];

          if (!g_strv_contains (unused, option->name)
              && g_hash_table_add (names, (gpointer) option->name))
            add_flag (group, option);
        }
    }
  return group;
}
