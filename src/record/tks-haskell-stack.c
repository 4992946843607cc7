#include "record/tks-haskell-stack.h"

#include "snapshot/tks-entry.h"
#include "snapshot/tks-info.h"

/* Offsets in a runtime that is not profiled. They are the same from GHC 9.0 to 9.12. */
#define CAP_BASE_REG 24
#define CAP_CURRENT_TSO 896
#define CAP_NUMBER 944
#define CAP_RUNNING_TASK 952
#define CAP_IN_HASKELL 960
#define CAP_SUSPENDED_CALLS 1000
#define CALL_TSO 8
#define CALL_TASK 40
#define CALL_NEXT 64
#define TSO_STACK 24
#define STACK_SIZE 8
#define STACK_SP 16
#define STACK_FIRST_WORD 24
#define STACK_RESERVED_BYTES 168
#define BCO_BITMAP_SIZE 40

/* GHC 9.10 moved the capability by a word. The id is always three before it. */
#define TSO_CAP 72
#define TSO_ID_BEFORE_CAP 24

/* Between two jumps, Sp can point at arguments or at half a frame. */
#define MAX_LOOSE_WORDS 256
#define MAX_CHUNK_WORDS ((gsize) 1 << 19)
#define MAX_SUSPENDED_CALLS 1024
#define MAX_SCANNED_WORDS 64
#define MAX_TABLES ((gsize) 1 << 20)

/* The program waits while its stack is read. These keep that well under a millisecond. */
#define MAX_CHUNKS 16
#define MAX_PLACES 4096

typedef struct
{
  TksClosureType type;
  guint32 n_words; /* Of a frame, as far as the table says. */
} Table;

typedef struct
{
  guint64 address;
  guint64 tso;
  guint64 task;
  guint64 suspended_calls;
  guint16 number;
  gboolean is_in_haskell;
} Capability;

typedef struct
{
  guint64 first;
  guint64 end;
  guint64 sp; /* As last saved. */
} Chunk;

struct _TksWalker
{
  TksMemory *memory;
  TksUnwinder unwinder;
  TKS_COLUMN (Table) tables;
  TksIdMap table_indices;
  TksAmountColumn caps; /* The addresses of those that have been seen. */

  /* Of the stack that is being read. */
  TksAmountColumn words;
  TksAmountColumn thunks;
  TksIndexColumn thunk_places;
};

TksWalker *
tks_walker_new (TksMemory *memory)
{
  TksWalker *self = g_new0 (TksWalker, 1);

  self->memory = memory;
  return self;
}

static void
forget_tables (TksWalker *self)
{
  tks_column_clear (&self->tables);
  tks_id_map_clear (&self->table_indices);
}

void
tks_walker_free (TksWalker *self)
{
  tks_unwinder_clear (&self->unwinder);
  forget_tables (self);
  tks_column_clear (&self->caps);
  tks_column_clear (&self->words);
  tks_column_clear (&self->thunks);
  tks_column_clear (&self->thunk_places);
  g_free (self);
}

static Table
read_table (const TksWalker *self, guint64 entry)
{
  guint8 bytes[2 * TKS_WORD];

  if (!tks_memory_read (self->memory, entry - sizeof bytes, bytes, sizeof bytes))
    return (Table){ TKS_INVALID_OBJECT };

  TksClosureType type = MIN (tks_read_half_word (bytes + TKS_WORD), TKS_N_CLOSURE_TYPES);
  gint32 layout = (gint32) tks_read_half_word (bytes);
  guint64 n_fields = type == TKS_RET_BIG
                         ? tks_memory_read_word (self->memory, entry + (guint64) (gint64) layout)
                         : layout & 63;
  return (Table){ type, 1 + (guint32) MIN (n_fields, MAX_CHUNK_WORDS) };
}

static Table
find_table (TksWalker *self, guint64 entry)
{
  guint32 index = tks_id_map_lookup (&self->table_indices, entry);

  if (index != TKS_NONE)
    return self->tables.at[index];
  if (entry % TKS_WORD != 0 || tks_memory_find_code (self->memory, entry).object == NULL)
    return (Table){ TKS_INVALID_OBJECT };
  if (self->tables.len == MAX_TABLES)
    forget_tables (self);
  tks_id_map_set (&self->table_indices, entry, (guint32) self->tables.len);
  tks_column_append (&self->tables, read_table (self, entry));
  return *tks_column_last (&self->tables);
}

static gboolean
read_closure (TksWalker *self, guint64 address, TksClosureType type, guint8 *bytes, gsize length)
{
  return tks_memory_read (self->memory, address, bytes, length)
         && find_table (self, tks_read_word (bytes)).type == type;
}

/* All zeros if there is none. */
static Capability
read_capability (const TksWalker *self, guint64 address)
{
  guint8 bytes[CAP_SUSPENDED_CALLS + TKS_WORD];

  if (!tks_memory_read (self->memory, address, bytes, sizeof bytes))
    return (Capability){ 0 };
  return (Capability){ address,
                       tks_read_word (bytes + CAP_CURRENT_TSO),
                       tks_read_word (bytes + CAP_RUNNING_TASK),
                       tks_read_word (bytes + CAP_SUSPENDED_CALLS),
                       (guint16) tks_read_half_word (bytes + CAP_NUMBER),
                       bytes[CAP_IN_HASKELL] == 1 };
}

static gboolean
read_chunk (TksWalker *self, guint64 address, Chunk *chunk)
{
  guint8 bytes[STACK_FIRST_WORD];

  if (!read_closure (self, address, TKS_STACK, bytes, sizeof bytes))
    return FALSE;
  chunk->first = address + STACK_FIRST_WORD;
  chunk->end = chunk->first + TKS_WORD * tks_read_half_word (bytes + STACK_SIZE);
  chunk->sp = tks_read_word (bytes + STACK_SP);
  return TRUE;
}

static gboolean
chunk_has (const Chunk *chunk, guint64 sp)
{
  return sp >= chunk->first && sp < chunk->end && sp % TKS_WORD == 0;
}

static void
remember_capability (TksWalker *self, guint64 address)
{
  for (gsize i = 0; i < self->caps.len; i++)
    if (self->caps.at[i] == address)
      return;
  tks_column_append (&self->caps, address);
}

/* Succeeds only for a thread that points back at @cap, which proves both. */
static gboolean
read_thread (TksWalker *self, const Capability *cap, guint64 tso, Chunk *chunk,
             TksRawSample *sample)
{
  guint8 bytes[TSO_CAP + 2 * TKS_WORD];

  if (!read_closure (self, tso, TKS_TSO, bytes, sizeof bytes))
    return FALSE;

  const guint8 *back = bytes + TSO_CAP
                       + (tks_read_word (bytes + TSO_CAP) == cap->address ? 0 : TKS_WORD);
  if (tks_read_word (back) != cap->address
      || !read_chunk (self, tks_read_word (bytes + TSO_STACK), chunk))
    return FALSE;
  sample->thread = tks_read_half_word (back - TSO_ID_BEFORE_CAP);
  sample->cap = cap->number;
  remember_capability (self, cap->address);
  return TRUE;
}

/* Returns 0 if no frame that fits starts at the word @index. */
static gsize
measure_frame (TksWalker *self, gsize index, TksClosureType *type)
{
  const guint64 *frame = self->words.at + index;
  gsize room = self->words.len - index;
  Table table = find_table (self, frame[0]);
  guint64 n_words = table.n_words;

  *type = table.type;
  if (table.type == TKS_RET_FUN && room > 1)
    n_words = 3 + frame[1];
  else if (table.type == TKS_RET_BCO && room > 1)
    n_words = 2 + tks_memory_read_word (self->memory, frame[1] + BCO_BITMAP_SIZE);
  return tks_type_is_frame (table.type) && n_words <= room ? n_words : 0;
}

static gboolean
frames_fill_chunk (TksWalker *self, gsize index)
{
  TksClosureType type;

  for (gsize size; index < self->words.len && (size = measure_frame (self, index, &type)) > 0;
       index += size)
    if (type == TKS_STOP_FRAME || type == TKS_UNDERFLOW_FRAME)
      return index + size == self->words.len;
  return FALSE;
}

/* Returns the address of the next chunk, or 0. Of the runtime's own frames only updates tell
 * anything: their thunks say where the work was made. */
static guint64
add_frames (TksWalker *self, gsize index, TksPlaces *places)
{
  TksClosureType type;

  for (gsize size; index < self->words.len && (size = measure_frame (self, index, &type)) > 0;
       index += size)
    {
      const guint64 *frame = self->words.at + index;

      if (type == TKS_UNDERFLOW_FRAME && size > 1)
        return frame[1];
      if (type == TKS_UPDATE_FRAME && size > 1)
        {
          tks_column_append (&self->thunks, frame[1]);
          tks_column_append (&self->thunk_places, (guint32) places->len);
          tks_column_append (places, (TksPlace){ NULL });
        }
      else if ((type == TKS_RET_SMALL || type == TKS_RET_BIG)
               && (places->len == 0 || tks_column_last (places)->address != frame[0]))
        tks_column_append (places, tks_memory_find_code (self->memory, frame[0]));
    }
  return 0;
}

static TksWalked
walk_chunks (TksWalker *self, Chunk chunk, TksPlaces *places)
{
  for (guint i = 0; i < MAX_CHUNKS && places->len < MAX_PLACES; i++)
    {
      gsize n_words = (chunk.end - chunk.sp) / TKS_WORD;
      gsize n_loose = 0;

      if (!chunk_has (&chunk, chunk.sp) || n_words > MAX_CHUNK_WORDS)
        return TKS_WALKED_NOT;
      tks_column_reserve (&self->words, n_words);
      self->words.len = n_words;
      if (!tks_memory_read (self->memory, chunk.sp, self->words.at, n_words * TKS_WORD))
        return TKS_WALKED_NOT;
      while (!frames_fill_chunk (self, n_loose))
        if (i > 0 || ++n_loose > MAX_LOOSE_WORDS)
          return TKS_WALKED_NOT;

      guint64 next = add_frames (self, n_loose, places);
      if (next == 0)
        return TKS_WALKED_WHOLE;
      if (!read_chunk (self, next, &chunk))
        return TKS_WALKED_NOT;
    }
  return TKS_WALKED_IN_PART;
}

/* @caller is the Haskell code that runs, or has called C; or 0. */
static void
walk (TksWalker *self, guint64 caller, Chunk chunk, TksRawSample *sample)
{
  sample->n_c_frames = sample->places.len;
  if (caller != 0)
    tks_column_append (&sample->places, tks_memory_find_code (self->memory, caller));
  self->thunks.len = self->thunk_places.len = 0;
  sample->walked = walk_chunks (self, chunk, &sample->places);

  /* A thunk keeps its header only until its thread next pauses. */
  tks_memory_gather (self->memory, self->thunks.at, self->thunks.len);
  for (gsize i = 0; i < self->thunks.len; i++)
    {
      TksClosureType type = find_table (self, self->thunks.at[i]).type;

      if (type >= TKS_THUNK && type <= TKS_THUNK_SELECTOR)
        sample->places.at[self->thunk_places.at[i]] = tks_memory_find_code (self->memory,
                                                                            self->thunks.at[i]);
    }
}

/* Entering and leaving Haskell moves rsp with all else intact, so one sighting proves nothing. */
static void
learn_haskell_rsp (TksThreadMemo *memo, guint64 rsp)
{
  rsp |= TKS_WORD; /* A call of C has taken that off, for alignment. */
  if (memo->haskell_rsp == 0 || rsp == memo->latest_rsp)
    memo->haskell_rsp = rsp;
  memo->latest_rsp = rsp;
}

/* Haskell code, or C that it has called without giving up its capability. */
static gboolean
sample_by_registers (TksWalker *self, const TksRegisters *registers, TksThreadMemo *memo,
                     TksRawSample *sample)
{
  const guint64 *values = registers->values;
  Capability cap = read_capability (self, values[TKS_R13] - CAP_BASE_REG);
  Chunk chunk;

  if (!cap.is_in_haskell || !read_thread (self, &cap, cap.tso, &chunk, sample)
      || !chunk_has (&chunk, values[TKS_RBP]))
    return FALSE;

  /* Assembly has no unwind entries either, and may leave those registers alone. It is deeper in
   * the C stack, but only a callback goes deeper by a whole frame of StgRun. */
  if (values[TKS_RSP] + TKS_WORD < memo->haskell_rsp && memo->haskell_rsp - values[TKS_RSP] < 16384)
    return FALSE;
  learn_haskell_rsp (memo, values[TKS_RSP]);
  chunk.sp = values[TKS_RBP];
  sample->doing = sample->places.len > 0 ? TKS_DOING_UNSAFE_CALL : TKS_DOING_HASKELL;
  walk (self, values[TKS_RIP], chunk, sample);
  return TRUE;
}

/* Where C cannot be unwound, the top of its stack still has the return address, and then Sp as the
 * first function to need that register saved it. */
static void
sample_by_scanning (TksWalker *self, const TksRegisters *registers, const TksThreadMemo *memo,
                    Chunk chunk, TksRawSample *sample)
{
  guint64 words[MAX_SCANNED_WORDS];
  guint64 caller = 0;

  chunk.sp = registers->values[TKS_RBP];
  if (registers->values[TKS_RSP] + TKS_WORD < memo->haskell_rsp
      && tks_memory_read (self->memory, memo->haskell_rsp - TKS_WORD - sizeof words, words,
                          sizeof words))
    {
      for (gsize i = MAX_SCANNED_WORDS; i-- > 0 && (caller == 0 || !chunk_has (&chunk, chunk.sp));)
        if (caller == 0 && tks_memory_find_code (self->memory, words[i]).object != NULL)
          caller = words[i];
        else if (caller != 0 && words[i] > chunk.first + STACK_RESERVED_BYTES)
          chunk.sp = words[i];
    }
  sample->doing = TKS_DOING_UNSAFE_CALL;
  walk (self, caller, chunk, sample);
}

/* A task begins with its pthread_t; or without -threaded, where there is one, with the capability.
 */
static gboolean
is_task_of (const TksWalker *self, const Capability *cap, guint64 task,
            const TksRegisters *registers, gboolean runs_haskell)
{
  guint64 first = task != 0 ? tks_memory_read_word (self->memory, task) : 0;

  return first != 0
         && (first == registers->thread_pointer || (first == cap->address && runs_haskell));
}

static gboolean
sample_safe_call (TksWalker *self, const Capability *cap, const TksRegisters *registers,
                  guint64 caller, gboolean runs_haskell, TksRawSample *sample)
{
  guint8 call[CALL_NEXT + TKS_WORD];
  guint64 address = cap->suspended_calls;
  Chunk chunk;

  for (guint i = 0;
       i < MAX_SUSPENDED_CALLS && tks_memory_read (self->memory, address, call, sizeof call); i++)
    {
      if (is_task_of (self, cap, tks_read_word (call + CALL_TASK), registers, runs_haskell)
          && read_thread (self, cap, tks_read_word (call + CALL_TSO), &chunk, sample))
        {
          sample->doing = TKS_DOING_SAFE_CALL;
          walk (self, caller, chunk, sample);
          return TRUE;
        }
      address = tks_read_word (call + CALL_NEXT);
    }
  return FALSE;
}

/* Goes by what the runtime's own tables say of this thread. @has_stopped is whether unwinding
 * ended in code without an entry. */
static gboolean
sample_by_capability (TksWalker *self, guint64 address, const TksRegisters *registers,
                      gboolean has_stopped, const TksThreadMemo *memo, TksRawSample *sample)
{
  Capability cap = read_capability (self, address);
  gboolean is_from_haskell = has_stopped && address == registers->values[TKS_R13] - CAP_BASE_REG
                             && sample->places.len > 0;
  gboolean runs_haskell = is_from_haskell || memo->haskell_rsp != 0;
  gboolean is_ours = is_task_of (self, &cap, cap.task, registers, runs_haskell);
  gsize n_unwound = sample->places.len;
  Chunk chunk;

  if (has_stopped && !is_from_haskell)
    tks_column_append (&sample->places,
                       tks_memory_find_code (self->memory, registers->values[TKS_RIP]));
  if (is_ours && cap.is_in_haskell && read_thread (self, &cap, cap.tso, &chunk, sample))
    {
      sample_by_scanning (self, registers, memo, chunk, sample);
      return TRUE;
    }
  if (sample_safe_call (self, &cap, registers, is_from_haskell ? registers->values[TKS_RIP] : 0,
                        runs_haskell, sample))
    return TRUE;
  if (is_ours)
    sample->cap = cap.number;
  sample->places.len = n_unwound;
  return FALSE;
}

void
tks_walker_sample (TksWalker *self, TksRegisters registers, TksThreadMemo *memo,
                   TksRawSample *sample)
{
  tks_memory_refresh (self->memory, registers.values[TKS_RIP]);
  sample->cap = memo->cap;

  gboolean has_stopped = tks_unwinder_run (&self->unwinder, self->memory, &registers,
                                           &sample->places);
  gboolean is_done = has_stopped
                     && (sample_by_registers (self, &registers, memo, sample)
                         || sample_by_capability (self, registers.values[TKS_R13] - CAP_BASE_REG,
                                                  &registers, TRUE, memo, sample));

  for (gsize i = 0; i < self->caps.len && !is_done; i++)
    is_done = sample_by_capability (self, self->caps.at[i], &registers, has_stopped, memo, sample);
  memo->cap = sample->cap;
  if (is_done)
    return;

  if (has_stopped)
    tks_column_append (&sample->places,
                       tks_memory_find_code (self->memory, registers.values[TKS_RIP]));
  sample->doing = TKS_DOING_OTHER;
  sample->thread = 0;
  sample->n_c_frames = sample->places.len;
}
