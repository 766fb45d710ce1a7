#include "match/rating/unpaired.h"

/* The waiting games of one key. In a file that plays each opening once, every game has a Queue to
 * the end, so a Queue of one game is kept to a single small allocation. */
typedef struct {
  gint64 key;        /* This must be the first field, for g_int64_hash. */
  GByteArray *later; /* 1 for a win and 0 for a loss in each game after the oldest, or NULL. */
  guint n_taken;     /* How many of `later` have moved on to be the oldest. */
  guint8 oldest_won;
  guint8 was_p1; /* It is the same in all these games, or two of them would be a pair. */
} Queue;

static void queue_free(gpointer data) {
  Queue *queue = data;
  g_clear_pointer(&queue->later, g_byte_array_unref);
  g_free(queue);
}

void unpaired_init(Unpaired *unpaired) {
  unpaired->queues = g_hash_table_new_full(g_int64_hash, g_int64_equal, queue_free, NULL);
}

void unpaired_clear(Unpaired *unpaired) {
  g_hash_table_unref(unpaired->queues);
}

void unpaired_add(Unpaired *unpaired, gint64 key, gboolean was_p1, gboolean won,
                  PairCounts *pairs) {
  Queue *queue = g_hash_table_lookup(unpaired->queues, &key);
  if (queue == NULL) {
    queue = g_new(Queue, 1);
    *queue = (Queue){.key = key, .oldest_won = (guint8)won, .was_p1 = (guint8)was_p1};
    g_hash_table_add(unpaired->queues, queue);
  } else if (queue->was_p1 == was_p1) {
    if (queue->later == NULL)
      queue->later = g_byte_array_new();
    g_byte_array_append(queue->later, &(guint8){(guint8)won}, 1);
  } else {
    pairs->count[queue->oldest_won + won]++;
    if (queue->later != NULL && queue->n_taken < queue->later->len)
      queue->oldest_won = queue->later->data[queue->n_taken++];
    else
      g_hash_table_remove(unpaired->queues, &key);
  }
}
