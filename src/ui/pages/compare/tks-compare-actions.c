/* The commands of the Compare page: its sides, options and transforms. */

#include "ui/pages/compare/tks-compare-page-private.h"
#include "ui/widgets/tks-actions.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

#define MAX_MARKERS_SEARCHED 200
#define MAX_MARKERS_LISTED 15

static const char *const view_names[] = { "difference", "flames", "heaps", NULL };

void
tks_compare_page_name_sides (TksComparePage *self)
{
  tks_compare_side_set_title (self->sides[TKS_BEFORE], _ ("Before"));
  tks_compare_side_set_title (self->sides[TKS_AFTER], _ ("After"));
}

/* The widgets change places, so that a load under way goes with its side. */
static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksComparePage *self = user_data;
  TksCompareSide *before = self->sides[TKS_AFTER];

  self->sides[TKS_AFTER] = self->sides[TKS_BEFORE];
  self->sides[TKS_BEFORE] = before;
  gtk_box_reorder_child_after (self->side_bar, GTK_WIDGET (before), NULL);
  gtk_box_reorder_child_after (self->side_bar, self->swap_button, GTK_WIDGET (before));
  tks_compare_page_name_sides (self);
  tks_page_invalidate (TKS_PAGE (self));
}

static TksCompareSide *
vacant_side (TksComparePage *self)
{
  return self->sides[tks_compare_side_get_session (self->sides[TKS_BEFORE]) == NULL ? TKS_BEFORE
                                                                                    : TKS_AFTER];
}

static void
on_choose_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tks_compare_side_choose_file (vacant_side (self));
}

static void
on_split (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksComparePage *self = user_data;
  TksSession *own = tks_page_get_session (TKS_PAGE (self));
  TksSpan span = tks_session_get_shown_span (own);
  guint64 middle_ns = span.start_ns + (span.end_ns - span.start_ns) / 2;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    tks_compare_side_copy_session (self->sides[side], own);
  tks_session_select (tks_compare_side_get_session (self->sides[TKS_BEFORE]),
                      (TksSpan){ span.start_ns, middle_ns });
  tks_session_select (tks_compare_side_get_session (self->sides[TKS_AFTER]),
                      (TksSpan){ middle_ns + 1, span.end_ns });
}

static const TksMarker *
find_marker (const TksRun *run, const char *text)
{
  for (gsize i = 0; i < MIN (run->markers.len, MAX_MARKERS_SEARCHED); i++)
    if (g_str_equal (run->markers.at[i].text, text))
      return &run->markers.at[i];
  return NULL;
}

void
tks_compare_page_list_markers (TksComparePage *self)
{
  const TksRun *before = self->shown.runs[TKS_BEFORE];
  guint n_listed = 0;

  g_menu_remove_all (self->marker_menu);
  for (gsize i = 0;
       i < MIN (before->markers.len, MAX_MARKERS_SEARCHED) && n_listed < MAX_MARKERS_LISTED; i++)
    {
      const TksMarker *marker = &before->markers.at[i];
      g_autofree char *text = tks_printable (marker->text);

      if (find_marker (before, marker->text) != marker
          || find_marker (self->shown.runs[TKS_AFTER], marker->text) == NULL)
        continue;
      tks_menu_append_plain (self->marker_menu, text, "compare.align",
                             g_variant_new_string (marker->text));
      n_listed++;
    }
}

static void
on_align (GSimpleAction *action, GVariant *text, gpointer user_data)
{
  TksComparePage *self = user_data;

  for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
    {
      TksSession *session = tks_compare_side_get_session (self->sides[side]);
      const TksMarker *marker = session != NULL ? find_marker (tks_session_get_run (session),
                                                               g_variant_get_string (text, NULL))
                                                : NULL;

      if (marker != NULL)
        tks_session_select (session, (TksSpan){ marker->time_ns, G_MAXUINT64 });
    }
}

static void
follow_transforms (TksComparePage *self)
{
  tks_breadcrumbs_fill (self->breadcrumbs, &self->query, "compare.remove-transform",
                        GTK_WIDGET (self));
  gtk_widget_set_visible (self->breadcrumb_bar, tks_query_count_transforms (&self->query) > 0);
  tks_page_invalidate (TKS_PAGE (self));
}

void
tks_compare_page_remove_transform (TksComparePage *self, guint index)
{
  if (index >= tks_query_count_transforms (&self->query))
    return;
  tks_query_remove_transform (&self->query, index);
  follow_transforms (self);
}

static void
on_remove_transform (GSimpleAction *action, GVariant *index, gpointer self)
{
  tks_compare_page_remove_transform (self, g_variant_get_uint32 (index));
}

static void
on_transform (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  TksComparePage *self = user_data;
  TksFlameView *flame = tks_compare_page_get_flame (self);

  if (flame != NULL
      && tks_flame_view_transform_picked (flame, g_variant_get_string (name, NULL), &self->query))
    follow_transforms (self);
}

static void
on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksComparePage *self = user_data;

  if (self->shown.rows != NULL)
    tks_table_view_copy (self->table, TRUE);
}

static void
on_secondary_click (TksComparePage *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (TKS_IS_FLAME_VIEW (target) && tks_flame_view_get_picked (TKS_FLAME_VIEW (target)) != TKS_NONE)
    tks_context_menu_show (self->popover, x, y);
}

void
tks_compare_page_add_actions (TksComparePage *self)
{
  static const GActionEntry entries[] = {
    { "swap", on_swap },
    { "choose-file", on_choose_file },
    { "split", on_split },
    { "align", on_align, "s" },
    { "transform", on_transform, "s" },
    { "remove-transform", on_remove_transform, "u" },
    { "copy-table", on_copy_table },
  };
  GCallback refresh = G_CALLBACK (tks_page_invalidate);

  self->actions = tks_widget_add_actions (self, "compare", entries, G_N_ELEMENTS (entries));
  tks_actions_add_choice (self->actions, "view", view_names, TKS_COMPARE_DIFFERENCE, refresh, self);
  tks_actions_add_choice (self->actions, "built-ins", tks_built_ins_names, TKS_BUILT_INS_BUSY,
                          refresh, self);
  tks_actions_add_toggle (self->actions, "relative", FALSE, refresh, self);
  tks_actions_add_toggle (self->actions, "stretched", FALSE, refresh, self);
  self->popover = tks_context_menu_new (self, self->frame_menu, G_CALLBACK (on_secondary_click));
}

void
tks_compare_page_add_shortcuts (GtkWidgetClass *widget_class)
{
  for (const char *const *view = view_names; *view != NULL; view++)
    tks_widget_class_add_shortcut (
        widget_class, (char[]){ (char) ('1' + (view - view_names)), '\0' }, "compare.view", *view);
  tks_widget_class_add_shortcut (widget_class, "x", "compare.swap", NULL);
  tks_widget_class_add_shortcut (widget_class, "<Control><Shift>c", "compare.copy-table", NULL);
  tks_widget_class_add_transform_shortcuts (widget_class, "compare.transform");
}
