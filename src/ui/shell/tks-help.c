#include "config.h"

#include "ui/shell/tks-help.h"

#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* Turns as much of Mallard as our pages use into Pango's markup. */
typedef struct
{
  GString *markup;
  char *title;
  guint n_steps;
} Page;

static const struct
{
  const char *element;
  const char *start;
  const char *end;
} styles[] = {
  { "title", "\n<span size='large' weight='bold'>", "</span>\n\n" },
  { "p", "", "\n\n" },
  { "screen", "<tt>", "</tt>\n\n" },
  { "cmd", "<tt>", "</tt>" },
  { "code", "<tt>", "</tt>" },
  { "file", "<tt>", "</tt>" },
  { "gui", "<b>", "</b>" },
  { "key", "<b>", "</b>" },
  { "em", "<i>", "</i>" },
  { "link", "", "</a>" },
};

static gboolean
is_within (GMarkupParseContext *context, const char *element)
{
  return g_slist_find_custom ((GSList *) g_markup_parse_context_get_element_stack (context),
                              element, (GCompareFunc) strcmp)
         != NULL;
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  Page *self = data;

  if (is_within (context, "info"))
    return;
  if (g_str_equal (element, "item") && is_within (context, "steps"))
    g_string_append_printf (self->markup, "%u.  ", ++self->n_steps);
  else if (g_str_equal (element, "item"))
    g_string_append (self->markup, "•  ");
  else if (g_str_equal (element, "link"))
    g_string_append_printf (self->markup, "<a href='%s'>", values[0]);
  else if (g_str_equal (element, "key") && is_within (context, "keyseq")
           && g_str_has_suffix (self->markup->str, "</b>"))
    g_string_append_c (self->markup, '+');
  else if (g_str_equal (element, "steps"))
    self->n_steps = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (element, styles[i].element))
      g_string_append (self->markup, styles[i].start);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (styles) && !is_within (context, "info"); i++)
    if (g_str_equal (element, styles[i].element))
      g_string_append (((Page *) data)->markup, styles[i].end);
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  Page *self = data;
  g_autoptr (GRegex) breaks = g_regex_new ("\\s+", 0, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);
  g_autofree char *flowing = g_regex_replace_literal (breaks, escaped, -1, 0, " ", 0, NULL);

  if (is_within (context, "screen"))
    g_string_append (self->markup, escaped);
  else if (is_within (context, "p") || is_within (context, "title"))
    g_string_append (self->markup, flowing);
  if (self->title == NULL && is_within (context, "title"))
    self->title = g_steal_pointer (&flowing);
}

/* Returns its title, or NULL if there is no such page. */
static char *
read_page (const char *topic, GString *markup)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  Page self = { markup };
  g_autofree char *path = g_strdup_printf (TKS_RESOURCE_PATH "/C/%s.page", topic);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &self, NULL);

  if (text != NULL)
    g_markup_parse_context_parse (context, g_bytes_get_data (text, NULL),
                                  (gssize) g_bytes_get_size (text), NULL);
  return self.title;
}

static void
list_topics (GString *markup)
{
  g_auto (GStrv) files = g_resources_enumerate_children (TKS_RESOURCE_PATH "/C",
                                                         G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (GStrv file = files; *file != NULL; file++)
    {
      g_autoptr (GString) unused = g_string_new (NULL);
      g_autofree char *title = read_page (g_strdelimit (*file, ".", '\0'), unused);

      if (!g_str_equal (*file, "index"))
        g_string_append_printf (markup, "<a href='%s'>%s</a>\n", *file, title);
    }
}

static gboolean
show_topic (GtkLabel *label, const char *topic)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autofree char *title = read_page (topic, markup);

  if (title == NULL || g_str_equal (topic, "index"))
    list_topics (markup);
  else
    g_string_append_printf (markup, "<a href='index'>%s</a>\n", _ ("All Topics"));
  gtk_label_set_markup (label, markup->str);
  return TRUE;
}

void
tks_show_help (GtkWindow *parent, const char *topic)
{
  g_autoptr (GAppInfo) viewer = g_app_info_get_default_for_uri_scheme ("help");
  g_autofree char *uri = g_strconcat ("help:thunkscope/", topic, NULL);

  if (viewer != NULL)
    {
      tks_launch_uri (parent, uri);
      return;
    }

  GtkWidget *label = tks_wrapping_label_new ("", "help-text");
  gtk_label_set_yalign (GTK_LABEL (label), 0);
  g_signal_connect (label, "activate-link", G_CALLBACK (show_topic), NULL);
  show_topic (GTK_LABEL (label), topic);
  tks_present_window (parent, _ ("Help"),
                      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                    "vexpand", TRUE, "child", label, NULL));
}
