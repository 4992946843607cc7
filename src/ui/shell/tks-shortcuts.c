#include "ui/shell/tks-shortcuts.h"

#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

/* One without keys starts a group. One without an action is a page's own. */
static const struct
{
  const char *title;
  const char *keys;
  const char *action;
  const char *other_keys[2]; /* They work too, but are not listed. */
} shortcuts[] = {
  { N_ ("General") },
  { N_ ("Open a file"), "<Control>o", "win.open" },
  { N_ ("Record a program"), "<Control>n", "win.record" },
  { N_ ("Run it again, and compare"), "<Control><Shift>r", "win.run-again" },
  { N_ ("Reload"), "<Control>r", "win.reload", { "F5" } },
  { N_ ("Close the tab"), "<Control>w", "win.close" },
  { N_ ("Export a web page"), "<Control>e", "win.export::html" },
  { N_ ("Find"), "<Control>f", "win.find" },
  { N_ ("Step back"), "Escape" },
  { N_ ("Go back or forward"), "<Alt>Left <Alt>Right" },
  { N_ ("Copy the chart as an image"), "<Control><Shift>i", "win.copy-image" },
  { N_ ("Copy the view as a command"), "<Control><Shift>l", "win.copy-command" },
  { N_ ("Show or hide the details"), "F9", "win.show-details" },
  { N_ ("Help for this page"), "F1", "win.help" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "app.shortcuts" },
  { N_ ("Quit"), "<Control>q", "app.quit" },

  { N_ ("Pages") },
  { N_ ("Overview"), "<Control>1", "win.page::overview" },
  { N_ ("Time"), "<Control>2", "win.page::time" },
  { N_ ("Heap"), "<Control>3", "win.page::heap" },
  { N_ ("Runtime"), "<Control>4", "win.page::runtime" },
  { N_ ("Events"), "<Control>5", "win.page::events" },
  { N_ ("Compare"), "<Control>d", "win.page::compare" },
  { N_ ("Choose a view of the page"), "1...7" },

  { N_ ("Only my code"), "o" },

  { N_ ("Charts") },
  { N_ ("Zoom in"), "<Control>plus", "win.zoom-in", { "<Control>equal", "<Control>KP_Add" } },
  { N_ ("Zoom out"), "<Control>minus", "win.zoom-out", { "<Control>KP_Subtract" } },
  { N_ ("Reset the zoom"), "<Control>0", "win.zoom-reset" },
  { N_ ("Zoom in or out"), "w s" },
  { N_ ("Move through time"), "a d" },
  { N_ ("Select the whole run"), "<Control><Shift>a", "win.select-whole-run" },
  { N_ ("Open the menu of the pick"), "<Shift>F10" },
  { N_ ("Copy the pick"), "<Control>c" },

  { N_ ("Flame Graphs") },
  { N_ ("Focus on the function, or on the subtree"), "f <Shift>f" },
  { N_ ("Merge it into its callers"), "m" },
  { N_ ("Collapse its subtree, or its module"), "c <Shift>c" },
  { N_ ("Collapse its package"), "<Shift>p" },
  { N_ ("Collapse its recursion"), "r" },
  { N_ ("Drop its samples"), "d" },
  { N_ ("Go to the next match"), "<Control>g" },

  { N_ ("Heap") },
  { N_ ("Isolate the band"), "i" },
  { N_ ("Hide the band"), "h" },
  { N_ ("Pin the band"), "p" },

  { N_ ("Heap Snapshots") },
  { N_ ("Inspect the pick"), "i" },
  { N_ ("Show what retains it"), "r" },
  { N_ ("Ignore the retainer, or its kind"), "x <Shift>x" },

  { N_ ("Runtime and Events") },
  { N_ ("Go to a time"), "<Control>g" },
  { N_ ("Zoom to the pick"), "z" },
  { N_ ("Pin the track"), "p" },
  { N_ ("Show the thread of the span"), "t" },
  { N_ ("Show the events of the pick"), "e" },
  { N_ ("Show the event on the timeline"), "t" },
};

void
tks_shortcuts_install (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                             (const char *[]){ shortcuts[i].keys,
                                                               shortcuts[i].other_keys[0],
                                                               shortcuts[i].other_keys[1], NULL });
}

void
tks_shortcuts_show (GtkWindow *parent)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);

  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else
      {
        AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcuts[i].title),
                                          NULL);

        adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                      shortcuts[i].keys, "valign", GTK_ALIGN_CENTER,
                                                      NULL));
        adw_preferences_group_add (group, GTK_WIDGET (row));
      }
  tks_present_window (parent, _ ("Keyboard Shortcuts"), GTK_WIDGET (page));
}
