#include "ui/heap/tks-heap-page.h"

#include "config.h"
#include "ui/tks-job.h"
#include "ui/widgets/tks-area-view.h"
#include "ui/widgets/tks-table-view.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define N_BANDS 12

struct _TksHeapPage
{
  TksPage parent_instance;

  GtkLabel *breakdown_label;
  GtkEditable *search_entry;
  TksAreaView *chart;
  TksTableView *table;

  TksJob *job;
};

G_DEFINE_FINAL_TYPE (TksHeapPage, tks_heap_page, TKS_TYPE_PAGE)

typedef struct
{
  TksRun *run;
  TksSpan range;
  GRegex *pattern;
  TksSeries *series;
  TksTable *table;
} Request;

static void
analyse (gpointer data)
{
  Request *request = data;
  g_autoptr (TksHeapStats) stats = tks_heap_stats_new (request->run, request->range);
  g_autoptr (TksTable) table = tks_heap_table_new (stats);

  request->series = tks_series_new (stats, N_BANDS);
  request->table = request->pattern != NULL ? tks_table_filter (table, request->pattern)
                                            : tks_table_ref (table);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->run);
  g_clear_pointer (&request->pattern, g_regex_unref);
  g_clear_pointer (&request->series, tks_series_unref);
  g_clear_pointer (&request->table, tks_table_unref);
  g_free (request);
}

static void
show_analysis (gpointer owner, gpointer data)
{
  TksHeapPage *self = owner;
  Request *request = data;

  tks_area_view_set_series (self->chart, request->series, request->range);
  tks_table_view_set_table (self->table, request->table);
}

static void
tks_heap_page_refresh (TksPage *page)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  Request request = {
    .run = g_object_ref (tks_page_get_run (page)),
    .range = tks_session_get_shown_span (tks_page_get_session (page)),
    .pattern = tks_search_entry_dup_pattern (self->search_entry, FALSE),
  };

  tks_job_submit (self->job, g_memdup2 (&request, sizeof request));
}

static void
on_chart_picked (TksHeapPage *self)
{
  tks_table_view_pick (self->table, tks_area_view_get_picked (self->chart));
}

static void
on_table_picked (TksHeapPage *self)
{
  tks_area_view_pick (self->chart, tks_table_view_get_picked (self->table));
}

static void
on_stop_search (TksHeapPage *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->chart));
}

static gboolean
tks_heap_page_open (TksPage *page, TksRun *run, TksAdvice *advice)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);
  g_autofree char *breakdown = tks_heap_dup_breakdown_title (&run->heap);
  /* Translators: %s is such as "module (-hm)". */
  g_autofree char *title = breakdown != NULL ? g_strdup_printf (_ ("Live heap by %s"), breakdown)
                                             : g_strdup (_ ("Live heap"));

  gtk_label_set_text (self->breakdown_label, title);
  tks_area_view_set_session (self->chart, tks_page_get_session (page));
  *advice = tks_advise_on_heap (run);
  return run->heap.censuses.len > 0;
}

static void
tks_heap_page_find (TksPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (TKS_HEAP_PAGE (page)->search_entry));
}

static gboolean
tks_heap_page_step_back (TksPage *page)
{
  TksHeapPage *self = TKS_HEAP_PAGE (page);

  if (tks_area_view_get_picked (self->chart) == TKS_NONE)
    return FALSE;
  tks_area_view_pick (self->chart, TKS_NONE);
  on_chart_picked (self);
  return TRUE;
}

static gboolean
tks_heap_page_grab_focus (GtkWidget *widget)
{
  return tks_page_has_data (TKS_PAGE (widget))
         && gtk_widget_grab_focus (GTK_WIDGET (TKS_HEAP_PAGE (widget)->chart));
}

static void
tks_heap_page_dispose (GObject *object)
{
  g_clear_pointer (&TKS_HEAP_PAGE (object)->job, tks_job_free);
  G_OBJECT_CLASS (tks_heap_page_parent_class)->dispose (object);
}

static void
tks_heap_page_class_init (TksHeapPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TksPageClass *page_class = TKS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_heap_page_dispose;
  widget_class->grab_focus = tks_heap_page_grab_focus;
  page_class->open = tks_heap_page_open;
  page_class->refresh = tks_heap_page_refresh;
  page_class->find = tks_heap_page_find;
  page_class->step_back = tks_heap_page_step_back;

  g_type_ensure (TKS_TYPE_AREA_VIEW);
  g_type_ensure (TKS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TKS_RESOURCE_PATH "/heap/tks-heap-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, breakdown_label);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, chart);
  gtk_widget_class_bind_template_child (widget_class, TksHeapPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_table_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, tks_page_invalidate);
}

static void
tks_heap_page_init (TksHeapPage *self)
{
  static const TksJobSteps steps = { analyse, show_analysis, free_request };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tks_job_new (&steps, self);
  tks_table_view_set_swatch_func (self->table, (TksSwatchFunc) tks_area_view_get_colour,
                                  self->chart);
}
