#include "support/tks-exercise-recorder.h"

#include "record/tks-haskell-stack.h"
#include "record/tks-own-log.h"

#include <fcntl.h>
#include <unistd.h>

#define N_WORDS 512
#define N_TYPES 72
#define N_LAYOUTS 4
#define TABLE_BYTES 24

/* An info table of each type and each small number of fields. They must lie among code. */
extern const guint8 tks_test_tables[];
__asm__(".pushsection .text; .balign 8; .globl tks_test_tables; tks_test_tables:"
        ".set number, 0; .rept 72 * 4;"
        ".long number & 3, 0, number / 4, 0, 0, 0; .set number, number + 1;"
        ".endr; .popsection");

static guint64
find_entry (guint type, guint layout)
{
  return GPOINTER_TO_SIZE (tks_test_tables)
         + (type % N_TYPES * N_LAYOUTS + layout % N_LAYOUTS) * (gsize) TABLE_BYTES + 16;
}

static guint64
make_word (const guint64 *words, guint sort, guint value)
{
  const guint64 choices[] = { value, GPOINTER_TO_SIZE (words + (sort / 4 % 2 << 8 | value)),
                              find_entry (value, sort / 4), (guint64) (gint8) value << sort / 4 };

  return choices[sort % G_N_ELEMENTS (choices)];
}

/* The capability is at the start, and the last words are registers. */
gboolean
tks_exercise_walker (const guint8 *data, gsize length)
{
  static TksMemory *memory;
  g_autofree guint64 *words = g_new0 (guint64, N_WORDS);
  TksThreadMemo memo = { 0 };
  gboolean is_whole = FALSE;

  if (memory == NULL)
    memory = tks_memory_new (getpid ());
  for (const guint8 *at = data; length >= 4; at += 4, length -= 4)
    words[(at[0] << 8 | at[1]) % N_WORDS] = make_word (words, at[2], at[3]);

  TksWalker *walker = tks_walker_new (memory);
  for (gsize turn = 1; turn <= 2; turn++)
    {
      const guint64 *given = words + N_WORDS - 3 * turn;
      TksRegisters registers = { { [TKS_RBP] = given[0],
                                   [TKS_RSP] = given[1],
                                   [TKS_R13] = GPOINTER_TO_SIZE (words + 3),
                                   [TKS_RIP] = find_entry (0, 0) },
                                 given[2] };
      TksRawSample sample = { 0 };

      tks_walker_sample (walker, registers, &memo, &sample);
      g_assert_cmpuint (sample.n_c_frames, <=, sample.places.len);
      is_whole |= sample.thread != 0 && sample.walked == TKS_WALKED_WHOLE;
      tks_column_clear (&sample.places);
    }
  tks_walker_free (walker);
  return is_whole;
}

gboolean
tks_exercise_own_log (const char *path)
{
  TksOwnLog *log = tks_own_log_new_at (path);
  g_autoptr (GString) blocks = g_string_new (NULL);

  /* A file that has not changed since is taken for that of an earlier run. */
  g_assert_no_errno (utimensat (AT_FDCWD, path, (struct timespec[]){ { 1 }, { 1 } }, 0));
  while (tks_own_log_read_header (log) && tks_own_log_read_block (log, blocks))
    continue;
  tks_own_log_free (log);
  return blocks->len > 0;
}
