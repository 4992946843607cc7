#include "ui/pages/compare/tks-compare-side.h"

#include "ui/pages/tks-tabs.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-range-strip.h"
#include "ui/widgets/tks-widgets.h"

#include "base/tks-units.h"
#include "import/tks-loader.h"
#include "view/tks-job.h"
#include "view/tks-run-files.h"

#include <glib/gi18n.h>

typedef struct
{
  GStrv names; /* As the options have them. */
  TksSession *session;
  GPtrArray *more;
} Runs;

struct _TksCompareSide
{
  AdwBin parent_instance;

  GtkLabel *title_label;
  GtkMenuButton *run_button;
  GtkLabel *name_label;
  GMenu *tabs_menu;
  GtkSpinner *spinner;
  GtkLabel *selection_label;
  GtkLabel *failure_label;
  AdwBin *strip_bin;

  TksSide side;
  TksSession *own;
  TksCompareOptions *options;
  Runs shown;
  GStrv loading; /* The names of what is on its way, or has failed to come. */
  GStrvBuilder *chosen;
  guint choice_idle;
};

G_DEFINE_FINAL_TYPE (TksCompareSide, tks_compare_side, ADW_TYPE_BIN)

static guint changed_signal;

static const char *const this_run[] = { TKS_THIS_RUN, NULL };

static gboolean
are_equal (const char *const *a, GStrv b)
{
  return a != NULL && b != NULL && g_strv_equal (a, (const char *const *) b);
}

/* NULL while the side after is still to be chosen. */
static const char *const *
get_wanted (const TksCompareOptions *options, TksSide side)
{
  if (options->sides[side] != NULL && options->sides[side][0] != NULL)
    return (const char *const *) options->sides[side];
  return side == TKS_BEFORE ? this_run : NULL;
}

static void
want (TksCompareSide *self, const char *const *names)
{
  g_object_set (self->options, self->side == TKS_BEFORE ? "before" : "after", names, NULL);
}

static void
want_range (TksCompareSide *self, TksSpan range)
{
  TksSpan ranges[] = { self->options->ranges[TKS_BEFORE], self->options->ranges[TKS_AFTER] };

  ranges[self->side] = range;
  tks_compare_options_set_ranges (self->options, ranges[TKS_BEFORE], ranges[TKS_AFTER]);
}

static void
choose (TksCompareSide *self, const char *const *names)
{
  g_clear_pointer (&self->loading, g_strfreev);
  want (self, names);
  want_range (self, TKS_WHOLE_RUN);
}

TksSession *
tks_compare_side_get_session (TksCompareSide *self)
{
  return self->shown.session;
}

GPtrArray *
tks_compare_side_get_more (TksCompareSide *self)
{
  return self->shown.more;
}

void
tks_compare_side_share_scales (TksCompareSide *self, TksStripScales scales)
{
  if (adw_bin_get_child (self->strip_bin) != NULL)
    tks_range_strip_share_scales (TKS_RANGE_STRIP (adw_bin_get_child (self->strip_bin)), scales);
}

static void
show_selection (TksCompareSide *self)
{
  TksSession *session = self->shown.session;
  TksSpan span = tks_session_get_shown_span (session);
  g_autofree char *range = tks_session_describe_selection (session);
  g_autofree char *length = tks_format_duration ((double) (span.end_ns - span.start_ns));
  g_autofree char *text = g_strjoin (
      " · ", range, tks_run_has_time_axis (tks_session_get_run (session)) ? length : NULL, NULL);

  gtk_label_set_text (self->selection_label, text);
}

static void
on_selection_changed (TksCompareSide *self)
{
  show_selection (self);
  if (self->shown.session != self->own && self->loading == NULL)
    want_range (self, tks_session_get_selection (self->shown.session));
  g_signal_emit (self, changed_signal, 0);
}

static void
clear_runs (Runs *runs)
{
  g_clear_pointer (&runs->names, g_strfreev);
  g_clear_object (&runs->session);
  g_clear_pointer (&runs->more, g_ptr_array_unref);
}

static const TksJobKind load_job;

static void
stop_loading (TksCompareSide *self)
{
  tks_job_cancel (self, &load_job);
  g_clear_pointer (&self->loading, g_strfreev);
  gtk_spinner_stop (self->spinner);
}

static Runs
take_runs (TksCompareSide *self)
{
  Runs runs = self->shown;

  if (runs.session != NULL)
    g_signal_handlers_disconnect_by_data (runs.session, self);
  self->shown = (Runs){ 0 };
  return runs;
}

/* Takes over @runs. */
static void
show_runs (TksCompareSide *self, Runs runs)
{
  TksSession *session = runs.session;
  g_autofree char *place = session != NULL ? g_file_get_parse_name (tks_session_get_file (session))
                                           : NULL;
  Runs earlier = take_runs (self);

  clear_runs (&earlier);
  self->shown = runs;
  stop_loading (self);
  gtk_widget_set_visible (GTK_WIDGET (self->failure_label), FALSE);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->run_button), place);
  gtk_label_set_text (self->name_label,
                      session != NULL ? tks_session_get_name (session) : _ ("Choose a Run"));
  gtk_label_set_text (self->selection_label, "");
  adw_bin_set_child (self->strip_bin, NULL);
  if (session == NULL)
    return;
  if (tks_run_has_time_axis (tks_session_get_run (session)))
    {
      GtkWidget *strip = g_object_new (TKS_TYPE_RANGE_STRIP, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      tks_session_get_name (session), -1);
      tks_range_strip_set_session (TKS_RANGE_STRIP (strip), session);
      adw_bin_set_child (self->strip_bin, strip);
    }
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  show_selection (self);
}

typedef struct
{
  Runs runs;
  gboolean keeps_raw_names;
  GFile *file; /* The first run's, or the one that has failed. */
  TksRun *run;
  GError *error;
} Load;

static void
load (Load *self)
{
  self->runs.more = g_ptr_array_new_with_free_func (g_object_unref);
  for (GStrv name = self->runs.names; *name != NULL; name++)
    {
      g_clear_object (&self->file);
      self->file = g_file_parse_name (*name);
      if (!tks_list_runs (self->file, self->runs.more, g_cancellable_get_current (), &self->error))
        return;
    }
  g_object_unref (self->file);
  self->file = g_ptr_array_steal_index (self->runs.more, 0);
  self->run = tks_load_file (self->file,
                             &(TksLoadOptions){ .names.keeps_raw = self->keeps_raw_names },
                             g_cancellable_get_current (), &self->error);
}

static void
show_failure (TksCompareSide *self, const Load *load)
{
  g_autofree char *name = tks_file_dup_name (load->file);
  /* Translators: a file's name, and the reason. */
  g_autofree char *message = g_strdup_printf (_ ("Could not open %s: %s"), name,
                                              load->error->message);

  gtk_spinner_stop (self->spinner);
  gtk_label_set_text (self->failure_label, message);
  gtk_widget_set_visible (GTK_WIDGET (self->failure_label), TRUE);
  if (self->shown.session != NULL)
    want (self, (const char *const *) self->shown.names);
}

static void
on_loaded (TksCompareSide *self, Load *load)
{
  if (load->run == NULL)
    {
      show_failure (self, load);
      return;
    }

  guint n_runs = load->runs.more->len + 1;
  g_autoptr (GFile) folder = g_file_get_parent (load->file);
  g_autofree char *place = tks_file_dup_name (folder != NULL ? folder : load->file);
  /* Translators: %s is the name of a folder. */
  g_autofree char *name = g_strdup_printf (ngettext ("%s (%u run)", "%s (%u runs)", n_runs), place,
                                           n_runs);

  load->runs.session = tks_session_new (load->run, load->file, n_runs > 1 ? name : NULL);
  show_runs (self, load->runs);
  load->runs = (Runs){ 0 };
  g_signal_emit (self, changed_signal, 0);
}

static void
clear_load (Load *self)
{
  clear_runs (&self->runs);
  g_clear_object (&self->file);
  g_clear_object (&self->run);
  g_clear_error (&self->error);
}

static const TksJobKind load_job = { TKS_JOB_STEPS (Load, load, on_loaded, clear_load),
                                     .may_block = TRUE };

/* The session that has the run already, or NULL. */
static TksSession *
find_session (TksCompareSide *self, const char *const *names)
{
  g_autoptr (GPtrArray) tabs = tks_tabs_list (GTK_WIDGET (self));
  g_autoptr (GFile) file = g_file_parse_name (names[0]);

  if (g_str_equal (names[0], TKS_THIS_RUN))
    return self->own;
  if (g_str_equal (names[0], TKS_PREVIOUS_RUN))
    return tks_session_get_previous (self->own);

  /* The tab's own file may hold a newer run by now. */
  for (guint i = 0; i < tabs->len && names[1] == NULL; i++)
    if (tks_tab_get_session (tabs->pdata[i]) != self->own
        && g_file_equal (file, tks_session_get_file (tks_tab_get_session (tabs->pdata[i]))))
      return tks_tab_get_session (tabs->pdata[i]);
  return NULL;
}

/* Only one side can have the tab's own selection. */
static void
show_session (TksCompareSide *self, const char *const *names, TksSession *session)
{
  gboolean is_own = session == self->own
                    && (self->side == TKS_BEFORE
                        || !are_equal (get_wanted (self->options, TKS_BEFORE), (GStrv) this_run));
  TksSession *shown = self->shown.session;

  if (are_equal (names, self->shown.names) && (shown == self->own) == is_own
      && tks_session_get_run (shown) == tks_session_get_run (session))
    stop_loading (self);
  else
    show_runs (self, (Runs){ g_strdupv ((GStrv) names),
                             is_own ? g_object_ref (session)
                                    : tks_session_new (tks_session_get_run (session),
                                                       tks_session_get_file (session),
                                                       tks_session_get_name (session)) });
}

static void
follow (TksCompareSide *self)
{
  const char *const *names = get_wanted (self->options, self->side);
  TksSession *session = names != NULL ? find_session (self, names) : NULL;

  if (session != NULL)
    show_session (self, names, session);
  else if (names == NULL || g_str_equal (names[0], TKS_PREVIOUS_RUN))
    show_runs (self, (Runs){ 0 });
  else if (are_equal (names, self->shown.names))
    stop_loading (self);
  else if (!are_equal (names, self->loading))
    {
      stop_loading (self);
      self->loading = g_strdupv ((GStrv) names);
      gtk_spinner_start (self->spinner);
      tks_job_submit (
          self, &load_job,
          &(Load){ { g_strdupv (self->loading) }, tks_session_get_run (self->own)->names.is_raw });
    }
  if (self->shown.session == NULL)
    return;
  gtk_label_set_text (self->name_label, tks_session_get_name (self->shown.session));
  if (self->shown.session != self->own && self->loading == NULL)
    tks_session_select (self->shown.session, self->options->ranges[self->side]);
}

void
tks_compare_sides_follow (TksCompareSide *const sides[TKS_N_SIDES])
{
  const char *const *before = get_wanted (sides[TKS_BEFORE]->options, TKS_BEFORE);

  /* A swap loads nothing. */
  if (!are_equal (before, sides[TKS_BEFORE]->shown.names)
      && are_equal (before, sides[TKS_AFTER]->shown.names))
    {
      Runs runs[] = { take_runs (sides[TKS_BEFORE]), take_runs (sides[TKS_AFTER]) };

      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        show_runs (sides[side], runs[!side]);
    }
  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    follow (sides[side]);
}

void
tks_compare_side_set_up (TksCompareSide *self, TksSide side, TksSession *own,
                         TksCompareOptions *options)
{
  self->side = side;
  self->own = g_object_ref (own);
  self->options = g_object_ref (options);
  gtk_label_set_text (self->title_label, side == TKS_BEFORE ? _ ("Before") : _ ("After"));
}

static gboolean
finish_choice (gpointer data)
{
  TksCompareSide *self = data;
  g_auto (GStrv) names = g_strv_builder_end (self->chosen);

  self->choice_idle = 0;
  choose (self, (const char *const *) names);
  return G_SOURCE_REMOVE;
}

/* The files of one choice come one by one. */
static void
add_to_choice (GtkWidget *widget, GFile *file)
{
  TksCompareSide *self = TKS_COMPARE_SIDE (widget);
  g_autofree char *name = g_file_get_parse_name (file);

  g_strv_builder_add (self->chosen, name);
  if (self->choice_idle == 0)
    self->choice_idle = g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, finish_choice,
                                         g_object_ref (self), g_object_unref);
}

void
tks_compare_side_choose_files (TksCompareSide *self)
{
  tks_choose_profiles (GTK_WIDGET (self), add_to_choice);
}

static void
on_choose_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_compare_side_choose_files (self);
}

static void
on_choose_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_choose (self, TKS_CHOOSE_FOLDER, _ ("Choose a Folder of Runs"), NULL, add_to_choice);
}

static gboolean
on_drop (TksCompareSide *self, const GValue *value)
{
  for (GSList *files = g_value_get_boxed (value); files != NULL; files = files->next)
    add_to_choice (GTK_WIDGET (self), files->data);
  return g_value_get_boxed (value) != NULL;
}

static void
list_tabs (GtkMenuButton *button, gpointer user_data)
{
  TksCompareSide *self = user_data;
  g_autoptr (GPtrArray) tabs = tks_tabs_list (GTK_WIDGET (self));

  g_menu_remove_all (self->tabs_menu);
  for (guint i = 0; i < tabs->len; i++)
    {
      const char *name = tks_session_get_name (tks_tab_get_session (tabs->pdata[i]));
      tks_menu_append_plain (self->tabs_menu, name, "side.use-tab", g_variant_new_uint32 (i));
    }
}

static void
on_use_tab (GSimpleAction *action, GVariant *index, gpointer user_data)
{
  TksCompareSide *self = user_data;
  g_autoptr (GPtrArray) tabs = tks_tabs_list (GTK_WIDGET (self));

  if (g_variant_get_uint32 (index) >= tabs->len)
    return;

  TksSession *session = tks_tab_get_session (tabs->pdata[g_variant_get_uint32 (index)]);
  g_autofree char *name = g_file_get_parse_name (tks_session_get_file (session));

  choose (self, session == self->own ? this_run : (const char *[]){ name, NULL });
  if (session != self->own)
    want_range (self, tks_session_get_selection (session));
}

static void
tks_compare_side_finalize (GObject *object)
{
  TksCompareSide *self = TKS_COMPARE_SIDE (object);

  clear_runs (&self->shown);
  g_clear_object (&self->own);
  g_clear_object (&self->options);
  g_strfreev (self->loading);
  g_strv_builder_unref (self->chosen);

  G_OBJECT_CLASS (tks_compare_side_parent_class)->finalize (object);
}

static void
tks_compare_side_class_init (TksCompareSideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tks_compare_side_finalize;

  changed_signal = tks_signal_new ("changed", klass);

  tks_widget_class_set_template (widget_class, "pages/compare/tks-compare-side.ui");
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, title_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, run_button);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, name_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, tabs_menu);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, spinner);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, selection_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, failure_label);
  gtk_widget_class_bind_template_child (widget_class, TksCompareSide, strip_bin);
}

static void
tks_compare_side_init (TksCompareSide *self)
{
  static const GActionEntry entries[] = { { "choose-files", on_choose_files },
                                          { "choose-folder", on_choose_folder },
                                          { "use-tab", on_use_tab, "u" } };

  self->chosen = g_strv_builder_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  tks_widget_add_actions (self, "side", entries, G_N_ELEMENTS (entries));
  tks_add_controller (self, gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY), "drop",
                      G_CALLBACK (on_drop));
  gtk_menu_button_set_create_popup_func (self->run_button, list_tabs, self, NULL);
}
