/* Solves misère play in the heap games: from the quotient where that covers the position, and by
 * search where it does not. This is the folder's entry point, and engine/docs/misere-quotients.md
 * is its guide. The functions that take a position need one in which the game is not over. */
#pragma once

#include "solve/misere/search.h"
#include "solve/values/values.h"

typedef struct {
  Values *values; /* Borrowed. */
  Quotient quotient;
  Search *search;
} Misere;

/* Borrows the values, and through them the rules and the effort. The structure must not be moved
 * afterwards, because the search points to the quotient. */
void misere_init(Misere *misere, Values *values);
void misere_clear(Misere *misere);

/* Returns the outcome for the player to move. It is unknown if the effort ran out, or if both the
 * search and the quotient reached their limits. After a win, `move` is a winning move. Otherwise it
 * may have been set to a guess. */
Outcome misere_solve(Misere *misere, const Position *position, Move *move);

/* Has the contract of a Method's each_winning_move. */
gboolean misere_each_winning_move(Misere *misere, const Position *position, MoveVisitor visit,
                                  gpointer data);

/* Appends whole lines that say why the position has the outcome that misere_solve gave. It may
 * spend some effort on extending the quotient first. */
void misere_explain(Misere *misere, const Position *position, Outcome outcome, GString *out);

/* Extends the quotient to the heap `to` if it can, and describes as much as is proven. The caller
 * clears the description. */
void misere_describe_quotient(Misere *misere, guint64 to, QuotientDescription *description);
