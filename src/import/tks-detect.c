#include "import/tks-importers.h"

#include "base/tks-error.h"
#include "eventlog/tks-splitter.h"
#include "import/tks-text-input.h"

#include <glib/gi18n.h>

#define FIRST_LOOK_BYTES ((gsize) 1024)

/* A report can follow a long list of arguments, or whatever else was captured with it. */
#define REPORT_LOOK_BYTES ((gsize) 256 * 1024)

typedef struct
{
  const guint8 *data;
  gsize length;
} Start;

#define starts_with(start, prefix) tks_bytes_have_prefix ((start).data, (start).length, prefix)
#define contains(start, text) \
  (memmem ((start).data, (start).length, text, sizeof (text) - 1) != NULL)

static Start
peek (TksByteReader *byte_reader, gsize wanted)
{
  Start start;
  start.data = tks_byte_reader_peek (byte_reader, wanted, &start.length);
  return start;
}

/* Every header has the number 10 in it, as an id and as a length, and 10 is a line feed. */
static gboolean
has_converted_line_ends (Start start)
{
  return contains (start, "\0\r\n")
         || (!contains (start, "\0\n") && contains (start, "\0\0\0\rRun"));
}

static const char *
explain_garbled_header (Start start)
{
  if (has_converted_line_ends (start))
    return _ (
        "This eventlog’s line endings were converted, as a text-mode transfer or Git’s autocrlf does, and that destroys a binary file. Copy the original again in binary mode");
  if (contains (start, "\xef\xbf\xbd"))
    return _ (
        "This eventlog was saved or transferred as text, and that destroys a binary file. Copy the original again in binary mode");
  return _ (
      "This eventlog’s header is damaged, and no event can be read without it. Copy or record the log again");
}

static gboolean
fail_inside_header (GError **error)
{
  return tks_fail (
      error, TKS_ERROR_DAMAGED, "%s",
      _ ("This eventlog is cut off inside its header, before any event. Copy or record it again"));
}

static gboolean
check_eventlog_header (TksByteReader *byte_reader, GError **error)
{
  for (gsize wanted = 2 * FIRST_LOOK_BYTES;; wanted += MAX (wanted / 8, FIRST_LOOK_BYTES))
    {
      g_autoptr (TksEventTypes) types = NULL;
      Start start = peek (byte_reader, wanted);
      gsize skipped = (gsize) tks_splitter_find_header (start.data, start.length);
      gsize length;

      switch (tks_event_types_parse (start.data + skipped, start.length - skipped, &types, &length))
        {
        case TKS_HEADER_WHOLE:
          return TRUE;
        case TKS_HEADER_GARBLED:
          return tks_fail (error, TKS_ERROR_DAMAGED, "%s", explain_garbled_header (start));
        case TKS_HEADER_TOO_OLD:
          return tks_fail (
              error, TKS_ERROR_FOREIGN, "%s",
              _ ("This eventlog comes from a GHC older than 6.12.1, whose events had another layout"));
        case TKS_HEADER_SHORT:
          /* A garbled length can reach past the end of a small log. */
          if (start.length < wanted
              && (contains (start, "hetehdredatb") || has_converted_line_ends (start)))
            return tks_fail (error, TKS_ERROR_DAMAGED, "%s", explain_garbled_header (start));
          if (start.length < wanted)
            return fail_inside_header (error);
        }
    }
}

static const char *
explain_foreign_file (Start start)
{
  if (starts_with (start, "version https://git-lfs"))
    return _ (
        "This is a Git LFS pointer, not the file that it stands for. Run “git lfs pull” to fetch that");
  if (starts_with (start, "\xff\xfeh\0d\0r\0b\0") || starts_with (start, "\xef\xbb\xbfhdrb"))
    return _ (
        "This eventlog was saved as text, as PowerShell’s “>” does, and that destroys a binary file. Let GHC write it with +RTS -l -olFILE");
  if (starts_with (start, "\xfd"
                          "7zXZ")
      || starts_with (start, "BZh") || starts_with (start, "PK\3\4")
      || (start.length > 262 && memcmp (start.data + 257, "ustar", 5) == 0))
    return _ (
        "This is an archive, not a GHC eventlog. Unpack it first: only gzip and zstd are unpacked on the way in");
  if (starts_with (start, "\x7f"
                          "ELF"))
    return _ (
        "This is a program, not a GHC eventlog. Run it with +RTS -l, and open the .eventlog file that it writes");
  if (starts_with (start, "Event Types:"))
    return _ (
        "This is the text that “ghc-events show” prints, not a GHC eventlog. Open the .eventlog file itself");
  if (contains (start, TKS_HEADER_MAGIC))
    return _ (
        "This is not a GHC eventlog: other output comes before the log’s header. Give the log a file of its own with +RTS -l -olFILE");
  return _ (
      "This is not a GHC eventlog or profile. Record one by running a Haskell program with +RTS -l");
}

static TksImporter *
detect_report (TksByteReader *byte_reader, GError **error)
{
  Start start = peek (byte_reader, REPORT_LOOK_BYTES);
  g_autoptr (GString) text = g_string_new_len ((const char *) start.data, (gssize) start.length);

  tks_text_normalise (text);
  start = (Start){ (const guint8 *) text->str, text->len };
  if (text->str[strspn (text->str, " \t\n")] == '{'
      && (contains (start, "\"cost_centres\"") || contains (start, "\"rts_arguments\"")))
    return tks_import_json_prof;
  if (contains (start, "JOB \"") && (contains (start, "SAMPLE_UNIT") || starts_with (start, "JOB")))
    return tks_import_hp;
  /* +RTS -hr writes its own log around the report. */
  if (contains (start, TKS_PROF_TITLE) || starts_with (start, "Retainer Profiling:"))
    return tks_import_text_prof;
  if (contains (start, "STG Name") && contains (start, "Non-void Arguments"))
    return tks_import_ticky_report;

  tks_fail (error, TKS_ERROR_FOREIGN, "%s",
            explain_foreign_file (peek (byte_reader, FIRST_LOOK_BYTES)));
  return NULL;
}

TksImporter *
tks_detect_importer (TksByteReader *byte_reader, GError **error)
{
  Start start = peek (byte_reader, FIRST_LOOK_BYTES);

  if (start.length == 0)
    tks_fail (
        error, TKS_ERROR_NO_DATA, "%s",
        _ ("The file is empty. The program was probably killed before it wrote anything, or is still running"));
  else if (start.length < strlen (TKS_HEADER_MAGIC)
           && memcmp (start.data, TKS_HEADER_MAGIC, start.length) == 0)
    fail_inside_header (error);
  else if (tks_looks_like_snapshot (start.data, start.length))
    return tks_import_snapshot;
  else if (tks_splitter_find_header (start.data, start.length) < 0)
    return detect_report (byte_reader, error);
  else if (check_eventlog_header (byte_reader, error))
    return tks_import_eventlog;
  return NULL;
}
