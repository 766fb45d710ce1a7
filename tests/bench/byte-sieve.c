/* The yardstick for Circular Nim: a plain sieve with one byte for each position.
 *
 *   byte-sieve K HEAP...   prints a winning move, or "loss"
 *   byte-sieve K           plays over UGI, and keeps its table for as long as that holds the
 * position
 *
 * A byte has a bit for each window of K heaps, which says that a lost position is reached within
 * that window. The top bit says that the position is lost itself. */
#include <glib.h>
#include <stdio.h>

#define MAX_HEAPS 7
#define LOST 0x80

typedef struct {
  int n_heaps;
  gsize heaps[MAX_HEAPS];
} Heaps;

typedef struct {
  int k;
  Heaps bounds;
  gsize strides[MAX_HEAPS];
  guint8 *bytes;
} Table;

static void sieve(Table *table, const Heaps *bounds) {
  int n = bounds->n_heaps;
  gsize size = 1, at[MAX_HEAPS] = {0}, strides[MAX_HEAPS] = {0};
  guint8 windows[MAX_HEAPS] = {0};
  for (int i = 0; i < n; i++) {
    strides[i] = table->strides[i] = size;
    size *= bounds->heaps[i] + 1;
    for (int j = 0; j < table->k; j++)
      windows[(i + j) % n] |= (guint8)(1U << i);
  }
  table->bounds = *bounds;
  g_free(table->bytes);
  guint8 *bytes = table->bytes = g_malloc(size);
  for (gsize number = 0; number < size; number++) {
    guint8 reached = 0;
    for (int i = 0; i < n; i++)
      if (at[i] > 0)
        reached |= bytes[number - strides[i]] & windows[i];
    bytes[number] = reached != 0 ? reached : 0xff;
    for (int i = 0; i < n && ++at[i] > bounds->heaps[i]; i++)
      at[i] = 0;
  }
}

static gboolean holds(const Table *table, const Heaps *position) {
  gboolean fits = table->bounds.n_heaps == position->n_heaps;
  for (int i = 0; i < position->n_heaps && fits; i++)
    fits = position->heaps[i] <= table->bounds.heaps[i];
  return fits;
}

/* Follows one window's bit down to the lost position. Takes nothing if the position is lost. */
static gboolean find_win(Table *table, const Heaps *position, gsize *takes) {
  if (!holds(table, position))
    sieve(table, position);
  gsize number = 0;
  for (int i = 0; i < position->n_heaps; i++)
    number += position->heaps[i] * table->strides[i];
  if (table->bytes[number] & LOST)
    return FALSE;
  int window = g_bit_nth_lsf(table->bytes[number], -1);
  for (int j = 0; !(table->bytes[number] & LOST); j = (j + 1) % table->k) {
    int i = (window + j) % position->n_heaps;
    if (takes[i] < position->heaps[i] && table->bytes[number - table->strides[i]] >> window & 1) {
      takes[i]++;
      number -= table->strides[i];
    }
  }
  return TRUE;
}

/* Prints a winning move. In a lost position it prints `if_lost`, or else takes one object. */
static void print_move(Table *table, const Heaps *position, const char *if_lost) {
  gsize takes[MAX_HEAPS] = {0};
  if (!find_win(table, position, takes)) {
    if (if_lost != NULL) {
      puts(if_lost);
      return;
    }
    int largest = 0;
    for (int i = 1; i < position->n_heaps; i++)
      largest = position->heaps[i] > position->heaps[largest] ? i : largest;
    takes[largest] = 1;
  }
  for (int i = 0; i < position->n_heaps; i++)
    if (takes[i] > 0)
      printf("%c%zu", 'a' + i, takes[i]);
  putchar('\n');
}

static Heaps read_heaps(char **numbers) {
  Heaps position = {0};
  for (; *numbers != NULL && position.n_heaps < MAX_HEAPS; numbers++)
    position.heaps[position.n_heaps++] = g_ascii_strtoull(*numbers, NULL, 10);
  return position;
}

/* Reads what follows "position fen". */
static Heaps read_position(const char *text) {
  g_auto(GStrv) words = g_strsplit(text, " moves ", 2), numbers = g_strsplit(words[0], "/", -1);
  Heaps position = read_heaps(numbers);
  for (char *at = words[1]; at != NULL && *at != '\0';) {
    int heap = *at++ - 'a';
    if (heap >= 0 && heap < position.n_heaps)
      position.heaps[heap] -= g_ascii_strtoull(at, &at, 10);
  }
  return position;
}

static void play(Table *table) {
  Heaps position = {0};
  for (char line[1 << 16]; fgets(line, sizeof line, stdin) != NULL; fflush(stdout)) {
    if (g_str_equal(line, "ugi\n")) {
      puts("id name byte-sieve\noption name Rules type string default nim\nugiok");
    } else if (g_str_equal(line, "isready\n")) {
      puts("readyok");
    } else if (g_str_has_prefix(line, "position fen ")) {
      position = read_position(line + strlen("position fen "));
    } else if (g_str_has_prefix(line, "go") && position.n_heaps > 0) {
      fputs("bestmove ", stdout);
      print_move(table, &position, NULL);
    } else if (g_str_equal(line, "quit\n")) {
      return;
    }
  }
}

int main(int argc, char **argv) {
  Table table = {.k = argc > 1 ? (int)g_ascii_strtoull(argv[1], NULL, 10) : 0};
  if (table.k <= 0) {
    fputs("usage: byte-sieve K [HEAP...]\n", stderr);
    return 2;
  }
  Heaps position = read_heaps(argv + 2);
  if (position.n_heaps > 0)
    print_move(&table, &position, "loss");
  else
    play(&table);
  g_free(table.bytes);
  return 0;
}
