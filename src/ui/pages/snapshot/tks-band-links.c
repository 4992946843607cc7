#include "ui/pages/snapshot/tks-band-links.h"

#include "analysis/snapshot/tks-band.h"
#include "ui/pages/tks-page.h"
#include "ui/pages/tks-tabs.h"

#include <glib/gi18n.h>

#define BAND_KEY "tks-band"

typedef struct
{
  TksRun *run;
  guint64 label;
} Band;

static void
free_band (gpointer data)
{
  g_object_unref (((Band *) data)->run);
  g_free (data);
}

static void
on_clicked (GtkWidget *tab, GtkWidget *button)
{
  guint64 label =
      ((const Band *) g_object_get_data (G_OBJECT (gtk_widget_get_parent (button)), BAND_KEY))
          ->label;

  tks_tab_present (tab);
  tks_reveal (tab, "retainers", "band", label);
}

static void
add_note (GtkBox *box, const char *text)
{
  GtkWidget *label = tks_label_new (text, "caption dim-label");

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_box_append (box, label);
}

static void
add_link (GtkBox *box, const Band *band, GtkWidget *tab)
{
  const TksGraph *graph = tks_session_get_run (tks_tab_get_session (tab))->graph;
  const char *name = tks_session_get_name (tks_tab_get_session (tab));
  TksKinship kinship = tks_graph_check_kinship (graph, &band->run->heap);
  gboolean has_band = tks_graph_find_band (graph, band->label) != NULL;
  g_autofree char *text = g_strdup_printf (
      has_band ? _ ("Show in %s") : _ ("%s has no closure of this band."), name);
  g_autofree char *stranger = g_strdup_printf (_ ("%s is of another program or build."), name);

  if (kinship == TKS_KINSHIP_OTHER || !has_band)
    {
      add_note (box, kinship == TKS_KINSHIP_OTHER ? stranger : text);
      return;
    }

  GtkWidget *button = gtk_button_new_with_label (text);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_MIDDLE);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_clicked), tab, G_CONNECT_SWAPPED);
  gtk_box_prepend (box, button);
  if (kinship == TKS_KINSHIP_UNPROVEN)
    add_note (box, _ ("Without -finfo-table-map nothing shows that both are of one program."));
}

/* Tabs come and go, so they are looked at whenever the links come into view, or a load ends. */
static void
list_links (GtkBox *box)
{
  g_autoptr (GPtrArray) tabs = tks_tabs_list_snapshots (GTK_WIDGET (box));

  tks_remove_children (box);
  for (guint i = 0; i < tabs->len; i++)
    add_link (box, g_object_get_data (G_OBJECT (box), BAND_KEY), g_ptr_array_index (tabs, i));
  if (tabs->len == 0)
    add_note (box, _ ("Open a heap snapshot of this process to see them."));
}

static void
follow_tabs (GtkBox *box)
{
  GtkWidget *tabs = gtk_widget_get_ancestor (GTK_WIDGET (box), ADW_TYPE_TAB_VIEW);

  for (int i = 0; tabs != NULL && i < adw_tab_view_get_n_pages (ADW_TAB_VIEW (tabs)); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (ADW_TAB_VIEW (tabs), i);

      if (adw_tab_page_get_loading (tab))
        g_signal_connect_object (tab, "notify::loading", G_CALLBACK (list_links), box,
                                 G_CONNECT_SWAPPED);
    }
  list_links (box);
}

GtkWidget *
tks_band_links_new (TksRun *run, const TksBucket *bucket)
{
  Band band = { run };

  if (run->heap.breakdown != TKS_BREAKDOWN_INFO_TABLE
      || !tks_parse_address (bucket->label, &band.label))
    return NULL;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  g_object_ref (band.run);
  g_object_set_data_full (G_OBJECT (box), BAND_KEY, g_memdup2 (&band, sizeof band), free_band);
  g_signal_connect (box, "map", G_CALLBACK (follow_tabs), NULL);
  return box;
}
