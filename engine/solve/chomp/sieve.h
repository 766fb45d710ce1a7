/* Solves every position of Chomp that fits inside one board, with one bit for each.
 *
 * The positions are numbered in dictionary order of their rows, so every move leads to a smaller
 * number. The sieve works as that of Eratosthenes does. The first position that is neither passed
 * nor marked is lost, because none of its moves reaches a lost position. The sieve marks as won
 * every position that can move to it, and looks for the next. Fewer than 1 position in 100 is lost
 * on a large board, so this costs little more than one mark for each position, where a search would
 * try dozens of moves.
 *
 * The work can stop at any moment and go on later. What is known until then is proven. */
#pragma once

#include "solve/solver.h"

typedef struct Sieve Sieve;

/* How many positions fit inside the board, or infinity if they are far too many to sieve. */
double sieve_count_positions(const Position *board);

/* Spends the work of counting the board's positions, and returns as effort_spend does. */
gboolean sieve_pay_for_counting(const Position *board, Effort *effort);

/* About how many bytes the sieve of this board needs. `n_positions` is the count above. */
double sieve_count_bytes(const Position *board, double n_positions);

/* Makes a sieve that has done no work yet, or returns NULL if it does not fit in the effort's
 * memory. The effort must outlive it. */
Sieve *sieve_new(const Position *board, gboolean misere, Effort *effort);
void sieve_free(Sieve *sieve);

/* Whether the position fits inside the sieve's board. */
gboolean sieve_contains(const Sieve *sieve, const Position *position);

/* An estimate of how many marks remain to be made. It is 0 only if the sieve is finished. */
double sieve_work_left(const Sieve *sieve);

/* Works until the sieve is finished, and returns TRUE, or until the effort runs out. */
gboolean sieve_run(Sieve *sieve);

/* The outcome is unknown if the position does not fit, or if the sieve has not yet decided it. */
Outcome sieve_outcome(const Sieve *sieve, const Position *position);
