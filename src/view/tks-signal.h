#pragma once

#include <glib-object.h>

/* A signal without arguments. */
static inline guint
tks_signal_new (const char *name, gpointer klass)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}
