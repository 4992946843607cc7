/* Any listing of a snapshot, over the closures of its picked row. */
#include "analysis/snapshot/tks-closure-table.h"
#include "analysis/snapshot/tks-thread-listing.h"
#include "analysis/tks-enums.h"
#include "base/tks-units.h"
#include "ui/pages/snapshot/tks-snapshot-pages.h"
#include "ui/widgets/tks-section-view.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

struct _TksCensusPage
{
  TksSnapshotPage parent_instance;

  TksTableView *row_view;
  GtkMenuButton *group_button;
  GMenu *cost_groupings;
  GtkLabel *members_label;

  TksListing *listing;
};

G_DEFINE_FINAL_TYPE (TksCensusPage, tks_census_page, TKS_TYPE_SNAPSHOT_PAGE)

typedef struct
{
  TksGraph *graph;
  TksListingKind kind;
  TksListing *listing; /* Given with the question if it is known. */
  GRegex *pattern;
  guint32 row;
  TksTable *table;
} Request;

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->table, tks_table_unref);
  g_clear_pointer (&request->listing, tks_listing_unref);
  g_clear_pointer (&request->pattern, g_regex_unref);
  g_clear_object (&request->graph);
}

static guint32
picked_row (TksCensusPage *self)
{
  guint32 row = tks_table_view_get_picked (self->row_view);
  return self->listing != NULL && row < tks_table_count_rows (self->listing->table) ? row
                                                                                    : TKS_NONE;
}

static void
list_members (Request *request)
{
  const TksListing *listing = request->listing;
  g_autoptr (TksClosureSet) set = tks_closure_set_new (listing->graph);

  if (request->row != TKS_NONE)
    tks_closure_set_add_row (set, listing, request->row);
  if (listing->kind == TKS_LISTING_THREADS && set->count > 0)
    request->table = tks_stack_table_new (
        listing->graph,
        (guint32) ((guint8 *) memchr (set->has, TRUE, listing->graph->n_nodes) - set->has));
  else
    request->table = tks_closure_table_new (set, TKS_MAX_LISTED_CLOSURES);
}

static void
show_members (TksCensusPage *self, const Request *request)
{
  guint n_rows = (guint) tks_table_count_rows (request->table);
  g_autofree char *count = tks_format_count (n_rows);
  g_autofree char *excerpt = g_strdup_printf (
      ngettext ("The %s closure of this row", "The %s closures of this row that retain most",
                n_rows),
      count);

  const char *label = n_rows == TKS_MAX_LISTED_CLOSURES ? excerpt : _ ("The closures of this row");

  if (request->listing->kind == TKS_LISTING_THREADS)
    label = _ ("Its stack, the newest frame first");
  gtk_label_set_text (self->members_label,
                      request->row != TKS_NONE ? label : _ ("Pick a row to see its closures"));
  tks_snapshot_page_set_closures (self, request->table);
}

static const TksJobKind members_job = { TKS_JOB_STEPS (Request, list_members, show_members,
                                                       clear_request) };

static void
on_row_picked (TksCensusPage *self)
{
  if (self->listing == NULL)
    return;

  Request request = { .listing = tks_listing_ref (self->listing), .row = picked_row (self) };
  tks_job_submit (self, &members_job, &request);
  tks_snapshot_page_pick (self, TKS_NONE);
}

static void
show_row_retainers (TksCensusPage *self)
{
  if (picked_row (self) != TKS_NONE)
    tks_reveal (self, "retainers", tks_enum_get_nick (TKS_TYPE_LISTING_KIND, self->listing->kind),
                picked_row (self));
}

static void
on_show_retainers (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksCensusPage *self = user_data;

  if (self->parent_instance.picked != TKS_NONE)
    tks_reveal (self, "retainers", "closure", self->parent_instance.picked);
  else
    show_row_retainers (self);
}

static void
list_rows (Request *request)
{
  if (request->listing == NULL)
    request->listing = tks_listing_new (request->graph, request->kind, TRUE);
  request->table = tks_table_filter (request->listing->table, request->pattern);
}

static void
show_rows (TksCensusPage *self, const Request *request)
{
  tks_table_view_set_table (self->row_view, request->table);
  if (request->listing == self->listing)
    return;
  g_clear_pointer (&self->listing, tks_listing_unref);
  self->listing = tks_listing_ref (request->listing);

  g_autofree guint32 *order = tks_table_sort (request->table, request->table->sort_column,
                                              request->table->sort_descending);
  tks_table_view_pick (self->row_view, tks_table_count_rows (request->table) > 0
                                           ? request->table->subjects.at[order[0]]
                                           : TKS_NONE);
  on_row_picked (self);
}

static const TksJobKind rows_job = { TKS_JOB_STEPS (Request, list_rows, show_rows, clear_request) };

static void
tks_census_page_refresh (TksPage *page)
{
  static const char *const titles[] = {
    [TKS_LISTING_CONSTRUCTOR] = N_ ("By Constructor"),
    [TKS_LISTING_CLOSURE_TYPE] = N_ ("By Closure Type"),
    [TKS_LISTING_SOURCE] = N_ ("By Source"),
    [TKS_LISTING_TWO_LEVEL] = N_ ("Two-Level"),
    [TKS_LISTING_COST_CENTRE] = N_ ("By Cost Centre"),
    [TKS_LISTING_COST_CENTRE_STACK] = N_ ("By Cost-Centre Stack"),
  };
  TksCensusPage *self = TKS_CENSUS_PAGE (page);
  const TksSnapshotOptions *options = page->options;
  TksCensusView view = options->view;
  TksListingKind grouping = MIN (options->census, TKS_LISTING_COST_CENTRE_STACK);
  TksListingKind kind = view == TKS_CENSUS_CLOSURES
                            ? grouping
                            : TKS_LISTING_THUNKS + (view - TKS_CENSUS_THUNKS);
  Request request = { g_object_ref (tks_snapshot_page_get_graph (page)), kind,
                      self->listing != NULL && self->listing->kind == kind
                          ? tks_listing_ref (self->listing)
                          : NULL,
                      tks_page_dup_pattern (self) };

  if (!request.graph->image->is_profiled)
    g_menu_remove_all (self->cost_groupings);
  gtk_menu_button_set_label (self->group_button, _ (titles[grouping]));
  gtk_widget_set_visible (GTK_WIDGET (self->group_button), view == TKS_CENSUS_CLOSURES);
  tks_page_submit (self, &rows_job, &request);
}

static void
tks_census_page_reveal (TksPage *page, const char *topic, guint64 subject)
{
  if (tks_options_parse (page->options, "view", topic, NULL))
    return;

  tks_options_reset (page->options, "view");
  tks_options_parse (page->options, "by", topic, NULL);
}

static const char *
text_of (const TksTable *table, guint32 row, const char *key)
{
  guint column = tks_table_find_column (table, key);
  return column != TKS_UNSORTED ? tks_table_get (table, row, column).text : NULL;
}

static void
describe_row (TksCensusPage *self, guint32 row)
{
  const TksTable *table = self->listing->table;
  g_autofree char *title = tks_listing_dup_row_title (self->listing, row);
  g_autoptr (TksReport) report = tks_report_new ();

  tks_report_begin_section (report, NULL, NULL);
  for (guint i = 1; i < table->columns.len; i++)
    tks_report_add (report, table->columns.at[i].key, table->columns.at[i].title,
                    table->columns.at[i].type, tks_table_get (table, row, i));
  tks_report_add (report, NULL, _ ("Package"), TKS_CELL_TEXT,
                  TKS_TEXT (text_of (table, row, "package")));
  tks_report_add (report, NULL, _ ("Type"), TKS_CELL_TEXT, TKS_TEXT (text_of (table, row, "type")));
  tks_snapshot_page_show_card (self, title, report->sections.at, text_of (table, row, "location"));
}

static void
add_totals (TksDetails *details, const TksReport *report)
{
  const TksSection *totals = report->sections.at;
  g_auto (TksCard) card = { 0 };

  for (gsize i = 0; i < totals->facts.len; i++)
    if (tks_fact_is_for_people (&totals->facts.at[i]))
      tks_card_add (&card, totals->facts.at[i].title,
                    tks_cell_format (totals->facts.at[i].value, totals->facts.at[i].type), NULL);
  tks_details_add (details, _ ("In All"), tks_card_view_new (&card));

  const TksSection *histogram = report->sections.len > 1 ? &report->sections.at[1] : NULL;
  if (histogram == NULL)
    return;

  GtkWidget *table = tks_short_table_new (histogram->table);
  gtk_widget_remove_css_class (table, "fact");
  tks_details_add (details, histogram->title, table);
}

static void
tks_census_page_describe (TksSnapshotPage *page)
{
  TksCensusPage *self = TKS_CENSUS_PAGE (page);
  guint32 row = picked_row (self);

  tks_actions_enable (page->page.actions, "show-retainers", row != TKS_NONE);
  if (row != TKS_NONE)
    describe_row (self, row);
  else
    tks_snapshot_page_show_card (
        page, self->listing != NULL ? self->listing->report->sections.at[0].title : NULL, NULL,
        NULL);
  if (self->listing != NULL)
    add_totals (page->details, self->listing->report);
}

/* Coming back from its closures, the row is what the actions are about again. */
static void
on_rows_entered (TksCensusPage *self)
{
  if (self->parent_instance.picked == TKS_NONE)
    return;
  tks_table_view_pick (self->parent_instance.closure_view, TKS_NONE);
  tks_snapshot_page_pick (self, TKS_NONE);
}

static gboolean
tks_census_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TKS_CENSUS_PAGE (widget)->row_view));
}

static void
tks_census_page_dispose (GObject *object)
{
  TksCensusPage *self = TKS_CENSUS_PAGE (object);

  g_clear_pointer (&self->listing, tks_listing_unref);

  G_OBJECT_CLASS (tks_census_page_parent_class)->dispose (object);
}

static void
tks_census_page_class_init (TksCensusPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_census_page_dispose;
  widget_class->grab_focus = tks_census_page_grab_focus;
  TKS_PAGE_CLASS (klass)->refresh = tks_census_page_refresh;
  TKS_PAGE_CLASS (klass)->reveal = tks_census_page_reveal;
  klass->parent_class.describe = tks_census_page_describe;
  tks_page_class_add_digit_keys (widget_class, "page.view", TKS_TYPE_CENSUS_VIEW);

  tks_snapshot_page_class_set_template (klass, "tks-census-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksCensusPage, row_view);
  gtk_widget_class_bind_template_child (widget_class, TksCensusPage, group_button);
  gtk_widget_class_bind_template_child (widget_class, TksCensusPage, cost_groupings);
  gtk_widget_class_bind_template_child (widget_class, TksCensusPage, members_label);
  gtk_widget_class_bind_template_callback (widget_class, on_row_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_entered);
  gtk_widget_class_bind_template_callback (widget_class, show_row_retainers);
}

static void
tks_census_page_init (TksCensusPage *self)
{
  static const GActionEntry actions[] = { { "show-retainers", on_show_retainers } };
  TksSnapshotPage *base = &self->parent_instance;

  tks_snapshot_page_init_template (self);
  base->page.table = self->row_view;
  g_action_map_add_action_entries (base->page.actions, actions, G_N_ELEMENTS (actions), self);
}
