/* Reads GHC's text reports, which people's editors, shells and mail programs have often saved
 * again on the way. */
#pragma once

#include "base/tks-byte-reader.h"
#include "model/tks-run.h"

/* Undoes UTF-16, a byte-order mark, line ends other than LF, no-break spaces and colour codes. */
void tks_text_normalise (GString *text);

typedef struct
{
  TksByteReader *byte_reader;
  GString *buffer; /* Normalised. */
  gsize used;
  GString *undecoded;
  const char *charset; /* That a byte-order mark names; NULL for UTF-8. */
  gboolean has_started;
  gboolean follows_return;

  /* Of the latest line. */
  guint64 line_number;
  guint64 offset;
  gsize length;
  gboolean is_unfinished; /* The input ends without ending it. */
} TksTextInput;

void tks_text_input_init (TksTextInput *self, TksByteReader *byte_reader);
void tks_text_input_clear (TksTextInput *self);

/* The next line without its end or trailing blanks, or NULL. It may be changed, and lasts until the
 * next call. NUL bytes are replaced, and a line longer than any report has is cut into several. */
char *tks_text_input_next_line (TksTextInput *self);

/* All that is left, which lasts as long as @self. */
const GString *tks_text_input_read_all (TksTextInput *self);

/* Reports a problem at the latest line, whose number goes into @text. */
void tks_text_input_report (const TksTextInput *self, TksRun *run, guint64 bytes_lost,
                            const char *text);

/* Reports the latest line as garbled and skipped. */
void tks_text_input_report_line (const TksTextInput *self, TksRun *run);

/* Reports that the input stops here: for the reader's reason if it has one, or else @message. */
void tks_text_input_report_end (const TksTextInput *self, TksRun *run, const char *message);

/* Reports the latest line and all after it as left over. */
void tks_text_input_report_left_over (TksTextInput *self, TksRun *run);

/* Splits a command line that GHC joined with spaces into the run's arguments. */
void tks_run_add_command_line (TksRun *run, const char *command_line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksTextInput, tks_text_input_clear)
