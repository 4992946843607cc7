#include "ui/pages/tks-page.h"

#include "ui/widgets/tks-advice-view.h"

typedef struct
{
  TksSession *session;
  GtkWidget *content; /* While advice stands in for it. */
  const char *advice_title;
  gboolean has_data;
  gboolean is_stale;
  gboolean shows_details;
} TksPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TksPage, tks_page, ADW_TYPE_BIN)

enum
{
  PROP_SHOWS_DETAILS = 1,
};

static TksPagePrivate *
private_of (gpointer page)
{
  return tks_page_get_instance_private (TKS_PAGE (page));
}

static void
catch_up (TksPage *self)
{
  TksPagePrivate *priv = private_of (self);

  if (!priv->is_stale || !priv->has_data || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  priv->is_stale = FALSE;
  TKS_PAGE_GET_CLASS (self)->refresh (self);
}

void
tks_page_invalidate (TksPage *self)
{
  private_of (self)->is_stale = TRUE;
  catch_up (self);
}

static void
tks_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tks_page_parent_class)->map (widget);
  catch_up (TKS_PAGE (widget));
}

static gboolean
tks_page_grab_focus (GtkWidget *widget)
{
  return private_of (widget)->has_data
         && gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (widget)));
}

static void
tks_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, private_of (object)->shows_details);
}

static void
tks_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  private_of (object)->shows_details = g_value_get_boolean (value);
}

static void
tks_page_dispose (GObject *object)
{
  private_of (object)->has_data = FALSE;
  g_clear_object (&private_of (object)->content);
  G_OBJECT_CLASS (tks_page_parent_class)->dispose (object);
}

static void
tks_page_finalize (GObject *object)
{
  g_clear_object (&private_of (object)->session);
  G_OBJECT_CLASS (tks_page_parent_class)->finalize (object);
}

static void
zoom_selection (TksPage *self, double factor)
{
  tks_session_zoom (tks_page_get_session (self), factor, 0.5);
}

static void
tks_page_class_init (TksPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = tks_page_dispose;
  object_class->finalize = tks_page_finalize;
  object_class->get_property = tks_page_get_property;
  object_class->set_property = tks_page_set_property;
  GTK_WIDGET_CLASS (klass)->map = tks_page_map;
  GTK_WIDGET_CLASS (klass)->grab_focus = tks_page_grab_focus;
  klass->zoom = zoom_selection;

  g_object_class_install_property (
      object_class, PROP_SHOWS_DETAILS,
      g_param_spec_boolean ("shows-details", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
tks_page_init (TksPage *self)
{
  private_of (self)->shows_details = TRUE;
}

static void
open_run (TksPage *self)
{
  TksPageClass *klass = TKS_PAGE_GET_CLASS (self);
  TksPagePrivate *priv = private_of (self);
  TksAdvice advice = { 0 };

  /* What it changes as it opens must not refresh it half-way. */
  priv->has_data = FALSE;
  priv->has_data = klass->open == NULL || klass->open (self, tks_page_get_run (self), &advice);
  if (priv->has_data && priv->content != NULL)
    {
      adw_bin_set_child (ADW_BIN (self), priv->content);
      g_clear_object (&priv->content);
    }
  else if (!priv->has_data && (priv->content == NULL || advice.title != priv->advice_title))
    {
      if (priv->content == NULL)
        priv->content = g_object_ref (adw_bin_get_child (ADW_BIN (self)));
      priv->advice_title = advice.title;
      adw_bin_set_child (ADW_BIN (self), tks_advice_view_new (&advice, FALSE));
    }
}

void
tks_page_set_session (TksPage *self, TksSession *session)
{
  g_return_if_fail (private_of (self)->session == NULL);

  private_of (self)->session = g_object_ref (session);
  open_run (self);
  g_signal_connect_object (session, "run-changed", G_CALLBACK (open_run), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (tks_page_invalidate), self,
                           G_CONNECT_SWAPPED);
  tks_page_invalidate (self);
}

TksSession *
tks_page_get_session (TksPage *self)
{
  return private_of (self)->session;
}

TksRun *
tks_page_get_run (TksPage *self)
{
  return tks_session_get_run (tks_page_get_session (self));
}

gboolean
tks_page_has_data (TksPage *self)
{
  return private_of (self)->has_data;
}

void
tks_reveal (gpointer widget, const char *page, const char *topic, guint64 subject)
{
  gtk_widget_activate_action (widget, "win.reveal", "(sst)", page, topic, subject);
}

void
tks_page_reveal (TksPage *self, const char *topic, guint64 subject)
{
  if (tks_page_has_data (self) && TKS_PAGE_GET_CLASS (self)->reveal != NULL)
    TKS_PAGE_GET_CLASS (self)->reveal (self, topic, subject);
}

void
tks_page_fill_export (TksPage *self, TksExport *export)
{
  if (tks_page_has_data (self) && TKS_PAGE_GET_CLASS (self)->fill_export != NULL)
    TKS_PAGE_GET_CLASS (self)->fill_export (self, export);
}

void
tks_page_find (TksPage *self)
{
  if (tks_page_has_data (self) && TKS_PAGE_GET_CLASS (self)->find != NULL)
    TKS_PAGE_GET_CLASS (self)->find (self);
}

void
tks_page_zoom (TksPage *self, double factor)
{
  (tks_page_has_data (self) ? TKS_PAGE_GET_CLASS (self)->zoom : zoom_selection) (self, factor);
}

void
tks_page_step_back (TksPage *self)
{
  TksPageClass *klass = TKS_PAGE_GET_CLASS (self);

  if (!tks_page_has_data (self) || klass->step_back == NULL || !klass->step_back (self))
    tks_session_select (tks_page_get_session (self), TKS_WHOLE_RUN);
}
