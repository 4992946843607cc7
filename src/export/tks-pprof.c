/* pprof's Profile message, gzipped. Repeated fields may come in any order, so it is streamed. A
 * frame is one function and one location, whose ids are its index plus one. */
#include "analysis/time/tks-time-tree.h"
#include "export/tks-export.h"
#include "model/tks-location.h"

enum
{
  PROFILE_SAMPLE_TYPE = 1,
  PROFILE_SAMPLE = 2,
  PROFILE_LOCATION = 4,
  PROFILE_FUNCTION = 5,
  PROFILE_STRING = 6,
  PROFILE_TIME = 9,
  PROFILE_DURATION = 10,
  PROFILE_PERIOD_TYPE = 11,
  PROFILE_PERIOD = 12,
};

typedef struct
{
  GString *profile;
  GString *message;
  GString *part;
  guint64 n_strings;
} Writer;

static void
put_varint (GString *bytes, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    g_string_append_c (bytes, (char) (number | 0x80));
  g_string_append_c (bytes, (char) number);
}

static void
put_number (GString *bytes, guint field, guint64 number)
{
  put_varint (bytes, field << 3);
  put_varint (bytes, number);
}

static void
put_bytes (GString *bytes, guint field, const char *data, gsize length)
{
  put_varint (bytes, field << 3 | 2);
  put_varint (bytes, length);
  g_string_append_len (bytes, data, (gssize) length);
}

/* Leaves @inner empty for the next. */
static void
put_message (GString *bytes, guint field, GString *inner)
{
  put_bytes (bytes, field, inner->str, inner->len);
  g_string_truncate (inner, 0);
}

/* pprof prints names to terminals as they are. */
static guint64
add_string (Writer *self, const char *text, gssize length)
{
  g_autoptr (GString) printable = g_string_new (NULL);

  tks_string_append_printable (printable, text, length);
  put_bytes (self->profile, PROFILE_STRING, printable->str, printable->len);
  return self->n_strings++;
}

static void
put_type (Writer *self, guint field, const char *type, const char *unit)
{
  put_number (self->message, 1, add_string (self, type, -1));
  put_number (self->message, 2, add_string (self, unit, -1));
  put_message (self->profile, field, self->message);
}

static void
put_types (Writer *self, const TksLegend *legend, gboolean is_heap)
{
  if (legend->unit == TKS_UNIT_BYTES)
    put_type (self, PROFILE_SAMPLE_TYPE, is_heap ? "inuse_space" : "alloc_space", "bytes");
  else
    put_type (self, PROFILE_SAMPLE_TYPE, tks_unit_get_key (legend->unit), "count");
  if (legend->sample_ns == 0)
    return;
  put_type (self, PROFILE_SAMPLE_TYPE, "cpu", "nanoseconds");
  put_type (self, PROFILE_PERIOD_TYPE, "cpu", "nanoseconds");
  put_number (self->profile, PROFILE_PERIOD, legend->sample_ns);
}

/* Without a system name, pprof does not try to demangle operators such as <|>. */
static void
put_frame (Writer *self, const TksFrame *frame, guint64 id, gboolean is_sampled)
{
  TksLocation location = tks_location_parse (frame->location);
  g_autoptr (GString) name = g_string_new (NULL);

  tks_export_append_frame_name (name, frame, is_sampled);
  put_number (self->message, 1, id);
  put_number (self->message, 2, add_string (self, name->str, -1));
  put_number (self->message, 4, add_string (self, frame->location, (gssize) location.file_length));
  put_number (self->message, 5, location.line);
  put_message (self->profile, PROFILE_FUNCTION, self->message);

  put_number (self->part, 1, id);
  put_number (self->part, 2, location.line);
  put_number (self->message, 1, id);
  put_message (self->message, 4, self->part);
  put_message (self->profile, PROFILE_LOCATION, self->message);
}

/* The root is left out, unless it is all that the stack has. */
static void
put_sample (Writer *self, const TksTree *tree, guint32 leaf)
{
  guint32 node = leaf;

  do
    put_varint (self->part, tree->nodes[node].frame + 1ULL);
  while (node != TKS_ROOT && (node = tree->nodes[node].parent) != TKS_ROOT);
  put_message (self->message, 1, self->part);

  put_varint (self->part, tree->nodes[leaf].self);
  if (tree->legend.sample_ns > 0)
    put_varint (self->part, tree->nodes[leaf].self * tree->legend.sample_ns);
  put_message (self->message, 2, self->part);
  put_message (self->profile, PROFILE_SAMPLE, self->message);
}

gboolean
tks_write_pprof (const TksView *view, TksOutput *output, GError **error)
{
  const TksRun *run = view->run;
  TksQuery query = tks_export_get_tree_query (view);

  query.keeps_places = TRUE;
  query.in_time_order = FALSE;

  g_autoptr (TksTree) tree = tks_time_tree_new (view->run, &query);
  g_autofree guint8 *is_written = g_new0 (guint8, tree->legend.n_frames);
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) part = g_string_new (NULL);
  Writer self = { tks_output_get_buffer (output), message, part };

  tks_output_compress (output);
  add_string (&self, "", 0);
  put_types (&self, &tree->legend, query.kind == TKS_TREE_HEAP);
  put_number (self.profile, PROFILE_DURATION, tks_run_get_elapsed (run, query.range));
  if (run->program.started != NULL)
    put_number (self.profile, PROFILE_TIME,
                (guint64) g_date_time_to_unix (run->program.started) * 1000000000
                    + query.range.start_ns);
  for (guint32 node = 0; node < tree->n_nodes; node++)
    {
      guint32 frame = tree->nodes[node].frame;

      if (!is_written[frame])
        put_frame (&self, &tree->legend.frames[frame], frame + 1ULL,
                   tks_export_has_sampled_stacks (view));
      is_written[frame] = TRUE;
      if (tree->nodes[node].self > 0)
        put_sample (&self, tree, node);
      if (!tks_output_flush (output, error))
        return FALSE;
    }
  return TRUE;
}
