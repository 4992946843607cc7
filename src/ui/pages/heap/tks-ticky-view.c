#include "ui/pages/heap/tks-ticky-view.h"

#include "analysis/heap/tks-ticky-table.h"
#include "ui/source/tks-source-pane.h"
#include "view/tks-job.h"

struct _TksTickyView
{
  AdwBin parent_instance;

  TksTableView *table;
  TksSourcePane *source;
  TksRun *run;
};

G_DEFINE_FINAL_TYPE (TksTickyView, tks_ticky_view, ADW_TYPE_BIN)

typedef struct
{
  TksRun *run;
  TksSpan range;
  GRegex *pattern;
  TksTable *table;
} Request;

static void
tabulate (Request *request)
{
  g_autoptr (TksTable) all = tks_ticky_table_new (request->run, request->range);

  request->table = tks_table_filter (all, request->pattern);
}

static void
show_table (gpointer owner, Request *request)
{
  tks_table_view_set_table (TKS_TICKY_VIEW (owner)->table, request->table);
}

static void
clear_request (Request *request)
{
  g_object_unref (request->run);
  g_clear_pointer (&request->pattern, g_regex_unref);
  g_clear_pointer (&request->table, tks_table_unref);
}

static const TksJobKind table_job = { TKS_JOB_STEPS (Request, tabulate, show_table,
                                                     clear_request) };

void
tks_ticky_view_refresh (TksTickyView *self, TksSession *session, GRegex *pattern)
{
  Request request = { g_object_ref (tks_session_get_run (session)),
                      tks_session_get_selection (session), pattern };

  g_set_object (&self->run, request.run);
  tks_source_pane_set_session (self->source, session);
  tks_job_submit (self, &table_job, &request);
}

TksTableView *
tks_ticky_view_get_table (TksTickyView *self)
{
  return self->table;
}

static void
on_picked (TksTickyView *self)
{
  guint32 counter = tks_table_view_get_picked (self->table);
  const char *location = counter != TKS_NONE ? self->run->ticky.counters.at[counter].info.location
                                             : NULL;

  tks_source_pane_show (self->source, location != NULL ? location : "", NULL, NULL);
}

static void
tks_ticky_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (tks_ticky_view_parent_class)->dispose (object);
  g_clear_object (&TKS_TICKY_VIEW (object)->run);
}

static void
tks_ticky_view_class_init (TksTickyViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_ticky_view_dispose;
}

static void
tks_ticky_view_init (TksTickyView *self)
{
  self->table = g_object_new (TKS_TYPE_TABLE_VIEW, "height-request", 220, NULL);
  self->source = g_object_new (TKS_TYPE_SOURCE_PANE, NULL);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "start-child", self->table, "end-child", self->source, NULL));
  g_signal_connect_swapped (self->table, "picked", G_CALLBACK (on_picked), self);
}
