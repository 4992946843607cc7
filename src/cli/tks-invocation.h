/* One use of a command: its flags and files. docs/cli.md is the reference. */
#pragma once

#include "base/tks-locale.h"
#include "import/tks-load-options.h"
#include "view/options/tks-input-options.h"
#include "view/options/tks-record-options.h"
#include "view/tks-view.h"

typedef struct
{
  GStrv arguments;
  GOptionContext *context;
  GHashTable *owners; /* For each flag that is an option, the options that have it. */
  GStrv files;
  TksKeep keeps;
  TksInputOptions *input;
  TksRecordOptions *record;
  TksView view;
  TksPlainText plain_text;
  int status; /* To exit with, where that is not the usual one; or 0. */
} TksInvocation;

typedef struct
{
  const char *name;
  const char *operands;
  const char *summary; /* Not translated. */

  /* The options that it takes, beside --json and --output. Each group of them follows the name of a
   * field of the view, "input" or "record", and a colon. */
  const char *flags;
  gboolean (*run) (TksInvocation *invocation, GError **error);
} TksCommand;

#define TKS_INPUT_FLAGS "input: " TKS_RANGE_FLAGS "strict "
#define TKS_REPORT_FLAGS TKS_INPUT_FLAGS "output: limit "
#define TKS_SNAPSHOT_FLAGS TKS_INPUT_FLAGS TKS_NAME_FLAGS "output: limit "

void tks_invocation_init (TksInvocation *self, const TksCommand *command, GStrv arguments);
void tks_invocation_clear (TksInvocation *self);

/* More of them, written as for a TksCommand. */
void tks_invocation_add_flags (TksInvocation *self, const char *flags);

#define TKS_ANY_NUMBER G_MAXUINT

/* Also takes @entries, which may be NULL, for what is no option of a view. Their callbacks get the
 * invocation. Expects @n_files operands. */
gboolean tks_invocation_parse (TksInvocation *self, const GOptionEntry *entries, guint n_files,
                               GError **error);

/* Prints to standard error, behind the program's name. */
void tks_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksInvocation, tks_invocation_clear)
