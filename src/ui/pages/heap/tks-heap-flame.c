#include "ui/pages/heap/tks-heap-flame.h"

#include "analysis/heap/tks-heap-stats.h"
#include "view/tks-state.h"

#include <glib/gi18n.h>

struct _TksHeapFlame
{
  AdwBin parent_instance;

  TksSession *session;
  TksTreeExplorer *explorer;
  GtkWidget *controls;
  GtkCheckButton *at_census;
  GtkAdjustment *census;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (TksHeapFlame, tks_heap_flame, ADW_TYPE_BIN)

static void
show_choice (TksHeapFlame *self)
{
  const TksHeap *heap = &tks_session_get_run (self->session)->heap;
  gboolean is_at_census = gtk_check_button_get_active (self->at_census);
  gsize census = (gsize) round (gtk_adjustment_get_value (self->census));
  g_autofree char *time = tks_cell_format (TKS_AMOUNT (heap->censuses.at[census].time_ns),
                                           TKS_CELL_INSTANT);
  g_autofree char *title = heap->is_untimed
                               ? g_strdup_printf (_ ("Census %u"), (guint) census + 1)
                               : g_strdup_printf (_ ("Census %u at %s"), (guint) census + 1, time);

  gtk_label_set_text (self->label, is_at_census ? title : _ ("Mean residency over the selection"));
  g_object_set (TKS_PAGE (self->explorer)->options, "at",
                is_at_census ? heap->censuses.at[census].time_ns : TKS_UNKNOWN, NULL);
}

void
tks_heap_flame_refresh (TksHeapFlame *self)
{
  const TksHeap *heap = &tks_session_get_run (self->session)->heap;
  TksRows rows = tks_heap_censuses_within (heap, tks_session_get_selection (self->session));
  gsize first = MIN (rows.first, heap->censuses.len - 1);

  g_object_set (TKS_PAGE (self->explorer)->options, "source", TKS_TREE_HEAP, NULL);
  gtk_adjustment_configure (self->census, gtk_adjustment_get_value (self->census), (double) first,
                            (double) (MAX (rows.end, first + 1) - 1), 1, 10, 0);
  show_choice (self);
}

TksHeapFlame *
tks_heap_flame_new (TksSession *session, gsize census)
{
  TksHeapFlame *self = g_object_new (TKS_TYPE_HEAP_FLAME, NULL);

  TksTreeOptions *options = tks_session_get_options (session, TKS_STATE_HEAP_STACKS,
                                                     TKS_TYPE_TREE_OPTIONS);

  self->session = g_object_ref (session);
  if (options->at_ns != TKS_UNKNOWN)
    census = tks_heap_find_census (&tks_session_get_run (session)->heap, options->at_ns);
  gtk_check_button_set_active (self->at_census, options->at_ns != TKS_UNKNOWN);
  gtk_adjustment_configure (self->census, (double) census, 0, (double) census, 1, 10, 0);
  g_object_set (options, "source", TKS_TREE_HEAP, NULL);
  tks_page_set_session (TKS_PAGE (self->explorer), session, TKS_STATE_HEAP_STACKS);
  g_signal_connect_object (self->census, "value-changed", G_CALLBACK (show_choice), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->at_census, "toggled", G_CALLBACK (show_choice), self,
                           G_CONNECT_SWAPPED);
  return self;
}

TksTreeExplorer *
tks_heap_flame_get_explorer (TksHeapFlame *self)
{
  return self->explorer;
}

GtkWidget *
tks_heap_flame_get_controls (TksHeapFlame *self)
{
  return self->controls;
}

static void
tks_heap_flame_dispose (GObject *object)
{
  g_clear_object (&TKS_HEAP_FLAME (object)->controls);
  g_clear_object (&TKS_HEAP_FLAME (object)->session);
  G_OBJECT_CLASS (tks_heap_flame_parent_class)->dispose (object);
}

static void
tks_heap_flame_class_init (TksHeapFlameClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tks_heap_flame_dispose;
}

static void
tks_heap_flame_init (TksHeapFlame *self)
{
  GtkWidget *scale = g_object_new (GTK_TYPE_SCALE, "round-digits", 0, "hexpand", TRUE, NULL);

  self->explorer = g_object_new (TKS_TYPE_TREE_EXPLORER, NULL);
  self->controls = g_object_ref_sink (
      g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-start", 12, "margin-end", 6, NULL));
  self->at_census = GTK_CHECK_BUTTON (gtk_check_button_new_with_label (_ ("At One Census")));
  self->census = gtk_range_get_adjustment (GTK_RANGE (scale));
  self->label = g_object_new (GTK_TYPE_LABEL, "width-chars", 30, "xalign", 1.0, NULL);
  gtk_box_append (GTK_BOX (self->controls), GTK_WIDGET (self->at_census));
  gtk_box_append (GTK_BOX (self->controls), scale);
  gtk_box_append (GTK_BOX (self->controls), GTK_WIDGET (self->label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Census"), -1);
  g_object_bind_property (self->at_census, "active", scale, "sensitive", G_BINDING_SYNC_CREATE);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->explorer));
}
