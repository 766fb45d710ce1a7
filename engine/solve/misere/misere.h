/* Misère play in the heap games: from the quotient where that reaches, and by search where not. */
#pragma once

#include "solve/misere/search.h"
#include "solve/values/values.h"

typedef struct {
  Values *values;
  Quotient quotient;
  Search *search;
} Misere;

/* Borrows the values, and through them the rules and the effort. */
void misere_init(Misere *misere, Values *values);
void misere_clear(Misere *misere);

/* For a position that is not over. `move` is set after a win, and may be if nothing is proven. */
Outcome misere_solve(Misere *misere, const Position *position, Move *move);

gboolean misere_each_winning(Misere *misere, const Position *position, MoveVisitor visit,
                             gpointer data);

void misere_explain(Misere *misere, const Position *position, Outcome outcome, GString *out);
