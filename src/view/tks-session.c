#include "view/tks-session.h"

#include "analysis/shapes/tks-cell.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-units.h"
#include "view/tks-signal.h"
#include "view/tks-state.h"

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
  char *page;
  GStrv restored; /* For the options that have yet to be made. */
  TksSession *previous;
  gboolean has_controls;
};

G_DEFINE_FINAL_TYPE (TksSession, tks_session, G_TYPE_OBJECT)

static GSList *sessions;
static guint selection_changed_signal;
static guint run_changed_signal;
static guint view_changed_signal;
static guint previous_changed_signal;

static void
tks_session_finalize (GObject *object)
{
  TksSession *self = TKS_SESSION (object);

  sessions = g_slist_remove (sessions, self);
  g_datalist_clear (&self->options);
  g_clear_object (&self->shared);
  g_clear_object (&self->previous);
  g_strfreev (self->restored);
  g_free (self->page);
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
  view_changed_signal = tks_signal_new ("view-changed", klass);
  previous_changed_signal = tks_signal_new ("previous-changed", klass);
}

static void
emit_view_changed (TksSession *self)
{
  g_signal_emit (self, view_changed_signal, 0);
}

static void
tks_session_init (TksSession *self)
{
  self->shared = g_object_new (TKS_TYPE_OPTIONS, NULL);
  self->selection = TKS_WHOLE_RUN;
  sessions = g_slist_prepend (sessions, self);
  g_signal_connect_object (self->shared, "notify", G_CALLBACK (emit_view_changed), self,
                           G_CONNECT_SWAPPED);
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

char *
tks_session_dup_program (TksSession *self)
{
  const char *name = self->run->program.name;

  return name != NULL && *name != '\0' ? g_strdup (name) : g_file_get_uri (self->file);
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
  tks_state_apply ((const char *const *) self->restored, name, options);
  g_signal_connect_object (options, "notify", G_CALLBACK (emit_view_changed), self,
                           G_CONNECT_SWAPPED);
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

const char *
tks_session_get_page (TksSession *self)
{
  return self->page;
}

void
tks_session_set_page (TksSession *self, const char *name)
{
  if (g_strcmp0 (name, self->page) == 0)
    return;
  g_free (self->page);
  self->page = g_strdup (name);
  emit_view_changed (self);
}

static void
add_options (GQuark name, gpointer options, gpointer state)
{
  tks_state_add (state, g_quark_to_string (name), options);
}

GStrv
tks_session_dup_state (TksSession *self)
{
  g_autoptr (TksInputOptions) input = g_object_new (
      TKS_TYPE_INPUT_OPTIONS, "from", self->selection.start_ns, "to", self->selection.end_ns, NULL);
  GPtrArray *state = g_ptr_array_new ();

  for (GStrv item = self->restored; item != NULL && *item != NULL; item++)
    {
      g_autofree char *group = g_strndup (*item, strcspn (*item, ":"));

      if (g_datalist_get_data (&self->options, group) == NULL
          && !g_strv_contains (
              (const char *[]){ TKS_STATE_PAGE, TKS_STATE_INPUT, TKS_STATE_SHARED, NULL }, group))
        g_ptr_array_add (state, g_strdup (*item));
    }
  if (self->page != NULL)
    g_ptr_array_add (state, g_strjoin (":", TKS_STATE_PAGE, self->page, NULL));
  tks_state_add (state, TKS_STATE_INPUT, input);
  tks_state_add (state, TKS_STATE_SHARED, self->shared);
  g_datalist_foreach (&self->options, add_options, state);
  return tks_state_finish (state);
}

static void
restore_options (GQuark name, gpointer options, gpointer state)
{
  tks_state_apply (state, g_quark_to_string (name), options);
}

gboolean
tks_session_restore (TksSession *self, const char *const *state, GError **error)
{
  g_autoptr (TksInputOptions) input = tks_state_dup_input (state);
  g_autofree char *page = tks_state_dup_page (state);
  TksSpan range = input->range;
  gboolean lacks_end;
  gboolean fits = tks_input_options_narrow (input, self->run, &range, &lacks_end, error);

  g_strfreev (self->restored);
  self->restored = g_strdupv ((GStrv) state);
  tks_session_select (self, fits ? range : TKS_WHOLE_RUN);
  tks_state_apply (state, TKS_STATE_SHARED, self->shared);
  g_datalist_foreach (&self->options, restore_options, self->restored);
  if (page != NULL)
    tks_session_set_page (self, page);
  return fits;
}

TksSession *
tks_session_get_previous (TksSession *self)
{
  return self->previous;
}

void
tks_session_set_previous (TksSession *self, TksSession *previous)
{
  if (g_set_object (&self->previous, previous))
    g_signal_emit (self, previous_changed_signal, 0);
}

gboolean
tks_session_has_controls (TksSession *self)
{
  return self->has_controls;
}

void
tks_session_set_has_controls (TksSession *self, gboolean has_controls)
{
  self->has_controls = has_controls;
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
  emit_view_changed (self);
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
