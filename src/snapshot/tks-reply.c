#include "snapshot/tks-reply.h"

#include "snapshot/tks-image.h"

/* The list of blocks is as large as the heap, so it is moved along and not copied. */
static void
insert_count (TksByteColumn *bytes, gsize start, guint64 count)
{
  guint64 swapped = GUINT64_TO_BE (count);

  tks_put_number (bytes, 0, sizeof swapped);
  memmove (bytes->at + start + sizeof swapped, bytes->at + start,
           bytes->len - start - sizeof swapped);
  memcpy (bytes->at + start, &swapped, sizeof swapped);
}

static guint64
count_blocks (TksCursor reply)
{
  guint64 count = 0;

  for (; tks_cursor_remaining (&reply) > 0 && !reply.overrun; count++)
    tks_cursor_read_block (&reply);
  return count;
}

static void
put_name_part (TksByteColumn *bytes, const char *start, const char *end)
{
  tks_put_number (bytes, (guint64) (end - start), 8);
  for (const char *at = start; at < end; at++)
    {
      char character[6];
      tks_byte_column_append (bytes, character,
                              (gsize) g_unichar_to_utf8 ((guchar) *at, character));
    }
}

/* Splits package:Module.Name as ghc-debug does. A name may hold dots and colons itself. */
static void
put_name (TksByteColumn *bytes, const char *text)
{
  const char *end = text + strlen (text);
  const char *colon = strchr (text, ':');
  const char *module = colon != NULL ? colon + 1 : end;
  const char *name = module;

  while (g_unichar_isupper (g_utf8_get_char_validated (name, -1)) && strchr (name, '.') != NULL)
    name = strchr (name, '.') + 1;

  gboolean is_qualified = module - 1 > text && name - 1 > module && name < end;
  put_name_part (bytes, text, is_qualified ? module - 1 : text);
  put_name_part (bytes, module, is_qualified ? name - 1 : module);
  put_name_part (bytes, is_qualified ? name : text, end);
}

static void
rewrite_name (TksByteColumn *bytes, gsize start, TksCursor reply)
{
  TksSlice blob = tks_cursor_read_blob (&reply);
  g_autofree char *text = g_strndup ((const char *) blob.data, blob.length);

  bytes->len = start;
  if (text != NULL)
    put_name (bytes, text);
}

static void
rewrite_srt (TksByteColumn *bytes, gsize start, TksCursor reply)
{
  guint64 address = tks_cursor_read_word (&reply);

  bytes->len = start;
  if (!reply.overrun)
    tks_put_number (bytes, address != 0, 1);
  if (address != 0)
    tks_put_word (bytes, address);
}

/* ghc-debug writes the closure type 0 as 1. */
static void
rewrite_source (TksByteColumn *bytes, TksCursor reply)
{
  tks_cursor_read (&reply, 4);
  tks_cursor_read_blob (&reply);

  TksSlice type = tks_cursor_read_blob (&reply);
  if (type.length == 1 && type.data[0] == '0')
    bytes->at[type.data - bytes->at] = '1';
}

static void
invert_flag (guint8 *flag, gsize n_bytes)
{
  guint8 is_set = 0;

  for (gsize i = 0; i < n_bytes; i++)
    is_set |= flag[i];
  memset (flag, 0, n_bytes);
  flag[0] = is_set == 0;
}

void
tks_reply_to_file_form (TksAsk ask, TksByteColumn *bytes, gsize start)
{
  gsize length = bytes->len - start;
  TksCursor reply = tks_cursor_over (bytes->at + start, length);

  if (ask == TKS_ASK_ROOTS || ask == TKS_ASK_SAVED_OBJECTS)
    {
      for (gsize at = start; at < bytes->len; at += TKS_WORD)
        bytes->at[at] = (guint8) tks_untag (bytes->at[at]);
      insert_count (bytes, start, length / TKS_WORD);
    }
  else if (ask == TKS_ASK_ALL_BLOCKS)
    insert_count (bytes, start, count_blocks (reply));
  else if (ask == TKS_ASK_CONSTRUCTOR)
    rewrite_name (bytes, start, reply);
  else if (ask == TKS_ASK_SOURCE)
    rewrite_source (bytes, reply);
  else if (ask == TKS_ASK_SRT)
    rewrite_srt (bytes, start, reply);
  else if (ask == TKS_ASK_COST_CENTRE && length >= 2 * TKS_WORD)
    invert_flag (bytes->at + bytes->len - 2 * TKS_WORD, TKS_WORD);
  else if (ask == TKS_ASK_INDEX_NODE && length > 0)
    invert_flag (bytes->at + bytes->len - 1, 1);
}
