/* The inner loop of candidates.c, which collects the values of many splits as sets of bits. */
#pragma once

#include "solve/kernel/sparse-space.h"

/* This many consecutive rests are split at once, one in each lane. */
#define OPTION_LANES 8
#define OPTION_WORD_BITS 32

/* One word of a set of small numbers, for each lane. Word w holds the numbers from 32w on. */
typedef struct {
  guint32 lane[OPTION_LANES];
} OptionWord;

/* For each lane and each of `parts`, adds `codes[lane - part.size] ^ part.value` to that lane's set
 * in `words`. A number too large for `n_words` words is left out. If `n_words` is odd, there
 * must be one word more, which may be changed. */
typedef void (*OptionBits)(const guint16 *codes, const RarePart *parts, gsize n_parts,
                           OptionWord *words, guint n_words);

/* Returns the fastest version that instructions_choose() allows. */
OptionBits option_bits_choose(void);
