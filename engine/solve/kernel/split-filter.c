#include "solve/kernel/split-filter.h"

#include "solve/kernel/instructions.h"

/* The AVX-512 filter lets more splits through as the values grow, until it saves nothing. */
#define MAX_SPEED 6
#define SPEED_TIMES_BOUND 8192

/* Leaves nothing out, since testing a value costs as much as marking it. */
static gsize keep_all(const Splits *splits, G_GNUC_UNUSED const guint8 *reached,
                      G_GNUC_UNUSED guint bound, guint16 *restrict options) {
  const guint16 *smaller = splits->values + splits->first;
  const guint16 *larger = splits->values + splits->rest - splits->first;
  for (gsize i = 0, count = splits->count; i < count; i++)
    options[i] = smaller[i] ^ *(larger - i);
  return splits->count;
}

#ifdef HAS_X86_LOOPS
#define VECTOR_SPLITS 32
#define VECTORS_PER_STEP 8
#define TABLE_SIZE 1024

/* Bit i is set if some value that is i modulo TABLE_SIZE is wanted. That lets a few others through
 * too, but it fits in two vector registers, which is what one instruction can look up in. */
typedef union {
  guint64 words[TABLE_SIZE / 64];
  __m512i halves[2];
} Table;

#define AVX512_INLINE __attribute__((TARGET_AVX512, always_inline)) static inline

/* The values of 32 splits, from the one that is `offset` into `splits`. */
AVX512_INLINE __m512i split_32(Splits splits, gsize offset) {
  const __m512i reverse =
      _mm512_set_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
  gsize part = splits.first + offset;
  __m512i smaller = _mm512_loadu_si512(splits.values + part);
  __m512i larger = _mm512_loadu_si512(splits.values + splits.rest - part - (VECTOR_SPLITS - 1));
  return _mm512_xor_si512(smaller, _mm512_permutexvar_epi16(reverse, larger));
}

/* The lowest bit of each element of the result is the table's bit for that element of `values`. The
 * index of a 16-bit word counts modulo 64, and the shift modulo 16. */
AVX512_INLINE __m512i look_up(Table table, __m512i values) {
  __m512i words =
      _mm512_permutex2var_epi16(table.halves[0], _mm512_srli_epi16(values, 4), table.halves[1]);
  return _mm512_shrdv_epi16(words, words, values);
}

/* Filters the first `n_vectors` vectors of splits, and takes them off `splits`. Where a store goes
 * depends on all before it, so the loop is faster if the loads come first. */
AVX512_INLINE gsize filter_step(Splits *splits, Table table, gsize n_vectors, guint16 *options) {
  __m512i values[VECTORS_PER_STEP];
  __mmask32 is_wanted[VECTORS_PER_STEP];
  for (gsize i = 0; i < n_vectors; i++) {
    values[i] = split_32(*splits, i * VECTOR_SPLITS);
    is_wanted[i] = _mm512_test_epi16_mask(look_up(table, values[i]), _mm512_set1_epi16(1));
  }
  gsize n_options = 0;
  for (gsize i = 0; i < n_vectors; i++) {
    _mm512_storeu_si512(options + n_options,
                        _mm512_mask_compress_epi16(values[i], is_wanted[i], values[i]));
    n_options += (gsize)__builtin_popcount(is_wanted[i]);
  }
  splits->first += n_vectors * VECTOR_SPLITS;
  splits->count -= n_vectors * VECTOR_SPLITS;
  return n_options;
}

__attribute__((TARGET_AVX512)) static gsize filter_avx512(const Splits *all, const guint8 *reached,
                                                          guint bound, guint16 *options) {
  Table table = {0};
  for (gsize value = 0; value < bound; value += 64) {
    __m512i bytes = _mm512_loadu_si512(reached + value);
    table.words[value % TABLE_SIZE / 64] |= _mm512_testn_epi8_mask(bytes, bytes);
  }
  Splits splits = *all;
  gsize n_options = 0;
  while (splits.count >= (gsize)VECTORS_PER_STEP * VECTOR_SPLITS)
    n_options += filter_step(&splits, table, VECTORS_PER_STEP, options + n_options);
  while (splits.count >= VECTOR_SPLITS)
    n_options += filter_step(&splits, table, 1, options + n_options);
  return n_options + keep_all(&splits, NULL, 0, options + n_options);
}
#endif

SplitFilter split_filter_choose(void) {
#ifdef HAS_X86_LOOPS
  if (instructions_choose() >= INSTRUCTIONS_AVX512)
    return filter_avx512;
#endif
  return keep_all;
}

guint split_filter_speed(SplitFilter filter, guint bound) {
  return filter == keep_all ? 1 : CLAMP(SPEED_TIMES_BOUND / MAX(bound, 1), 1, MAX_SPEED);
}
