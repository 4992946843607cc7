#include "model/tks-problem.h"

#include <glib/gi18n.h>

char *
tks_problem_dup_message (const TksProblem *self)
{
  g_autoptr (GString) text = g_string_new (_ (self->text));

  if (self->detail != NULL)
    g_string_replace (text, "%s", self->detail, 1);
  if (!self->dropped_census)
    return g_strdup (text->str);
  /* Translators: %s is a sentence about damage to a file, without its full stop. */
  return g_strdup_printf (_ ("%s. One unfinished heap census was dropped"), text->str);
}
