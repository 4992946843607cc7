/* A libFuzzer target for each parser. They differ in their seeds, and in how the input is framed.
 */
#include "support/tks-exercise.h"

#ifndef TKS_FUZZ_TARGET
#define TKS_FUZZ_TARGET "eventlog"
#endif

int LLVMFuzzerTestOneInput (const guint8 *data, gsize length);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize length)
{
  guint turn = 0;

  for (gsize i = 0; i < length; i++)
    turn += data[i];
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  tks_exercise_input (TKS_FUZZ_TARGET, data, length, turn);
  return 0;
}
