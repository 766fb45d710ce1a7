/* Who wins, and with which move. The same questions for every family. */
#pragma once

#include "base/uint128.h"
#include "game/rules.h"
#include "solve/effort.h"

typedef enum { OUTCOME_LOSS = -1, OUTCOME_UNKNOWN, OUTCOME_WIN } Outcome;

/* What is known of a position, for the side to move. */
typedef struct {
  Outcome outcome;
  gboolean has_plies;
  UInt128 plies; /* the length of best play */
  Move move;     /* the move to make; none if the game is over */
} Verdict;

typedef enum { NIMSUM_KNOWN, NIMSUM_UNKNOWN, NIMSUM_NONE } NimSumStatus;

typedef struct {
  guint64 length, preperiod; /* the length is 0 if none is proven */
  guint64 last_heap;         /* that was looked at */
} Period;

typedef struct Quotient Quotient;
typedef struct Solver Solver;

Solver *solver_new(const Rules *rules);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

const Rules *solver_rules(const Solver *solver);

/* What its questions may cost: at first, anything. It keeps what it works out between them. */
Effort *solver_effort(Solver *solver);

/* If the outcome is unknown, the move is a legal guess. */
void solver_solve(Solver *solver, const Position *position, Verdict *verdict);
Outcome solver_outcome(Solver *solver, const Position *position);

/* Visits the winning moves in order. FALSE if they could not all be told from the others. */
gboolean solver_each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data);

/* Writes them as a MoveList, or `none`. FALSE, with nothing written, if they are not all known. */
gboolean solver_write_winning(Solver *solver, const Position *position, GString *out);

/* The XOR of the heaps' values in normal play. */
NimSumStatus solver_nimsum(Solver *solver, const Position *position, guint64 *sum);
NimSumStatus solver_value(Solver *solver, guint64 size, guint64 *value);

/* Tries to prove from the heaps up to `to` that those values repeat. Fails where nothing could. */
gboolean solver_period(Solver *solver, guint64 to, Period *period, GError **error);

/* The game's misère quotient, which the solver owns, or NULL if it has no way to one. */
Quotient *solver_quotient(Solver *solver);

/* Whether the values say how to play under its rules. */
gboolean solver_nimsum_decides(const Solver *solver);

/* "win", "loss" or "unknown". */
const char *outcome_name(Outcome outcome);
