/* Values are handled as codes. The index of a value is the value without the mask's lowest bit. It
 * numbers the values of each class in order, and the index of an XOR is the XOR of the indexes. A
 * heap's code is the index of its value, with RARE_FLAG added if the heap is rare.
 *
 * So the XOR of a rare part's index and the other part's code is the index of a common option, or
 * else has the flag and is too large for any set of bits. */
#include "solve/kernel/candidates.h"

#include "solve/kernel/option-bits.h"
#include "solve/kernel/takes.h"

#define RARE_FLAG 0x8000
/* An index has one bit less than its value. */
#define MAX_WORDS (CANDIDATE_VALUE_BOUND / 2 / OPTION_WORD_BITS)
/* The sets have enough words for all but one in this many of the latest WORD_SAMPLE heaps. */
#define HEAPS_PER_OVERFLOW 24
#define WORD_SAMPLE 1024
#define HEAPS_BETWEEN_SAMPLES 65536
/* The options of this many of the latest rests are kept. */
#define RING_SIZE 128
#define MAX_GROUPS ((BATCH_SIZE + MAX_SPLITTING_GAME_TAKE) / OPTION_LANES + 1)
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
  Takes takes;

  RarePart *parts; /* the rare heaps but 0, each with the index of its value */
  gsize n_parts;   /* of which the first `n_near` are smaller than OPTION_LANES */
  gsize n_near;
  gsize n_listed; /* how many of the space's rare heaps `parts` was made from */

  /* codes[heap - base], for the heaps from `base` to `n_coded - 1`. A part is never empty, so the
   * heaps from 0 down have RARE_FLAG, which makes their splits count for nothing. */
  guint16 *codes;
  gint64 base, n_coded;
  gsize capacity, reserved_bytes;

  guint n_words;
  guint64 next_sample;
  guint16 value_of_index[2][MAX_WORDS * OPTION_WORD_BITS]; /* for even and for odd heaps */
  /* For the latest rests below `split_end`, the indexes of the common values of their splits. Every
   * take shares them. `split_end` is 0 if there are none. */
  guint32 split_options[MAX_WORDS][RING_SIZE];
  guint64 split_end;

  /* What candidates_prepare() has found for the batch at `prepared_first`, which is 0 if there is
   * none. The groups of rests follow each other in `prepared`, and lack the first `n_unprepared`
   * parts. */
  guint64 prepared_first;
  gsize n_unprepared;
  OptionWord prepared[MAX_GROUPS * MAX_WORDS];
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
  candidates->parts = g_renew(RarePart, candidates->parts, candidates->n_listed + 1);
  candidates->n_parts = candidates->n_near = 0;
  for (gsize i = 0; i < candidates->n_listed; i++) {
    RarePart rare = space->rare[i];
    if (rare.size == 0)
      continue;
    candidates->parts[candidates->n_parts++] = (RarePart){rare.size, index_of(space, rare.value)};
    candidates->n_near += rare.size < OPTION_LANES;
  }
}

static void free_codes(Candidates *candidates) {
  memory_release(&candidates->effort->memory, candidates->reserved_bytes);
  g_clear_pointer(&candidates->codes, g_free);
  candidates->capacity = candidates->reserved_bytes = 0;
}

gsize candidates_code_bytes(guint64 last_rare) {
  gsize reach = last_rare + CODES_MARGIN;
  return (reach + reach / 2 + MIN_SPARE_CODES) * sizeof(guint16);
}

/* Makes sure that the codes start early enough for the largest rare part, and have room for the
 * batch at `first`. If not, they start afresh. Returns FALSE if memory is refused. */
static gboolean place_codes(Candidates *candidates, const View *view, gint64 first) {
  gsize n_parts = candidates->n_parts;
  gsize last_rare = n_parts > 0 ? candidates->parts[n_parts - 1].size : 0;
  gsize reach = last_rare + CODES_MARGIN;
  gboolean is_left_behind = view->base > 0 && candidates->n_coded < (gint64)view->base;
  if (!is_left_behind && candidates->base <= first - (gint64)reach &&
      first + BATCH_SIZE <= candidates->base + (gint64)candidates->capacity)
    return TRUE;
  gsize capacity = candidates_code_bytes(last_rare) / sizeof *candidates->codes;
  if (capacity > candidates->capacity) {
    free_codes(candidates);
    /* A window has reserved the memory for its codes in advance. */
    gsize bytes = view_is_window(view) ? 0 : capacity * sizeof *candidates->codes;
    if (!memory_reserve(&candidates->effort->memory, bytes))
      return FALSE;
    candidates->reserved_bytes = bytes;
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
  candidates->split_end = 0;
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
  for (guint i = 0; i < candidates->takes.n_whole; i++) {
    guint option = whole_option(candidates, codes, candidates->takes.whole[i]);
    reached[MIN(option, CANDIDATE_VALUE_BOUND)] = 1;
  }
  for (guint i = 0; i < candidates->takes.n_split; i++) {
    const guint16 *rest = codes - candidates->takes.split[i];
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
    for (guint i = 0; i < candidates->takes.n_split; i++)
      reached |= candidates->split_options[word][(heap - candidates->takes.split[i]) % RING_SIZE];
    for (guint i = 0; i < candidates->takes.n_whole; i++)
      reached |= bit_in_word(whole_option(candidates, codes, candidates->takes.whole[i]), word);
    if (reached != G_MAXUINT32) {
      *codes = (guint16)(word * OPTION_WORD_BITS + (guint)__builtin_ctz(~reached));
      return candidates->value_of_index[heap % 2][*codes];
    }
  }
  *codes = (guint16)index_by_marks(candidates, codes);
  return common_value(candidates->space, heap, *codes);
}

/* The room that the options of one group of rests take. option-bits.h asks for an even number. */
static inline gsize words_per_group(guint n_words) {
  return n_words + n_words % 2;
}

static guint16 *codes_at(const Candidates *candidates, guint64 heap) {
  return candidates->codes + ((gint64)heap - candidates->base);
}

/* Splits the OPTION_LANES rests from `first` on, as far as `end`, and finds the candidates of those
 * that are new heaps. `prepared` is NULL, or what has been found of their options. It is inlined so
 * that the usual `n_words` of 1 can be a constant. */
__attribute__((always_inline)) static inline void
find_in_group(Candidates *candidates, const View *view, guint64 first, guint64 end,
              const OptionWord *prepared, guint n_words) {
  guint16 *codes = codes_at(candidates, first);
  OptionWord far[MAX_WORDS];
  if (prepared != NULL)
    memcpy(far, prepared, words_per_group(n_words) * sizeof *far);
  else
    memset(far, 0, words_per_group(n_words) * sizeof *far);
  candidates->add_options(codes, candidates->parts + candidates->n_near,
                          candidates->n_unprepared - candidates->n_near, far, n_words);
  for (guint64 heap = first; heap < MIN(first + OPTION_LANES, end); heap++, codes++) {
    split_rest(candidates, codes, heap, far, n_words);
    if (heap >= view->count)
      *view_at(view, heap) = (guint16)find_candidate(candidates, codes, heap, n_words);
  }
}

/* Gets ready for the batch at `first`. Returns FALSE if the clock ends the work or memory is
 * refused. */
static gboolean catch_up(Candidates *candidates, const View *view, guint64 first) {
  if (candidates->n_listed != candidates->space->n_rare || candidates->parts == NULL)
    list_parts(candidates);
  if (!place_codes(candidates, view, (gint64)first) || !code_view(candidates, view))
    return FALSE;
  if (view->count >= candidates->next_sample)
    choose_word_count(candidates, view);
  return TRUE;
}

/* The rest at which splitting starts for the batch at `first`, rounded down to a whole group. */
static guint64 first_rest(const Candidates *candidates, guint64 first) {
  if (candidates->split_end != first)
    first -= candidates->takes.split[candidates->takes.n_split - 1];
  return first - first % OPTION_LANES;
}

/* Counts more steps. Returns FALSE if the clock ends the work. */
static inline gboolean add_steps(const Candidates *candidates, guint64 *total, guint64 steps) {
  *total += steps;
  return *total % STEPS_BETWEEN_WATCHES >= steps ||
         effort_watch_clock(candidates->effort, MAX(steps, STEPS_BETWEEN_WATCHES) / STEPS_PER_NODE);
}

guint64 candidates_prepare(Candidates *candidates, const View *view, guint64 first) {
  candidates->prepared_first = 0;
  if (!catch_up(candidates, view, first))
    return 0;
  guint64 end = first + BATCH_SIZE, steps = 0;
  gsize n_unprepared = 0;
  while (n_unprepared < candidates->n_parts &&
         candidates->parts[n_unprepared].size < end - view->count)
    n_unprepared++;
  gsize n_prepared = candidates->n_parts - n_unprepared;
  gsize group_words = words_per_group(candidates->n_words);
  OptionWord *words = candidates->prepared;
  for (guint64 rest = first_rest(candidates, first); rest < end; rest += OPTION_LANES) {
    memset(words, 0, group_words * sizeof *words);
    candidates->add_options(codes_at(candidates, rest), candidates->parts + n_unprepared,
                            n_prepared, words, candidates->n_words);
    words += group_words;
    if (!add_steps(candidates, &steps, n_prepared * candidates->n_words))
      return 0;
  }
  candidates->prepared_first = first;
  candidates->n_unprepared = n_unprepared;
  return 1 + steps / STEPS_PER_NODE;
}

guint64 candidates_find(Candidates *candidates, const View *view, guint n_heaps) {
  const OptionWord *prepared =
      candidates->prepared_first == view->count ? candidates->prepared : NULL;
  if (prepared != NULL ? !code_view(candidates, view) : !catch_up(candidates, view, view->count))
    return 0;
  if (prepared == NULL)
    candidates->n_unprepared = candidates->n_parts;
  guint64 first = first_rest(candidates, view->count), end = view->count + n_heaps, steps = 0;
  candidates->split_end = candidates->prepared_first = 0;
  guint n_words = candidates->n_words;
  guint64 group_steps = candidates->n_unprepared * n_words + OPTION_LANES * STEPS_PER_HEAP;
  for (; first < end; first += OPTION_LANES) {
    if (n_words == 1)
      find_in_group(candidates, view, first, end, prepared, 1);
    else
      find_in_group(candidates, view, first, end, prepared, n_words);
    if (prepared != NULL)
      prepared += words_per_group(n_words);
    if (!add_steps(candidates, &steps, group_steps))
      return 0;
  }
  candidates->n_coded = (gint64)end;
  candidates->split_end = end;
  return 1 + steps / STEPS_PER_NODE;
}

void candidates_forget_from(Candidates *candidates, guint64 heap) {
  candidates->n_coded = MAX(candidates->base, MIN(candidates->n_coded, (gint64)heap));
  candidates->split_end = candidates->prepared_first = 0;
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
  candidates->takes = takes_of_game(game);
  return candidates;
}

gsize candidates_memory(const Candidates *candidates) {
  return sizeof *candidates + candidates->capacity * sizeof *candidates->codes +
         candidates->n_parts * sizeof *candidates->parts;
}

void candidates_free(Candidates *candidates) {
  free_codes(candidates);
  g_free(candidates->parts);
  g_free(candidates);
}
