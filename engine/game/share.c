#include "game/share.h"

gboolean share_gather(Share *share, const Position *sum, guint32 games) {
  *share = (Share){.position.side = sum->side};
  gsize count = 0;
  for (gsize heap = 0; heap < sum->n_heaps; heap++)
    count += games >> sum->games[heap] & 1;
  if (count == 0)
    return FALSE;
  share->places = g_new(gsize, count);
  for (gsize heap = 0; heap < sum->n_heaps; heap++) {
    if (games >> sum->games[heap] & 1) {
      share->places[share->position.n_heaps] = heap;
      position_add_heap(&share->position, sum->heaps[heap]);
    }
  }
  return TRUE;
}

void share_clear(Share *share) {
  if (share->places != NULL)
    position_clear(&share->position);
  g_clear_pointer(&share->places, g_free);
}

gsize share_find(const Share *share, gsize place) {
  gsize low = 0, high = share->position.n_heaps - 1;
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (share_place(share, middle) < place)
      low = middle + 1;
    else
      high = middle;
  }
  g_assert(share_place(share, low) == place);
  return low;
}

void share_place_move(const Share *share, Move *move) {
  for (guint i = 0; i < move->n_takes; i++)
    move->takes[i].heap = share_place(share, move->takes[i].heap);
}

gboolean share_relay(const Move *move, gpointer data) {
  const ShareRelay *relay = data;
  Move placed;
  move_keep_first(move, &placed);
  share_place_move(relay->share, &placed);
  return relay->visit(&placed, relay->data);
}
