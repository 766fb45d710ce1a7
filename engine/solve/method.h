/* A method is the way in which one family of rules is solved. Each has a file in methods/ and an
 * entry in the table in solver.c. A family that has none is solved by the general search. This
 * header is for the code under solve/; other code uses solver.h. */
#pragma once

#include "game/family.h"
#include "solve/general-search.h"
#include "solve/solver.h"

/* A member such as `nimsum` has the contract of its counterpart in solver.h, solver_nimsum. */
typedef struct {
  const Family *family;

  /* The next four are called only while the game is not over. */

  /* The verdict starts with an unknown outcome, no move and no length. */
  void (*solve)(Solver *solver, const Position *position, Verdict *verdict);
  /* Visits the winning moves in order, and stops at the first move that it cannot decide. Like
   * rules_each_move, it returns TRUE only if it came to the end, and FALSE whatever stopped it. So
   * a method passes on every FALSE, and never has to work out the cause. */
  gboolean (*each_winning_move)(Solver *solver, const Position *position, MoveVisitor visit,
                                gpointer data);
  /* NULL if no winning move is much cheaper to find than the others. */
  void (*each_cheap_win)(Solver *solver, const Position *position, MoveVisitor visit,
                         gpointer data);
  /* Appends the table of figures that the explanation refers to, if there is one. */
  void (*tabulate)(Solver *solver, const Position *position, GString *out);
  /* Appends whole lines of ASCII that say, in the game's own terms, why the verdict holds. */
  void (*explain)(Solver *solver, const Position *position, const Verdict *verdict, GString *out);

  /* A method may leave out any of the rest. */

  /* Set this if the method knows nothing of misère play, which then goes to the general search. The
   * search tries the moves of `each_winning_move` first, so that must ignore `rules.misere`. */
  gboolean normal_play_only;

  /* Provide this if the method is for only some games of its family. For those, it replaces a
   * method that comes before it in the table. */
  gboolean (*applies_to)(const Rules *rules);

  /* Provide this if the outcome is cheaper to find than a move. It is not called once the game is
   * over. */
  Outcome (*outcome)(Solver *solver, const Position *position);
  NimSumStatus (*nimsum)(Solver *solver, const Position *position, guint64 *sum);
  /* Provide this in place of `nimsum` if a nim-sum can pass 64 bits. */
  NimSumStatus (*wide_nimsum)(Solver *solver, const Position *position, UInt128 *sum);
  gboolean (*each_move_to_value)(Solver *solver, gsize heap, guint64 size, guint64 value,
                                 MoveVisitor visit, gpointer data);
  /* Whether the nim-sum decides misère play too, apart from an exception near the game's end. */
  gboolean nimsum_decides_misere;
  void (*plan_values)(Solver *solver, guint64 to);
  gboolean (*period)(Solver *solver, guint64 to, Period *period, GError **error);
  Period (*known_period)(Solver *solver, gboolean searches);
  void (*quotient)(Solver *solver, guint64 to, QuotientDescription *description);
  /* Frees solver->tables. A method that sets that field must have this function. */
  void (*free_tables)(Solver *solver);
} Method;

struct Solver {
  Rules rules;
  const Method *theory;  /* The family's own method, or method_search if it has none. */
  const Method *method;  /* The one that finds outcomes and moves: `theory` or method_search. */
  GeneralSearch *search; /* What method_search keeps between questions. It starts as NULL. */
  Effort own_effort;
  Effort *effort;  /* `own_effort`, unless this solver serves another and spends that one's. */
  gpointer tables; /* Whatever the method keeps between questions. It starts as NULL. */
};

extern const Method method_nim, method_heap_game, method_moore, method_wythoff, method_fibonacci;
extern const Method method_staircase, method_greedy, method_chomp, method_sum;

/* For the heap games whose values have a formula. */
extern const Method method_heap_formula;

/* The general search as a method. Another method may pass a question on to its members. */
extern const Method method_search;

/* A ready-made `solve` for a method whose `each_winning_move` is quick. It plays the first winning
 * move, or the delaying move if it finds none. */
void method_solve_by_listing(Solver *solver, const Position *position, Verdict *verdict);

/* The second half of that, once a list of winning moves has left its first in `verdict->move`. */
void method_conclude_listing(Solver *solver, const Position *position, gboolean is_complete,
                             Verdict *verdict);

/* Sets the move to play in a lost position: the smallest move on the largest heap, which leaves the
 * opponent the most room for error. If that heap has no move, it is the first legal move. */
void method_delaying_move(Solver *solver, const Position *position, Move *move);
