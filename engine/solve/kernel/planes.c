/* Each plane is kept in 8 copies, delayed by 0 to 7 bits, so that any distance is one load. */
#include "solve/kernel/planes.h"

#include <stdlib.h>

/* The planes reach back at most this far, and are chosen again after PLANE_HEAPS heaps. */
#define MAX_REACH 65536
#define PLANE_HEAPS 65536
/* The spare bytes keep the copies in different cache sets. */
#define COPY_BYTES ((MAX_REACH + PLANE_HEAPS) / 8 + 64)
#define PLANE_BYTES ((gsize)8 * COPY_BYTES)
/* A plane that is this many times emptier than the fullest is no better than a scan. */
#define MAX_EMPTINESS 4
/* The fullest planes are judged by this many of the latest heaps. */
#define SAMPLE_HEAPS 16384

typedef struct {
  guint value, n_heaps;
} Frequency;

static guint64 block_start(guint64 heap) {
  return heap - heap % BATCH_SIZE;
}

static int compare_frequencies(const void *first, const void *second) {
  const Frequency *a = first, *b = second;
  return a->n_heaps != b->n_heaps ? (int)b->n_heaps - (int)a->n_heaps
                                  : (int)a->value - (int)b->value;
}

static void choose_values(Planes *planes, const View *view) {
  guint n_heaps[CANDIDATE_VALUE_BOUND] = {0}, most = 0, count = 0;
  for (guint64 heap = view->count - MIN(planes->reach, SAMPLE_HEAPS); heap < view->count; heap++)
    n_heaps[*view_at(view, heap)]++;
  for (guint value = 0; value < CANDIDATE_VALUE_BOUND; value++)
    most = MAX(most, n_heaps[value]);
  Frequency fullest[CANDIDATE_VALUE_BOUND];
  for (guint value = 0; value < CANDIDATE_VALUE_BOUND; value++)
    if (n_heaps[value] * MAX_EMPTINESS >= most)
      fullest[count++] = (Frequency){value, n_heaps[value]};
  qsort(fullest, count, sizeof *fullest, compare_frequencies);
  planes->count = MIN(count, MAX_PLANES);
  for (guint i = 0; i < planes->count; i++)
    planes->values[i] = fullest[i].value;
}

/* Chooses the reach and the values anew, and leaves the planes to be drawn from their start. */
static void start_afresh(Planes *planes, const View *view) {
  /* Below half of the heap, the two parts of a split are never equal, which some games forbid. */
  planes->reach = MAX_REACH;
  while (planes->reach >= view->count / 2 || planes->reach > view->max_part)
    planes->reach /= 2;
  choose_values(planes, view);
  if (planes->count > planes->capacity) {
    g_free(planes->bytes);
    planes->capacity = MIN(planes->count + planes->count / 2, MAX_PLANES);
    planes->bytes = g_malloc_n(planes->capacity, PLANE_BYTES);
  }
  planes->n_drawn = planes->base = block_start(block_start(view->count) - planes->reach);
}

/* Sets `lanes_of_value` for the heaps from `first` to `end - 1`, which are in one block. */
static void sort_lanes(Planes *planes, const View *view, guint64 first, guint64 end) {
  memset(planes->lanes_of_value, 0, planes->n_used * sizeof(Lanes));
  guint8 *bytes = (guint8 *)planes->lanes_of_value;
  const View seen = *view; /* a copy, which the stores to `bytes` cannot change */
  guint bits = 0;
  for (guint64 heap = first; heap < end; heap++) {
    guint value = *view_at(&seen, heap);
    bits |= value;
    bytes[value * sizeof(Lanes) + heap % BATCH_SIZE / 8] |= (guint8)(1U << heap % 8);
  }
  planes->n_used = bits + 1;
}

/* Writes one block into all copies of a plane. `at` is its place in the first. */
static void write_block(guint8 *at, const Lanes *lanes, gboolean has_earlier_block) {
  guint64 words[1 + LANE_WORDS] = {0}; /* the last word of the block before, and then this block */
  if (has_earlier_block)
    memcpy(words, at - sizeof *words, sizeof *words);
  memcpy(words + 1, lanes, sizeof *lanes);
  for (gsize delay = 0; delay < 8; delay++) {
    for (gsize i = 0; i < LANE_WORDS; i++) {
      guint64 word = GUINT64_TO_LE(GUINT64_FROM_LE(words[i + 1]) << delay |
                                   GUINT64_FROM_LE(words[i]) >> 1 >> (63 - delay));
      memcpy(at + delay * COPY_BYTES + i * sizeof word, &word, sizeof word);
    }
  }
}

static gsize position(const Planes *planes, guint index, guint64 heap) {
  return index * PLANE_BYTES + (block_start(heap) - planes->base) / 8;
}

void planes_draw(Planes *planes, const View *view, guint64 end) {
  /* A small table starts them afresh whenever it has about doubled, so that they reach further. */
  guint64 room = planes->reach + MIN(PLANE_HEAPS, planes->base);
  if (planes->n_drawn <= view->base || end - planes->base > room)
    start_afresh(planes, view);
  guint64 block = block_start(MIN(planes->n_drawn, view->count));
  for (; block <= view->count; block += BATCH_SIZE) {
    /* A window may start after the planes, though before any heap that is within reach. */
    guint64 block_end = MIN(block + BATCH_SIZE, end);
    sort_lanes(planes, view, CLAMP(view->base, block, block_end), block_end);
    for (guint i = 0; i < planes->count; i++)
      write_block(planes->bytes + position(planes, i, block),
                  &planes->lanes_of_value[planes->values[i]], block > planes->base);
  }
  planes->n_drawn = end;
}

void planes_forget_from(Planes *planes, guint64 heap) {
  if (heap < planes->n_drawn)
    planes->n_drawn = block_start(heap) >= planes->base + planes->reach ? heap : 0;
}

const guint8 *planes_at(const Planes *planes, guint index, guint64 heap) {
  return planes->bytes + position(planes, index, heap);
}

gint32 planes_offset(guint distance) {
  return (gint32)(distance % 8 * COPY_BYTES) - (gint32)(distance / 8);
}

gsize planes_memory(const Planes *planes) {
  return planes->capacity * PLANE_BYTES;
}

void planes_clear(Planes *planes) {
  g_free(planes->bytes);
}
