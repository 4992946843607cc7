#include "import/tks-text-input.h"

#include <glib/gi18n.h>

#define READ_BYTES ((gsize) 256 * 1024)
#define MAX_LINE_BYTES ((gsize) 16 * 1024 * 1024)

/* Stands in for a NUL, which would end a line early without anyone noticing. */
#define SUBSTITUTE '\x1a'

void
tks_text_input_init (TksTextInput *self, TksByteReader *byte_reader)
{
  *self = (TksTextInput){ .byte_reader = byte_reader,
                          .buffer = g_string_new (NULL),
                          .undecoded = g_string_new (NULL) };
}

void
tks_text_input_clear (TksTextInput *self)
{
  g_string_free (self->buffer, TRUE);
  g_string_free (self->undecoded, TRUE);
}

static void
detect_encoding (TksTextInput *self)
{
  GString *bytes = self->undecoded;
  const guchar *start = (const guchar *) bytes->str;

  self->has_started = TRUE;
  if (tks_bytes_have_prefix (start, bytes->len, "\xef\xbb\xbf"))
    g_string_erase (bytes, 0, 3);
  else if (tks_bytes_have_prefix (start, bytes->len, "\xff\xfe")
           || tks_bytes_have_prefix (start, bytes->len, "\xfe\xff"))
    {
      self->charset = start[0] == 0xff ? "UTF-16LE" : "UTF-16BE";
      g_string_erase (bytes, 0, 2);
    }
}

static void
decode (TksTextInput *self)
{
  GString *bytes = self->undecoded;
  gsize n_read = bytes->len;
  gsize length = bytes->len;
  g_autofree char *text = self->charset != NULL
                              ? g_convert (bytes->str, (gssize) bytes->len, "UTF-8", self->charset,
                                           &n_read, &length, NULL)
                              : NULL;

  /* What is not text is passed on as it is, and so makes its line garbled. */
  if (text == NULL)
    n_read = length = bytes->len;
  g_string_append_len (self->buffer, text != NULL ? text : bytes->str, (gssize) length);
  g_string_erase (bytes, 0, (gssize) n_read);
}

static void
normalise_from (TksTextInput *self, gsize start)
{
  char *text = self->buffer->str;
  gsize length = self->buffer->len;
  gsize kept = start;

  if (!self->follows_return && memchr (text + start, '\r', length - start) == NULL
      && strlen (text + start) == length - start)
    return;
  for (gsize i = start; i < length; i++)
    {
      char character = text[i];
      if (character != '\n' || !self->follows_return)
        text[kept++] = (char) (character == '\r'   ? '\n'
                               : character == '\0' ? SUBSTITUTE
                                                   : character);
      self->follows_return = character == '\r';
    }
  g_string_truncate (self->buffer, kept);
}

static void
absorb (TksTextInput *self)
{
  gsize start = self->buffer->len;

  if (!self->has_started)
    detect_encoding (self);
  decode (self);
  normalise_from (self, start);
}

/* Text that was pasted from a web page has no-break spaces, and from a terminal colour codes. */
static void
remove_decoration (char *text)
{
  char *kept = strpbrk (text, "\xc2\x1b");

  for (const char *at = kept; at != NULL && *at != '\0';)
    {
      gsize n_parameters = at[0] == '\x1b' && at[1] == '[' ? strspn (at + 2, "0123456789;") : 0;

      if (at[0] == '\x1b' && at[1] == '[' && at[2 + n_parameters] == 'm')
        at += n_parameters + 3;
      else if (at[0] == '\xc2' && at[1] == '\xa0')
        {
          *kept++ = ' ';
          at += 2;
        }
      else
        *kept++ = *at++;
    }
  if (kept != NULL)
    *kept = '\0';
}

void
tks_text_normalise (GString *text)
{
  g_auto (TksTextInput) input;

  tks_text_input_init (&input, NULL);
  g_string_append_len (input.undecoded, text->str, (gssize) text->len);
  absorb (&input);
  remove_decoration (input.buffer->str);
  g_string_assign (text, input.buffer->str);
}

/* Returns FALSE at the end of the input. */
static gboolean
read_more (TksTextInput *self)
{
  gsize start = self->undecoded->len;

  g_string_erase (self->buffer, 0, (gssize) self->used);
  self->used = 0;
  g_string_set_size (self->undecoded, start + READ_BYTES);

  gsize n_read = tks_byte_reader_read (self->byte_reader, (guint8 *) self->undecoded->str + start,
                                       READ_BYTES);
  g_string_truncate (self->undecoded, start + n_read);
  absorb (self);
  return n_read > 0;
}

char *
tks_text_input_next_line (TksTextInput *self)
{
  gsize length = 0;
  char *end;

  while ((end = strchr (self->buffer->str + self->used + length, '\n')) == NULL)
    {
      length = self->buffer->len - self->used;
      if (length > MAX_LINE_BYTES || !read_more (self))
        break;
    }

  char *line = self->buffer->str + self->used;
  self->offset += self->length;
  self->length = end != NULL ? (gsize) (end + 1 - line) : length;
  if (self->length == 0)
    return NULL;
  self->is_unfinished = end == NULL;
  self->used += self->length;
  self->line_number++;

  if (end != NULL)
    *end = '\0';
  remove_decoration (line);
  return g_strchomp (line);
}

const GString *
tks_text_input_read_all (TksTextInput *self)
{
  while (read_more (self))
    continue;
  return self->buffer;
}

void
tks_text_input_report (const TksTextInput *self, TksRun *run, guint64 bytes_lost, const char *text)
{
  tks_run_add_numbered_problem (run, self->offset, bytes_lost, text, self->line_number);
}

void
tks_text_input_report_line (const TksTextInput *self, TksRun *run)
{
  tks_text_input_report (self, run, self->length, N_ ("Line %s is garbled, and was skipped"));
}

void
tks_text_input_report_left_over (TksTextInput *self, TksRun *run)
{
  TksTextInput start = *self;

  while (tks_text_input_next_line (self) != NULL)
    continue;
  tks_text_input_report (
      &start, run, self->offset - start.offset,
      N_ ("From line %s on, the file holds what is left over of a longer one, as when two runs write it at once. That was skipped"));
}

void
tks_text_input_report_end (const TksTextInput *self, TksRun *run, const char *message)
{
  const GError *fault = tks_byte_reader_get_fault (self->byte_reader);

  if (fault != NULL)
    tks_run_add_fault (run, self->offset + self->length, 0, fault);
  else if (message != NULL)
    tks_run_add_problem (run, self->offset + self->length, 0, message);
}

void
tks_run_add_command_line (TksRun *run, const char *command_line)
{
  g_auto (GStrv) words = g_strsplit_set (command_line, " \t\n", -1);

  for (gsize i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      tks_run_add_argument (run, words[i], -1);
}
