#include "ui/pages/tks-tabs.h"

#define SESSION_KEY "session"

void
tks_tab_set_session (GtkWidget *tab, TksSession *session)
{
  g_object_set_data (G_OBJECT (tab), SESSION_KEY, session);
}

TksSession *
tks_tab_get_session (GtkWidget *tab)
{
  return g_object_get_data (G_OBJECT (tab), SESSION_KEY);
}

static AdwTabView *
find_view (GtkWidget *widget)
{
  return ADW_TAB_VIEW (gtk_widget_get_ancestor (widget, ADW_TYPE_TAB_VIEW));
}

void
tks_tab_present (GtkWidget *tab)
{
  AdwTabView *view = find_view (tab);

  if (view != NULL)
    adw_tab_view_set_selected_page (view, adw_tab_view_get_page (view, tab));
}

GPtrArray *
tks_tabs_list (GtkWidget *widget)
{
  AdwTabView *view = find_view (widget);
  GPtrArray *tabs = g_ptr_array_new ();

  for (int i = 0; view != NULL && i < adw_tab_view_get_n_pages (view); i++)
    {
      GtkWidget *tab = adw_tab_page_get_child (adw_tab_view_get_nth_page (view, i));

      if (tks_tab_get_session (tab) != NULL)
        g_ptr_array_add (tabs, tab);
    }
  return tabs;
}

GPtrArray *
tks_tabs_list_snapshots (GtkWidget *widget)
{
  GPtrArray *tabs = tks_tabs_list (widget);

  for (guint i = tabs->len; i-- > 0;)
    if (tks_session_get_run (tks_tab_get_session (tabs->pdata[i]))->graph == NULL
        || gtk_widget_is_ancestor (widget, tabs->pdata[i]))
      g_ptr_array_remove_index (tabs, i);
  return tabs;
}
