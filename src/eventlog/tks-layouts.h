/* What the payload of each kind of event holds. */
#pragma once

#include <glib.h>

/* The ids that code refers to. The table in tks-layouts.c has them all. */
typedef enum
{
  TKS_EVENT_CREATE_THREAD = 0,
  TKS_EVENT_RUN_THREAD = 1,
  TKS_EVENT_STOP_THREAD = 2,
  TKS_EVENT_THREAD_RUNNABLE = 3,
  TKS_EVENT_THREAD_WAKEUP = 8,
  TKS_EVENT_GC_START = 9,
  TKS_EVENT_GC_END = 10,
  TKS_EVENT_REQUEST_SEQ_GC = 11,
  TKS_EVENT_REQUEST_PAR_GC = 12,
  TKS_EVENT_LOG_MSG = 16,
  TKS_EVENT_STARTUP = 17,
  TKS_EVENT_BLOCK_MARKER = 18,
  TKS_EVENT_USER_MSG = 19,
  TKS_EVENT_GC_IDLE = 20,
  TKS_EVENT_GC_WORK = 21,
  TKS_EVENT_GC_DONE = 22,
  TKS_EVENT_PROGRAM_INVOCATION = 24,
  TKS_EVENT_CAPSET_CREATE = 25,
  TKS_EVENT_CAPSET_ASSIGN_CAP = 27,
  TKS_EVENT_RTS_IDENTIFIER = 29,
  TKS_EVENT_PROGRAM_ARGS = 30,
  TKS_EVENT_PROGRAM_ENV = 31,
  TKS_EVENT_OSPROCESS_PID = 32,
  TKS_EVENT_SPARK_COUNTERS = 34,
  TKS_EVENT_WALL_CLOCK_TIME = 43,
  TKS_EVENT_THREAD_LABEL = 44,
  TKS_EVENT_CAP_CREATE = 45,
  TKS_EVENT_CAP_DELETE = 46,
  TKS_EVENT_HEAP_ALLOCATED = 49,
  TKS_EVENT_HEAP_SIZE = 50,
  TKS_EVENT_HEAP_LIVE = 51,
  TKS_EVENT_HEAP_INFO_GHC = 52,
  TKS_EVENT_GC_STATS_GHC = 53,
  TKS_EVENT_USER_MARKER = 58,
  TKS_EVENT_HACK_BUG_T9003 = 59,
  TKS_EVENT_CREATE_MACHINE = 65,
  TKS_EVENT_MEM_RETURN = 90,
  TKS_EVENT_BLOCKS_SIZE = 91,
  TKS_EVENT_HEAP_PROF_BEGIN = 160,
  TKS_EVENT_HEAP_PROF_COST_CENTRE = 161,
  TKS_EVENT_HEAP_PROF_SAMPLE_BEGIN = 162,
  TKS_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE = 163,
  TKS_EVENT_HEAP_PROF_SAMPLE_STRING = 164,
  TKS_EVENT_HEAP_PROF_SAMPLE_END = 165,
  TKS_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN = 166,
  TKS_EVENT_PROF_SAMPLE_COST_CENTRE = 167,
  TKS_EVENT_PROF_BEGIN = 168,
  TKS_EVENT_IPE = 169,
  TKS_EVENT_USER_BINARY_MSG = 181,
  TKS_EVENT_CONC_MARK_BEGIN = 200,
  TKS_EVENT_CONC_MARK_END = 201,
  TKS_EVENT_CONC_SYNC_BEGIN = 202,
  TKS_EVENT_CONC_SYNC_END = 203,
  TKS_EVENT_CONC_SWEEP_BEGIN = 204,
  TKS_EVENT_CONC_SWEEP_END = 205,
  TKS_EVENT_TICKY_COUNTER_DEF = 210,
  TKS_EVENT_TICKY_COUNTER_SAMPLE = 211,
  TKS_EVENT_TICKY_COUNTER_BEGIN_SAMPLE = 212,
  TKS_EVENT_RECORDING_BEGIN = 900,
  TKS_EVENT_RECORDED_FRAME = 901,
  TKS_EVENT_RECORDED_STACK = 902,
  TKS_EVENT_RECORDED_SAMPLE = 903,
  TKS_EVENT_RECORDING_END = 904,
  TKS_N_KNOWN_IDS,
  TKS_EVENT_END_OF_LOG = 0xffff,
} TksEventId;

typedef enum
{
  TKS_FIELD_U8 = 1, /* The value of a number's type is its width. */
  TKS_FIELD_U16 = 2,
  TKS_FIELD_U32 = 4,
  TKS_FIELD_U64 = 8,
  TKS_FIELD_STRING,    /* Ended by a NUL. */
  TKS_FIELD_TEXT,      /* All bytes that the fields after it do not need. */
  TKS_FIELD_BYTES,     /* Likewise, but not text. */
  TKS_FIELD_STRINGS,   /* The rest, as strings that each end in a NUL. */
  TKS_FIELD_U32_ARRAY, /* As many numbers as the field before it says. */
} TksFieldType;

typedef enum
{
  TKS_FIELD_OPTIONAL = 1 << 0, /* Present only if payload bytes remain. */
  TKS_FIELD_SECRET = 1 << 1,   /* Never shown or exported unasked. */
} TksFieldFlags;

typedef struct
{
  const char *name;
  TksFieldType type;
  TksFieldFlags flags;
} TksField;

#define TKS_MAX_FIELDS 10

typedef struct
{
  guint16 id;
  const char *name;
  TksField fields[TKS_MAX_FIELDS + 1]; /* Ended by one without a name. */
} TksLayout;

/* Returns the longest layout of @id that fits a declaration, or NULL if none does. */
const TksLayout *tks_layout_find (guint16 id, gboolean variable, gsize declared_size);

/* The fewest payload bytes that hold the layout. */
gsize tks_layout_get_min_size (const TksLayout *self);

static inline gboolean
tks_field_is_number (const TksField *self)
{
  return self->type <= TKS_FIELD_U64;
}
