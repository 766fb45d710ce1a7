#include "solve/values/split-scan.h"

#define BLOCK 64

static gsize scan_one_by_one(const guint16 *values, gsize whole, gsize first, gsize last,
                             guint wanted) {
  for (gsize part = first; part <= last; part++)
    if ((values[part] ^ values[whole - part]) == wanted)
      return part;
  return 0;
}

/* Blocks without a branch, which a compiler can give to whatever vector unit there is. */
static gsize scan_portable(const guint16 *values, gsize whole, gsize first, gsize last,
                           guint wanted) {
  for (; first + BLOCK <= last; first += BLOCK) {
    const guint16 *low = values + first, *high = values + whole - first;
    guint16 found = 0;
    for (int i = 0; i < BLOCK; i++)
      found |= (guint16)(low[i] ^ high[-i]) == (guint16)wanted;
    if (found)
      break;
  }
  return scan_one_by_one(values, whole, first, last, wanted);
}

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

/* Sixteen splits: all ones where the value is the one wanted. */
__attribute__((target("avx2"))) static inline __m256i compare(const guint16 *values, gsize whole,
                                                              gsize part, __m256i wanted) {
  const __m256i reverse = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
  __m256i high = _mm256_loadu_si256((const __m256i *)(values + whole - part - 15));
  high = _mm256_permute4x64_epi64(_mm256_shuffle_epi8(high, reverse), 0x4e);
  __m256i low = _mm256_loadu_si256((const __m256i *)(values + part));
  return _mm256_cmpeq_epi16(_mm256_xor_si256(low, wanted), high);
}

__attribute__((target("avx2,bmi"))) static gsize scan_avx2(const guint16 *values, gsize whole,
                                                           gsize first, gsize last, guint wanted) {
  __m256i goal = _mm256_set1_epi16((short)wanted);
  for (; first + BLOCK <= last; first += BLOCK) {
    __m256i a = compare(values, whole, first, goal), b = compare(values, whole, first + 16, goal);
    __m256i c = compare(values, whole, first + 32, goal);
    __m256i d = compare(values, whole, first + 48, goal);
    if (_mm256_movemask_epi8(_mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d))) == 0)
      continue;
    guint32 front =
        (guint32)_mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(a, b), 0xd8));
    guint32 back =
        (guint32)_mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(c, d), 0xd8));
    return first + _tzcnt_u64((guint64)back << 32 | front);
  }
  return scan_one_by_one(values, whole, first, last, wanted);
}
#endif

SplitScan split_scan_choose(void) {
#if defined(__x86_64__) && defined(__GNUC__)
  if (g_getenv("BOUTON_PORTABLE") == NULL && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi"))
    return scan_avx2;
#endif
  return scan_portable;
}
