/* A heap game's tables, without a solver around them. Freeing checks that all memory was given
 * back. */
#pragma once

#include "solve/misere/quotient.h"
#include "solve/values/values.h"

typedef struct {
  Rules rules;
  Effort effort;
  Values values;
  Quotient quotient;
} Game;

Game *game_new(const char *name, guint threads);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)
