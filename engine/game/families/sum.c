#include "game/families/sum.h"

#include "game/family.h"

/* The parameters of a sum. */
typedef struct {
  GString *name, *startpos;
  Rules games[POSITION_MAX_GAMES]; /* Those beyond the last game are {0}. */
} Sum;

static void sum_free(gpointer parameters) {
  Sum *sum = parameters;
  g_string_free(sum->name, TRUE);
  g_string_free(sum->startpos, TRUE);
  for (guint i = 0; i < POSITION_MAX_GAMES; i++)
    rules_clear(&sum->games[i]);
  g_free(sum);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sum, sum_free)

Rules sum_game(const Rules *rules, guint index) {
  Rules game = ((const Sum *)rules->parameters)->games[index];
  game.max_take = game.uses_max_take ? rules->max_take : 0;
  return game;
}

static Rules game_of_heap(const Rules *rules, const Position *position, gsize heap) {
  return sum_game(rules, position->games[heap]);
}

/* ---- The name ---- */

static gboolean parse_game(Rules *game, char *name, GError **error) {
  rules_init(game);
  if (*g_strstrip(name) == '\0')
    return input_error(error, "a sum needs a game on each side of every +");
  if (!rules_set_name(game, word_of(name), error))
    return FALSE;
  if (game->family != &family_nim && game->family != &family_heap_game)
    return input_error(error,
                       "%s cannot be part of a sum, because its moves do not depend on one heap's "
                       "size alone",
                       game->name);
  return TRUE;
}

/* Makes the facts about the sum true of all its games. */
static void combine_games(Rules *rules, Sum *sum) {
  const Rules *games = sum->games;
  rules->style = games[0].style;
  rules->min_movable_heap = games[0].min_movable_heap;
  for (guint i = 0; i < rules->n_games; i++) {
    const Rules *game = &games[i];
    g_string_append_printf(sum->name, "%s%s", i > 0 ? "+" : "", game->name);
    /* The sum starts from the last heap of each game's own start. */
    const char *slash = strrchr(game->startpos, '/');
    g_string_append_printf(sum->startpos, "%s%s@%u", i > 0 ? "/" : "",
                           slash != NULL ? slash + 1 : game->startpos, i + 1);
    if (game->style != rules->style)
      rules->style = MOVES_TAKE_AND_SPLIT;
    rules->has_pure_split |= game->has_pure_split;
    rules->uses_max_take |= game->uses_max_take;
    rules->min_movable_heap = MIN(rules->min_movable_heap, game->min_movable_heap);
  }
  rules->name = sum->name->str;
  rules->startpos = sum->startpos->str;
}

static gboolean parse(Rules *rules, const char *name, GError **error) {
  if (strchr(name, '+') == NULL)
    return FALSE;
  g_auto(GStrv) names = g_strsplit(name, "+", POSITION_MAX_GAMES + 1);
  rules->n_games = g_strv_length(names);
  if (rules->n_games > POSITION_MAX_GAMES)
    return limit_error(error, "a sum has at most %d games", POSITION_MAX_GAMES);
  g_autoptr(Sum) sum = g_new0(Sum, 1);
  sum->name = g_string_new(NULL);
  sum->startpos = g_string_new(NULL);
  for (guint i = 0; i < rules->n_games; i++)
    if (!parse_game(&sum->games[i], names[i], error))
      return FALSE;
  combine_games(rules, sum);
  rules->parameters = g_steal_pointer(&sum);
  return TRUE;
}

static void describe(const Rules *rules, GString *out) {
  text_append(out, "A sum of games: move in one heap, by the rules of the game that it is marked "
                   "with.");
  for (guint i = 0; i < rules->n_games; i++) {
    Rules game = sum_game(rules, i);
    g_string_append_printf(out, " @%u is ", i + 1);
    game.family->describe(&game, out);
  }
}

/* ---- Moves ---- */

static gboolean each_move_on(const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  Rules game = game_of_heap(rules, position, heap);
  return rules_each_move_on(&game, position, heap, visit, data);
}

static gboolean check_move(const Rules *rules, const Position *position, const Move *move,
                           GError **error) {
  gsize heap = move->takes[0].heap;
  Rules game = game_of_heap(rules, position, heap);
  if (rules_check_move(&game, position, move, error))
    return TRUE;
  g_prefix_error(error, "heap %s follows %s: ", LABEL(heap), RULES_SHORT_NAME(&game));
  return FALSE;
}

static void play(G_GNUC_UNUSED const Rules *rules, Position *position, const Move *move) {
  family_subtract(position, move);
  if (move->split > 0)
    position->games[position->n_heaps - 1] = position->games[move->takes[0].heap];
}

static double count_moves_on(const Rules *rules, const Position *position, gsize heap) {
  Rules game = game_of_heap(rules, position, heap);
  return rules_count_moves(&game, &(Position){.heaps = &position->heaps[heap], .n_heaps = 1});
}

static double count_legal_moves(const Rules *rules, const Position *position) {
  double count = 0;
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    count += count_moves_on(rules, position, heap);
  return count;
}

/* Sorts the heaps by their game, and those of one game by their size. */
static void canonicalize(Position *position) {
  gsize start = 0;
  for (guint8 game = 0; start < position->n_heaps; game++) {
    gsize end = start;
    for (gsize heap = start; heap < position->n_heaps; heap++)
      if (position->games[heap] == game)
        position_swap_heaps(position, heap, end++);
    position_sort(&(Position){.heaps = position->heaps + start, .n_heaps = end - start});
    start = end;
  }
}

static const CatalogueEntry catalogue[] = {
    {"nim+kayles", "A sum of games",
     "Each heap follows one of several games, here Nim or Kayles. Move in one heap, by its rules.",
     "Exact in normal play wherever each heap's value is known. Misere play is solved by search."},
    {0},
};

const Family family_sum = {
    .catalogue = catalogue,
    .game_of_heap = game_of_heap,
    .parse = parse,
    .free_parameters = sum_free,
    .describe = describe,
    .each_move_on = each_move_on,
    .check_move = check_move,
    .play = play,
    .random_move = family_random_candidate,
    .count_legal_moves = count_legal_moves,
    .canonicalize = canonicalize,
};
