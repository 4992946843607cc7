#include "import/tks-importers.h"

#include "base/tks-error.h"

#include <glib/gi18n.h>

#define READ_BYTES ((gsize) 1 << 20)

/* Entries are numbered in 32 bits. */
#define MAX_ENTRIES G_MAXINT32

gboolean
tks_looks_like_snapshot (const guint8 *start, gsize length)
{
  TksCursor cursor = tks_cursor_over (start, length);
  guint64 format = tks_cursor_read (&cursor, 4);
  guint64 n_entries = tks_cursor_read (&cursor, 8);
  TksRequest request;

  return format == 0 && n_entries > 0 && tks_request_parse (&cursor, &request);
}

/* Closures are decoded again whenever one is looked at, so all bytes are kept. */
static gboolean
read_all (TksByteReader *byte_reader, gsize expected, TksByteColumn *bytes, GError **error)
{
  for (gsize n_read = 1; n_read > 0; bytes->len += n_read)
    {
      if (bytes->capacity - bytes->len < READ_BYTES)
        {
          gsize capacity = MAX (bytes->capacity + bytes->capacity / 2, expected) + READ_BYTES;
          guint8 *larger = g_try_realloc (bytes->at, capacity);

          if (larger == NULL)
            return tks_fail (error, TKS_ERROR_NO_DATA, "%s",
                             _ ("There is not enough memory to hold this snapshot"));
          *bytes = (TksByteColumn){ tks_prefer_huge_pages (larger, capacity), bytes->len,
                                    capacity };
        }
      n_read = tks_byte_reader_read (byte_reader, bytes->at + bytes->len, READ_BYTES);
    }
  return TRUE;
}

/* A value has no length of its own, so nothing after a damaged entry can be found. */
static void
read_entries (TksRun *run, TksImage *image, TksSlice file, const GError *fault)
{
  TksCursor cursor = tks_slice_open (file);
  guint64 n_entries = tks_read_u64 (tks_cursor_take (&cursor, TKS_SNAPSHOT_HEADER_BYTES) + 4);
  gsize offset = TKS_SNAPSHOT_HEADER_BYTES;
  TksEntry entry = { 0 };

  while (image->entries.len < MIN (n_entries, MAX_ENTRIES) && tks_entry_parse (&cursor, &entry))
    {
      tks_image_add (image, &entry);
      offset = (gsize) (cursor.at - file.data);
    }
  image->is_torn = image->entries.len < n_entries;

  /* The list of blocks is nearly all of a file, and those before a cut are sound. */
  gboolean keeps_blocks = image->is_torn && entry.request.ask == TKS_ASK_ALL_BLOCKS
                          && entry.value.data != NULL;
  if (keeps_blocks)
    {
      tks_image_add (image, &entry);
      offset = (gsize) (cursor.at - file.data);
    }

  if (fault != NULL)
    tks_run_add_fault (run, offset, file.length - offset, fault);
  else if (cursor.overrun)
    tks_run_add_problem (
        run, offset, file.length - offset,
        N_ ("The snapshot ends early, so closures are missing: it was probably written or copied only in part"));
  else if (image->is_torn)
    tks_run_add_problem (
        run, offset, file.length - offset,
        N_ ("An entry is damaged, or comes from a ghc-debug later than 0.7. Nothing after it can be read"));
  else if (offset < file.length)
    tks_run_add_problem (run, offset, file.length - offset,
                         N_ ("Other data follows the snapshot’s last entry"));
}

static void
report_malformed (TksRun *run, TksSlice file)
{
  TksGraph *graph = run->graph;
  guint n_malformed = (guint) graph->n_malformed;

  for (guint32 node = 0; node < graph->n_nodes && n_malformed > 0; node++)
    if (graph->node_infos.at[node] == TKS_INFO_MALFORMED)
      {
        TksSlice bytes = tks_image_read_closure (graph->image, graph->addresses.at[node]);

        tks_run_add_numbered_problem (
            run, (guint64) (bytes.data - file.data), 0,
            N_ ("Closures are malformed, %s in all. They and what only they hold are left out"),
            n_malformed);
        return;
      }
}

TksRun *
tks_import_snapshot (TksByteReader *byte_reader, const TksLoadOptions *options, GError **error)
{
  g_autoptr (TksRun) run = tks_run_new (TKS_FORMAT_SNAPSHOT);
  g_auto (TksByteColumn) bytes = { 0 };

  if (!read_all (byte_reader, options->progress != NULL ? options->progress->bytes_total : 0,
                 &bytes, error))
    return NULL;

  TksImage *image = tks_image_new ();
  TksSlice file = { bytes.at, bytes.len };
  g_ptr_array_add (image->buffers, g_steal_pointer (&bytes.at));
  read_entries (run, image, file, tks_byte_reader_get_fault (byte_reader));
  tks_image_index_frames (image);
  run->graph = tks_graph_new (image, NULL);
  if (run->graph->n_closures == 0)
    {
      tks_fail (
          error, TKS_ERROR_DAMAGED, "%s",
          image->is_torn
              ? _ (
                  "This heap snapshot is cut off or damaged, and has lost its roots or all that they point at. Copy or take it again")
              : _ (
                  "This heap snapshot has no roots, or none of the closures that they point at. Take it again"));
      return NULL;
    }

  report_malformed (run, file);
  if (image->version.major > 0)
    run->program.ghc_version = tks_strings_printf (
        run->strings, "%u.%u.%u", image->version.major / 100, image->version.major % 100,
        image->version.patch);
  return g_steal_pointer (&run);
}
