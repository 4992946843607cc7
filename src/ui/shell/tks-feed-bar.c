#include "ui/shell/tks-feed-bar.h"

#include "base/tks-units.h"
#include "ui/widgets/tks-widgets.h"

#include <glib/gi18n.h>

struct _TksFeedBar
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkLabel *label;
  GtkWidget *control_button;
  GtkWidget *stop_button;
  GtkWidget *save_button;
  GtkWidget *follow_button;
  GtkButton *reload_button;
  GtkWidget *compare_button;
  GtkWidget *again_button;
  GtkWidget *close_button;

  TksFeedState state;
  gboolean is_dismissed; /* In this state. */
};

G_DEFINE_FINAL_TYPE (TksFeedBar, tks_feed_bar, ADW_TYPE_BIN)

const char *
tks_feed_get_waiting_title (TksFeed *feed)
{
  if (tks_feed_is_recording (feed))
    return _ ("Starting the Program");
  return feed->state == TKS_FEED_LIVE ? _ ("Waiting for Events") : _ ("Waiting for the Program");
}

char *
tks_feed_explain_waiting (TksFeed *feed)
{
  if (tks_feed_is_recording (feed))
    return g_strdup ("");
  if (feed->state != TKS_FEED_LIVE || feed->progress->bytes_done == 0)
    return g_strdup (feed->message != NULL ? feed->message : "");
  return g_strdup (_ (
      "Only the header has arrived. GHC holds events back until a buffer of 2 MB is full or the program ends. With GHC 9.2 or later, the program can send them sooner by calling Debug.Trace.flushEventLog"));
}

/* NULL if there is no news. */
static char *
dup_news (TksFeed *feed)
{
  g_autofree char *size = tks_format_bytes ((double) feed->progress->bytes_done);

  if (tks_feed_is_recording (feed))
    return g_strdup_printf (_ ("Recording: %s so far"), size);
  if (feed->recording != NULL && feed->state == TKS_FEED_SETTLED)
    return g_strdup_printf (_ ("Recorded as %s"), feed->name);
  if (feed->run == NULL && feed->state != TKS_FEED_FILE_CHANGING)
    return NULL;
  switch (feed->state)
    {
    case TKS_FEED_LOADING:
      return g_strdup (_ ("Reloading…"));
    case TKS_FEED_CONNECTING:
      return g_strdup (_ ("Waiting for the program. The run before is still shown"));
    case TKS_FEED_LIVE:
      /* Translators: %s is a size, such as "12.5 MB". */
      return g_strdup_printf (_ ("Live: %s received"), size);
    case TKS_FEED_RECONNECTING:
      return g_strdup_printf (_ ("The connection ended after %s. Trying again…"), size);
    case TKS_FEED_ENDED:
      return g_strdup_printf (_ ("The stream ended after %s"), size);
    case TKS_FEED_RESTARTED:
      return g_strdup (
          _ ("The program has been started again, and that run is being received too"));
    case TKS_FEED_FILE_CHANGING:
      return g_strdup (_ ("The file is being written"));
    case TKS_FEED_FILE_CHANGED:
      return g_strdup (_ ("The file has been rewritten"));
    case TKS_FEED_FAILED:
      if (feed->refused_executable)
        return g_strdup (feed->message);
      return g_strdup_printf (_ ("Could not read any more: %s"), feed->message);
    case TKS_FEED_SETTLED:
    default:
      return feed->previous != NULL ? g_strdup (_ ("This is the new run")) : NULL;
    }
}

void
tks_feed_bar_show (TksFeedBar *self, TksFeed *feed)
{
  g_autofree char *news = dup_news (feed);
  const char *icon = feed->state == TKS_FEED_LIVE || feed->recording != NULL
                         ? "media-record-symbolic"
                         : "view-refresh-symbolic";
  gboolean is_streaming = tks_feed_is_streaming (feed) || tks_feed_is_recording (feed);
  gboolean is_fleeting = feed->recording == NULL && feed->live != NULL
                         && tks_live_is_fleeting (feed->live);

  self->is_dismissed &= feed->state == self->state;
  self->state = feed->state;
  gtk_widget_set_visible (GTK_WIDGET (self), news != NULL && !self->is_dismissed);
  gtk_label_set_text (self->label, news);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label),
                               feed->state == TKS_FEED_FAILED ? news : feed->message);
  gtk_image_set_from_icon_name (self->icon,
                                feed->state == TKS_FEED_FAILED ? "dialog-warning-symbolic" : icon);
  gtk_widget_set_visible (self->control_button,
                          feed->state == TKS_FEED_LIVE && tks_live_has_controls (feed->live));
  gtk_widget_set_visible (self->stop_button, is_streaming);
  gtk_widget_set_visible (self->save_button, is_fleeting);
  gtk_widget_set_visible (self->again_button, feed->recording != NULL && !is_streaming);
  gtk_widget_set_visible (self->follow_button, tks_feed_can_follow (feed));
  gtk_widget_set_visible (GTK_WIDGET (self->reload_button),
                          tks_feed_can_reload (feed) && feed->state != TKS_FEED_SETTLED);
  gtk_button_set_label (self->reload_button, is_fleeting ? _ ("_Follow Again") : _ ("_Reload"));
  gtk_widget_set_visible (self->compare_button, tks_feed_has_newer_run (feed)
                                                    || (feed->previous != NULL && !feed->is_stale
                                                        && feed->state != TKS_FEED_FILE_CHANGING));
  gtk_widget_set_visible (self->close_button, !is_streaming && !is_fleeting);
}

static void
on_dismiss (TksFeedBar *self)
{
  self->is_dismissed = TRUE;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
tks_feed_bar_class_init (TksFeedBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  tks_widget_class_set_template (widget_class, "shell/tks-feed-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, icon);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, label);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, control_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, stop_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, save_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, follow_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, reload_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, compare_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, again_button);
  gtk_widget_class_bind_template_child (widget_class, TksFeedBar, close_button);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
tks_feed_bar_init (TksFeedBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
