#include "view/tks-session.h"

#include "analysis/shapes/tks-cell.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-units.h"
#include "view/tks-signal.h"

#include <glib/gi18n.h>

#define MIN_SELECTION_NS 20

struct _TksSession
{
  GObject parent_instance;

  TksRun *run;
  GFile *file;
  char *name;
  TksSpan selection;
  GData *options;
  TksOptions *shared; /* What all pages agree on. */
};

G_DEFINE_FINAL_TYPE (TksSession, tks_session, G_TYPE_OBJECT)

static GSList *sessions;
static guint selection_changed_signal;
static guint run_changed_signal;

static void
tks_session_finalize (GObject *object)
{
  TksSession *self = TKS_SESSION (object);

  sessions = g_slist_remove (sessions, self);
  g_datalist_clear (&self->options);
  g_clear_object (&self->shared);
  g_clear_object (&self->run);
  g_clear_object (&self->file);
  g_free (self->name);

  G_OBJECT_CLASS (tks_session_parent_class)->finalize (object);
}

static void
tks_session_class_init (TksSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_session_finalize;

  selection_changed_signal = tks_signal_new ("selection-changed", klass);
  run_changed_signal = tks_signal_new ("run-changed", klass);
}

static void
tks_session_init (TksSession *self)
{
  self->shared = g_object_new (TKS_TYPE_OPTIONS, NULL);
  self->selection = TKS_WHOLE_RUN;
  sessions = g_slist_prepend (sessions, self);
}

char *
tks_file_dup_name (GFile *file)
{
  g_autofree char *base_name = g_file_get_basename (file);
  return tks_printable (base_name != NULL ? base_name : "");
}

TksSession *
tks_session_new (TksRun *run, GFile *file, const char *name)
{
  TksSession *self = g_object_new (TKS_TYPE_SESSION, NULL);

  self->run = g_object_ref (run);
  self->file = g_object_ref (file);
  self->name = name != NULL ? g_strdup (name) : tks_file_dup_name (file);
  return self;
}

TksRun *
tks_session_get_run (TksSession *self)
{
  return self->run;
}

GFile *
tks_session_get_file (TksSession *self)
{
  return self->file;
}

const char *
tks_session_get_name (TksSession *self)
{
  return self->name;
}

gpointer
tks_session_get_options (TksSession *self, const char *name, GType type)
{
  gpointer options = g_datalist_get_data (&self->options, name);

  if (options != NULL)
    return options;
  options = g_object_new (type, NULL);
  g_datalist_set_data_full (&self->options, name, options, g_object_unref);
  tks_options_share_ownership (self->shared, options);
  return options;
}

TksView
tks_session_dup_view (TksSession *self)
{
  TksView view = tks_view_new ();

  view.run = g_object_ref (self->run);
  view.range = self->selection;
  view.title = g_strdup (self->name);
  if (tks_profile_has_data (tks_run_get_profile (self->run, TKS_TREE_DEFAULT)))
    tks_view_set_options (view.tree, tks_session_get_options (self, "time", TKS_TYPE_TREE_OPTIONS));
  tks_view_set_options (view.heap, tks_session_get_options (self, "heap", TKS_TYPE_HEAP_OPTIONS));
  tks_view_set_options (view.events,
                        tks_session_get_options (self, "events", TKS_TYPE_EVENT_OPTIONS));
  return view;
}

void
tks_sessions_list_paths (GStrvBuilder *paths)
{
  for (GSList *item = sessions; item != NULL; item = item->next)
    if (g_file_peek_path (TKS_SESSION (item->data)->file) != NULL)
      g_strv_builder_add (paths, g_file_peek_path (TKS_SESSION (item->data)->file));
}

TksSpan
tks_session_get_selection (TksSession *self)
{
  return self->selection;
}

TksSpan
tks_session_get_shown_span (TksSession *self)
{
  return tks_span_clamp (self->selection, tks_run_get_span (self->run));
}

static TksSpan
fit_to_run (TksSession *self, TksSpan range)
{
  TksSpan whole = tks_run_get_span (self->run);

  range = tks_span_clamp (range, whole);
  return tks_run_has_time_axis (self->run) && range.start_ns < range.end_ns
                 && !tks_span_equal (range, whole)
             ? range
             : TKS_WHOLE_RUN;
}

void
tks_session_set_run (TksSession *self, TksRun *run)
{
  g_set_object (&self->run, run);
  self->selection = fit_to_run (self, self->selection);
  g_signal_emit (self, run_changed_signal, 0);
  g_signal_emit (self, selection_changed_signal, 0);
}

void
tks_session_set_file (TksSession *self, GFile *file, const char *name)
{
  g_set_object (&self->file, file);
  g_free (self->name);
  self->name = g_strdup (name);
}

void
tks_session_select (TksSession *self, TksSpan range)
{
  range = fit_to_run (self, range);
  if (tks_span_equal (range, self->selection))
    return;
  self->selection = range;
  g_signal_emit (self, selection_changed_signal, 0);
}

void
tks_session_slide (TksSession *self, double start_ns, double length_ns)
{
  TksSpan whole = tks_run_get_span (self->run);
  guint64 length = MIN (MAX (tks_round_amount (length_ns), MIN_SELECTION_NS),
                        whole.end_ns - whole.start_ns);
  guint64 start = CLAMP (tks_round_amount (start_ns), whole.start_ns, whole.end_ns - length);

  tks_session_select (self, (TksSpan){ start, start + length });
}

void
tks_session_zoom (TksSession *self, double factor, double anchor)
{
  TksSpan shown = tks_session_get_shown_span (self);
  double length = (double) (shown.end_ns - shown.start_ns);
  double new_length = MAX (length / factor, MIN_SELECTION_NS);

  tks_session_slide (self, (double) shown.start_ns + anchor * (length - new_length), new_length);
}

void
tks_session_pan (TksSession *self, double share)
{
  TksSpan shown = tks_session_get_shown_span (self);
  double length = (double) (shown.end_ns - shown.start_ns);

  tks_session_slide (self, (double) shown.start_ns + share * length, length);
}

char *
tks_session_describe_selection (TksSession *self)
{
  if (tks_span_is_whole (self->selection))
    return g_strdup (_ ("Whole run"));

  double start_ns = (double) self->selection.start_ns;
  double end_ns = (double) self->selection.end_ns;
  g_autofree char *start = tks_format_time_tick (start_ns, end_ns, (end_ns - start_ns) / 20);
  g_autofree char *end = tks_format_time_tick (end_ns, end_ns, (end_ns - start_ns) / 20);
  /* Translators: a range of time, such as "1.20 s – 1.85 s". */
  return g_strdup_printf (_ ("%s – %s"), start, end);
}
