/* What is done in one way on the oldest GTK and libadwaita supported, and in another on later ones.
 */
#pragma once

#include <adwaita.h>

typedef void (*TksFileChosen) (GtkWidget *asker, GFile *file);

typedef enum
{
  TKS_CHOOSE_PROFILES,
  TKS_CHOOSE_FILE,
  TKS_CHOOSE_FOLDER,
  TKS_CHOOSE_TARGET, /* Only this takes a suggestion. */
} TksChoice;

/* Calls @chosen for each file picked, unless @asker is gone by then. */
void tks_choose (GtkWidget *asker, TksChoice choice, const char *title, GFile *suggestion,
                 TksFileChosen chosen);
void tks_choose_profiles (GtkWidget *asker, TksFileChosen chosen);

/* A dialog over the window of @widget. @text is plain. */
void tks_show_failure (GtkWidget *widget, const char *heading, const char *text);

/* A dialog with Cancel and @responses, which are pairs of an id and a label, ended by NULL. The
 * last is the default, and "discard" is shown as harmful. @child may be NULL. @on_response takes
 * @asker, the id and the dialog. */
GObject *tks_ask (GtkWidget *asker, const char *heading, const char *text, GtkWidget *child,
                  const char *const *responses, GCallback on_response);

void tks_launch_uri (GtkWindow *parent, const char *uri);
void tks_launch_file (GtkWidget *asker, GFile *file);

void tks_show_about (GtkWindow *parent);

/* A menu that is closed from a submenu keeps the focus, and no key works until a click. From now
 * on, the focus then goes to the window's content. */
void tks_recover_focus_from_menus (void);

/* Current GTK gives the items of a menu no accessible name. From now on, they have their labels. */
void tks_name_menu_items (void);

/* As gtk_window_close(), whatever dialogs are open. */
void tks_close_window (GtkWindow *window);

/* Whether it is on a screen that is scaled by a factor such as 1.5. */
gboolean tks_widget_has_fractional_scale (GtkWidget *widget);
