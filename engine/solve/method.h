/* How one family of rules is solved. Each has one file here and a row in solver.c. */
#pragma once

#include "game/family.h"
#include "solve/solver.h"

typedef struct {
  const Family *family;

  /* These are called only while the game is not over; `verdict` starts out unknown. */
  void (*solve)(Solver *solver, const Position *position, Verdict *verdict);
  gboolean (*each_winning)(Solver *solver, const Position *position, MoveVisitor visit,
                           gpointer data);
  /* The figures that the reason rests on, if any. */
  void (*tabulate)(Solver *solver, const Position *position, GString *out);
  /* Why the outcome is what it is, in the game's own terms: whole lines of ASCII. */
  void (*explain)(Solver *solver, const Position *position, const Verdict *verdict, GString *out);

  /* The rest may be left out. */
  Outcome (*outcome)(Solver *solver, const Position *position); /* if the move costs extra */
  NimSumStatus (*nimsum)(Solver *solver, const Position *position, guint64 *sum);
  gboolean nimsum_decides_misere; /* apart from a twist at the end */
  gboolean (*period)(Solver *solver, guint64 to, Period *period, GError **error);
  Quotient *(*quotient)(Solver *solver);
  void (*free_tables)(Solver *solver);
} Method;

struct Solver {
  Rules rules;
  const Method *method;
  Effort effort;
  gpointer tables; /* the method's own, or NULL */
};

extern const Method method_nim, method_heap_game, method_moore, method_wythoff, method_fibonacci;

/* For `solve`, where the winning moves are quick to list: plays the first, or else stalls. */
void method_solve_by_listing(Solver *solver, const Position *position, Verdict *verdict);

/* For a lost position: the least move on the largest heap, which leaves the most room for error. */
void method_delaying_move(Solver *solver, const Position *position, Move *move);
