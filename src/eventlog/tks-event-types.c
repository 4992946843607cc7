#include "eventlog/tks-event-types.h"

#include "base/tks-cursor.h"
#include "eventlog/tks-encode.h"
#include "eventlog/tks-recorded.h"

/* Real headers take 3 KiB, and their longest description has 60 bytes. */
#define MAX_HEADER_BYTES ((gsize) 1024 * 1024)
#define MAX_DESCRIPTION_BYTES 65535

/* Sizes that some compilers declare, and the sizes that they then write. */
typedef struct
{
  guint16 id;
  guint16 declared;
  guint16 written;
} Correction;

/* 6.12 declares thread ids as 8 bytes and writes 4. */
static const Correction corrections_for_6_12[] = {
  { 0, 8, 4 }, { 1, 8, 4 },  { 2, 10, 6 }, { 3, 8, 4 },  { 4, 10, 6 },
  { 5, 8, 4 }, { 6, 10, 6 }, { 8, 10, 6 }, { 15, 8, 4 }, { 17, 0, 2 },
};

/* Development builds of early 2022. */
static const Correction corrections_for_9_3[] = { { 55, 14, 18 }, { 201, 0, 4 }, { 212, 32, 0 } };

static void
clear_types (gpointer data)
{
  TksEventTypes *self = data;

  g_hash_table_unref (self->rare);
  g_string_chunk_free (self->descriptions);
  g_clear_pointer (&self->header, g_bytes_unref);
}

void
tks_event_types_unref (TksEventTypes *self)
{
  g_atomic_rc_box_release_full (self, clear_types);
}

const TksEventType *
tks_event_types_get_rare (const TksEventTypes *self, guint16 id)
{
  static const TksEventType undeclared = { TKS_EXTENT_UNDECLARED };
  const TksEventType *type = g_hash_table_lookup (self->rare, GUINT_TO_POINTER (id));

  return type != NULL ? type : &undeclared;
}

static gboolean
is_fixed_at (const TksEventType *type, guint size)
{
  return type->extent == TKS_EXTENT_FIXED && type->size == size;
}

/* Development builds from before block markers put the capability in each event. */
static gboolean
predates_6_12_1 (const TksEventTypes *self)
{
  const TksEventType *create_thread = &self->common[TKS_EVENT_CREATE_THREAD];

  return (is_fixed_at (create_thread, 8) || is_fixed_at (create_thread, 10))
         && !tks_event_types_declare (self, TKS_EVENT_BLOCK_MARKER);
}

/* A later compiler could widen id 0 too, but it would also declare ids that 6.12 did not know. */
static gboolean
is_6_12 (const TksEventTypes *self)
{
  return is_fixed_at (&self->common[TKS_EVENT_CREATE_THREAD], 8)
         && !tks_event_types_declare (self, TKS_EVENT_CAP_CREATE);
}

static void
correct_sizes (TksEventTypes *self, const Correction *corrections, gsize n_corrections)
{
  for (gsize i = 0; i < n_corrections; i++)
    if (is_fixed_at (&self->common[corrections[i].id], corrections[i].declared))
      self->common[corrections[i].id].size = corrections[i].written;
}

static TksExtent
variable_extent_of (guint16 id)
{
  switch (id)
    {
    case TKS_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE:
    case TKS_EVENT_PROF_SAMPLE_COST_CENTRE:
      return TKS_EXTENT_STACK;
    case TKS_EVENT_HEAP_PROF_SAMPLE_STRING:
      return TKS_EXTENT_LABEL;
    case TKS_EVENT_IPE:
      return TKS_EXTENT_IPE;
    default:
      return TKS_EXTENT_VARIABLE;
    }
}

static void
choose_layout (TksEventType *type, guint16 id)
{
  gboolean variable = type->extent == TKS_EXTENT_VARIABLE;

  if (type->extent != TKS_EXTENT_UNDECLARED)
    type->layout = tks_layout_find (id, variable, type->size);
  if (variable && type->layout != NULL)
    {
      type->extent = variable_extent_of (id);
      type->size = (guint32) tks_layout_get_min_size (type->layout);
    }
}

/* Running out of bytes is no mismatch: the cursor remembers it. */
static gboolean
may_be_tag (TksCursor *cursor, const char *tag, gsize length)
{
  const guint8 *bytes = tks_cursor_take (cursor, length);
  return bytes == NULL || memcmp (bytes, tag, length) == 0;
}

static gboolean
read_declaration (TksEventTypes *self, TksCursor *cursor)
{
  guint16 id = (guint16) tks_cursor_read (cursor, 2);
  guint16 size = (guint16) tks_cursor_read (cursor, 2);
  gsize description_length = tks_cursor_read (cursor, 4);
  const guint8 *description = tks_cursor_take (cursor, description_length);
  gsize extension_length = tks_cursor_read (cursor, 4);

  tks_cursor_take (cursor, extension_length);
  if (MAX (description_length, extension_length) > MAX_DESCRIPTION_BYTES
      || !may_be_tag (cursor, "ete", 4))
    return FALSE;
  if (cursor->overrun || id == TKS_EVENT_END_OF_LOG)
    return TRUE;

  g_autofree char *text = g_utf8_make_valid ((const char *) description,
                                             (gssize) description_length);
  TksEventType type = {
    .extent = size == TKS_DECLARED_VARIABLE ? TKS_EXTENT_VARIABLE : TKS_EXTENT_FIXED,
    .size = size == TKS_DECLARED_VARIABLE ? 0 : size,
    .description = g_string_chunk_insert (self->descriptions, text),
  };
  if (tks_event_is_recorded (id) && g_str_has_prefix (text, TKS_RECORDED_PREFIX))
    choose_layout (&type, id);
  if (id < TKS_N_COMMON_IDS)
    self->common[id] = type;
  else
    g_hash_table_insert (self->rare, GUINT_TO_POINTER (id), g_memdup2 (&type, sizeof type));
  return TRUE;
}

static gboolean
read_header (TksEventTypes *self, TksCursor *cursor)
{
  if (!may_be_tag (cursor, TKS_HEADER_MAGIC, 8))
    return FALSE;
  while (!cursor->overrun
         && tks_bytes_have_prefix (cursor->at, tks_cursor_remaining (cursor), "etb\0"))
    {
      tks_cursor_take (cursor, 4);
      if (!read_declaration (self, cursor))
        return FALSE;
    }
  return may_be_tag (cursor, TKS_HEADER_END, 12);
}

TksHeaderState
tks_event_types_parse (const guint8 *data, gsize length, TksEventTypes **types,
                       gsize *header_length)
{
  g_autoptr (TksEventTypes) self = g_atomic_rc_box_new0 (TksEventTypes);
  TksCursor cursor = tks_cursor_over (data, MIN (length, MAX_HEADER_BYTES));

  self->rare = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->descriptions = g_string_chunk_new (2048);
  if (!read_header (self, &cursor))
    return TKS_HEADER_GARBLED;
  if (cursor.overrun)
    return length < MAX_HEADER_BYTES ? TKS_HEADER_SHORT : TKS_HEADER_GARBLED;

  if (predates_6_12_1 (self))
    return TKS_HEADER_TOO_OLD;
  if (is_6_12 (self))
    correct_sizes (self, corrections_for_6_12, G_N_ELEMENTS (corrections_for_6_12));
  correct_sizes (self, corrections_for_9_3, G_N_ELEMENTS (corrections_for_9_3));
  for (guint16 id = 0; id < TKS_N_COMMON_IDS; id++)
    choose_layout (&self->common[id], id);

  *header_length = (gsize) (cursor.at - data);
  self->header = g_bytes_new (data, *header_length);
  *types = g_steal_pointer (&self);
  return TKS_HEADER_WHOLE;
}
