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

  NimSum (*nimsum)(Solver *solver, const Position *position, guint64 *sum);
} Method;

struct Solver {
  Rules rules;
  const Method *method;
};

extern const Method method_nim;
