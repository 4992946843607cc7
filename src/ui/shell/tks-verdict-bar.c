#include "ui/shell/tks-verdict-bar.h"

#include "analysis/findings/tks-summary.h"
#include "ui/widgets/tks-widgets.h"
#include "view/tks-job.h"

struct _TksVerdictBar
{
  AdwBin parent_instance;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (TksVerdictBar, tks_verdict_bar, ADW_TYPE_BIN)

typedef struct
{
  TksRun *run;
  TksReport *report;
} Request;

static void
judge (Request *request)
{
  request->report = tks_brief_new (request->run);
}

static void
show (TksVerdictBar *self, Request *request)
{
  g_autofree char *text = tks_printable (request->report->sections.at[0].verdict);

  gtk_label_set_text (self->label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), text);
}

static void
clear_request (Request *request)
{
  g_object_unref (request->run);
  g_clear_pointer (&request->report, tks_report_free);
}

static void
on_run_changed (TksVerdictBar *self, TksSession *session)
{
  static const TksJobKind job = { TKS_JOB_STEPS (Request, judge, show, clear_request) };

  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    tks_job_submit (self, &job, &(Request){ g_object_ref (tks_session_get_run (session)) });
}

static void
on_dismiss (TksVerdictBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_view_changed (TksVerdictBar *self, TksSession *session)
{
  if (g_strv_contains ((const char *[]){ "overview", "compare", NULL },
                       tks_session_get_page (session)))
    on_dismiss (self);
}

/* It takes its room at once, so that nothing moves when the sentence comes. */
void
tks_verdict_bar_follow (TksVerdictBar *self, TksSession *session)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  g_signal_connect_object (session, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "run-changed", G_CALLBACK (on_run_changed), self,
                           G_CONNECT_SWAPPED);
  on_view_changed (self, session);
  on_run_changed (self, session);
}

static void
tks_verdict_bar_class_init (TksVerdictBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  tks_widget_class_set_template (widget_class, "shell/tks-verdict-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TksVerdictBar, label);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
tks_verdict_bar_init (TksVerdictBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
