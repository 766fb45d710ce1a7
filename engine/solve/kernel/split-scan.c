#include "solve/kernel/split-scan.h"

#include "solve/kernel/instructions.h"

/* The fast scans test this many splits between branches. */
#define BLOCK_SIZE 64

static gsize scan_one_by_one(const guint16 *values, const guint16 *rest, gsize first, gsize last,
                             guint wanted) {
  for (gsize part = first; part <= last; part++)
    if ((values[part] ^ *(rest - part)) == wanted)
      return part;
  return 0;
}

/* Skips the blocks that have no match. The inner loop has no branch, so that a compiler can
 * vectorize it for any processor. */
static gsize scan_portable(const guint16 *values, const guint16 *rest, gsize first, gsize last,
                           guint wanted) {
  for (; first + BLOCK_SIZE <= last; first += BLOCK_SIZE) {
    const guint16 *low = values + first, *high = rest - first;
    guint16 found = 0;
    for (int i = 0; i < BLOCK_SIZE; i++)
      found |= (guint16)(low[i] ^ high[-i]) == (guint16)wanted;
    if (found)
      break;
  }
  return scan_one_by_one(values, rest, first, last, wanted);
}

#ifdef HAS_X86_LOOPS
/* Tests the 16 splits from `part` on. Each 16-bit element of the result is all ones if its split
 * has the wanted value, and otherwise zero. */
__attribute__((TARGET_AVX2)) static inline __m256i
match_16(const guint16 *values, const guint16 *rest, gsize part, __m256i wanted) {
  /* As the smaller parts rise the larger ones fall, so their values must be reversed: first within
   * each 128-bit half, and then by swapping the halves. */
  const __m256i reverse = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
  __m256i high = _mm256_loadu_si256((const __m256i *)(rest - part - 15));
  high = _mm256_permute4x64_epi64(_mm256_shuffle_epi8(high, reverse), _MM_SHUFFLE(1, 0, 3, 2));
  __m256i low = _mm256_loadu_si256((const __m256i *)(values + part));
  return _mm256_cmpeq_epi16(_mm256_xor_si256(low, wanted), high);
}

/* Turns two results of match_16() into one bit for each of their 32 splits, in order. Packing
 * interleaves the halves of its arguments, and the permutation undoes that. */
__attribute__((TARGET_AVX2)) static inline guint32 match_bits(__m256i first, __m256i second) {
  __m256i bytes = _mm256_packs_epi16(first, second);
  return (guint32)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0)));
}

__attribute__((TARGET_AVX2)) static gsize scan_avx2(const guint16 *values, const guint16 *rest,
                                                    gsize first, gsize last, guint wanted) {
  __m256i goal = _mm256_set1_epi16((short)wanted);
  for (; first + BLOCK_SIZE <= last; first += BLOCK_SIZE) {
    __m256i a = match_16(values, rest, first, goal);
    __m256i b = match_16(values, rest, first + 16, goal);
    __m256i c = match_16(values, rest, first + 32, goal);
    __m256i d = match_16(values, rest, first + 48, goal);
    if (_mm256_movemask_epi8(_mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d))) == 0)
      continue;
    guint64 matches = ((guint64)match_bits(c, d) << 32) | match_bits(a, b);
    return first + _tzcnt_u64(matches);
  }
  return scan_one_by_one(values, rest, first, last, wanted);
}
#endif

SplitScan split_scan_choose(void) {
#ifdef HAS_X86_LOOPS
  if (instructions_choose() >= INSTRUCTIONS_AVX2)
    return scan_avx2;
#endif
  return scan_portable;
}
