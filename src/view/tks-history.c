#include "view/tks-history.h"

#include "view/tks-signal.h"

/* A drag, or a word that is typed, is one step. */
#define REST_MS 400
#define MAX_STEPS 200

struct _TksHistory
{
  GObject parent_instance;
  TksSession *session;
  GPtrArray *states;
  guint present;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (TksHistory, tks_history, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
take_step (gpointer data)
{
  TksHistory *self = data;
  g_auto (GStrv) state = tks_session_dup_state (self->session);

  g_clear_handle_id (&self->timeout, g_source_remove);
  if (!g_strv_equal ((const char *const *) state, self->states->pdata[self->present]))
    {
      g_ptr_array_set_size (self->states, (int) self->present + 1);
      if (self->states->len == MAX_STEPS)
        g_ptr_array_remove_index (self->states, 0);
      self->present = self->states->len;
      g_ptr_array_add (self->states, g_steal_pointer (&state));
    }
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
on_view_changed (TksHistory *self)
{
  gboolean was_at_rest = self->timeout == 0;

  g_clear_handle_id (&self->timeout, g_source_remove);
  self->timeout = g_timeout_add (REST_MS, take_step, self);
  if (was_at_rest)
    g_signal_emit (self, changed_signal, 0);
}

TksHistory *
tks_history_new (TksSession *session)
{
  TksHistory *self = g_object_new (TKS_TYPE_HISTORY, NULL);

  self->session = g_object_ref (session);
  g_ptr_array_add (self->states, tks_session_dup_state (session));
  g_signal_connect_object (session, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
tks_history_can_go (TksHistory *self, int direction)
{
  return direction < 0 ? self->present > 0 || self->timeout != 0
                       : self->present + 1 < self->states->len;
}

void
tks_history_go (TksHistory *self, int direction)
{
  take_step (self);
  if (!tks_history_can_go (self, direction))
    return;
  self->present += (guint) direction;
  tks_session_restore (self->session, self->states->pdata[self->present], NULL);

  /* What a page makes of the state is no step of the user's. */
  g_strfreev (self->states->pdata[self->present]);
  self->states->pdata[self->present] = tks_session_dup_state (self->session);
  take_step (self);
}

static void
tks_history_finalize (GObject *object)
{
  TksHistory *self = TKS_HISTORY (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_ptr_array_unref (self->states);
  g_object_unref (self->session);
  G_OBJECT_CLASS (tks_history_parent_class)->finalize (object);
}

static void
tks_history_class_init (TksHistoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tks_history_finalize;
  changed_signal = tks_signal_new ("changed", klass);
}

static void
tks_history_init (TksHistory *self)
{
  self->states = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
}
