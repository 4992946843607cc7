#include "base/tks-locale.h"
#include "snapshot/tks-relay.h"
#include "ui/shell/tks-application.h"

int
main (int argc, char **argv)
{
  tks_relay_take_over (argv);
  tks_locale_init ();

  g_autoptr (TksApplication) application = tks_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
