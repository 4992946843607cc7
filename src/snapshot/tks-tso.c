#include "snapshot/tks-tso.h"

#define STACK_OFFSET 16
#define WHAT_NEXT_OFFSET 24
#define FLAGS_OFFSET 28

static gboolean
is_at_least (const TksDebugVersion *version, guint major, guint patch)
{
  return version->major > major || (version->major == major && version->patch >= patch);
}

/* The thresholds are the development builds in which the record changed. */
const TksTsoLayout *
tks_tso_find_layout (const TksImage *image)
{
  static const TksTsoLayout until_9_4 = { 26, 2, 32, 40, 56, 72, 0, 80, 112 };
  static const TksTsoLayout until_9_8 = { 26, 2, 32, 40, 56, 72, 80, 88, 120 };
  static const TksTsoLayout latest = { 32, 4, 40, 48, 64, 80, 88, 96, 128 };

  if (image->version.n_bytes == 0 && image->is_torn)
    return NULL;
  if (is_at_least (&image->version, 909, 20240201))
    return &latest;
  return is_at_least (&image->version, 905, 20220925) ? &until_9_8 : &until_9_4;
}

static gboolean
waits_for_closure (guint why_blocked)
{
  enum
  {
    NOT_BLOCKED = 0,
    MVAR = 1,
    BLACK_HOLE = 2,
    THROW_TO = 12,
    READ_MVAR = 14
  };

  return why_blocked == NOT_BLOCKED || why_blocked == MVAR || why_blocked == BLACK_HOLE
         || why_blocked == THROW_TO || why_blocked == READ_MVAR;
}

TksTso
tks_tso_read (const TksTsoLayout *layout, const guint8 *payload)
{
  guint why_blocked = tks_read_half_word (payload + layout->why_blocked)
                      & (layout->why_blocked_bytes == 2 ? G_MAXUINT16 : G_MAXUINT32);

  return (TksTso){
    .id = tks_read_word (payload + layout->id),
    .what_next = tks_read_half_word (payload + WHAT_NEXT_OFFSET) & G_MAXUINT16,
    .why_blocked = why_blocked,
    .flags = tks_read_half_word (payload + FLAGS_OFFSET),
    .is_bound = tks_read_word (payload + layout->bound_task) != 0,
    .allocation_counter = (gint64) tks_read_word (payload + layout->exceptions + 2 * TKS_WORD),
    .stack = tks_read_word (payload + STACK_OFFSET),
    .label = layout->label > 0 ? tks_read_word (payload + layout->label) : 0,
    .block_info = waits_for_closure (why_blocked) ? tks_read_word (payload + layout->block_info)
                                                  : 0,
  };
}
