#include "cli/tks-eventlog2html.h"

#include "base/tks-enum.h"
#include "chart/area/tks-area-layout.h"
#include "config.h"
#include "export/html/tks-html.h"
#include "view/tks-needs.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean
take_order (const char *flag, const char *value, TksInvocation *invocation, GError **error)
{
  static const char *const words[][2] = {
    { "size", "peak" }, { "stddev", "deviation" }, { "gradient", "growth" },
    { "name", "name" }, { "number", "name" },
  };

  g_ptr_array_add (invocation->view.typed, (gpointer) "sort");
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_str_equal (value, words[i][0]))
      return tks_options_parse (invocation->view.heap, "sort", words[i][1], error);
  return tks_fail_choice (error, flag, "size, stddev, gradient, name, number", value);
}

static gboolean
take_json (const char *flag, const char *value, TksInvocation *invocation, GError **error)
{
  return tks_options_parse (invocation->view.output, "json", NULL, error);
}

/* A file is known by its content, and a page always has its scripts. */
static gboolean
take_needless (const char *flag, const char *value, TksInvocation *invocation, GError **error)
{
  g_ptr_array_add (
      invocation->view.typed,
      (gpointer) (g_str_equal (flag, "--no-include-js") ? "no-include-js" : "heap-profile"));
  return TRUE;
}

static gboolean
take_version (const char *flag, const char *value, TksInvocation *invocation, GError **error)
{
  exit (puts ("thunkscope-cli " TKS_VERSION) < 0);
}

#define HIDDEN G_OPTION_FLAG_HIDDEN | G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK

void
tks_add_eventlog2html_flags (TksInvocation *invocation)
{
  static const GOptionEntry entries[] = {
    { "sort", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, take_order,
      N_ ("The order of the bands"), "size|stddev|gradient|name|number" },
    { "chart-json", 'j', HIDDEN, take_json },
    { "heap-profile", 'p', HIDDEN, take_needless },
    { "no-include-js", 0, HIDDEN, take_needless },
    { "version", 'v', HIDDEN, take_version },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (invocation->context, entries, GETTEXT_PACKAGE);
  tks_invocation_add_flags (invocation, "heap: reverse bands y-axis no-traces " TKS_MARKER_FLAGS
                                        "output: limit-detailed colour-scheme");
  g_object_set (invocation->view.heap, "include-outranks", TRUE, NULL);
}

gboolean
tks_check_eventlog2html_flags (const TksView *view, gboolean is_page, GError **error)
{
  const char *scheme = view->output->colour_scheme;

  if (scheme != NULL && tks_colour_scheme_find (scheme) == NULL)
    return tks_fail_choice (
        error, "--colour-scheme",
        "category10, category20, category20b, category20c, dark2, set1, set2, tableau10", scheme);

  return (tks_view_find_flag (view, TKS_BAND_FLAGS "limit-detailed colour-scheme chart") == NULL
          || tks_needs_censuses (view, error))
         && (!is_page || tks_needs_memory (view, NULL)
             || tks_view_refuse (view, TKS_MARKER_FLAGS "y-axis", _ ("The page has no heap chart"),
                                 error))
         && (!view->heap->markers.takes_nothing
             || tks_view_refuse (view, TKS_MARKER_FLAGS, _ ("--no-traces leaves out all markers"),
                                 error))
         && (tks_chart_kind_shows_bytes (view->heap->chart)
             || tks_view_refuse (view, "y-axis memory",
                                 _ ("This kind of chart has no axis of bytes"), error));
}
