#include "support/game.h"

Solver *solver_for(const char *name, gboolean misere) {
  g_auto(Rules) rules;
  rules_init(&rules);
  rules.misere = misere;
  g_assert_true(rules_set_name(&rules, word_of(name), NULL));
  return solver_new(&rules);
}

Game *game_new(const char *name, guint threads) {
  Game *game = g_new0(Game, 1);
  rules_init(&game->rules);
  g_assert_true(rules_set_name(&game->rules, word_of(name), NULL));
  game->effort.threads = threads;
  game->effort.memory.limit = (gsize)EFFORT_DEFAULT_MIB << 20;
  effort_begin(&game->effort, EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  values_init(&game->values, &game->rules, &game->effort);
  quotient_init(&game->quotient, &game->rules, &game->effort);
  return game;
}

void game_free(Game *game) {
  quotient_clear(&game->quotient);
  values_clear(&game->values);
  g_assert_cmpuint(game->effort.memory.used, ==, 0);
  rules_clear(&game->rules);
  g_free(game);
}
