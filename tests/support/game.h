/* Sets up a game by name: as a solver, or as a heap game's nim-values and misère quotient, for
 * tests that drive them without a solver. */
#pragma once

#include "analysis/choice.h"
#include "solve/misere/quotient.h"
#include "solve/values/values.h"

/* `name` must be valid rules. The caller frees the solver. */
Solver *solver_for(const char *name, gboolean misere);

typedef struct {
  Rules rules;
  Effort effort;
  Values values;
  Quotient quotient;
} Game;

/* `name` must be valid rules, such as "0.77". The tables start empty, and the effort has no limit
 * on time or nodes. */
Game *game_new(const char *name, guint threads);

/* Also asserts that the tables gave back all the memory that they reserved from the effort. */
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)
