#include "import/eventlog/tks-stack-hash.h"

#include "base/tks-cursor.h"
#include <pthread.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

static inline guint64
mix (guint64 hash, guint64 word)
{
  hash += word * G_GUINT64_CONSTANT (0xc2b2ae3d27d4eb4f);
  return (hash << 31 | hash >> 33) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

void
tks_hash_stacks_portably (TksHashedStack *stacks, guint n_stacks)
{
  for (TksHashedStack *stack = stacks; stack < stacks + n_stacks; stack++)
    {
      gsize length = 4UL * stack->depth;
      guint64 hash = mix (0, length);

      for (gsize i = 0; i + 8 <= length; i += 8)
        hash = mix (hash, tks_read_u64 (stack->ids + i));
      stack->hash = mix (hash, length > 0 ? tks_read_u32 (stack->ids + length - 4) : 0);
    }
}

#ifdef __x86_64__

#define AVX2 __attribute__ ((target ("avx2")))
#define LANES 8

/* So many ids are hashed without a branch. Most stacks of a heap profile have fewer. */
#define IDS_PER_ROUND 24

/* Random, and two for each id. */
static guint32 keys[2][TKS_MAX_STACK_DEPTH + IDS_PER_ROUND];

/* A step of NH, the hash in UMAC: the products of neighbours, each with its key added. */
AVX2 static inline __m256i
add_products (__m256i sums, __m256i ids, const guint32 *key)
{
  __m256i keyed = _mm256_add_epi32 (ids, _mm256_loadu_si256 ((gconstpointer) key));

  return _mm256_add_epi64 (sums, _mm256_mul_epu32 (keyed, _mm256_srli_epi64 (keyed, 32)));
}

/* The depth differs from stack to stack, so a plain loop mispredicts its end each time. Masked
 * loads have no such end, which takes 7% off the load of a heap profile. NH gives 32 good bits, so
 * it is taken with two sets of keys. */
AVX2 static void
hash_stacks_avx2 (TksHashedStack *stacks, guint n_stacks)
{
  for (TksHashedStack *stack = stacks; stack < stacks + n_stacks; stack++)
    {
      __m256i first = _mm256_setzero_si256 ();
      __m256i second = first;
      __m256i n_left = _mm256_sub_epi32 (_mm256_set1_epi32 ((int) stack->depth),
                                         _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7));

      for (gsize round = 0; round < stack->depth; round += IDS_PER_ROUND)
#pragma GCC unroll 3
        for (gsize lane = 0; lane < IDS_PER_ROUND; lane += LANES)
          {
            gsize i = round + lane;
            __m256i ids = _mm256_maskload_epi32 (
                (gconstpointer) (stack->ids + 4 * i),
                _mm256_cmpgt_epi32 (n_left, _mm256_setzero_si256 ()));

            first = add_products (first, ids, keys[0] + i);
            second = add_products (second, ids, keys[1] + i);
            n_left = _mm256_sub_epi32 (n_left, _mm256_set1_epi32 (LANES));
          }

      __m256i both = _mm256_add_epi64 (_mm256_unpacklo_epi64 (first, second),
                                       _mm256_unpackhi_epi64 (first, second));
      __m128i sums = _mm_add_epi64 (_mm256_castsi256_si128 (both),
                                    _mm256_extracti128_si256 (both, 1));
      guint64 upper = (guint64) _mm_extract_epi64 (sums, 1);

      stack->hash = (guint64) _mm_extract_epi64 (sums, 0) + (upper << 32 | upper >> 32)
                    + stack->depth;
    }
}

static void
draw_keys (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (0);

  for (gsize set = 0; set < G_N_ELEMENTS (keys); set++)
    for (gsize i = 0; i < G_N_ELEMENTS (keys[set]); i++)
      keys[set][i] = g_rand_int (random);
}

#endif

void
tks_hash_stacks (TksHashedStack *stacks, guint n_stacks)
{
#ifdef __x86_64__
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  if (__builtin_cpu_supports ("avx2") && pthread_once (&once, draw_keys) == 0)
    hash_stacks_avx2 (stacks, n_stacks);
  else
#endif
    tks_hash_stacks_portably (stacks, n_stacks);
}
