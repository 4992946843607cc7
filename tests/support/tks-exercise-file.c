#include "support/tks-exercise-file.h"

#include "base/tks-store.h"
#include "import/names/tks-ipedb.h"
#include "program/tks-code-names.h"
#include "program/tks-ghc-build.h"
#include "program/tks-packages.h"
#include "support/tks-exercise-recorder.h"

#include <sys/mman.h>
#include <unistd.h>

#define N_PROBED_BYTES 96

/* The search for a function's start goes back a megabyte, or as far as there are addresses. */
#define MAX_QUICK_ADDRESS 0x4000

static gboolean
exercise_elf (const char *path, TksStrings *strings)
{
  g_autoptr (TksElf) elf = tks_elf_open (path, NULL);

  if (elf == NULL)
    return FALSE;

  g_autoptr (TksPackages) packages = tks_packages_new ("program", NULL);
  tks_ghc_build_read (elf);
  tks_packages_read (packages, elf);
  g_strfreev (tks_elf_list_libraries (elf));
  for (guint64 offset = 0; offset < N_PROBED_BYTES; offset += 16)
    g_assert_nonnull (tks_elf_name_code (elf, elf->entry + offset,
                                         offset == 0 || elf->entry + offset > MAX_QUICK_ADDRESS,
                                         strings)
                          .name);
  return TRUE;
}

static gboolean
exercise_database (const char *path, TksStrings *strings)
{
  g_auto (TksDatabase) database = { 0 };
  g_autoptr (GError) error = NULL;
  TksInfoTable table;

  if (!tks_database_read (&database, path, &error))
    return FALSE;
  for (gsize slot = 0; slot < tks_info_tables_count_slots (&database.tables); slot++)
    if (database.tables.marks.at[slot] != 0)
      g_assert_true (tks_info_tables_lookup (
          &database.tables, tks_info_tables_get_id (&database.tables, slot), strings, &table));
  return TRUE;
}

gboolean
tks_exercise_file (const char *target, const guint8 *data, gsize length)
{
  int fd = memfd_create ("input", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  TksStrings *strings = tks_strings_new ();

  g_assert_true (tks_write_all (fd, data, length));

  gboolean is_open = g_str_equal (target, "ownlog")
                         ? tks_exercise_own_log (path)
                         : (g_str_equal (target, "elf") ? exercise_elf
                                                        : exercise_database) (path, strings);
  tks_strings_free (strings);
  close (fd);
  return is_open;
}
