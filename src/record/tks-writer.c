#include "record/tks-writer.h"

#include "base/tks-store.h"
#include "eventlog/tks-block.h"
#include "eventlog/tks-encode.h"
#include "record/tks-sample-encoder.h"

#include <unistd.h>

#define ROUND_US (200 * G_TIME_SPAN_MILLISECOND)
#define BLOCK_BYTES ((gsize) 1 << 20)

/* About 64 MB. If the disk stalls for longer than that takes, samples are counted as lost. */
#define MAX_WAITING_PLACES ((gsize) 1 << 22)

/* What is not Haskell is mostly a wrapper, and soon gives way. */
#define WRAPPER_NS TKS_NS_PER_S
#define MAX_START_NS (30 * TKS_NS_PER_S)

typedef TKS_COLUMN (TksRawSample) Samples;

struct _TksWriter
{
  GThread *thread;
  GMutex lock;
  GCond has_stopped;
  gboolean is_stopped;
  gboolean has_run_haskell;
  Samples waiting;
  gsize n_waiting_places;
  guint64 n_lost;

  /* The thread's own, until it is joined. */
  int fd;
  int failure; /* An errno. */
  const TksPlan *plan;
  TksOwnLog *log;
  TksTriggerKind trigger;
  guint64 period_ns;
  TksSampleEncoder *encoder;
  TksEventTypes *types; /* NULL until the header is written. */
  gboolean has_log_header;
  guint64 size;
  guint64 zero_ns;       /* By tks_now(). */
  guint64 clock_lead_ns; /* Of the real-time clock. */
  gboolean is_aligned;
  TksAmountColumn unaligned_blocks; /* The offsets of ours. */
  GString *events;                  /* For our next block, */
  guint64 first_ns;                 /* and their times. */
  guint64 last_ns;
};

static void
write_out (TksWriter *self, GString *bytes)
{
  if (self->failure == 0 && !tks_write_all (self->fd, bytes->str, bytes->len))
    self->failure = errno;
  self->size += bytes->len;
  g_string_truncate (bytes, 0);
}

/* Returns the time on the log's axis, for the events that are added next. */
static guint64
stamp (TksWriter *self, guint64 now_ns)
{
  self->last_ns = MAX (self->last_ns, now_ns - MIN (now_ns, self->zero_ns));
  if (self->events->len == 0)
    self->first_ns = self->last_ns;
  return self->last_ns;
}

static void
end_block (TksWriter *self)
{
  g_autoptr (GString) block = g_string_new (NULL);

  if (self->events->len == 0)
    return;
  if (self->has_log_header && !self->is_aligned)
    tks_column_append (&self->unaligned_blocks, self->size);
  tks_put_block (block, TKS_NO_CAP, self->first_ns, self->last_ns, self->events->str,
                 self->events->len);
  g_string_truncate (self->events, 0);
  write_out (self, block);
}

static void
write_header (TksWriter *self)
{
  static const struct
  {
    guint16 id;
    const char *description;
  } kinds[] = {
    { TKS_EVENT_BLOCK_MARKER, "Block marker" },
    { TKS_EVENT_RTS_IDENTIFIER, "RTS name and version" },
    { TKS_EVENT_PROGRAM_ARGS, "Program arguments" },
    { TKS_EVENT_WALL_CLOCK_TIME, "Wall clock time" },
    { TKS_EVENT_RECORDING_BEGIN, TKS_RECORDED_PREFIX "recording begins" },
    { TKS_EVENT_RECORDED_FRAME, TKS_RECORDED_PREFIX "frame" },
    { TKS_EVENT_RECORDED_STACK, TKS_RECORDED_PREFIX "stack" },
    { TKS_EVENT_RECORDED_SAMPLE, TKS_RECORDED_PREFIX "sample" },
    { TKS_EVENT_RECORDING_END, TKS_RECORDED_PREFIX "recording ends" },
  };
  const TksEventTypes *theirs = self->log != NULL ? self->log->types : NULL;
  g_autoptr (GString) header = g_string_new (NULL);
  gsize length;

  tks_put_header_start (header, theirs);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const TksLayout *fixed = tks_layout_find (kinds[i].id, FALSE, G_MAXSIZE);

      if (theirs == NULL || !tks_event_types_declare (theirs, kinds[i].id))
        tks_put_declaration (header, kinds[i].id,
                             fixed != NULL ? (guint16) tks_layout_get_min_size (fixed)
                                           : TKS_DECLARED_VARIABLE,
                             kinds[i].description);
    }
  g_string_append (header, TKS_HEADER_END);
  tks_event_types_parse ((const guint8 *) header->str, header->len, &self->types, &length);
  self->has_log_header = theirs != NULL;

  /* A device has nothing to empty. */
  if ((ftruncate (self->fd, 0) != 0 && errno != EINVAL) || lseek (self->fd, 0, SEEK_SET) < 0)
    self->failure = errno;
  write_out (self, header);
}

static void
write_introduction (TksWriter *self)
{
  const TksGhcBuild *build = &self->plan->build;
  g_autofree char *runtime = g_strdup_printf ("GHC-%s %s", build->version, build->way);
  g_autoptr (GString) words = g_string_new (NULL);
  guint64 started_ns = self->zero_ns + self->clock_lead_ns;

  for (GStrv word = self->plan->arguments; *word != NULL; word++)
    g_string_append_len (words, *word, (gssize) strlen (*word) + 1);
  tks_put_event (self->events, TKS_EVENT_RECORDING_BEGIN, 0,
                 (TksValue[]){ { TKS_RECORDING_VERSION }, { self->period_ns }, { self->trigger } });
  tks_put_event (self->events, TKS_EVENT_PROGRAM_ARGS, 0,
                 (TksValue[]){ { 0 }, { 0, (const guint8 *) words->str, words->len } });
  if (*build->version != '\0')
    tks_put_event (self->events, TKS_EVENT_RTS_IDENTIFIER, 0,
                   (TksValue[]){ { 0 }, tks_value_of_text (runtime) });
  tks_put_event (
      self->events, TKS_EVENT_WALL_CLOCK_TIME, 0,
      (TksValue[]){ { 0 }, { started_ns / TKS_NS_PER_S }, { started_ns % TKS_NS_PER_S } });
  end_block (self);
}

static void
shift_time (guint8 *at, guint64 shift_ns)
{
  guint64 time_ns = GUINT64_TO_BE (tks_read_u64 (at) - MIN (tks_read_u64 (at), shift_ns));

  memcpy (at, &time_ns, sizeof time_ns);
}

static void
shift_block (TksWriter *self, off_t offset, guint64 shift_ns)
{
  guint8 marker[TKS_MARKER_BYTES];
  TksEvent event;

  if (pread (self->fd, marker, sizeof marker, offset) != sizeof marker)
    return;

  gssize size = tks_read_u32 (marker + TKS_EVENT_PREFIX_BYTES);
  g_autofree guint8 *bytes = g_malloc ((gsize) size);
  if (pread (self->fd, bytes, (gsize) size, offset) != size)
    return;
  shift_time (bytes + TKS_EVENT_PREFIX_BYTES + 4, shift_ns);
  for (guint8 *at = bytes; tks_event_read (&event, self->types, at, bytes + size) == TKS_FIT_WHOLE;
       at += event.payload + event.length - at)
    shift_time (at + 2, shift_ns);
  if (pwrite (self->fd, bytes, (gsize) size, offset) != size)
    self->failure = errno;
}

/* The runtime starts its clock a millisecond or two after the exec, and GHC 9.0 says when only as
 * it exits. Unless our samples move by that, most fall beside the runs of their threads. */
static void
align (TksWriter *self)
{
  guint64 zero_ns = MAX (self->log->zero_ns - self->clock_lead_ns, self->zero_ns);
  guint64 shift_ns = zero_ns - self->zero_ns < MAX_START_NS ? zero_ns - self->zero_ns : 0;

  for (gsize i = 0; i < self->unaligned_blocks.len; i++)
    shift_block (self, (off_t) self->unaligned_blocks.at[i], shift_ns);
  self->zero_ns += shift_ns;
  self->last_ns -= MIN (self->last_ns, shift_ns);
  self->is_aligned = TRUE;
}

static void
copy_log (TksWriter *self)
{
  g_autoptr (GString) block = g_string_new (NULL);

  while (self->has_log_header && tks_own_log_read_block (self->log, block))
    write_out (self, block);
  if (self->has_log_header && !self->is_aligned && self->log->zero_ns != 0)
    align (self);
}

/* The header has to be the runtime's, which it writes before it runs any Haskell. */
static gboolean
can_begin (TksWriter *self, gboolean has_run_haskell)
{
  guint64 age_ns = tks_now () - self->zero_ns;

  if (self->log != NULL)
    return tks_own_log_read_header (self->log) || has_run_haskell || age_ns > MAX_START_NS;
  return self->plan->build.is_haskell || age_ns > WRAPPER_NS;
}

static void
clear_samples (Samples *samples)
{
  for (gsize i = 0; i < samples->len; i++)
    tks_column_clear (&samples->at[i].places);
  tks_column_clear (samples);
}

static void
write_round (TksWriter *self)
{
  if (self->types == NULL)
    {
      write_header (self);
      write_introduction (self);
    }
  copy_log (self);

  g_mutex_lock (&self->lock);
  Samples samples = self->waiting;
  self->waiting = (Samples){ 0 };
  self->n_waiting_places = 0;
  g_mutex_unlock (&self->lock);

  for (gsize i = 0; i < samples.len; i++)
    {
      tks_sample_encoder_add (self->encoder, &samples.at[i], stamp (self, samples.at[i].time_ns),
                              self->events);
      if (self->events->len > BLOCK_BYTES)
        end_block (self);
    }
  end_block (self);
  clear_samples (&samples);
}

static gboolean
wait_for_round (TksWriter *self, gboolean *has_run_haskell)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!self->is_stopped)
    g_cond_wait_until (&self->has_stopped, &self->lock, g_get_monotonic_time () + ROUND_US);
  *has_run_haskell = self->has_run_haskell;
  return !self->is_stopped;
}

static gpointer
keep_writing (gpointer data)
{
  TksWriter *self = data;

  for (gboolean has_run_haskell; wait_for_round (self, &has_run_haskell);)
    if (self->types != NULL || can_begin (self, has_run_haskell))
      write_round (self);
  return NULL;
}

TksWriter *
tks_writer_start (int fd, const TksPlan *plan, TksOwnLog *log, TksTriggerKind trigger,
                  guint64 period_ns)
{
  TksWriter *self = g_new (TksWriter, 1);

  *self = (TksWriter){ .fd = fd,
                       .plan = plan,
                       .log = log,
                       .trigger = trigger,
                       .period_ns = period_ns,
                       .encoder = tks_sample_encoder_new (plan->build.is_haskell),
                       .events = g_string_new (NULL),
                       .zero_ns = tks_now () };
  self->clock_lead_ns = tks_read_clock (CLOCK_REALTIME) - tks_now ();
  g_mutex_init (&self->lock);
  g_cond_init (&self->has_stopped);
  self->thread = g_thread_new ("writer", keep_writing, self);
  return self;
}

void
tks_writer_add (TksWriter *self, const TksRawSample *sample)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->has_run_haskell |= sample->thread != 0;
  if (self->n_waiting_places > MAX_WAITING_PLACES)
    {
      self->n_lost++;
      g_free (sample->places.at);
      return;
    }
  self->n_waiting_places += sample->places.capacity;
  tks_column_append (&self->waiting, *sample);
}

static void
stop (TksWriter *self)
{
  g_mutex_lock (&self->lock);
  self->is_stopped = TRUE;
  g_cond_signal (&self->has_stopped);
  g_mutex_unlock (&self->lock);
  if (self->thread != NULL)
    g_thread_join (g_steal_pointer (&self->thread));
}

void
tks_writer_abandon (TksWriter *self)
{
  stop (self);
  clear_samples (&self->waiting);
  tks_sample_encoder_free (self->encoder);
  g_clear_pointer (&self->types, tks_event_types_unref);
  tks_column_clear (&self->unaligned_blocks);
  g_string_free (self->events, TRUE);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->has_stopped);
  g_free (self);
}

/* So that the bands of -hi have their names on a machine without the executable. */
static void
describe_tables (TksWriter *self, TksMemory *memory)
{
  const TksIdMap *tables = &self->log->tables;

  for (gsize i = 0; i < tables->n_slots && tks_event_types_declare (self->types, TKS_EVENT_IPE);
       i++)
    {
      TksIdSlot slot = tables->slots[i];

      if (slot.row_plus_one != 0 && !tks_id_map_lookup (tables, slot.id))
        tks_sample_encoder_describe (
            self->encoder, tks_memory_find_code (memory, slot.id + self->plan->elf->table_bytes),
            self->last_ns, self->events);
      if (self->events->len > BLOCK_BYTES)
        end_block (self);
    }
}

gboolean
tks_writer_finish (TksWriter *self, guint64 end_ns, TksUsage usage, TksMemory *memory,
                   GError **error)
{
  stop (self);
  can_begin (self, TRUE);
  write_round (self);
  tks_put_event (self->events, TKS_EVENT_RECORDING_END, stamp (self, end_ns),
                 (TksValue[]){ { usage.user_ns },
                               { usage.system_ns },
                               { usage.max_resident_bytes },
                               { self->n_lost },
                               { self->has_log_header && !self->log->has_ended } });
  if (self->has_log_header)
    describe_tables (self, memory);
  end_block (self);
  tks_put_big_endian (self->events, TKS_EVENT_END_OF_LOG, 2);
  write_out (self, self->events);

  int failure = self->failure;
  tks_writer_abandon (self);
  if (failure != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (failure), g_strerror (failure));
  return failure == 0;
}
