#include "cli/tks-invocation.h"

#include "base/tks-error.h"
#include "base/tks-units.h"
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

void
tks_invocation_add_flags (TksInvocation *self, const GOptionEntry *entries)
{
  g_option_group_add_entries (g_option_context_get_main_group (self->context), entries);
  for (; entries->long_name != NULL; entries++)
    g_array_append_val (self->entries, *entries);
}

static void
add_shared_flags (TksInvocation *self, TksFlagGroups groups)
{
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print JSON instead of text") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output_path,
      N_ ("Write to FILE; - is standard output"), N_ ("FILE") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry input[] = {
    { TKS_CALLBACK ("from", parse_from), N_ ("Start at a time such as 1.5s or 200ms"),
      N_ ("TIME") },
    { TKS_CALLBACK ("to", parse_to), N_ ("End at this time"), N_ ("TIME") },
    { "start", 's', 0, G_OPTION_ARG_FILENAME, &self->start_marker,
      N_ ("Start at the first marker that begins with TEXT"), N_ ("TEXT") },
    { "end", 'e', 0, G_OPTION_ARG_FILENAME, &self->end_marker,
      N_ ("End at the next marker that begins with TEXT"), N_ ("TEXT") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &self->strict,
      N_ ("Fail if the input is damaged or incomplete") },
    G_OPTION_ENTRY_NULL,
  };
  static const GOptionEntry limit[] = {
    { TKS_CALLBACK ("limit", parse_limit), N_ ("Show N rows; 0 shows all"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  tks_invocation_add_flags (self, common);
  if ((groups & TKS_FLAGS_NO_INPUT) == 0)
    tks_invocation_add_flags (self, input);
  if (groups & TKS_FLAGS_LIMIT)
    tks_invocation_add_flags (self, limit);
}

void
tks_invocation_init (TksInvocation *self, const TksCommand *command)
{
  *self = (TksInvocation){
    .context = g_option_context_new (command->operands),
    .entries = g_array_new (TRUE, FALSE, sizeof (GOptionEntry)),
    .given = g_ptr_array_new (),
    .query = TKS_QUERY_INIT,
    .limit = DEFAULT_LIMIT,
  };

  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (self->context, group);
  add_shared_flags (self, command->flag_groups);
  if (command->add_flags != NULL)
    command->add_flags (self);
  g_option_context_set_summary (self->context, _ (command->summary));
}

void
tks_invocation_clear (TksInvocation *self)
{
  g_option_context_free (self->context);
  g_array_unref (self->entries);
  g_ptr_array_unref (self->given);
  tks_query_clear (&self->query);
  g_strfreev (self->files);
  g_free (self->start_marker);
  g_free (self->end_marker);
  g_free (self->output_path);
}

static gboolean
note_flag (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  for (const GOptionEntry *entry = (GOptionEntry *) self->entries->data; entry->long_name != NULL;
       entry++)
    if (flag[0] == '-'
        && (flag[1] == '-' ? g_str_equal (flag + 2, entry->long_name)
                           : flag[1] == entry->short_name))
      g_ptr_array_add (self->given, (gpointer) entry->long_name);
  return TRUE;
}

/* GLib does not say which flags it has seen, so it parses them again with a callback for each. */
static void
note_given_flags (TksInvocation *self, GStrv *arguments)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  for (GOptionEntry *entry = (GOptionEntry *) self->entries->data; entry->long_name != NULL;
       entry++)
    {
      entry->flags |= entry->arg == G_OPTION_ARG_NONE || entry->flags & G_OPTION_FLAG_NO_ARG
                          ? G_OPTION_FLAG_NO_ARG
                          : G_OPTION_FLAG_FILENAME;
      entry->arg = G_OPTION_ARG_CALLBACK;
      entry->arg_data = note_flag;
    }
  g_option_context_set_main_group (context, g_option_group_new (NULL, NULL, NULL, self, NULL));
  g_option_context_add_main_entries (context, (GOptionEntry *) self->entries->data, NULL);
  g_option_context_parse_strv (context, arguments, NULL);
}

const char *
tks_invocation_find_flag (const TksInvocation *self, const char *flags)
{
  g_auto (GStrv) names = g_strsplit (flags, " ", -1);

  for (guint i = 0; i < self->given->len; i++)
    if (g_strv_contains ((const char *const *) names, g_ptr_array_index (self->given, i)))
      return g_ptr_array_index (self->given, i);
  return NULL;
}

gboolean
tks_invocation_refuse (const TksInvocation *self, const char *flags, const char *reason,
                       GError **error)
{
  const char *flag = tks_invocation_find_flag (self, flags);

  /* Translators: the name of a flag, then a sentence that gives the reason. */
  return flag == NULL
         || tks_fail (error, TKS_ERROR_ARGUMENT, _ ("--%s does not apply here. %s"), flag, reason);
}

gboolean
tks_invocation_parse (TksInvocation *self, GStrv *arguments, const GOptionEntry *entries,
                      guint n_files, GError **error)
{
  g_auto (GStrv) copy = g_strdupv (*arguments);

  if (entries != NULL)
    tks_invocation_add_flags (self, entries);
  if (!g_option_context_parse_strv (self->context, arguments, error))
    return FALSE;
  note_given_flags (self, &copy);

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
