#include "view/tks-state.h"

#include "base/tks-error.h"
#include "view/options/tks-event-options.h"
#include "view/options/tks-heap-options.h"
#include "view/options/tks-runtime-options.h"
#include "view/options/tks-snapshot-options.h"
#include "view/options/tks-tree-options.h"

#include <glib/gi18n.h>

#define REGEX_CHARACTERS "\\^$.|?*+()[]{}"

static const struct
{
  const char *page;
  GType (*get_type) (void);
  gboolean must_be_named;
} pages[] = {
  { "time", tks_tree_options_get_type },
  { "heap", tks_heap_options_get_type },
  { "runtime", tks_runtime_options_get_type },
  { "events", tks_event_options_get_type },
  { "compare", tks_compare_options_get_type, TRUE },
  { "overview", tks_options_get_type, TRUE },
  { "census", tks_snapshot_options_get_type, TRUE },
  { "dominators", tks_snapshot_options_get_type, TRUE },
  { "retainers", tks_snapshot_options_get_type, TRUE },
  { "inspector", tks_snapshot_options_get_type, TRUE },
};

static gboolean
is_among (const char *flag, const char *names)
{
  const char *name = flag + strspn (flag, "-");
  g_autofree char *word = g_strdup_printf (" %.*s ", (int) strcspn (name, "="), name);
  g_autofree char *words = g_strconcat (" ", names, NULL);

  return strstr (words, word) != NULL;
}

/* All pages agree on what the user's own code is, so that is said once. */
static gboolean
belongs_to (const char *flag, const char *group)
{
  return is_among (flag, TKS_OWNERSHIP_FLAGS) == g_str_equal (group, TKS_STATE_SHARED);
}

static void
add_items (GPtrArray *state, const char *group, const char *const *flags)
{
  for (; *flags != NULL; flags++)
    if (belongs_to (*flags, group))
      g_ptr_array_add (state, g_strjoin (":", group, *flags, NULL));
}

GStrv
tks_state_list (const char *const *state, const char *group)
{
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();

  for (; state != NULL && *state != NULL; state++)
    if (g_str_has_prefix (*state, group) && (*state)[strlen (group)] == ':')
      g_strv_builder_add (flags, *state + strlen (group) + 1);
  return g_strv_builder_end (flags);
}

char *
tks_state_dup_page (const char *const *state)
{
  g_auto (GStrv) names = tks_state_list (state, TKS_STATE_PAGE);

  return g_strdup (names[0]);
}

TksInputOptions *
tks_state_dup_input (const char *const *state)
{
  TksInputOptions *input = g_object_new (TKS_TYPE_INPUT_OPTIONS, NULL);

  tks_state_apply (state, TKS_STATE_INPUT, input);
  return input;
}

TksNameSources
tks_state_get_names (const char *const *state)
{
  g_autoptr (TksInputOptions) input = tks_state_dup_input (state);

  return (TksNameSources){ g_intern_string (input->executable), g_intern_string (input->database),
                           input->keeps_raw_names };
}

void
tks_state_add (GPtrArray *state, const char *group, gpointer options)
{
  g_auto (GStrv) flags = tks_options_write (options);

  add_items (state, group, (const char *const *) flags);
}

static void
assign (gpointer options, GObject *wanted, const char *group)
{
  g_autoptr (GPtrArray) all = tks_options_list (options);

  g_object_freeze_notify (options);
  for (guint i = 0; i < all->len; i++)
    {
      const char *name = ((const TksOption *) all->pdata[i])->name;
      g_auto (GStrv) texts = tks_options_dup_texts (options, name);
      g_auto (GStrv) wanted_texts = tks_options_dup_texts (wanted, name);
      g_auto (GValue) value = G_VALUE_INIT;

      if (!belongs_to (name, group)
          || g_strv_equal ((const char *const *) texts, (const char *const *) wanted_texts))
        continue;
      g_object_get_property (wanted, name, &value);
      g_object_set_property (options, name, &value);
    }
  g_object_thaw_notify (options);
}

void
tks_state_apply (const char *const *state, const char *group, gpointer options)
{
  g_autoptr (GObject) wanted = g_object_new (G_OBJECT_TYPE (options), NULL);
  g_auto (GStrv) flags = tks_state_list (state, group);

  for (GStrv flag = flags; *flag != NULL; flag++)
    tks_options_read (wanted, (const char *[]){ *flag, NULL }, NULL);

  /* A page can answer one change with another, as when a new grouping drops the marks of bands. */
  assign (options, wanted, group);
  assign (options, wanted, group);
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const char *item = *(const char *const *) a;

  return strncmp (item, *(const char *const *) b, strcspn (item, ":") + 1);
}

GStrv
tks_state_finish (GPtrArray *state)
{
  g_ptr_array_sort (state, compare_groups);
  g_ptr_array_add (state, NULL);
  return (GStrv) g_ptr_array_free (state, FALSE);
}

GPtrArray *
tks_state_list_options (void)
{
  GPtrArray *all = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (all, g_object_new (TKS_TYPE_INPUT_OPTIONS, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    g_ptr_array_add (all, g_object_new (pages[i].get_type (), NULL));
  return all;
}

static gboolean
try_flags (GType type, GPtrArray *flags, GError **error)
{
  g_autoptr (GObject) options = g_object_new (type, NULL);
  g_autoptr (GError) failure = NULL;

  g_autoptr (GRegex) pattern = tks_options_read (options, (const char *const *) flags->pdata,
                                                 &failure)
                                   ? tks_options_dup_pattern (options, &failure)
                                   : NULL;

  if (failure == NULL)
    return TRUE;

  /* That a page lacks a flag says less than what another makes of its value. */
  if (*error != NULL && !g_str_has_prefix (failure->message, "--"))
    return FALSE;
  g_clear_error (error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* Returns the page to show, which may be NULL. */
static const char *
add_to_pages (GPtrArray *state, const char *page, GPtrArray *flags, GError **error)
{
  g_autoptr (GError) failure = NULL;
  const char *taker = NULL;
  guint n_takers = 0;

  if (g_ptr_array_find_with_equal_func (flags, "--source=heap", g_str_equal, NULL)
      && (page == NULL || g_str_equal (page, "heap")))
    {
      try_flags (TKS_TYPE_TREE_OPTIONS, flags, error);
      add_items (state, TKS_STATE_HEAP_STACKS, (const char *const *) flags->pdata);
      add_items (state, "heap", (const char *[]){ "--view=flame", NULL });
      return "heap";
    }

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    if ((page != NULL ? g_str_equal (page, pages[i].page) : !pages[i].must_be_named)
        && try_flags (pages[i].get_type (), flags, &failure))
      {
        add_items (state, pages[i].page, (const char *const *) flags->pdata);
        taker = pages[i].page;
        n_takers++;
      }
  if (n_takers == 0)
    g_propagate_error (error, g_steal_pointer (&failure));
  return n_takers == 1 ? taker : NULL;
}

GStrv
tks_state_read_flags (const char *page, const char *const *flags, GError **error)
{
  GPtrArray *state = g_ptr_array_new ();
  g_autoptr (GPtrArray) of_input = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) of_page = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GError) failure = NULL;

  add_items (state, TKS_STATE_SHARED, flags);
  for (; *flags != NULL; flags++)
    {
      g_ptr_array_add (is_among (*flags, TKS_RANGE_FLAGS TKS_NAME_FLAGS) ? of_input : of_page,
                       (gpointer) *flags);
      if (is_among (*flags, "search ") && strpbrk (*flags, REGEX_CHARACTERS) != NULL)
        g_ptr_array_add (of_page, (gpointer) "--regex");
    }
  add_items (state, TKS_STATE_INPUT, (const char *const *) of_input->pdata);
  if (try_flags (TKS_TYPE_INPUT_OPTIONS, of_input, &failure)
      && (page = add_to_pages (state, page, of_page, &failure)) != NULL)
    g_ptr_array_add (state, g_strjoin (":", TKS_STATE_PAGE, page, NULL));

  g_auto (GStrv) finished = tks_state_finish (state);
  if (failure == NULL)
    return g_steal_pointer (&finished);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

/* On a command line, a search is always a regular expression. */
static void
write_group (GPtrArray *words, const char *const *state, const char *group)
{
  g_auto (GStrv) flags = tks_state_list (state, group);
  gboolean is_regex = g_strv_contains ((const char *const *) flags, "--regex");

  for (GStrv flag = flags; *flag != NULL; flag++)
    if (!g_str_equal (*flag, "--regex"))
      g_ptr_array_add (words, is_among (*flag, "search ") && !is_regex
                                  ? g_regex_escape_string (*flag, -1)
                                  : g_strdup (*flag));
}

GStrv
tks_state_write_flags (const char *const *state)
{
  GPtrArray *words = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *page = tks_state_dup_page (state);
  gboolean shows_stacks = g_str_equal (page, "heap")
                          && g_strv_contains (state, "heap:--view=flame");

  g_ptr_array_add (words, g_strconcat ("--page=", page, NULL));
  write_group (words, state, TKS_STATE_INPUT);
  write_group (words, state, TKS_STATE_SHARED);
  write_group (words, state, shows_stacks ? TKS_STATE_HEAP_STACKS : page);
  return (GStrv) g_ptr_array_free (words, FALSE);
}
