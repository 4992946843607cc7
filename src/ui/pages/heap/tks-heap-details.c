/* The pane beside the heap chart: leak suspects, or the bucket that is picked. */
#include "analysis/heap/tks-similar.h"
#include "base/tks-units.h"
#include "ui/pages/heap/tks-heap-page-private.h"
#include "ui/pages/snapshot/tks-band-links.h"
#include "ui/pages/tks-own-code.h"

#include <glib/gi18n.h>

typedef struct
{
  TksHeapStats *stats;
  guint32 bucket;
  TksTable *similar;
} Request;

/* A bucket's name over a line about it. Clicking picks the bucket. */
static GtkWidget *
new_link (const TksTable *table, gsize row, const char *caption)
{
  g_autofree char *name = tks_cell_format (tks_table_get (table, row, 0), TKS_CELL_TEXT);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *title = tks_label_new (name, "");
  GtkWidget *subtitle = tks_label_new (caption, "caption dim-label");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", content, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (title), PANGO_ELLIPSIZE_END);
  gtk_label_set_wrap (GTK_LABEL (subtitle), TRUE);
  gtk_box_append (GTK_BOX (content), title);
  gtk_box_append (GTK_BOX (content), subtitle);
  gtk_widget_add_css_class (button, "bucket-link");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", table->subjects.at[row]);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "page.pick");
  return button;
}

static const char *
evidence_at (const TksTable *suspects, gsize row)
{
  return tks_table_get (suspects, row, tks_table_find_column (suspects, "evidence")).text;
}

static void
add_suspects (TksHeapPage *self)
{
  const TksTable *suspects = self->shown.suspects;
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  for (gsize row = 0; row < tks_table_count_rows (suspects); row++)
    gtk_box_append (GTK_BOX (list), new_link (suspects, row, evidence_at (suspects, row)));
  if (tks_table_count_rows (suspects) == 0)
    gtk_box_append (GTK_BOX (list),
                    tks_wrapping_label_new (_ ("None: the heap does not keep growing."), ""));
  tks_details_add (self->details, _ ("Leak Suspects"), list);
}

static void
explain_gauges (TksHeapPage *self)
{
  TksAreaContent style = tks_area_content_of (&self->shown.heap);

  if (style.gauges[TKS_GAUGE_LIVE] != NULL)
    tks_details_add_hint (
        self->details,
        self->shown.heap.run->heap.censuses.len > 0
            ? _ (
                "Live bytes lie above the bands by what a census leaves out: the profiling header of each object, and whatever is filtered or hidden.")
            : _ (
                "Live bytes are measured only at major collections, which the dots mark. The one at exit is left out."));
  if (style.gauges[TKS_GAUGE_BLOCKS] != NULL)
    tks_details_add_hint (
        self->details,
        _ ("Between live bytes and blocks in use lie the nursery, garbage that awaits a major collection, and blocks kept by a few pinned objects."));
  if (style.gauges[TKS_GAUGE_HEAP] != NULL)
    tks_details_add_hint (
        self->details,
        _ ("The gap up to the heap size is memory that the runtime holds but does not use: room to copy live data into, and free blocks in megablocks that cannot be returned."));
}

static void
describe_heap (TksHeapPage *self)
{
  const TksHeapStats *stats = self->shown.heap.stats;
  g_auto (TksCard) card = { tks_session_describe_selection (TKS_PAGE (self)->session) };

  if (stats->peak != NULL)
    {
      tks_card_add (&card, _ ("Peak"), tks_format_bytes ((double) stats->peak->total_bytes), NULL);
      tks_card_add (&card, _ ("Censuses"),
                    tks_format_count (stats->censuses.end - stats->censuses.first), NULL);
      tks_card_add (&card, _ ("Buckets"), tks_format_count (stats->n_listed), NULL);
    }
  tks_details_show (self->details, &card);
  if (stats->peak != NULL)
    add_suspects (self);
  explain_gauges (self);
  if (self->shown.heap.run->format == TKS_FORMAT_HP)
    tks_details_add_hint (self->details,
                          _ ("The times of a .hp file are CPU time outside garbage collection."));
}

static void
add_row_cells (TksCard *card, const TksTable *table, guint32 bucket)
{
  static const char *const keys[] = { "peak_bytes",   "mean_bytes", "growth_bytes_per_s",
                                      "closure_type", "type",       "module",
                                      "package" };

  for (gsize row = 0; row < tks_table_count_rows (table); row++)
    for (gsize i = 0; i < G_N_ELEMENTS (keys) && table->subjects.at[row] == bucket; i++)
      {
        guint index = tks_table_find_column (table, keys[i]);
        const TksTableColumn *column = &table->columns.at[index];

        if (column->title != NULL
            && tks_cell_is_known (tks_table_get (table, row, index), column->type))
          tks_card_add (card, column->title,
                        tks_cell_format (tks_table_get (table, row, index), column->type), NULL);
      }
}

static void
add_similar (TksHeapPage *self, const TksTable *similar)
{
  if (tks_table_count_rows (similar) == 0)
    return;

  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  for (gsize row = 0; row < tks_table_count_rows (similar); row++)
    {
      g_autofree char *similarity = tks_format_share (tks_table_get (similar, row, 1).real);
      g_autofree char *peak = tks_format_bytes ((double) tks_table_get (similar, row, 2).amount);
      g_autofree char *caption = g_strdup_printf (_ ("%s alike, with a peak of %s"), similarity,
                                                  peak);

      gtk_box_append (GTK_BOX (list), new_link (similar, row, caption));
    }
  tks_details_add (self->details, _ ("Shaped Like This One"), list);
}

static void
add_stack (TksHeapPage *self, guint32 node)
{
  const TksProfile *profile = self->shown.heap.run->cost_centres;
  g_autoptr (GPtrArray) frames = g_ptr_array_new ();

  for (; node != TKS_NONE; node = profile->stacks.nodes.at[node].parent)
    g_ptr_array_add (frames, &profile->frames.at[profile->stacks.nodes.at[node].frame]);
  if (frames->len > 0)
    tks_details_add_stack (self->details, frames);
}

static void
describe_bucket (TksHeapPage *self, const Request *request)
{
  const TksTable *suspects = self->shown.suspects;

  if (request->stats != self->shown.heap.stats
      || request->bucket != tks_area_view_get_picked (self->chart))
    return;

  const TksBucket *bucket = &request->stats->heap->buckets.at[request->bucket];
  g_auto (TksCard) card = { g_strdup (bucket->name), g_strdup (bucket->location) };
  g_auto (TksCard) figures = { 0 };
  GtkWidget *links = tks_band_links_new (request->stats->run, bucket);

  /* The pane is short, and the way on to a snapshot must be in view. */
  add_row_cells (links != NULL ? &figures : &card, self->shown.table, request->bucket);
  if (bucket->raw_name != NULL && !g_str_equal (bucket->raw_name, bucket->name))
    tks_card_add (links != NULL ? &figures : &card, _ ("Compiler’s name"),
                  g_strdup (bucket->raw_name), NULL);
  tks_details_show (self->details, &card);
  if (links != NULL)
    {
      tks_details_add (self->details, _ ("Retainers"), links);
      tks_details_add (self->details, _ ("Figures"), tks_card_view_new (&figures));
    }
  for (gsize row = 0; row < tks_table_count_rows (suspects); row++)
    if (suspects->subjects.at[row] == request->bucket)
      tks_details_add (self->details, _ ("Leak Suspect"),
                       tks_wrapping_label_new (evidence_at (suspects, row), ""));
  add_similar (self, request->similar);
  add_stack (self, bucket->node);
}

static void
find_similar (Request *request)
{
  request->similar = tks_similar_table_new (request->stats, request->bucket);
}

static void
clear_request (Request *request)
{
  tks_heap_stats_unref (request->stats);
  g_clear_pointer (&request->similar, tks_table_unref);
}

static const TksJobKind details_job = { TKS_JOB_STEPS (Request, find_similar, describe_bucket,
                                                       clear_request) };

void
tks_heap_page_show_details (TksHeapPage *self)
{
  guint32 bucket = tks_area_view_get_picked (self->chart);

  const TksBucket *picked = bucket != TKS_NONE ? &self->shown.heap.stats->heap->buckets.at[bucket]
                                               : &(TksBucket){ "", "", "" };

  tks_page_offer_module (TKS_PAGE (self), picked->module, picked->package, picked->is_mine);
  tks_source_pane_show (self->source, picked->location, NULL, NULL);
  if (bucket == TKS_NONE)
    describe_heap (self);
  else
    tks_job_submit (self, &details_job,
                    &(Request){ tks_heap_stats_ref (self->shown.heap.stats), bucket });
}
