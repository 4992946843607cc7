/* Changes an eventlog event by event. A change of bytes mostly breaks the header or the framing,
 * and so never reaches the analyses with events that are well formed but make no sense together. */
#include <glib.h>
#include <string.h>

#define N_IDS 256
#define VARIABLE 0xffff
#define BLOCK_MARKER 18
#define ID_AND_TIME 10

gsize LLVMFuzzerMutate (guint8 *data, gsize length, gsize max_length);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize length, gsize max_length, guint seed);

typedef struct
{
  GRand *rand;
  guint16 sizes[N_IDS];
  GByteArray *declared;
  /* Of GByteArray: the id, the time and the payload, without a length. */
  GPtrArray *events;
} Log;

static guint
below (Log *log, guint limit)
{
  return g_rand_int (log->rand) % limit;
}

static guint16
read_u16 (const guint8 *at)
{
  return (guint16) (at[0] << 8 | at[1]);
}

static void
write_number (guint8 *at, guint width, guint64 number)
{
  for (; width > 0; number >>= 8)
    at[--width] = (guint8) number;
}

/* Returns the header's length, or 0. */
static gsize
read_header (Log *log, const guint8 *data, gsize length)
{
  for (gsize at = 0; at + 8 <= length; at++)
    if (memcmp (data + at, "hdredatb", 8) == 0)
      return at + 8;
    else if (memcmp (data + at, "etb\0\0", 5) == 0)
      {
        log->sizes[data[at + 5]] = read_u16 (data + at + 6);
        g_byte_array_append (log->declared, data + at + 5, 1);
      }
  return 0;
}

static GByteArray *
insert_event (Log *log, guint index, const guint8 *start, guint length)
{
  GByteArray *event = g_byte_array_append (g_byte_array_new (), start, length);

  g_ptr_array_insert (log->events, (int) index, event);
  return event;
}

static void
read_events (Log *log, const guint8 *at, const guint8 *end)
{
  while (end - at >= ID_AND_TIME + 2 && at[0] == 0)
    {
      gboolean is_variable = log->sizes[at[1]] == VARIABLE;
      guint size = is_variable ? read_u16 (at + ID_AND_TIME) : log->sizes[at[1]];
      const guint8 *payload = at + ID_AND_TIME + (is_variable ? 2 : 0);

      if (end - payload < size)
        return;
      g_byte_array_append (insert_event (log, log->events->len, at, ID_AND_TIME), payload, size);
      at = payload + size;
    }
}

/* Small numbers name the threads and capabilities that there are. The others lie at edges. */
static guint64
pick_number (Log *log)
{
  guint64 small = below (log, 5);

  if (below (log, 2) == 0)
    return small;
  return (below (log, 4) == 0 ? 0 : (guint64) 1 << below (log, 64)) + small - 2;
}

static void
change_field (Log *log, GByteArray *event)
{
  guint width = 1u << below (log, 4);

  if (event->len >= ID_AND_TIME + width)
    write_number (event->data + ID_AND_TIME
                      + (below (log, event->len - ID_AND_TIME - width + 1) & ~1u),
                  width, pick_number (log));
}

static void
invent_event (Log *log, guint index, const GByteArray *neighbour)
{
  guint8 id = log->declared->data[below (log, log->declared->len)];
  guint size = log->sizes[id] == VARIABLE ? below (log, 40) : log->sizes[id];
  GByteArray *event = insert_event (log, index, neighbour->data, ID_AND_TIME);

  event->data[1] = id;
  g_byte_array_set_size (event, ID_AND_TIME + size);
  memset (event->data + ID_AND_TIME, 0, size);
  for (guint n = below (log, 4); n > 0; n--)
    change_field (log, event);
}

static void
change_events (Log *log)
{
  guint index = below (log, log->events->len);
  guint other = below (log, log->events->len);
  GByteArray *event = log->events->pdata[index];
  guint n_following = 1 + below (log, MIN (log->events->len - index, 8));
  guint64 time = pick_number (log);

  switch (below (log, 8))
    {
    case 0:
      if (n_following < log->events->len)
        g_ptr_array_remove_range (log->events, index, n_following);
      break;
    case 1:
      insert_event (log, other, event->data, event->len);
      break;
    case 2:
      invent_event (log, index, event);
      break;
    case 3:
      for (guint i = 0; i < n_following; i++)
        write_number (((GByteArray *) log->events->pdata[index + i])->data + 2, 8, time + i);
      break;
    case 4:
      memmove (event->data + 2, ((GByteArray *) log->events->pdata[other])->data + 2, 8);
      break;
    case 5:
      if (event->len > ID_AND_TIME)
        LLVMFuzzerMutate (event->data + ID_AND_TIME, event->len - ID_AND_TIME,
                          event->len - ID_AND_TIME);
      break;
    default:
      change_field (log, event);
    }
}

/* Each block is given the length that it now has. */
static gsize
write_events (const Log *log, guint8 *data, gsize at, gsize max_length)
{
  gsize block = 0;

  for (guint i = 0; i < log->events->len; i++)
    {
      const GByteArray *event = log->events->pdata[i];
      guint size = event->len - ID_AND_TIME;
      guint framing = ID_AND_TIME + (log->sizes[event->data[1]] == VARIABLE ? 2 : 0);

      if (at + framing + size + 2 > max_length)
        break;
      if (event->data[1] == BLOCK_MARKER && size >= 4)
        block = at;
      memcpy (data + at, event->data, ID_AND_TIME);
      write_number (data + at + ID_AND_TIME, framing - ID_AND_TIME, size);
      memcpy (data + at + framing, event->data + ID_AND_TIME, size);
      at += framing + size;
      if (block > 0)
        write_number (data + block + ID_AND_TIME, 4, at - block);
    }
  write_number (data + at, 2, 0xffff);
  return at + 2;
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize length, gsize max_length, guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GByteArray) declared = g_byte_array_new ();
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (
      (GDestroyNotify) g_byte_array_unref);
  Log log = { .rand = rand, .declared = declared, .events = events };
  gsize header_length = read_header (&log, data, length);

  if (header_length > 0 && declared->len > 0)
    read_events (&log, data + header_length, data + length);
  if (events->len == 0 || below (&log, 4) == 0)
    return LLVMFuzzerMutate (data, length, max_length);
  for (guint n = 1 + below (&log, 6); n > 0; n--)
    change_events (&log);
  return write_events (&log, data, header_length, max_length);
}
