#include "support/tks-exercise-words.h"

#include "analysis/compare/tks-limit.h"
#include "analysis/compare/tks-stable-name.h"
#include "base/tks-units.h"
#include "model/tks-location.h"
#include "model/tks-span-message.h"
#include "program/tks-spelling.h"
#include "view/tks-state.h"

/* An executable's symbols can be any bytes. */
static void
spell (const char *symbol)
{
  g_auto (TksQualified) of_symbol = { 0 };
  g_auto (TksQualified) of_text = { 0 };

  if (tks_qualified_read_symbol (&of_symbol, symbol))
    g_free (tks_spell_binding (of_symbol.name, of_symbol.is_private));
  tks_qualified_read (&of_text, symbol);
  g_free (tks_spell_binding (symbol, TRUE));
  g_free (tks_spell_table (symbol));
  g_free (tks_spell_cost_centre (symbol));
  g_free (tks_spell_constructor (symbol));
  g_free (tks_spell_routine (symbol));
  g_free (tks_spell_package (symbol));
  g_assert_nonnull (tks_spell_module (symbol));
}

static void
read_text (const char *text)
{
  g_auto (TksLimit) limit = { 0 };
  g_autoptr (GError) error = NULL;
  TksSpanMessage message;
  guint64 number;

  g_assert_true (tks_limit_parse (&limit, text, strlen (text) % 2, &error) || error != NULL);
  g_assert_cmpuint (tks_location_parse (text).file_length, <=, strlen (text));
  if (tks_span_message_parse (text, &message))
    g_assert_cmpuint (message.name_length, <=, strlen (message.name));
  tks_parse_time (text, &number, NULL);
  tks_parse_address (text, &number);
  g_free (tks_stable_name (text));
}

/* Whatever options make of a saved view, they can write it and read it again. */
static void
restore (const char *const *state)
{
  g_autoptr (GPtrArray) all = tks_state_list_options ();

  for (guint i = 0; i < all->len; i++)
    {
      g_autoptr (GObject) again = g_object_new (G_OBJECT_TYPE (all->pdata[i]), NULL);
      g_autoptr (GError) error = NULL;

      tks_state_apply (state, "time", all->pdata[i]);

      g_auto (GStrv) flags = tks_options_write (all->pdata[i]);
      tks_options_read (again, (const char *const *) flags, &error);
      g_assert_no_error (error);
    }
}

gboolean
tks_exercise_words (const guint8 *data, gsize length)
{
  g_autofree char *bytes = g_strndup (length > 0 ? (const char *) data : "", length);
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_auto (GStrv) symbols = g_strsplit (bytes, "\n", 4);
  g_auto (GStrv) lines = g_strsplit (text, "\n", 4);
  g_auto (GStrv) saved = g_new0 (char *, g_strv_length (lines) + 1);

  for (gsize i = 0; lines[i] != NULL; i++)
    {
      spell (symbols[i]);
      read_text (lines[i]);
      saved[i] = g_strconcat ("time:", lines[i], NULL);
    }
  restore ((const char *const *) saved);

  g_auto (GStrv) state = tks_state_read_flags (NULL, (const char *const *) lines, NULL);
  return state != NULL;
}
