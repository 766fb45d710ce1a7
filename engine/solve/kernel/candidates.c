/* Values are handled as codes. The index of a value is the value without the mask's lowest bit. It
 * numbers the values of each class in order, and the index of an XOR is the XOR of the indexes. A
 * heap's code is the index of its value, with RARE_FLAG added if the heap is rare.
 *
 * So the XOR of a rare part's index and the other part's code is the index of a common option, or
 * else has the flag and is too large for any set of bits. */
#include "solve/kernel/candidates.h"

#include "solve/kernel/option-bits.h"

#define RARE_FLAG 0x8000
#define MAX_WORDS 32
/* The sets have enough words for all but one in this many of the latest WORD_SAMPLE heaps. */
#define HEAPS_PER_OVERFLOW 24
#define WORD_SAMPLE 1024
#define HEAPS_BETWEEN_SAMPLES 65536
/* The options of this many of the latest rests are kept. */
#define RING_SIZE 128
#define CODES_MARGIN (2 * MAX_SPLITTING_GAME_TAKE)
#define MIN_SPARE_CODES 65536
#define CODES_BETWEEN_WATCHES 4096
/* A step is one word of options for one part in all lanes, or the coding of one heap. */
#define STEPS_PER_NODE 64
#define STEPS_PER_HEAP 16
#define STEPS_BETWEEN_WATCHES 16384

struct Candidates {
  const SparseSpace *space;
  Effort *effort;
  OptionBits add_options;
  guint split_takes[MAX_TAKE_RULES], n_split_takes;
  guint whole_takes[MAX_TAKE_RULES], n_whole_takes; /* those that may leave one heap */

  Part *parts;   /* the rare heaps but 0, each with the index of its value */
  gsize n_parts; /* of which the first `n_near` are smaller than OPTION_LANES */
  gsize n_near;
  gsize n_listed; /* how many of the space's rare heaps `parts` was made from */

  /* codes[heap - base], for the heaps from `base` to `n_coded - 1`. A part is never empty, so the
   * heaps from 0 down have RARE_FLAG, which makes their splits count for nothing. */
  guint16 *codes;
  gint64 base, n_coded;
  gsize capacity;

  guint n_words;
  guint64 next_sample;
  guint16 value_of_index[2][MAX_WORDS * OPTION_WORD_BITS]; /* for even and for odd heaps */
  /* For the latest rests below `n_split`, the indexes of the common values of their splits. Every
   * take shares them. `n_split` is 0 if there are none. */
  guint32 split_options[MAX_WORDS][RING_SIZE];
  guint64 n_split;
};

static guint lowest_bit(guint mask) {
  return mask & (~mask + 1);
}

static guint index_of(const SparseSpace *space, guint value) {
  guint below = lowest_bit(space->mask) - 1;
  return (value & below) | (value >> 1 & ~below);
}

/* The value with this index that is common at `heap`. */
static guint common_value(const SparseSpace *space, guint64 heap, guint index) {
  guint bit = lowest_bit(space->mask);
  guint value = (index & (bit - 1)) | (index & ~(bit - 1)) << 1;
  return sparse_space_is_common(space, heap, value) ? value : value | bit;
}

static void list_parts(Candidates *candidates) {
  const SparseSpace *space = candidates->space;
  candidates->n_listed = space->n_rare;
  candidates->parts = g_renew(Part, candidates->parts, candidates->n_listed + 1);
  candidates->n_parts = candidates->n_near = 0;
  for (gsize i = 0; i < candidates->n_listed; i++) {
    Part rare = space->rare[i];
    if (rare.size == 0)
      continue;
    candidates->parts[candidates->n_parts++] = (Part){rare.size, index_of(space, rare.value)};
    candidates->n_near += rare.size < OPTION_LANES;
  }
}

static void free_codes(Candidates *candidates) {
  effort_release_memory(candidates->effort, candidates->capacity * sizeof *candidates->codes);
  g_clear_pointer(&candidates->codes, g_free);
  candidates->capacity = 0;
}

/* Makes sure that the codes start early enough for the largest rare part, and have room for the
 * batch at `first`. If not, they start afresh. Returns FALSE if memory is refused. */
static gboolean place_codes(Candidates *candidates, gint64 first) {
  gsize n_parts = candidates->n_parts;
  gsize reach = (n_parts > 0 ? candidates->parts[n_parts - 1].size : 0) + CODES_MARGIN;
  if (candidates->base <= first - (gint64)reach &&
      first + BATCH_SIZE <= candidates->base + (gint64)candidates->capacity)
    return TRUE;
  gsize capacity = reach + reach / 2 + MIN_SPARE_CODES;
  if (capacity > candidates->capacity) {
    free_codes(candidates);
    if (!effort_reserve_memory(candidates->effort, capacity * sizeof *candidates->codes))
      return FALSE;
    candidates->capacity = capacity;
    candidates->codes = g_try_new(guint16, capacity);
    if (candidates->codes == NULL) {
      free_codes(candidates);
      return FALSE;
    }
  }
  candidates->n_coded = candidates->base = first - (gint64)reach;
  return TRUE;
}

/* Returns FALSE if the clock ends the work. */
static gboolean code_view(Candidates *candidates, const View *view) {
  const SparseSpace *space = candidates->space;
  while (candidates->n_coded < (gint64)view->count) {
    gint64 heap = candidates->n_coded++;
    guint code = RARE_FLAG;
    if (heap > 0) {
      guint value = *view_at(view, (guint64)heap);
      code = index_of(space, value) |
             (sparse_space_is_common(space, (guint64)heap, value) ? 0 : RARE_FLAG);
    }
    candidates->codes[heap - candidates->base] = (guint16)code;
    if (heap % CODES_BETWEEN_WATCHES == 0 &&
        !effort_watch_clock(candidates->effort, CODES_BETWEEN_WATCHES / STEPS_PER_HEAP))
      return FALSE;
  }
  return TRUE;
}

/* Every word costs time at every heap, so the few largest candidates are left to index_by_marks. */
static void choose_word_count(Candidates *candidates, const View *view) {
  guint n_sampled = (guint)MIN(WORD_SAMPLE, view->count - view->base);
  guint in_word[MAX_WORDS] = {0};
  for (guint64 heap = view->count - n_sampled; heap < view->count; heap++) {
    guint word = index_of(candidates->space, *view_at(view, heap)) / OPTION_WORD_BITS;
    in_word[MIN(word, MAX_WORDS - 1)]++;
  }
  guint n_words = MAX_WORDS, n_overflows = 0;
  while (n_words > 1 && (n_overflows += in_word[n_words - 1]) <= n_sampled / HEAPS_PER_OVERFLOW)
    n_words--;
  for (guint parity = 0; parity < 2; parity++)
    for (guint index = 0; index < n_words * OPTION_WORD_BITS; index++)
      candidates->value_of_index[parity][index] =
          (guint16)common_value(candidates->space, parity, index);
  candidates->n_words = n_words;
  candidates->n_split = 0;
  candidates->next_sample = view->count + MIN(view->count / 4, HEAPS_BETWEEN_SAMPLES);
}

/* The code that the heap left by a take has as an option. `codes` points at the heap moved from.
 * Where the classes swap with parity, an odd take changes the class of the value. */
static inline guint whole_option(const Candidates *candidates, const guint16 *codes, guint take) {
  return *(codes - take) ^ (take & candidates->space->uses_parity) * RARE_FLAG;
}

/* The index of the candidate of the heap that `codes` points at, however large it is. */
static guint index_by_marks(const Candidates *candidates, const guint16 *codes) {
  /* The extra entry takes the options that have RARE_FLAG. */
  guint8 reached[CANDIDATE_VALUE_BOUND + 1] = {0};
  for (guint i = 0; i < candidates->n_whole_takes; i++) {
    guint option = whole_option(candidates, codes, candidates->whole_takes[i]);
    reached[MIN(option, CANDIDATE_VALUE_BOUND)] = 1;
  }
  for (guint i = 0; i < candidates->n_split_takes; i++) {
    const guint16 *rest = codes - candidates->split_takes[i];
    for (gsize j = 0; j < candidates->n_parts; j++) {
      guint option = *(rest - candidates->parts[j].size) ^ candidates->parts[j].value;
      reached[MIN(option, CANDIDATE_VALUE_BOUND)] = 1;
    }
  }
  guint index = 0;
  while (index < CANDIDATE_VALUE_BOUND && reached[index])
    index++;
  return index;
}

/* The bit for `index` in word `word` of a set, or 0 if it belongs to another word. */
static inline guint32 bit_in_word(guint index, guint word) {
  return (guint32)(index / OPTION_WORD_BITS == word) << index % OPTION_WORD_BITS;
}

/* Completes the options of `rest`, which `codes` points at, with its near parts. */
static inline void split_rest(Candidates *candidates, const guint16 *codes, guint64 rest,
                              const OptionWord *far, guint n_words) {
  for (guint word = 0; word < n_words; word++) {
    guint32 options = far[word].lane[rest % OPTION_LANES];
    for (gsize i = 0; i < candidates->n_near; i++)
      options |=
          bit_in_word(*(codes - candidates->parts[i].size) ^ candidates->parts[i].value, word);
    candidates->split_options[word][rest % RING_SIZE] = options;
  }
}

/* Sets the code of `heap`, which `codes` points at, and returns its candidate. */
static inline guint find_candidate(Candidates *candidates, guint16 *codes, guint64 heap,
                                   guint n_words) {
  for (guint word = 0; word < n_words; word++) {
    guint32 reached = 0;
    for (guint i = 0; i < candidates->n_split_takes; i++)
      reached |= candidates->split_options[word][(heap - candidates->split_takes[i]) % RING_SIZE];
    for (guint i = 0; i < candidates->n_whole_takes; i++)
      reached |= bit_in_word(whole_option(candidates, codes, candidates->whole_takes[i]), word);
    if (reached != G_MAXUINT32) {
      *codes = (guint16)(word * OPTION_WORD_BITS + (guint)__builtin_ctz(~reached));
      return candidates->value_of_index[heap % 2][*codes];
    }
  }
  *codes = (guint16)index_by_marks(candidates, codes);
  return common_value(candidates->space, heap, *codes);
}

/* Splits the OPTION_LANES rests from `first` on, as far as `end`, and finds the candidates of those
 * that are new heaps. It is inlined so that the usual `n_words` of 1 can be a constant. */
__attribute__((always_inline)) static inline void
find_in_group(Candidates *candidates, const View *view, guint64 first, guint64 end, guint n_words) {
  guint16 *codes = candidates->codes + ((gint64)first - candidates->base);
  OptionWord far[MAX_WORDS];
  memset(far, 0, n_words * sizeof *far);
  candidates->add_options(codes, candidates->parts + candidates->n_near,
                          candidates->n_parts - candidates->n_near, far, n_words);
  for (guint64 heap = first; heap < MIN(first + OPTION_LANES, end); heap++, codes++) {
    split_rest(candidates, codes, heap, far, n_words);
    if (heap >= view->count)
      *view_at(view, heap) = (guint16)find_candidate(candidates, codes, heap, n_words);
  }
}

guint64 candidates_find(Candidates *candidates, const View *view, guint n_heaps) {
  if (candidates->n_listed != candidates->space->n_rare || candidates->parts == NULL)
    list_parts(candidates);
  if (!place_codes(candidates, (gint64)view->count) || !code_view(candidates, view))
    return 0;
  if (view->count >= candidates->next_sample)
    choose_word_count(candidates, view);
  guint64 end = view->count + n_heaps, first = view->count;
  if (candidates->n_split != first)
    first -= MAX_SPLITTING_GAME_TAKE;
  candidates->n_split = 0;
  guint64 group_steps = candidates->n_parts * candidates->n_words + OPTION_LANES * STEPS_PER_HEAP;
  guint64 steps = 0, watched_steps = 0;
  for (first -= first % OPTION_LANES; first < end; first += OPTION_LANES) {
    if (candidates->n_words == 1)
      find_in_group(candidates, view, first, end, 1);
    else
      find_in_group(candidates, view, first, end, candidates->n_words);
    steps += group_steps;
    if (steps - watched_steps > STEPS_BETWEEN_WATCHES) {
      if (!effort_watch_clock(candidates->effort, (steps - watched_steps) / STEPS_PER_NODE))
        return 0;
      watched_steps = steps;
    }
  }
  candidates->n_coded = (gint64)end;
  candidates->n_split = end;
  return 1 + steps / STEPS_PER_NODE;
}

void candidates_forget_from(Candidates *candidates, guint64 heap) {
  candidates->n_coded = MAX(candidates->base, MIN(candidates->n_coded, (gint64)heap));
  candidates->n_split = 0;
  if (heap == 0) {
    g_clear_pointer(&candidates->parts, g_free);
    candidates->n_coded = candidates->base = G_MAXINT64; /* so that place_codes() starts afresh */
    candidates->next_sample = 0;
  }
}

Candidates *candidates_new(const HeapGame *game, const SparseSpace *space, Effort *effort) {
  Candidates *candidates = g_new0(Candidates, 1);
  candidates->space = space;
  candidates->effort = effort;
  candidates->add_options = option_bits_choose();
  for (guint i = 0; i < game->n_take_rules; i++) {
    TakeRule rule = game->take_rules[i];
    if (rule.leaves & LEAVES_TWO)
      candidates->split_takes[candidates->n_split_takes++] = rule.amount;
    if (rule.leaves & LEAVES_ONE)
      candidates->whole_takes[candidates->n_whole_takes++] = rule.amount;
  }
  return candidates;
}

void candidates_free(Candidates *candidates) {
  free_codes(candidates);
  g_free(candidates->parts);
  g_free(candidates);
}
