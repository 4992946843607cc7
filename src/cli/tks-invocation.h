/* One use of a command: its flags and files. docs/cli.md is the reference. */
#pragma once

#include "analysis/shapes/tks-query.h"
#include "analysis/shapes/tks-report.h"
#include "import/tks-loader.h"

/* The groups of flags that several commands share. */
typedef enum
{
  TKS_FLAGS_LIMIT = 1 << 0,

  TKS_FLAGS_NO_INPUT = 1 << 1, /* It reads no file, and so lacks those for ranges and damage. */
} TksFlagGroups;

typedef struct
{
  GOptionContext *context;
  GArray *entries;  /* Of all its flags. */
  GPtrArray *given; /* The long names of those that were used. */
  GStrv files;
  TksQuery query;
  TksKeep keeps;
  char *start_marker;
  char *end_marker;

  guint64 census_ns; /* Of --at. */
  guint64 limit;     /* 0 is none. */
  gboolean json;
  gboolean markdown;
  gboolean strict;
  char *output_path;
} TksInvocation;

typedef struct
{
  const char *name;
  const char *operands;
  const char *summary; /* Not translated. */
  TksFlagGroups flag_groups;
  gboolean (*run) (TksInvocation *invocation, GStrv *arguments, GError **error);
  void (*add_flags) (TksInvocation *invocation); /* More that it shares with others; or NULL. */
} TksCommand;

void tks_invocation_init (TksInvocation *self, const TksCommand *command);
void tks_invocation_clear (TksInvocation *self);

#define TKS_ANY_NUMBER G_MAXUINT

/* Parses the shared flags and the command's own @entries, which may be NULL, and expects
 * @n_files operands. */
gboolean tks_invocation_parse (TksInvocation *self, GStrv *arguments, const GOptionEntry *entries,
                               guint n_files, GError **error);

/* Callbacks get the invocation as their user data. */
void tks_invocation_add_flags (TksInvocation *self, const GOptionEntry *entries);

/* The first that was given of @flags, which are long names with blanks between them; or NULL. */
const char *tks_invocation_find_flag (const TksInvocation *self, const char *flags);

/* A flag is obeyed or refused. This fails, with @reason, if any of @flags was given. */
gboolean tks_invocation_refuse (const TksInvocation *self, const char *flags, const char *reason,
                                GError **error);

#define TKS_RANGE_FLAGS "from to start end"

/* Returns the index of @value among the NULL-ended @choices for @flag, or -1 with @error. A
 * NULL @value means the first. */
int tks_parse_choice (const char *flag, const char *value, const char *const *choices,
                      GError **error);

gboolean tks_parse_count (const char *flag, const char *value, guint64 *count, GError **error);

/* Starts a GOptionEntry. Values are taken as file names are, byte for byte: GLib would refuse text
 * that is not ASCII under the C locale, which is what servers and CI jobs often run in. */
#define TKS_CALLBACK(name, function) \
  name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function

/* Prints to standard error, behind the program's name. */
void tks_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TksInvocation, tks_invocation_clear)
