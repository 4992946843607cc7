#include "view/tks-settings.h"

#include "config.h"

/* A prefix of one's own and the build folder are not among the folders that GLib searches. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const near_program[] = { "../share/glib-2.0/schemas", "../../data" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *bin = g_path_get_dirname (program != NULL ? program : "/");
  GSettingsSchemaSource *standard = g_settings_schema_source_get_default ();
  GSettingsSchema *schema = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (near_program) && schema == NULL; i++)
    {
      g_autofree char *folder = g_build_filename (bin, near_program[i], NULL);
      g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
          folder, NULL, FALSE, NULL);

      schema = source != NULL ? g_settings_schema_source_lookup (source, TKS_APP_ID, FALSE) : NULL;
    }
  return schema == NULL && standard != NULL
             ? g_settings_schema_source_lookup (standard, TKS_APP_ID, TRUE)
             : schema;
}

GSettings *
tks_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();
      settings = schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
    }
  return settings;
}
