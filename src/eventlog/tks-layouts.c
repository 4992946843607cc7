#include "eventlog/tks-layouts.h"

/* clang-format off */
#define U8(name) { name, TKS_FIELD_U8 }
#define U16(name) { name, TKS_FIELD_U16 }
#define U32(name) { name, TKS_FIELD_U32 }
#define U64(name) { name, TKS_FIELD_U64 }
#define STRING(name) { name, TKS_FIELD_STRING }
#define TEXT(name) { name, TKS_FIELD_TEXT }
#define STACK U8 ("depth"), { "stack", TKS_FIELD_U32_ARRAY }
#define GC_STATS U32 ("capset"), U16 ("gen"), U64 ("copied"), U64 ("slop"), U64 ("fragmentation"), \
                 U32 ("par_threads"), U64 ("par_max_copied"), U64 ("par_tot_copied")
#define SEGMENTS U32 ("active_segments"), U32 ("filled_segments"), U32 ("live_blocks")

/* Where an id has several layouts, the shorter comes first. */
static const TksLayout layouts[] = {
  /* Scheduler, sparks and messages */
  { 0, "CREATE_THREAD", { U32 ("thread") } },
  { 1, "RUN_THREAD", { U32 ("thread") } },
  { 2, "STOP_THREAD", { U32 ("thread"), U16 ("status") } },
  { 2, "STOP_THREAD", { U32 ("thread"), U16 ("status"), U32 ("info") } },
  { 3, "THREAD_RUNNABLE", { U32 ("thread") } },
  { 4, "MIGRATE_THREAD", { U32 ("thread"), U16 ("new_cap") } },
  { 5, "RUN_SPARK", { U32 ("thread") } },
  { 6, "STEAL_SPARK", { U32 ("thread"), U16 ("victim_cap") } },
  { 7, "SHUTDOWN" },
  { 8, "THREAD_WAKEUP", { U32 ("thread"), U16 ("other_cap") } },
  { 15, "CREATE_SPARK_THREAD", { U32 ("thread") } },
  { 16, "LOG_MSG", { TEXT ("text") } },
  { 17, "STARTUP", { U16 ("n_caps") } },
  { 18, "BLOCK_MARKER", { U32 ("size"), U64 ("end_time"), U16 ("cap") } },
  { 19, "USER_MSG", { TEXT ("text") } },
  { 34, "SPARK_COUNTERS", { U64 ("created"), U64 ("dud"), U64 ("overflowed"), U64 ("converted"),
                            U64 ("gcd"), U64 ("fizzled"), U64 ("remaining") } },
  { 35, "SPARK_CREATE" },
  { 36, "SPARK_DUD" },
  { 37, "SPARK_OVERFLOW" },
  { 38, "SPARK_RUN" },
  { 39, "SPARK_STEAL", { U16 ("victim_cap") } },
  { 40, "SPARK_FIZZLE" },
  { 41, "SPARK_GC" },
  { 42, "INTERN_STRING", { TEXT ("text"), U32 ("string_id") } },
  { 44, "THREAD_LABEL", { U32 ("thread"), TEXT ("label") } },
  { 55, "TASK_CREATE", { U64 ("task"), U16 ("cap"), U64 ("os_thread") } },
  { 56, "TASK_MIGRATE", { U64 ("task"), U16 ("cap"), U16 ("new_cap") } },
  { 57, "TASK_DELETE", { U64 ("task") } },
  { 58, "USER_MARKER", { TEXT ("text") } },
  { 59, "HACK_BUG_T9003" },
  { 181, "USER_BINARY_MSG", { { "bytes", TKS_FIELD_BYTES } } },

  /* Process and capabilities */
  { 25, "CAPSET_CREATE", { U32 ("capset"), U16 ("type") } },
  { 26, "CAPSET_DELETE", { U32 ("capset") } },
  { 27, "CAPSET_ASSIGN_CAP", { U32 ("capset"), U16 ("cap") } },
  { 28, "CAPSET_REMOVE_CAP", { U32 ("capset"), U16 ("cap") } },
  { 29, "RTS_IDENTIFIER", { U32 ("capset"), TEXT ("text") } },
  { 30, "PROGRAM_ARGS", { U32 ("capset"), { "args", TKS_FIELD_STRINGS } } },
  { 31, "PROGRAM_ENV", { U32 ("capset"), { "env", TKS_FIELD_STRINGS, TKS_FIELD_SECRET } } },
  { 32, "OSPROCESS_PID", { U32 ("capset"), U32 ("pid") } },
  { 33, "OSPROCESS_PPID", { U32 ("capset"), U32 ("ppid") } },
  { 43, "WALL_CLOCK_TIME", { U32 ("capset"), U64 ("sec"), U32 ("nsec") } },
  { 45, "CAP_CREATE", { U16 ("cap") } },
  { 46, "CAP_DELETE", { U16 ("cap") } },
  { 47, "CAP_DISABLE", { U16 ("cap") } },
  { 48, "CAP_ENABLE", { U16 ("cap") } },

  /* Garbage collection */
  { 9, "GC_START" },
  { 10, "GC_END" },
  { 11, "REQUEST_SEQ_GC" },
  { 12, "REQUEST_PAR_GC" },
  { 20, "GC_IDLE" },
  { 21, "GC_WORK" },
  { 22, "GC_DONE" },
  { 49, "HEAP_ALLOCATED", { U32 ("capset"), U64 ("bytes") } },
  { 50, "HEAP_SIZE", { U32 ("capset"), U64 ("bytes") } },
  { 51, "HEAP_LIVE", { U32 ("capset"), U64 ("bytes") } },
  { 52, "HEAP_INFO_GHC", { U32 ("capset"), U16 ("generations"), U64 ("max_heap"),
                           U64 ("alloc_area"), U64 ("mblock_size"), U64 ("block_size") } },
  { 53, "GC_STATS_GHC", { GC_STATS } },
  { 53, "GC_STATS_GHC", { GC_STATS, U64 ("par_balanced_copied") } },
  { 54, "GC_GLOBAL_SYNC" },
  { 90, "MEM_RETURN", { U32 ("capset"), U32 ("current"), U32 ("needed"), U32 ("returned") } },
  { 91, "BLOCKS_SIZE", { U32 ("capset"), U64 ("bytes") } },
  { 200, "CONC_MARK_BEGIN" },
  { 201, "CONC_MARK_END", { U32 ("marked") } },
  { 202, "CONC_SYNC_BEGIN" },
  { 203, "CONC_SYNC_END" },
  { 204, "CONC_SWEEP_BEGIN" },
  { 205, "CONC_SWEEP_END" },
  { 206, "CONC_UPD_REM_SET_FLUSH", { U16 ("cap") } },
  { 207, "NONMOVING_HEAP_CENSUS", { U8 ("log2_block_size"), SEGMENTS } },
  { 207, "NONMOVING_HEAP_CENSUS", { U16 ("block_size"), SEGMENTS } },
  { 208, "NONMOVING_PRUNED_SEGMENTS", { U32 ("pruned"), U32 ("free") } },

  /* Profiling */
  { 160, "HEAP_PROF_BEGIN", { U8 ("profile"), U64 ("period_ns"), U32 ("breakdown"),
                              STRING ("module_filter"), STRING ("descr_filter"),
                              STRING ("type_filter"), STRING ("cc_filter"), STRING ("ccs_filter"),
                              STRING ("retainer_filter"), STRING ("biography_filter") } },
  { 161, "HEAP_PROF_COST_CENTRE", { U32 ("cc"), STRING ("label"), STRING ("module"),
                                    STRING ("srcloc"), U8 ("flags") } },
  { 162, "HEAP_PROF_SAMPLE_BEGIN", { U64 ("era") } },
  { 163, "HEAP_PROF_SAMPLE_COST_CENTRE", { U8 ("profile"), U64 ("bytes"), STACK } },
  { 164, "HEAP_PROF_SAMPLE_STRING", { U8 ("profile"), U64 ("bytes"), STRING ("label") } },
  { 165, "HEAP_PROF_SAMPLE_END", { U64 ("era") } },
  { 166, "HEAP_BIO_PROF_SAMPLE_BEGIN", { U64 ("era"), U64 ("sample_time") } },
  { 167, "PROF_SAMPLE_COST_CENTRE", { U32 ("cap"), U64 ("tick"), STACK } },
  { 168, "PROF_BEGIN", { U64 ("interval_ns") } },
  { 169, "IPE", { U64 ("info"), STRING ("table_name"), STRING ("closure_type"), STRING ("type"),
                  STRING ("label"), STRING ("module"), STRING ("srcloc") } },
  { 210, "TICKY_COUNTER_DEF", { U64 ("counter"), U16 ("arity"), STRING ("kinds"),
                                STRING ("counter_name"),
                                { "info", TKS_FIELD_U64, TKS_FIELD_OPTIONAL },
                                { "json", TKS_FIELD_STRING, TKS_FIELD_OPTIONAL } } },
  { 211, "TICKY_COUNTER_SAMPLE", { U64 ("counter"), U64 ("entries"), U64 ("allocs"),
                                   U64 ("allocd") } },
  { 212, "TICKY_COUNTER_BEGIN_SAMPLE" },

  /* Thunkscope's recorder */
  { 900, "RECORDING_BEGIN", { U16 ("version"), U64 ("period_ns"), U8 ("trigger") } },
  { 901, "RECORDED_FRAME", { U32 ("frame"), U8 ("kind"), U64 ("info"), STRING ("function"),
                             STRING ("module"), STRING ("unit"), STRING ("srcloc"),
                             STRING ("symbol") } },
  { 902, "RECORDED_STACK", { U32 ("first_node"), U32 ("parent"), U16 ("count"),
                             { "frames", TKS_FIELD_U32_ARRAY } } },
  { 903, "RECORDED_SAMPLE", { U32 ("node"), U32 ("thread"), U16 ("cap"), U32 ("os_thread"),
                              U8 ("doing"), U8 ("walked") } },
  { 904, "RECORDING_END", { U64 ("user_ns"), U64 ("system_ns"), U64 ("max_resident_bytes"),
                            U64 ("lost_samples"), U8 ("log_is_cut") } },

  /* Eden */
  { 23, "VERSION", { TEXT ("text") } },
  { 24, "PROGRAM_INVOCATION", { TEXT ("text") } },
  { 60, "EDEN_START_RECEIVE" },
  { 61, "EDEN_END_RECEIVE" },
  { 62, "CREATE_PROCESS", { U32 ("process") } },
  { 63, "KILL_PROCESS", { U32 ("process") } },
  { 64, "ASSIGN_THREAD_TO_PROCESS", { U32 ("thread"), U32 ("process") } },
  { 65, "CREATE_MACHINE", { U16 ("machine"), U64 ("unix_time_10ns") } },
  { 66, "KILL_MACHINE", { U16 ("machine") } },
  { 67, "SEND_MESSAGE", { U8 ("tag"), U32 ("from_process"), U32 ("from_thread"),
                          U16 ("to_machine"), U32 ("to_process"), U32 ("to_port") } },
  { 68, "RECEIVE_MESSAGE", { U8 ("tag"), U32 ("to_process"), U32 ("to_port"), U16 ("from_machine"),
                             U32 ("from_process"), U32 ("from_thread"), U32 ("size") } },
  { 69, "SEND_RECEIVE_LOCAL_MESSAGE", { U8 ("tag"), U32 ("from_process"), U32 ("from_thread"),
                                        U32 ("to_process"), U32 ("to_port") } },

  /* Mercury */
  { 100, "MER_START_PAR_CONJUNCTION", { U64 ("conjunction"), U32 ("string_id") } },
  { 101, "MER_STOP_PAR_CONJUNCTION", { U64 ("conjunction") } },
  { 102, "MER_STOP_PAR_CONJUNCT", { U64 ("conjunction") } },
  { 103, "MER_CREATE_SPARK", { U64 ("conjunction"), U32 ("spark") } },
  { 104, "MER_FUT_CREATE", { U64 ("future"), U32 ("string_id") } },
  { 105, "MER_FUT_WAIT_NOSUSPEND", { U64 ("future") } },
  { 106, "MER_FUT_WAIT_SUSPENDED", { U64 ("future") } },
  { 107, "MER_FUT_SIGNAL", { U64 ("future") } },
  { 108, "MER_LOOKING_FOR_GLOBAL_CONTEXT" },
  { 109, "MER_WORK_STEALING" },
  { 110, "MER_RELEASE_CONTEXT", { U32 ("thread") } },
  { 111, "MER_ENGINE_SLEEPING" },
  { 112, "MER_LOOKING_FOR_LOCAL_SPARK" },
  { 113, "MER_CALLING_MAIN" },

  /* Converters from Linux perf */
  { 140, "PERF_NAME", { U32 ("perf"), TEXT ("perf_name") } },
  { 141, "PERF_COUNTER", { U32 ("perf"), U64 ("os_thread"), U64 ("period") } },
  { 142, "PERF_TRACEPOINT", { U32 ("perf"), U64 ("os_thread") } },
};
/* clang-format on */

static gboolean
is_variable (const TksLayout *self)
{
  for (const TksField *field = self->fields; field->name != NULL; field++)
    if (!tks_field_is_number (field))
      return TRUE;
  return FALSE;
}

gsize
tks_layout_get_min_size (const TksLayout *self)
{
  gsize size = 0;

  for (const TksField *field = self->fields; field->name != NULL; field++)
    if (!(field->flags & TKS_FIELD_OPTIONAL))
      size += tks_field_is_number (field) ? field->type : field->type == TKS_FIELD_STRING;
  return size;
}

const TksLayout *
tks_layout_find (guint16 id, gboolean variable, gsize declared_size)
{
  const TksLayout *longest = NULL;

  for (const TksLayout *layout = layouts; layout < layouts + G_N_ELEMENTS (layouts); layout++)
    if (layout->id == id && is_variable (layout) == variable
        && (variable || tks_layout_get_min_size (layout) <= declared_size))
      longest = layout;
  return longest;
}
