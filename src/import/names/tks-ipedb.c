/* Version 0.1 is SQLite. Version 0.2 is a snapshot of an lsm-tree, as a folder or a tar file: its
 * records are only ever added, so they are the union of its .keyops files. */
#include "import/names/tks-ipedb.h"

#include "base/tks-error.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <sqlite3.h>

#define PAGE_BYTES ((gsize) 4096)
#define MAX_RECORD_BYTES ((gsize) 16 << 20)
#define MAX_TEXT_BYTES ((gsize) 2 << 30)

/* A view can be any query, even one without an end. */
#define MAX_SQL_STEPS 1000000000

static gboolean
fail_damaged (GError **error)
{
  return tks_fail (error, TKS_ERROR_DAMAGED, "%s",
                   _ ("This database is damaged, or from an ipedb later than 0.2. Make it again"));
}

static int
interrupt (gpointer unused)
{
  return TRUE;
}

static gboolean
read_sqlite (TksDatabase *self, const char *path, GError **error)
{
  sqlite3 *database = NULL;
  sqlite3_stmt *rows = NULL;
  int state = sqlite3_open_v2 (path, &database, SQLITE_OPEN_READONLY, NULL);

  sqlite3_progress_handler (database, MAX_SQL_STEPS, interrupt, NULL);
  if (state == SQLITE_OK)
    state = sqlite3_prepare_v2 (
        database,
        "SELECT table_name, closure_desc, type_desc, label, module_name, src_loc, info_id FROM view_info_prov",
        -1, &rows, NULL);
  while (rows != NULL && self->tables.n_bytes < MAX_TEXT_BYTES
         && (state = sqlite3_step (rows)) == SQLITE_ROW)
    {
      const char *texts[6];

      for (int i = 0; i < (int) G_N_ELEMENTS (texts); i++)
        texts[i] = sqlite3_column_type (rows, i) != SQLITE_NULL
                       ? (const char *) sqlite3_column_text (rows, i)
                       : "";
      tks_info_tables_add_table (
          &self->tables, (guint64) sqlite3_column_int64 (rows, G_N_ELEMENTS (texts)),
          &(TksInfoTable){ texts[0], texts[1], texts[2], texts[3], texts[4], texts[5] });
    }
  if (state != SQLITE_DONE)
    tks_fail (error, TKS_ERROR_DAMAGED, _ ("This cannot be read as a database of ipedb: %s"),
              sqlite3_errmsg (database));
  sqlite3_finalize (rows);
  sqlite3_close (database);
  return state == SQLITE_DONE;
}

/* LEB128 */
static guint64
read_number (TksCursor *cursor)
{
  guint64 number = 0;
  guint64 byte = 0x80;

  for (guint shift = 0; byte >= 0x80 && shift < 64; shift += 7)
    number |= ((byte = tks_cursor_read (cursor, 1)) & 0x7f) << shift;
  return number;
}

static char *
read_text (TksCursor *cursor)
{
  gsize length = read_number (cursor);
  const char *text = (const char *) tks_cursor_take (cursor, length);

  return text != NULL ? g_strndup (text, length) : g_strdup ("");
}

static char *
read_location (TksCursor *cursor)
{
  g_autofree char *file = read_text (cursor);
  guint64 form = tks_cursor_read (cursor, 1);
  guint numbers[4] = { 0 };

  cursor->overrun |= form < 1 || form > G_N_ELEMENTS (numbers);
  for (guint64 i = 0; i < form && form > 1 && !cursor->overrun; i++)
    numbers[i] = (guint) read_number (cursor);
  if (form == 2)
    return g_strdup_printf ("%s:%u:%u", file, numbers[0], numbers[1]);
  if (form == 3)
    return g_strdup_printf ("%s:%u:%u-%u", file, numbers[0], numbers[1], numbers[2]);
  if (form == 4)
    return g_strdup_printf ("%s:(%u,%u)-(%u,%u)", file, numbers[0], numbers[1], numbers[2],
                            numbers[3]);
  return g_steal_pointer (&file);
}

static gboolean
read_record (TksDatabase *self, TksCursor key, TksCursor value)
{
  gboolean is_cost_centre = tks_cursor_remaining (&key) == sizeof (guint32);
  guint64 id = tks_cursor_read (&key, is_cost_centre ? sizeof (guint32) : sizeof (guint64));
  g_autofree char *table_name = is_cost_centre ? g_strdup ("") : read_text (&value);
  g_autofree char *closure_type = g_strdup_printf (
      "%" G_GUINT64_FORMAT, tks_cursor_read (&value, is_cost_centre ? 0 : 8));
  g_autofree char *type = is_cost_centre ? g_strdup ("") : read_text (&value);
  g_autofree char *label = read_text (&value);
  g_autofree char *module = read_text (&value);
  g_autofree char *location = read_location (&value);

  tks_cursor_take (&value, is_cost_centre ? 1 : 0);
  self->is_of_cost_centres = is_cost_centre;
  tks_info_tables_add_table (
      &self->tables, id,
      &(TksInfoTable){ table_name, closure_type, type, label, module, location });
  return !key.overrun && key.at == key.end && !value.overrun && value.at == value.end
         && self->tables.n_bytes < MAX_TEXT_BYTES;
}

static gsize
read_short (const guint8 *at)
{
  return at[0] | (gsize) at[1] << 8;
}

/* Returns whether @page has grown to @length. */
static gboolean
fill (TksByteColumn *page, gsize length, struct archive *archive)
{
  gssize n_read = 1;

  tks_column_reserve (page, length);
  while (page->len < length
         && (n_read = archive_read_data (archive, page->at + page->len, length - page->len)) > 0)
    page->len += (gsize) n_read;
  return page->len == length;
}

/* One list has the offsets of a page's keys and then of its values. A lone value may run on
 * through further pages. */
static gboolean
read_page (TksDatabase *self, TksByteColumn *page, struct archive *archive)
{
  gsize n_records = read_short (page->at);
  gsize list = read_short (page->at + 4);

  if (list + 4 * n_records + (n_records == 1 ? 4 : 2) > PAGE_BYTES)
    return FALSE;

  const guint8 *last = page->at + list + 4 * n_records;
  gsize end = n_records == 1 ? tks_read_half_word (last) : read_short (last);
  if (end > (n_records == 1 ? MAX_RECORD_BYTES : PAGE_BYTES)
      || !fill (page, MAX ((end + PAGE_BYTES - 1) / PAGE_BYTES, 1) * PAGE_BYTES, archive))
    return FALSE;

  for (gsize i = 0; i < n_records; i++)
    {
      TksCursor items[2];

      for (gsize is_value = 0; is_value < G_N_ELEMENTS (items); is_value++)
        {
          gsize index = i + is_value * n_records;
          gsize start = read_short (page->at + list + 2 * index);
          gsize stop = index + 1 == 2 * n_records ? end
                                                  : read_short (page->at + list + 2 * index + 2);

          if (start > stop || stop > end)
            return FALSE;
          items[is_value] = tks_cursor_over (page->at + start, stop - start);
        }
      if (!read_record (self, items[0], items[1]))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_pages (TksDatabase *self, struct archive *archive)
{
  TksByteColumn page = { 0 };

  while (fill (&page, PAGE_BYTES, archive) && read_page (self, &page, archive))
    page.len = 0;

  gboolean is_whole = page.len == 0;
  tks_column_clear (&page);
  return is_whole;
}

/* libarchive walks a folder as it does a tar file. */
static gboolean
read_tree (TksDatabase *self, const char *path, GError **error)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  struct archive *archive = is_folder ? archive_read_disk_new () : archive_read_new ();
  struct archive_entry *entry;
  gboolean has_entry = FALSE;

  if (!is_folder)
    {
      archive_read_support_filter_gzip (archive);
      archive_read_support_format_tar (archive);
    }

  int state = is_folder ? archive_read_disk_open (archive, path)
                        : archive_read_open_filename (archive, path, 16 * PAGE_BYTES);
  while (state == ARCHIVE_OK && (state = archive_read_next_header (archive, &entry)) == ARCHIVE_OK)
    {
      const char *name = archive_entry_pathname (entry);

      if (is_folder && (!has_entry || g_str_has_suffix (name, "/data")))
        archive_read_disk_descend (archive);
      has_entry = TRUE;
      if (name != NULL && g_str_has_suffix (name, ".keyops") && !read_pages (self, archive))
        state = ARCHIVE_FATAL;
    }
  archive_read_free (archive);

  if (!has_entry)
    return FALSE;
  if (state != ARCHIVE_EOF)
    return fail_damaged (error);
  return self->tables.n_entries > 0
         || tks_fail (error, TKS_ERROR_NO_DATA, "%s", _ ("It holds no records of ipedb"));
}

gboolean
tks_database_read (TksDatabase *self, const char *path, GError **error)
{
  static const char sqlite_magic[] = "SQLite format 3";
  char start[sizeof sqlite_magic] = "";
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? fopen (path, "rbe") : NULL;

  if (file == NULL)
    return g_file_test (path, G_FILE_TEST_IS_DIR) && read_tree (self, path, error);

  gboolean is_sqlite = fread (start, sizeof start, 1, file) == 1
                       && memcmp (start, sqlite_magic, sizeof start) == 0;
  fclose (file);
  return (is_sqlite ? read_sqlite : read_tree) (self, path, error);
}
