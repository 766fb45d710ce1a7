#include "solve/kernel/option-bits.h"

#include "solve/kernel/instructions.h"

static void add_portable(const guint16 *codes, const RarePart *parts, gsize n_parts,
                         OptionWord *words, guint n_words) {
  for (gsize i = 0; i < n_parts; i++) {
    const guint16 *others = codes - parts[i].size;
    guint value = parts[i].value;
    for (guint lane = 0; lane < OPTION_LANES; lane++) {
      guint option = others[lane] ^ value;
      if (option < n_words * OPTION_WORD_BITS)
        words[option / OPTION_WORD_BITS].lane[lane] |= 1U << option % OPTION_WORD_BITS;
    }
  }
}

#ifdef HAS_X86_LOOPS
/* This many words stay in registers during one pass over the parts. */
#define WORDS_PER_PASS 5
#define PAIRS_PER_PASS 3

/* Fills `n_words` words from word `first` on. It is inlined so that `n_words` is a constant.
 *
 * XOR with 32w brings the numbers of word w, and no others, below 32. A vector shift by 32 or more
 * gives 0, so the shift both picks those numbers and turns them into bits. */
__attribute__((TARGET_AVX2, always_inline)) static inline void
add_in_one_pass(const guint16 *codes, const RarePart *parts, gsize n_parts, OptionWord *words,
                guint first, guint n_words) {
  __m256i sets[WORDS_PER_PASS];
  for (guint w = 0; w < n_words; w++)
    sets[w] = _mm256_loadu_si256((const __m256i *)&words[first + w]);
  /* The smallest parts go last, since they need the values that were computed last. */
  for (gsize i = n_parts; i-- > 0;) {
    __m256i others = _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)(codes - parts[i].size)));
    __m256i options = _mm256_xor_si256(others, _mm256_set1_epi32((int)parts[i].value));
    for (guint w = 0; w < n_words; w++) {
      __m256i start = _mm256_set1_epi32((int)((first + w) * OPTION_WORD_BITS));
      __m256i bits = _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_xor_si256(options, start));
      sets[w] = _mm256_or_si256(sets[w], bits);
    }
  }
  for (guint w = 0; w < n_words; w++)
    _mm256_storeu_si256((__m256i *)&words[first + w], sets[w]);
}

__attribute__((TARGET_AVX2)) static void add_avx2(const guint16 *codes, const RarePart *parts,
                                                  gsize n_parts, OptionWord *words, guint n_words) {
  /* The words that do not fill a pass come first, since word 0 needs no XOR. */
  guint done = (n_words - 1) % WORDS_PER_PASS + 1;
  if (done == 1)
    add_in_one_pass(codes, parts, n_parts, words, 0, 1);
  else if (done == 2)
    add_in_one_pass(codes, parts, n_parts, words, 0, 2);
  else if (done == 3)
    add_in_one_pass(codes, parts, n_parts, words, 0, 3);
  else if (done == 4)
    add_in_one_pass(codes, parts, n_parts, words, 0, 4);
  else
    add_in_one_pass(codes, parts, n_parts, words, 0, WORDS_PER_PASS);
  for (; done < n_words; done += WORDS_PER_PASS)
    add_in_one_pass(codes, parts, n_parts, words, done, WORDS_PER_PASS);
}

/* As add_in_one_pass(), but each vector holds a pair of words for each lane. */
__attribute__((TARGET_AVX512, always_inline)) static inline void
add_pairs_in_one_pass(const guint16 *codes, const RarePart *parts, gsize n_parts, OptionWord *words,
                      guint first, guint n_pairs) {
  __m512i sets[PAIRS_PER_PASS] = {0};
  for (gsize i = n_parts; i-- > 0;) {
    __m512i others = _mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)(codes - parts[i].size)));
    /* The mask picks the low half of each lane, so that the value is broadcast as it is loaded. */
    __m512i options =
        _mm512_mask_xor_epi32(others, 0x5555, others, _mm512_set1_epi32((int)parts[i].value));
    for (guint pair = 0; pair < n_pairs; pair++) {
      __m512i start = _mm512_set1_epi64((first + 2 * pair) * OPTION_WORD_BITS);
      sets[pair] |= _mm512_sllv_epi64(_mm512_set1_epi64(1), options ^ start);
    }
  }
  for (guint w = 0; w < 2 * n_pairs; w++) {
    __m256i bits = _mm512_cvtepi64_epi32(_mm512_srli_epi64(sets[w / 2], w % 2 * OPTION_WORD_BITS));
    __m256i *word = (__m256i *)&words[first + w];
    _mm256_storeu_si256(word, _mm256_loadu_si256(word) | bits);
  }
}

__attribute__((TARGET_AVX512)) static void add_avx512(const guint16 *codes, const RarePart *parts,
                                                      gsize n_parts, OptionWord *words,
                                                      guint n_words) {
  if (n_words == 1) {
    add_in_one_pass(codes, parts, n_parts, words, 0, 1);
    return;
  }
  guint n_pairs = (n_words + 1) / 2, done = (n_pairs - 1) % PAIRS_PER_PASS + 1;
  if (done == 1)
    add_pairs_in_one_pass(codes, parts, n_parts, words, 0, 1);
  else if (done == 2)
    add_pairs_in_one_pass(codes, parts, n_parts, words, 0, 2);
  else
    add_pairs_in_one_pass(codes, parts, n_parts, words, 0, PAIRS_PER_PASS);
  for (; done < n_pairs; done += PAIRS_PER_PASS)
    add_pairs_in_one_pass(codes, parts, n_parts, words, 2 * done, PAIRS_PER_PASS);
}
#endif

OptionBits option_bits_choose(void) {
#ifdef HAS_X86_LOOPS
  if (instructions_choose() >= INSTRUCTIONS_AVX512)
    return add_avx512;
  if (instructions_choose() >= INSTRUCTIONS_AVX2)
    return add_avx2;
#endif
  return add_portable;
}
