#include "cli/plot/grid.h"

#include "game/families/heap-game.h"
#include "game/family.h"

/* Values are called rare only if less than one heap in this many has one... */
#define RARE_SHARE 6
/* ...among at least this many heaps. With fewer, some mask would do by chance. */
#define MIN_HEAPS_FOR_RARE 100

Grid *grid_new(guint64 from, guint64 to) {
  Grid *grid = g_new0(Grid, 1);
  grid->from = from;
  grid->to = to;
  grid->heaps_per_column = (to - from) / GRID_MAX_COLUMNS + 1;
  grid->n_columns = (guint)((to - from) / grid->heaps_per_column) + 1;
  return grid;
}

guint64 grid_column_end(const Grid *grid, guint64 heap) {
  guint64 left = grid->heaps_per_column - 1 - (heap - grid->from) % grid->heaps_per_column;
  return heap + MIN(left, grid->to - heap);
}

/* Merges the levels in pairs, which makes room for values twice as large. */
static void halve_levels(Grid *grid) {
  for (guint column = 0; column < grid->n_columns; column++) {
    guint8 *cells = grid->cells[column];
    for (gsize level = 0; level < GRID_LEVELS / 2; level++)
      cells[level] = cells[2 * level] | cells[2 * level + 1];
    memset(cells + GRID_LEVELS / 2, 0, GRID_LEVELS / 2);
  }
  grid->shift++;
}

void grid_add(Grid *grid, guint64 heap, guint64 value) {
  if (value < GRID_LEVELS)
    grid->counts[heap % 2][value]++;
  if (heap < grid->from)
    return;
  while (value >> grid->shift >= GRID_LEVELS)
    halve_levels(grid);
  grid->largest_value = MAX(grid->largest_value, value);
  grid->cells[(heap - grid->from) / grid->heaps_per_column][value >> grid->shift] |= 1U << heap % 2;
}

static guint64 count_rare_heaps(const Grid *grid, const RareValues *rare, guint span) {
  guint64 count = 0;
  for (guint parity = 0; parity < 2; parity++)
    for (guint value = 0; value < span; value++)
      count += rare_values_contain(rare, parity, value) ? grid->counts[parity][value] : 0;
  return count;
}

RareValues grid_find_rare_values(const Grid *grid, const Rules *rules) {
  RareValues best = {0};
  if (rules->family != &family_heap_game || rules->style == MOVES_TAKE ||
      heap_game_of(rules)->kind != TAKES_LISTED || grid->shift > 0)
    return best;
  guint64 n_heaps = 0;
  guint span = 1;
  for (guint value = 0; value < GRID_LEVELS; value++) {
    guint64 count = grid->counts[0][value] + grid->counts[1][value];
    n_heaps += count;
    span = count > 0 ? 1U << g_bit_storage(value) : span;
  }
  /* The classes may swap on one parity of heaps only if no take of that parity splits. */
  gboolean splits_on[2] = {FALSE, FALSE};
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++)
    if (heap_game_of(rules)->take_rules[i].leaves & LEAVES_TWO)
      splits_on[heap_game_of(rules)->take_rules[i].amount % 2] = TRUE;

  guint64 fewest = n_heaps >= MIN_HEAPS_FOR_RARE ? n_heaps / RARE_SHARE : 0;
  for (guint mask = 1; mask < span; mask++) {
    const RareValues choices[] = {{mask, {0, 0}}, {mask, {!splits_on[0], !splits_on[1]}}};
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
      guint64 count = count_rare_heaps(grid, &choices[i], span);
      if (count < fewest) {
        fewest = count;
        best = choices[i];
      }
    }
  }
  return best;
}
