#include "ui/shell/tks-settings.h"

#include "config.h"

GSettings *
tks_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = g_settings_new (TKS_APP_ID);
  return settings;
}
