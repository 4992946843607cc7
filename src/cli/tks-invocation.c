#include "cli/tks-invocation.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
#include "cli/tks-tree-flags.h"
#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#define DEFAULT_LIMIT 20

void
tks_warn (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line = tks_printable (lines[i]);
      fprintf (stderr, "%s%s\n", i == 0 ? "thunkscope-cli: " : "", line);
    }
}

int
tks_parse_choice (const char *flag, const char *value, const char *const *choices, GError **error)
{
  for (int i = 0; choices[i] != NULL; i++)
    if (value == NULL || g_str_equal (value, choices[i]))
      return i;

  g_autofree char *list = g_strjoinv (", ", (GStrv) choices);
  tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s takes one of %s, not “%s”"), flag, list, value);
  return -1;
}

static gboolean
parse_from (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return tks_parse_time (value, &self->query.range.start_ns, error);
}

static gboolean
parse_to (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return tks_parse_time (value, &self->query.range.end_ns, error);
}

gboolean
tks_parse_count (const char *flag, const char *value, guint64 *count, GError **error)
{
  return g_ascii_string_to_unsigned (value, 10, 0, G_MAXUINT64, count, NULL)
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("%s takes a whole number, not “%s”"), flag,
                      value);
}

static gboolean
parse_limit (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  return tks_parse_count (flag, value, &self->limit, error);
}

static void
add_shared_flags (TksInvocation *self, GOptionGroup *group, TksFlagGroups groups)
{
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print JSON instead of text") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output_path,
      N_ ("Write to FILE; - is standard output"), N_ ("FILE") },
    { TKS_CALLBACK ("from", parse_from), N_ ("Start at a time such as 1.5s or 200ms"),
      N_ ("TIME") },
    { TKS_CALLBACK ("to", parse_to), N_ ("End at this time"), N_ ("TIME") },
    { "start", 's', 0, G_OPTION_ARG_FILENAME, &self->start_marker,
      N_ ("Start at the first marker that begins with TEXT"), N_ ("TEXT") },
    { "end", 'e', 0, G_OPTION_ARG_FILENAME, &self->end_marker,
      N_ ("End at the next marker that begins with TEXT"), N_ ("TEXT") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &self->strict,
      N_ ("Fail if the input is damaged or incomplete") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files },
    G_OPTION_ENTRY_NULL,
  };
  static const GOptionEntry limit[] = {
    { TKS_CALLBACK ("limit", parse_limit), N_ ("Show N rows; 0 shows all"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, common);
  if (groups & TKS_FLAGS_LIMIT)
    g_option_group_add_entries (group, limit);
  if (groups & TKS_FLAGS_TREE)
    tks_add_tree_flags (group);
}

void
tks_invocation_init (TksInvocation *self, const TksCommand *command)
{
  *self = (TksInvocation){
    .context = g_option_context_new (command->operands),
    .query = TKS_QUERY_INIT,
    .limit = DEFAULT_LIMIT,
  };

  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  add_shared_flags (self, group, command->flag_groups);
  g_option_context_set_main_group (self->context, group);
  g_option_context_set_summary (self->context, _ (command->summary));
}

void
tks_invocation_clear (TksInvocation *self)
{
  g_option_context_free (self->context);
  tks_query_clear (&self->query);
  g_strfreev (self->files);
  g_free (self->start_marker);
  g_free (self->end_marker);
  g_free (self->output_path);
}

gboolean
tks_invocation_parse (TksInvocation *self, GStrv *arguments, const GOptionEntry *entries,
                      guint n_files, GError **error)
{
  if (entries != NULL)
    g_option_context_add_main_entries (self->context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->context, arguments, error))
    return FALSE;

  guint n_given = self->files != NULL ? g_strv_length (self->files) : 0;
  if (n_given != n_files && n_files != TKS_ANY_NUMBER)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT,
        ngettext ("Expected %u argument, but got %u", "Expected %u arguments, but got %u", n_files),
        n_files, n_given);
  if (self->query.range.start_ns > self->query.range.end_ns)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("--from is later than --to"));

  /* JSON is the same in every locale, down to the messages in it. */
  if (self->json)
    setlocale (LC_ALL, "C");
  return TRUE;
}
