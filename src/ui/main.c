#include "base/tks-locale.h"
#include "snapshot/tks-relay.h"
#include "ui/shell/tks-application.h"

int
main (int argc, char **argv)
{
  tks_relay_take_over (argv);
  tks_locale_init ();

  /* GLib looks for the schema neither in a prefix of one's own nor in the build folder. */
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *bin = g_path_get_dirname (program != NULL ? program : "");
  g_autofree char *schemas = g_strconcat (bin, "/../share/glib-2.0/schemas:", bin, "/../../data",
                                          NULL);
  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, FALSE);

  g_autoptr (TksApplication) application = tks_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
