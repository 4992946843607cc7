#include "ui/source/tks-source-pane.h"

#include "analysis/time/tks-functions.h"
#include "analysis/time/tks-time-tree.h"
#include "base/tks-units.h"
#include "model/tks-location.h"
#include "ui/source/tks-editor.h"
#include "ui/widgets/tks-compat.h"
#include "ui/widgets/tks-widgets.h"
#include "view/source/tks-project.h"
#include "view/source/tks-source-file.h"
#include "view/tks-job.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#define TAB_WIDTH 8
#define MAX_SCROLL_FRAMES 60

/* So many lines on each side of a span are highlighted before they are shown. */
#define EAGER_LINES 500

typedef struct
{
  TksRun *run;
  char *location;
  char *program;
  char *profile_path;
  TksTree *tree;
  TksQuery query;

  char *file;
  TksSourceFile source;
  guint n_lines;
  TksCost *costs; /* By line, or NULL. */
} Request;

struct _TksSourcePane
{
  AdwBin parent_instance;

  GtkLabel *file_label;
  GtkStack *states;
  GtkLabel *missing_label;
  GtkWidget *anyway_button;
  GtkWidget *editor_button;
  GtkScrolledWindow *scroller;

  GtkSourceView *view; /* NULL until there is a file to show. */
  GtkSourceBuffer *buffer;
  GtkTextTag *span_tag;
  GtkTextMark *span_mark;
  GtkSourceGutterRenderer *gutter;
  TksSession *session;
  guint scroll_frames_left;
  gboolean is_wanted;
  gboolean has_file;
  Request shown;
};

G_DEFINE_FINAL_TYPE (TksSourcePane, tks_source_pane, ADW_TYPE_BIN)

static void
add_up_lines (Request *request)
{
  /* The tree has merged the places in each function, and each place has a line of its own. */
  g_auto (TksQuery) query = tks_query_copy (&request->query);
  gboolean has_places = tks_run_get_profile (request->run, query.kind)->has_places;

  request->n_lines = 1;
  for (const char *at = request->source.text; *at != '\0'; at++)
    request->n_lines += *at == '\n';
  query.keeps_places = TRUE;
  g_autoptr (TksTree) tree = has_places ? tks_time_tree_new (request->run, &query)
                                        : tks_tree_ref (request->tree);
  request->costs = tks_line_costs_new (tree, request->file, request->n_lines);
}

static void
find_source (Request *request)
{
  g_autofree char *folder = tks_project_recall_folder (request->program);

  request->file = g_strndup (request->location, tks_location_parse (request->location).file_length);
  request->source = tks_source_file_find (request->run, request->location, folder,
                                          request->profile_path);
  if (request->source.state == TKS_SOURCE_FILE_FOUND && request->tree != NULL)
    add_up_lines (request);
}

static void
clear_request (Request *request)
{
  g_clear_object (&request->run);
  g_clear_pointer (&request->tree, tks_tree_unref);
  tks_query_clear (&request->query);
  g_free (request->location);
  g_free (request->program);
  g_free (request->profile_path);
  g_free (request->file);
  tks_source_file_clear (&request->source);
  g_free (request->costs);
  *request = (Request){ 0 };
}

/* GHC counts a tab as reaching the next multiple of eight. */
static GtkTextIter
iter_at (GtkTextBuffer *buffer, guint line, guint column)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (buffer, &iter, (int) CLAMP (line, 1, G_MAXINT) - 1);
  for (guint at = 1; at < column && !gtk_text_iter_ends_line (&iter);
       gtk_text_iter_forward_char (&iter))
    at += gtk_text_iter_get_char (&iter) == '\t' ? TAB_WIDTH - (at - 1) % TAB_WIDTH : 1;
  return iter;
}

/* GTK drops a request to scroll a view that has no size yet or is still measuring its lines, so
 * this scrolls on each frame until the span has been in sight for three. */
static gboolean
scroll_to_span (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  TksSourcePane *self = TKS_SOURCE_PANE (widget);
  GtkTextView *view = GTK_TEXT_VIEW (self->view);
  GdkRectangle span;
  GdkRectangle visible;
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self->buffer), &start, self->span_mark);
  gtk_text_view_get_iter_location (view, &start, &span);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view)),
                            span.x - 0.6 * visible.width);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)),
                            span.y - 0.3 * visible.height);

#if !GTK_CHECK_VERSION(4, 10, 0)
  /* The view measures a new text while it is being laid out. After that GTK 4.8 forgets to lay out
   * the scrollbars when they move, and draws nothing. */
  gtk_widget_queue_resize (
      gtk_widget_get_first_child (gtk_scrolled_window_get_hscrollbar (self->scroller)));
  gtk_widget_queue_resize (
      gtk_widget_get_first_child (gtk_scrolled_window_get_vscrollbar (self->scroller)));
#endif

  gboolean was_in_sight = span.height > 0
                          && gdk_rectangle_contains_point (&visible, span.x, span.y);
  self->scroll_frames_left -= MIN (self->scroll_frames_left,
                                   was_in_sight ? MAX_SCROLL_FRAMES / 3 : 1);
  return self->scroll_frames_left > 0;
}

static void
mark_span (TksSourcePane *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  TksLocation span = tks_location_parse (self->shown.location);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->span_tag, &start, &end);
  start = iter_at (buffer, span.line - MIN (span.line, EAGER_LINES), 1);
  end = iter_at (buffer, span.line + EAGER_LINES, 1);
  gtk_source_buffer_ensure_highlight (self->buffer, &start, &end);
  start = iter_at (buffer, span.line, span.column);
  end = iter_at (buffer, span.end_line, span.end_column + 1);
  /* A mere point marks the word that starts there. */
  if (span.line > 0 && span.line == span.end_line && span.column == span.end_column
      && gtk_text_iter_inside_word (&start))
    {
      end = start;
      gtk_text_iter_forward_word_end (&end);
    }
  gtk_text_buffer_apply_tag (buffer, self->span_tag, &start, &end);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_move_mark (buffer, self->span_mark, &start);
  if (self->scroll_frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_span, NULL, NULL);
  self->scroll_frames_left = MAX_SCROLL_FRAMES;

  g_autofree char *marked = gtk_text_iter_get_text (&start, &end);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  marked, -1);
}

static void
show_source (TksSourcePane *self, Request *request)
{
  static const char *const reasons[] = {
    [TKS_SOURCE_FILE_MISSING] = N_ (
        "This file is not beside the profile. Choose the project’s folder once, and it will be remembered"),
    [TKS_SOURCE_FILE_UNREADABLE] = N_ ("This file is too large or cannot be read"),
    [TKS_SOURCE_FILE_CHANGED] = N_ (
        "This file has changed since the run, or belongs to another package"),
    [TKS_SOURCE_FILE_AMBIGUOUS] = N_ (
        "Several packages have such a file. Choose the folder of the one that was built"),
    [TKS_SOURCE_FILE_FOUND] = NULL,
  };
  TksSourceFile source = request->source;
  gboolean is_found = source.state == TKS_SOURCE_FILE_FOUND;
  gboolean is_same_text = g_strcmp0 (source.text, self->shown.source.text) == 0
                          && source.state == self->shown.source.state;
  gboolean is_same_span = is_same_text && g_strcmp0 (request->location, self->shown.location) == 0;
  g_autofree char *file = tks_printable (request->file);
  g_autofree char *path = source.path != NULL ? g_filename_display_name (source.path) : NULL;

  tks_job_keep (&self->shown, request);

  gtk_label_set_text (self->file_label, file);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->file_label), path);
  gtk_label_set_text (self->missing_label, is_found ? "" : _ (reasons[source.state]));
  gtk_widget_set_visible (self->anyway_button, source.text != NULL);
  gtk_widget_set_visible (self->editor_button, source.path != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->gutter), self->shown.costs != NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self->gutter));
  if (!is_same_text || source.text == NULL)
    gtk_stack_set_visible_child_name (self->states, is_found ? "text" : "missing");
  if (!is_same_text)
    gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer),
                              source.text != NULL ? source.text : "", -1);
  if (!is_same_span && is_found)
    mark_span (self);
  /* Left to measure its lines while painting, the view would resize its scrollbars too late. */
  gtk_widget_queue_allocate (GTK_WIDGET (self->view));
}

static const TksJobKind source_job = { TKS_JOB_STEPS (Request, find_source, show_source,
                                                      clear_request) };

/* With no span marked, and no costs. */
static void
on_show_anyway (TksSourcePane *self)
{
  gtk_stack_set_visible_child_name (self->states, "text");
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
fill_gutter (TksSourcePane *self, GObject *lines, guint line, GtkSourceGutterRendererText *renderer)
{
  const TksCost *cost = self->shown.costs != NULL && line < self->shown.n_lines
                            ? &self->shown.costs[line + 1]
                            : NULL;
  g_autofree char *markup = NULL;

  if (cost != NULL && cost->total > 0)
    {
      g_autofree char *total = tks_format_share (
          tks_share_of (cost->total, self->shown.tree->whole));
      g_autofree char *own = cost->self > 0 ? tks_format_share (
                                 tks_share_of (cost->self, self->shown.tree->whole))
                                            : NULL;
      markup = g_markup_printf_escaped ("<span color='%s'>%6s <b>%6s</b></span>",
                                        tks_current_theme ().is_dark ? "#ffa348" : "#a84600", total,
                                        own != NULL ? own : "");
    }
  gtk_source_gutter_renderer_text_set_markup (renderer, markup != NULL ? markup : "", -1);
}

static void
restyle (TksSourcePane *self)
{
  TksTheme theme = tks_current_theme ();
  GdkRGBA highlight = { (float) theme.accent.red, (float) theme.accent.green,
                        (float) theme.accent.blue, 0.22F };

  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  theme.is_dark ? "Adwaita-dark" : "Adwaita"));
  g_object_set (self->span_tag, "background-rgba", &highlight, NULL);
}

static void
add_gutter (TksSourcePane *self)
{
  self->gutter = gtk_source_gutter_renderer_text_new ();
  gtk_widget_set_margin_start (GTK_WIDGET (self->gutter), 4);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->gutter),
                               _ ("Total and self cost of what starts on each line"));
  gtk_source_gutter_insert (gtk_source_view_get_gutter (self->view, GTK_TEXT_WINDOW_LEFT),
                            self->gutter, -100);
  g_signal_connect_object (self->gutter, "query-data", G_CALLBACK (fill_gutter), self,
                           G_CONNECT_SWAPPED);
}

/* The text's font is only known once it is on show. */
static void
fit_gutter (TksSourcePane *self)
{
  int width = 0;

  gtk_source_gutter_renderer_text_measure (GTK_SOURCE_GUTTER_RENDERER_TEXT (self->gutter),
                                           "100.0% 100.0%", &width, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->gutter), width, -1);
}

/* This takes 10 ms, and reading the language's definition more, which a page's first picture would
 * have to wait for. */
static void
build_view (TksSourcePane *self)
{
  GtkTextIter start;

  self->view = g_object_new (GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "monospace", TRUE,
                             "show-line-numbers", TRUE, "top-margin", 4, "bottom-margin", 4, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Source"), -1);

  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  self->buffer = GTK_SOURCE_BUFFER (buffer);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_get_start_iter (buffer, &start);
  self->span_mark = gtk_text_buffer_create_mark (buffer, NULL, &start, TRUE);
  self->span_tag = gtk_text_buffer_create_tag (buffer, NULL, NULL);
  gtk_source_buffer_set_language (self->buffer,
                                  gtk_source_language_manager_get_language (
                                      gtk_source_language_manager_get_default (), "haskell"));
  add_gutter (self);
  restyle (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (restyle),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "map", G_CALLBACK (fit_gutter), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (self->view));
}

void
tks_source_pane_show (TksSourcePane *self, const char *location, TksTree *tree,
                      const TksQuery *query)
{
  self->has_file = tks_location_parse (location).file_length > 0;
  gtk_widget_set_visible (GTK_WIDGET (self), self->has_file && self->is_wanted);
  if (!self->has_file)
    return;
  if (self->view == NULL)
    build_view (self);

  Request request = {
    .run = g_object_ref (tks_session_get_run (self->session)),
    .location = g_strdup (location),
    .program = tks_session_dup_program (self->session),
    .profile_path = g_file_get_path (tks_session_get_file (self->session)),
    .tree = tree != NULL ? tks_tree_ref (tree) : NULL,
    .query = query != NULL ? tks_query_copy (query) : TKS_QUERY_INIT,
  };
  tks_job_submit (self, &source_job, &request);
}

void
tks_source_pane_set_session (TksSourcePane *self, TksSession *session)
{
  g_set_object (&self->session, session);
}

static void
use_folder (GtkWidget *widget, GFile *folder)
{
  TksSourcePane *self = TKS_SOURCE_PANE (widget);
  g_autofree char *program = tks_session_dup_program (self->session);
  g_autoptr (GError) error = NULL;

  if (g_file_peek_path (folder) == NULL || self->shown.location == NULL)
    return;
  if (!tks_project_remember_folder (program, g_file_peek_path (folder), &error))
    tks_toast (widget, error->message);
  tks_source_pane_show (self, self->shown.location, self->shown.tree, &self->shown.query);
}

static void
on_open_in_editor (TksSourcePane *self)
{
  tks_open_in_editor (GTK_WIDGET (self), self->shown.source.path,
                      tks_location_parse (self->shown.location).line);
}

static void
on_choose_folder (TksSourcePane *self)
{
  tks_choose (GTK_WIDGET (self), TKS_CHOOSE_FOLDER, _ ("Choose the Project Folder"), NULL,
              use_folder);
}

/* A GtkSourceView and its gutter hold each other, and with that the text of the file. */
static void
destroy_view (TksSourcePane *self)
{
  g_autoptr (GtkSourceView) view = g_object_ref (self->view);
  GtkSourceGutter *gutter = gtk_source_view_get_gutter (view, GTK_TEXT_WINDOW_LEFT);

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (gutter))) != NULL;)
    gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (child));
  self->gutter = NULL;
  gtk_scrolled_window_set_child (self->scroller, NULL);
  g_object_run_dispose (G_OBJECT (view));
}

static void
tks_source_pane_dispose (GObject *object)
{
  TksSourcePane *self = TKS_SOURCE_PANE (object);

  if (self->gutter != NULL)
    destroy_view (self);
  g_clear_object (&self->session);
  clear_request (&self->shown);

  G_OBJECT_CLASS (tks_source_pane_parent_class)->dispose (object);
}

static void
tks_source_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TksSourcePane *self = TKS_SOURCE_PANE (object);

  self->is_wanted = g_value_get_boolean (value);
  gtk_widget_set_visible (GTK_WIDGET (self), self->has_file && self->is_wanted);
}

static void
tks_source_pane_class_init (TksSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tks_source_pane_dispose;
  G_OBJECT_CLASS (klass)->set_property = tks_source_pane_set_property;

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("is-wanted", NULL, NULL, TRUE,
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_css_name (widget_class, "sourcepane");
  tks_widget_class_set_template (widget_class, "source/tks-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, file_label);
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, states);
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, missing_label);
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, scroller);
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, anyway_button);
  gtk_widget_class_bind_template_child (widget_class, TksSourcePane, editor_button);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_open_in_editor);
  gtk_widget_class_bind_template_callback (widget_class, on_show_anyway);
}

static void
tks_source_pane_init (TksSourcePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
