#include "model/tks-program.h"

#include "base/tks-strings.h"

const char *
tks_path_get_name (const char *path)
{
  const char *name = path + strlen (path);

  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}

GStrv
tks_program_list_rts_flags (const TksProgram *self)
{
  return tks_list_rts_flags (self->arguments.at, self->arguments.len);
}

char *
tks_program_dup_rts_flag (const TksProgram *self, const char *prefix)
{
  g_auto (GStrv) flags = tks_program_list_rts_flags (self);

  for (guint i = g_strv_length (flags); i-- > 0;)
    if (g_str_has_prefix (flags[i], prefix))
      return g_strdup (flags[i] + strlen (prefix));
  return NULL;
}

gboolean
tks_program_is_profiled (const TksProgram *self)
{
  return tks_way_has (self->rts_name, "p");
}

gboolean
tks_program_is_threaded (const TksProgram *self)
{
  return tks_way_has (self->rts_name, "thr");
}

GStrv
tks_program_list_public_arguments (const TksProgram *self)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_auto (GStrv) flags = tks_program_list_rts_flags (self);

  if (self->name != NULL)
    g_strv_builder_add (arguments, self->name);
  if (*flags != NULL)
    g_strv_builder_add (arguments, "+RTS");
  for (GStrv flag = flags; *flag != NULL; flag++)
    {
      /* A path follows -ol or -po, or one of -s, -S, -t and -r. A report splits it at blanks. */
      const char *name = tks_path_get_name (*flag);
      int length = g_str_has_prefix (*flag, "-ol") || g_str_has_prefix (*flag, "-po") ? 3 : 2;
      g_autofree char *bare = name > *flag ? g_strdup_printf ("%.*s%s", length, *flag, name)
                                           : g_strdup (*flag);

      if (**flag == '-')
        g_strv_builder_add (arguments, bare);
    }
  return g_strv_builder_end (arguments);
}

char *
tks_program_dup_public_command_line (const TksProgram *self)
{
  g_auto (GStrv) arguments = tks_program_list_public_arguments (self);
  return tks_join_arguments ((const char *const *) arguments, g_strv_length (arguments));
}

gboolean
tks_program_predates (const TksProgram *self, guint major, guint minor)
{
  return tks_version_predates (self->ghc_version, major, minor);
}

char *
tks_program_dup_own_arguments (const TksProgram *self)
{
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  gboolean is_for_runtime = FALSE;

  for (gsize i = 1; i < self->arguments.len; i++)
    if (g_strv_contains ((const char *[]){ "+RTS", "-RTS", "--RTS", NULL }, self->arguments.at[i]))
      is_for_runtime = *self->arguments.at[i] == '+';
    else if (!is_for_runtime)
      g_ptr_array_add (own, (gpointer) self->arguments.at[i]);
  return tks_join_arguments ((const char *const *) own->pdata, own->len);
}
