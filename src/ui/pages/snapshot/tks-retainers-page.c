#include "analysis/snapshot/tks-band.h"
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-closure-text.h"
#include "analysis/snapshot/tks-retainers.h"
#include "analysis/tks-enums.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"
#include "ui/widgets/tks-chip-bar.h"

#include <glib/gi18n.h>

typedef enum
{
  OF_ALL,
  OF_CLOSURE,
  OF_BAND,
  OF_ROW,
} SubjectKind;

typedef struct
{
  SubjectKind kind;
  guint64 which;
  TksListingKind listing;
} Subject;

typedef struct
{
  guint32 node;
  gboolean with_its_kind;
} Ignored;

typedef struct
{
  TksGraph *graph;
  Subject subject;
  GArray *ignored;

  char *title;
  const char *location;
  TksRetainers *retainers;
  TksTable *closures;
} Request;

struct _TksRetainersPage
{
  TksSnapshotPage parent_instance;

  GtkLabel *title_label;
  TksChipBar *chips;

  Subject subject;
  GArray *ignored;
  Request shown;
};

G_DEFINE_FINAL_TYPE (TksRetainersPage, tks_retainers_page, TKS_TYPE_SNAPSHOT_PAGE)

static char *
name_closure (const TksGraph *graph, guint32 node)
{
  g_autofree char *title = tks_info_dup_title (tks_graph_get_info (graph, node));
  g_autofree char *address = tks_format_address (graph->addresses.at[node]);

  /* Translators: a closure's name, and its address. */
  return g_strdup_printf (_ ("%s at address %s"), title, address);
}

static void
gather_band (Request *request, TksClosureSet *set)
{
  const TksInfo *info = tks_graph_find_band (request->graph, request->subject.which);

  tks_closure_set_add_band (set, request->subject.which);
  if (info == NULL)
    request->title = tks_format_address (request->subject.which);
  else if (*info->source.binding == '\0')
    request->title = g_strdup (info->name);
  else
    /* Translators: a constructor or closure type, and the binding that builds it. */
    request->title = g_strdup_printf (_ ("%s from %s"), info->name, info->source.binding);
  request->location = info != NULL ? info->source.location : NULL;
}

static void
gather (Request *request, TksClosureSet *set)
{
  const Subject *subject = &request->subject;
  g_autoptr (TksListing) listing = subject->kind == OF_ROW
                                       ? tks_listing_new (request->graph, subject->listing, FALSE)
                                       : NULL;

  if (subject->kind == OF_BAND)
    gather_band (request, set);
  else if (subject->kind == OF_CLOSURE && subject->which < request->graph->n_nodes)
    {
      tks_closure_set_add (set, (guint32) subject->which);
      request->title = name_closure (request->graph, (guint32) subject->which);
      request->location =
          tks_graph_get_info (request->graph, (guint32) subject->which)->source.location;
    }
  else if (listing != NULL && subject->which < tks_table_count_rows (listing->table))
    {
      tks_closure_set_add_row (set, listing, (guint32) subject->which);
      request->title = tks_listing_dup_row_title (listing, (guint32) subject->which);
    }
  else
    {
      tks_closure_set_add_all (set);
      request->title = g_strdup (_ ("Whole heap"));
    }
}

static char *
dup_kind (const TksGraph *graph, guint32 node)
{
  const TksInfo *info = tks_graph_get_info (graph, node);
  return g_strndup (info->key, (gsize) tks_info_measure_lasting (info, info->key));
}

static void
find_retainers (Request *request)
{
  g_autoptr (TksClosureSet) set = tks_closure_set_new (request->graph);
  g_autoptr (TksClosureSet) ignored = tks_closure_set_new (request->graph);

  gather (request, set);
  for (guint i = 0; i < request->ignored->len; i++)
    {
      const Ignored *retainer = &g_array_index (request->ignored, Ignored, i);
      g_autofree char *kind = dup_kind (request->graph, retainer->node);

      tks_closure_set_add (ignored, retainer->node);
      if (retainer->with_its_kind)
        tks_closure_set_add_named (ignored, kind);
    }
  request->retainers = tks_retainers_new (set, ignored);
  request->closures = tks_closure_table_new (set, TKS_MAX_LISTED_CLOSURES);
}

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->retainers, tks_retainers_free);
  g_clear_pointer (&request->closures, tks_table_unref);
  g_clear_pointer (&request->ignored, g_array_unref);
  g_clear_pointer (&request->title, g_free);
  g_clear_object (&request->graph);
}

static void
show_list (TksRetainersPage *self)
{
  if (self->shown.retainers != NULL)
    tks_snapshot_page_set_closures (self, TKS_SNAPSHOT_OPTIONS (TKS_PAGE (self)->options)->list
                                                  == TKS_PATH_LIST_CLOSURES
                                              ? self->shown.closures
                                              : self->shown.retainers->path);
}

static void
show_retainers (TksRetainersPage *self, Request *request)
{
  tks_job_keep (&self->shown, request);

  g_autofree char *title = tks_printable (self->shown.title);
  gtk_label_set_text (self->title_label, title);
  show_list (self);
  tks_snapshot_page_set_paths (self, self->shown.retainers->tree);
}

static const TksJobKind retainers_job = { TKS_JOB_STEPS (Request, find_retainers, show_retainers,
                                                         clear_request) };

static void
show_ignored (TksRetainersPage *self)
{
  const TksGraph *graph = tks_snapshot_page_get_graph (self);

  tks_chip_bar_clear (self->chips, self);
  for (guint i = 0; i < self->ignored->len; i++)
    {
      const Ignored *retainer = &g_array_index (self->ignored, Ignored, i);
      g_autofree char *name = retainer->with_its_kind ? dup_kind (graph, retainer->node)
                                                      : name_closure (graph, retainer->node);
      g_autofree char *printable = tks_printable (name);
      g_autofree char *title = g_strdup_printf (
          retainer->with_its_kind ? _ ("Ignoring every %s") : _ ("Ignoring %s"), printable);

      tks_chip_bar_add (self->chips, title, "page.heed", g_variant_new_uint32 (i));
    }
}

static void
tks_retainers_page_refresh (TksPage *page)
{
  TksRetainersPage *self = TKS_RETAINERS_PAGE (page);
  Request request = { g_object_ref (tks_snapshot_page_get_graph (page)), self->subject,
                      g_array_copy (self->ignored) };

  show_ignored (self);
  tks_job_cancel (self, &retainers_job);
  tks_job_submit (self, &retainers_job, &request);
}

static void
tks_retainers_page_reveal (TksPage *page, const char *topic, guint64 which)
{
  int listing = tks_enum_find (TKS_TYPE_LISTING_KIND, topic);

  SubjectKind kind = listing >= 0 ? OF_ROW : OF_ALL;

  if (g_str_equal (topic, "band"))
    kind = OF_BAND;
  if (g_str_equal (topic, "closure"))
    kind = OF_CLOSURE;
  TKS_RETAINERS_PAGE (page)->subject = (Subject){ kind, which, (TksListingKind) MAX (listing, 0) };
  tks_page_invalidate (page);
}

static void
on_ignore (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksRetainersPage *self = user_data;
  Ignored retainer = { self->parent_instance.picked,
                       g_str_equal (g_action_get_name (G_ACTION (action)), "ignore-kind") };

  g_array_append_val (self->ignored, retainer);
  tks_page_invalidate (user_data);
}

static void
on_heed (GSimpleAction *action, GVariant *index, gpointer user_data)
{
  TksRetainersPage *self = user_data;

  if (g_variant_get_uint32 (index) < self->ignored->len)
    g_array_remove_index (self->ignored, g_variant_get_uint32 (index));
  tks_page_invalidate (user_data);
}

static gboolean
tks_retainers_page_step_back (TksPage *page)
{
  TksRetainersPage *self = TKS_RETAINERS_PAGE (page);

  if (TKS_PAGE_CLASS (tks_retainers_page_parent_class)->step_back (page))
    return TRUE;
  if (self->ignored->len > 0)
    g_array_set_size (self->ignored, self->ignored->len - 1);
  else if (self->subject.kind != OF_ALL)
    self->subject.kind = OF_ALL;
  else
    return FALSE;
  tks_page_invalidate (page);
  return TRUE;
}

static void
allow_ignoring (TksSnapshotPage *page)
{
  tks_actions_enable (page->page.actions, "ignore", page->picked != TKS_NONE);
  tks_actions_enable (page->page.actions, "ignore-kind", page->picked != TKS_NONE);
}

static void
tks_retainers_page_describe (TksSnapshotPage *page)
{
  const Request *shown = &TKS_RETAINERS_PAGE (page)->shown;

  allow_ignoring (page);
  tks_snapshot_page_show_card (
      page, shown->title, shown->retainers != NULL ? shown->retainers->report->sections.at : NULL,
      shown->location);
  tks_details_add_hint (
      page->details,
      shown->subject.kind == OF_ALL
          ? _ (
              "Each closure is at the end of its shortest path from a root. Open a row of the census to see its closures alone.")
          : _ (
              "Each closure is at the end of its shortest path from a root. Ignore a retainer to see what else holds them."));
}

static void
tks_retainers_page_set_up (TksPage *page)
{
  tks_snapshot_page_follow_options (page);
  g_signal_connect_object (page->options, "notify::list", G_CALLBACK (show_list), page,
                           G_CONNECT_SWAPPED);
}

static void
tks_retainers_page_finalize (GObject *object)
{
  clear_request (&TKS_RETAINERS_PAGE (object)->shown);
  g_array_unref (TKS_RETAINERS_PAGE (object)->ignored);

  G_OBJECT_CLASS (tks_retainers_page_parent_class)->finalize (object);
}

static void
tks_retainers_page_class_init (TksRetainersPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_retainers_page_finalize;
  page_class->refresh = tks_retainers_page_refresh;
  page_class->reveal = tks_retainers_page_reveal;
  page_class->step_back = tks_retainers_page_step_back;
  klass->parent_class.describe = tks_retainers_page_describe;
  klass->parent_class.add_details = allow_ignoring;
  tks_widget_class_add_shortcut (widget_class, "x", "page.ignore", NULL);
  tks_widget_class_add_shortcut (widget_class, "<Shift>x", "page.ignore-kind", NULL);

  tks_snapshot_page_class_set_template (klass, "tks-retainers-page.ui");
  tks_snapshot_page_class_bind_paths (klass);
  page_class->set_up = tks_retainers_page_set_up;
  gtk_widget_class_bind_template_child (widget_class, TksRetainersPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksRetainersPage, chips);
}

static void
tks_retainers_page_init (TksRetainersPage *self)
{

  static const GActionEntry actions[] = { { "ignore", on_ignore },
                                          { "ignore-kind", on_ignore },
                                          { "heed", on_heed, "u" } };

  self->ignored = g_array_new (FALSE, FALSE, sizeof (Ignored));
  tks_snapshot_page_init_template (self);
  tks_snapshot_page_init_paths (self);
  g_action_map_add_action_entries (self->parent_instance.page.actions, actions,
                                   G_N_ELEMENTS (actions), self);
}
