#include "game/position.h"

/* A search sorts a few heaps after every move, and on so few an insertion sort beats qsort. */
#define MAX_INSERTION_SORT 32

void position_clear(Position *position) {
  g_free(position->heaps);
  g_free(position->games);
  *position = (Position){0};
}

void position_reset(Position *position) {
  *position = (Position){
      .heaps = position->heaps, .capacity = position->capacity, .games = position->games};
}

static void reserve_heaps(Position *position, gsize n_heaps) {
  if (n_heaps <= position->capacity)
    return;
  position->capacity = MAX(n_heaps + 8, 2 * position->capacity);
  position->heaps = g_renew(guint64, position->heaps, position->capacity);
  if (position->games != NULL)
    position->games = g_renew(guint8, position->games, position->capacity);
}

void position_add_heap(Position *position, guint64 size) {
  reserve_heaps(position, position->n_heaps + 1);
  if (position->has_games)
    position->games[position->n_heaps] = 0;
  position->heaps[position->n_heaps++] = size;
}

void position_use_games(Position *position) {
  if (position->has_games)
    return;
  position->has_games = TRUE;
  if (position->games == NULL)
    position->games = g_new(guint8, MAX(position->capacity, 1));
  memset(position->games, 0, position->n_heaps);
}

void position_swap_heaps(Position *position, gsize a, gsize b) {
  guint64 size = position->heaps[a];
  position->heaps[a] = position->heaps[b];
  position->heaps[b] = size;
  if (position->has_games) {
    guint8 game = position->games[a];
    position->games[a] = position->games[b];
    position->games[b] = game;
  }
}

void position_copy(Position *to, const Position *from) {
  reserve_heaps(to, from->n_heaps);
  if (from->has_games) {
    position_use_games(to);
    memcpy(to->games, from->games, from->n_heaps);
  }
  Position copy = *from;
  copy.games = to->games;
  copy.heaps = to->heaps;
  copy.capacity = to->capacity;
  if (from->n_heaps > 0)
    memcpy(copy.heaps, from->heaps, from->n_heaps * sizeof *from->heaps);
  *to = copy;
}

static int compare_sizes(const void *first, const void *second) {
  guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
  return (a > b) - (a < b);
}

void position_sort(Position *position) {
  guint64 *heaps = position->heaps;
  if (position->n_heaps > MAX_INSERTION_SORT) {
    qsort(heaps, position->n_heaps, sizeof *heaps, compare_sizes);
    return;
  }
  for (gsize i = 1; i < position->n_heaps; i++) {
    guint64 size = heaps[i];
    gsize place = i;
    for (; place > 0 && heaps[place - 1] > size; place--)
      heaps[place] = heaps[place - 1];
    heaps[place] = size;
  }
}

void position_sort_descending(Position *position) {
  position_sort(position);
  for (gsize low = 0, end = position->n_heaps; low + 1 < end; low++, end--)
    position_swap_heaps(position, low, end - 1);
}

gboolean position_find_neighbour(const Position *position, gsize heap, int step, gsize *neighbour) {
  /* Going below 0 wraps round to beyond the last heap. */
  for (*neighbour = heap + (gsize)step; *neighbour < position->n_heaps; *neighbour += (gsize)step)
    if (!position->has_games || position->games[*neighbour] == position->games[heap])
      return TRUE;
  return FALSE;
}

gsize position_largest_heap(const Position *position) {
  gsize largest = 0;
  for (gsize i = 1; i < position->n_heaps; i++)
    if (position->heaps[i] > position->heaps[largest])
      largest = i;
  return largest;
}

double position_count_objects(const Position *position) {
  double size = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    size += (double)position->heaps[i];
  return size;
}

void position_write(const Position *position, GString *out) {
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (i > 0)
      g_string_append_c(out, '/');
    text_append_number(out, position->heaps[i]);
    if (position->has_games) {
      g_string_append_c(out, '@');
      text_append_number(out, position->games[i] + 1U);
    }
  }
  g_string_append_c(out, ' ');
  text_append(out, side_name(position->side));
  if (position->has_limit) {
    text_append(out, " max");
    text_append_number(out, position->limit);
  }
}
