/* Ready-made members for a method that works up from the end; see sieve/sieve.h. They keep their
 * sieves in the theory's tables, which sieved_free_tables frees. */
#pragma once

#include "solve/methods/method.h"
#include "solve/sieve/shelf.h"

void sieved_free_tables(gpointer tables);

/* The sieves for outcomes. */
Shelf *sieved_shelf(Theory *theory);

gboolean sieved_each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data);
void sieved_solve(Theory *theory, const Position *position, Verdict *verdict);
Outcome sieved_outcome(Theory *theory, const Position *position);
void sieved_explain(Theory *theory, const Position *position, const Verdict *verdict, GString *out);

gboolean sieved_value(Theory *theory, const Position *component, UInt128 *value);
gboolean sieved_each_move_to_value(Theory *theory, const Position *component, guint64 value,
                                   MoveVisitor visit, gpointer data);
