#include "snapshot/tks-info.h"

#include "eventlog/tks-event-names.h"

/* A profiled table has as much again in front. */
#define TABLE_BYTES ((gsize) 16)

static TksInfo
info_named (const char *name)
{
  return (TksInfo){
    .key = name, .package = "", .module = "", .name = name, .source = { "", "", "", "", "", "" }
  };
}

void
tks_infos_init (TksInfos *self, TksImage *image)
{
  *self = (TksInfos){ image, tks_strings_new () };
  tks_column_append (&self->tables, info_named ("Roots"));
  /* Translators: this and the next stand for the name of a closure that cannot be read. */
  tks_column_append (&self->tables, info_named ("(missing)"));
  tks_column_append (&self->tables, info_named ("(malformed)"));
}

void
tks_infos_clear (TksInfos *self)
{
  g_clear_pointer (&self->strings, tks_strings_free);
  tks_column_clear (&self->tables);
  tks_id_map_clear (&self->indices);
}

static void
read_name (TksInfos *self, TksInfo *info)
{
  TksCursor cursor = tks_slice_open (
      tks_image_ask (self->image, (TksRequest){ TKS_ASK_CONSTRUCTOR, info->address }));
  const char **parts[] = { &info->package, &info->module, &info->name };

  if (cursor.overrun)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      tks_cursor_read_name (&cursor, text);
      *parts[i] = tks_strings_add (self->strings, text->str, (gssize) text->len);
    }
  info->key = tks_strings_printf (self->strings, "%s:%s:%s", info->package, info->module,
                                  info->name);
}

static void
read_source (TksInfos *self, TksInfo *info)
{
  TksCursor cursor = tks_slice_open (
      tks_image_ask (self->image, (TksRequest){ TKS_ASK_SOURCE, info->address }));
  TksInfoTable *source = &info->source;
  const char **texts[] = { &source->table_name, &source->closure_type, &source->type,
                           &source->binding,    &source->module,       &source->location };

  info->has_source = tks_cursor_read (&cursor, 4) != 0;
  for (gsize i = 0; info->has_source && i < G_N_ELEMENTS (texts); i++)
    {
      TksSlice text = tks_cursor_read_blob (&cursor);

      /* Since 9.6 a location is written as file, colon, span, even if it lacks one or both. */
      if (texts[i] == &source->location && text.length > 0 && text.data[text.length - 1] == ':')
        text.length--;
      if (text.length > 0)
        *texts[i] = tks_strings_add (self->strings, (const char *) text.data, (gssize) text.length);
    }
  /* The number given here is wrong for frames. */
  source->closure_type = tks_closure_type_name (info->type);
}

/* Before ghc-debug 0.4 there is no answer, but on x86-64 the table has the SRT's distance. */
static guint64
read_srt (TksInfos *self, guint64 address, gint32 distance)
{
  TksCursor cursor = tks_slice_open (
      tks_image_ask (self->image, (TksRequest){ TKS_ASK_SRT, address }));

  if (!cursor.overrun)
    return tks_cursor_read (&cursor, 1) != 0 ? tks_cursor_read_word (&cursor) : 0;
  return distance != 0 && distance != 1 ? address + (guint64) (gint64) distance : 0;
}

static guint32
read_table (TksInfos *self, guint64 address)
{
  if (address == 0)
    return TKS_INFO_MALFORMED;

  TksSlice bytes = tks_image_ask_blob (self->image, (TksRequest){ TKS_ASK_INFO_TABLE, address });
  if (bytes.data == NULL)
    return TKS_INFO_MISSING;
  if (bytes.length < TABLE_BYTES)
    return TKS_INFO_MALFORMED;

  const guint8 *table = bytes.data + bytes.length - TABLE_BYTES;
  guint32 type = tks_read_half_word (table + 8);
  if (type == TKS_INVALID_OBJECT || type >= TKS_N_CLOSURE_TYPES)
    return TKS_INFO_MALFORMED;

  TksInfo info = info_named (tks_closure_type_name (type));
  info.address = address;
  info.layout = tks_read_word (table);
  info.type = (TksClosureType) type;
  /* The runtime's dummy function is a constructor without a name, and asking for one would crash
   * the program. */
  if (tks_type_is_constructor (info.type) && (type != TKS_CONSTR_NOCAF || info.layout != 0))
    read_name (self, &info);
  if (tks_type_can_have_srt (info.type))
    info.srt = read_srt (self, address, (gint32) tks_read_half_word (table + 12));
  /* The frames that end a stack are the runtime's own. */
  if (type != TKS_STOP_FRAME && type != TKS_UNDERFLOW_FRAME)
    read_source (self, &info);
  tks_column_append (&self->tables, info);
  return (guint32) self->tables.len - 1;
}

guint32
tks_infos_read (TksInfos *self, guint64 address)
{
  guint32 index = read_table (self, address);

  if (index >= TKS_FIRST_REAL_INFO)
    tks_id_map_set (&self->indices, address, index);
  return index;
}

gboolean
tks_infos_have_sources (const TksInfos *self)
{
  for (gsize i = 0; i < self->tables.len; i++)
    if (self->tables.at[i].has_source)
      return TRUE;
  return FALSE;
}

gboolean
tks_info_is (const TksInfo *self, const char *module_end, const char *name)
{
  return tks_type_is_constructor (self->type) && g_str_equal (self->name, name)
         && (module_end == NULL || g_str_has_suffix (self->module, module_end));
}

int
tks_info_measure_lasting (const TksInfo *self, const char *text)
{
  gboolean has_state = !tks_type_is_constructor (self->type)
                       && (g_str_has_suffix (text, "_CLEAN") || g_str_has_suffix (text, "_DIRTY"));

  return (int) (strlen (text) - (has_state ? strlen ("_CLEAN") : 0));
}
