/* A run of “thunkscope-cli record” on behalf of the window. The recorder is a process of its own,
 * as it takes over signals and children, and so that it finishes its file if the window goes.
 *
 * Signals: "changed", when there is more output, and when it ends. */
#pragma once

#include "view/options/tks-record-options.h"

#include <gio/gio.h>

#define TKS_TYPE_RECORDING (tks_recording_get_type ())
G_DECLARE_FINAL_TYPE (TksRecording, tks_recording, TKS, RECORDING, GObject)

struct _TksRecording
{
  GObject parent_instance;

  GStrv command;
  char *folder;
  TksRecordOptions *options;
  char *path;
  GString *output; /* The latest part of it, as printable lines. */
  gboolean is_running;

  /*< private >*/
  GSubprocess *process;
  int terminal;
  guint watch;
  guint n_stops;
};

TksRecording *tks_recording_start (const char *const *command, const char *folder,
                                   TksRecordOptions *options, GError **error);
TksRecording *tks_recording_repeat (TksRecording *self, GError **error);

/* As Ctrl+C does. From the third time on, the program gets no say. */
void tks_recording_stop (TksRecording *self);

/* The line for a shell that does the same. */
char *tks_recording_dup_command_line (const char *const *command, const char *folder,
                                      TksRecordOptions *options);
