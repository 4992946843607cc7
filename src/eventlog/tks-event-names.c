#include "eventlog/tks-event-names.h"

#include <glib/gi18n.h>

const char *
tks_stop_status_name (guint status)
{
  static const char *const names[] = {
    [1] = N_ ("heap overflow"),
    [2] = N_ ("stack overflow"),
    [3] = N_ ("yielded"),
    [4] = N_ ("blocked"),
    [5] = N_ ("finished"),
    [6] = N_ ("foreign call"),
    [7] = N_ ("blocked on an MVar"),
    [8] = N_ ("blocked on a black hole"),
    [9] = N_ ("blocked on a read"),
    [10] = N_ ("blocked on a write"),
    [11] = N_ ("blocked in threadDelay"),
    [12] = N_ ("blocked in STM"),
    [13] = N_ ("blocked on an async call"),
    [18] = N_ ("blocked in throwTo"),
    [20] = N_ ("blocked reading an MVar"),
    [21] = N_ ("blocked on I/O completion"),
    [TKS_STOPPED_FOR_FLUSH] = N_ ("the runtime writes the eventlog"),
  };

  return status < G_N_ELEMENTS (names) ? names[status] : NULL;
}

const char *
tks_closure_type_name (guint64 closure_type)
{
  /* clang-format off */
  static const char *const names[] = {
    "INVALID_OBJECT", "CONSTR", "CONSTR_1_0", "CONSTR_0_1", "CONSTR_2_0", "CONSTR_1_1",
    "CONSTR_0_2", "CONSTR_NOCAF",
    [8] = "FUN", "FUN_1_0", "FUN_0_1", "FUN_2_0", "FUN_1_1", "FUN_0_2", "FUN_STATIC",
    [15] = "THUNK", "THUNK_1_0", "THUNK_0_1", "THUNK_2_0", "THUNK_1_1", "THUNK_0_2",
    "THUNK_STATIC", "THUNK_SELECTOR",
    [23] = "BCO", "AP", "PAP", "AP_STACK", "IND", "IND_STATIC",
    [29] = "RET_BCO", "RET_SMALL", "RET_BIG", "RET_FUN", "UPDATE_FRAME", "CATCH_FRAME",
    "UNDERFLOW_FRAME", "STOP_FRAME",
    [37] = "BLOCKING_QUEUE", "BLACKHOLE", "MVAR_CLEAN", "MVAR_DIRTY", "TVAR", "ARR_WORDS",
    [43] = "MUT_ARR_PTRS_CLEAN", "MUT_ARR_PTRS_DIRTY", "MUT_ARR_PTRS_FROZEN_DIRTY",
    "MUT_ARR_PTRS_FROZEN_CLEAN",
    [47] = "MUT_VAR_CLEAN", "MUT_VAR_DIRTY", "WEAK", "PRIM", "MUT_PRIM", "TSO", "STACK",
    "TREC_CHUNK",
    [55] = "ATOMICALLY_FRAME", "CATCH_RETRY_FRAME", "CATCH_STM_FRAME", "WHITEHOLE",
    [59] = "SMALL_MUT_ARR_PTRS_CLEAN", "SMALL_MUT_ARR_PTRS_DIRTY",
    "SMALL_MUT_ARR_PTRS_FROZEN_DIRTY", "SMALL_MUT_ARR_PTRS_FROZEN_CLEAN",
    [63] = "COMPACT_NFDATA", "CONTINUATION", "ANN_FRAME",
  };
  /* clang-format on */

  return closure_type < G_N_ELEMENTS (names) ? names[closure_type] : NULL;
}
