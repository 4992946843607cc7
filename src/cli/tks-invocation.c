#include "cli/tks-invocation.h"

#include "base/tks-enum.h"
#include "base/tks-error.h"
#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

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

static gboolean
take_flag (const char *flag, const char *value, TksInvocation *self, GError **error)
{
  GHashTableIter iter;
  const TksOption *option;
  gpointer options;

  g_hash_table_iter_init (&iter, self->owners);
  while (g_hash_table_iter_next (&iter, (gpointer *) &option, &options))
    if (flag[1] == '-' ? g_str_equal (flag + 2, option->name) : flag[1] == option->letter)
      {
        g_ptr_array_add (self->view.typed, (gpointer) option->name);
        return tks_options_parse (options, option->name, value, error);
      }
  g_return_val_if_reached (FALSE);
}

static void
add_flag (TksInvocation *self, gpointer options, const TksOption *option)
{
  g_autofree char *choices = option->get_choices != NULL
                                 ? tks_enum_join_nicks (option->get_choices (), "|")
                                 : NULL;
  const char *argument = option->argument != NULL ? option->argument : g_intern_string (choices);

  /* Values are taken as file names are, byte for byte: GLib would refuse text that is not ASCII
   * under the C locale, which is what servers and CI jobs often run in. */
  const GOptionEntry entries[] = {
    { option->name, option->letter,
      argument != NULL ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
      take_flag, option->help, argument },
    G_OPTION_ENTRY_NULL,
  };

  g_hash_table_insert (self->owners, (gpointer) option, options);
  g_option_context_add_main_entries (self->context, entries, GETTEXT_PACKAGE);
}

void
tks_invocation_add_flags (TksInvocation *self, const char *flags)
{
  const struct
  {
    const char *heading;
    gpointer options;
  } groups[] = {
    { "input:", self->input },        { "record:", self->record },
    { "output:", self->view.output }, { "tree:", self->view.tree },
    { "heap:", self->view.heap },     { "ticky:", self->view.ticky },
    { "events:", self->view.events }, { "snapshot:", self->view.snapshot },
  };
  g_auto (GStrv) words = g_strsplit (flags, " ", -1);
  gpointer options = self->input;

  for (GStrv word = words; *word != NULL; word++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
        if (g_str_equal (*word, groups[i].heading))
          options = groups[i].options;
      if (**word != '\0' && !g_str_has_suffix (*word, ":"))
        add_flag (self, options, tks_options_find (options, *word));
      if (g_str_equal (*word, "search"))
        g_object_set (options, "regex", TRUE, NULL);
    }
}

void
tks_invocation_init (TksInvocation *self, const TksCommand *command, GStrv arguments)
{
  *self = (TksInvocation){
    .arguments = g_strdupv (arguments),
    .context = g_option_context_new (command->operands),
    .owners = g_hash_table_new (NULL, NULL),
    .input = g_object_new (TKS_TYPE_INPUT_OPTIONS, NULL),
    .record = g_object_new (TKS_TYPE_RECORD_OPTIONS, NULL),
    .view = tks_view_new (),
  };
  g_option_context_set_main_group (self->context,
                                   g_option_group_new (NULL, NULL, NULL, self, NULL));
  g_option_context_set_summary (self->context, _ (command->summary));
  tks_invocation_add_flags (self, "output: json output");
  tks_invocation_add_flags (self, command->flags);
}

void
tks_invocation_clear (TksInvocation *self)
{
  g_clear_pointer (&self->plain_text, tks_plain_text_end);
  g_strfreev (self->arguments);
  g_option_context_free (self->context);
  g_hash_table_unref (self->owners);
  g_strfreev (self->files);
  g_object_unref (self->input);
  g_object_unref (self->record);
  tks_view_clear (&self->view);
}

/* Mistakes are found before a file is loaded, which can take a while. */
static gboolean
check_values (TksInvocation *self, GError **error)
{
  g_autoptr (GList) all = g_hash_table_get_values (self->owners);

  for (GList *item = all; item != NULL; item = item->next)
    {
      g_autoptr (GRegex) pattern = tks_options_dup_pattern (item->data, error);

      if (pattern == NULL && TKS_OPTIONS (item->data)->search != NULL)
        return FALSE;
    }
  if (self->view.output->is_json && self->view.output->is_markdown)
    return tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("Give either --json or --markdown"));
  return self->input->range.start_ns <= self->input->range.end_ns
         || tks_fail (error, TKS_ERROR_ARGUMENT, "%s", _ ("--from is later than --to"));
}

gboolean
tks_invocation_parse (TksInvocation *self, const GOptionEntry *entries, guint n_files,
                      GError **error)
{
  const GOptionEntry operands[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files }, G_OPTION_ENTRY_NULL
  };

  g_option_context_add_main_entries (self->context, operands, GETTEXT_PACKAGE);
  if (entries != NULL)
    g_option_context_add_main_entries (self->context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->context, &self->arguments, error))
    return FALSE;
  if (self->files == NULL)
    self->files = g_new0 (char *, 1);

  guint n_given = g_strv_length (self->files);
  if (n_given != n_files && n_files != TKS_ANY_NUMBER)
    return tks_fail (
        error, TKS_ERROR_ARGUMENT,
        ngettext ("Expected %u argument, but got %u", "Expected %u arguments, but got %u", n_files),
        n_files, n_given);

  /* JSON is the same in every locale, down to the messages in it. */
  if (self->view.output->is_json)
    self->plain_text = tks_plain_text_begin ();
  return check_values (self, error);
}
