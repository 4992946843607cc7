/* The commands of the Compare page: its sides, options and transforms. */

#include "ui/pages/compare/tks-compare-page-private.h"
#include "view/tks-enums.h"

#include <glib/gi18n.h>

#define MAX_MARKERS_SEARCHED 200
#define MAX_MARKERS_LISTED 15

/* The widgets change places, so that a load under way goes with its side. */
static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksComparePage *self = user_data;
  TksCompareOptions *options = self->options;
  TksSession *sessions[] = { tks_compare_side_get_session (self->sides[TKS_BEFORE]),
                             tks_compare_side_get_session (self->sides[TKS_AFTER]) };

  if (sessions[TKS_BEFORE] == NULL || sessions[TKS_AFTER] == NULL)
    return;

  g_auto (GStrv) before = g_strdupv (options->sides[TKS_BEFORE] != NULL
                                         ? options->sides[TKS_BEFORE]
                                         : (char *[]){ (char *) TKS_THIS_RUN, NULL });
  TksSpan ranges[] = { tks_session_get_selection (sessions[TKS_BEFORE]),
                       tks_session_get_selection (sessions[TKS_AFTER]) };

  if (g_strv_equal ((const char *const *) before, (const char *const *) options->sides[TKS_AFTER]))
    {
      for (TksSide side = TKS_BEFORE; side < TKS_N_SIDES; side++)
        tks_session_select (sessions[side], ranges[!side]);
      return;
    }
  g_object_freeze_notify (G_OBJECT (options));
  g_object_set (options, "before", options->sides[TKS_AFTER], "after", before, NULL);
  tks_compare_options_set_ranges (options, options->ranges[TKS_AFTER], options->ranges[TKS_BEFORE]);
  g_object_thaw_notify (G_OBJECT (options));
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
  tks_compare_side_choose_files (vacant_side (self));
}

static void
on_split (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  TksComparePage *self = user_data;
  TksSession *own = TKS_PAGE (self)->session;
  TksSpan span = tks_session_get_shown_span (own);
  guint64 middle_ns = span.start_ns + (span.end_ns - span.start_ns) / 2;

  tks_session_select (own, (TksSpan){ span.start_ns, middle_ns });
  g_object_set (self->options, "before", NULL, "after", (const char *[]){ TKS_THIS_RUN, NULL },
                "after-from", middle_ns + 1, "after-to", span.end_ns, NULL);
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
      tks_menu_append_plain (self->marker_menu, text, "page.align",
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
on_transform (GSimpleAction *action, GVariant *kind, gpointer self)
{
  tks_page_transform (self, tks_compare_page_get_flame (self), kind);
}

void
tks_compare_page_add_actions (TksComparePage *self)
{
  static const GActionEntry entries[] = {
    { "swap", on_swap },        { "choose-file", on_choose_file },  { "split", on_split },
    { "align", on_align, "s" }, { "transform", on_transform, "s" },

  };
  g_action_map_add_action_entries (self->page.actions, entries, G_N_ELEMENTS (entries), self);
}

void
tks_compare_page_add_shortcuts (GtkWidgetClass *widget_class)
{
  tks_page_class_add_digit_keys (widget_class, "page.charts", TKS_TYPE_COMPARE_VIEW);
  tks_widget_class_add_shortcut (widget_class, "x", "page.swap", NULL);
  tks_widget_class_add_shortcut (widget_class, "o", "page.only-mine", NULL);
  tks_page_class_add_copy_keys (widget_class);
  tks_page_class_add_transform_keys (widget_class);
}
