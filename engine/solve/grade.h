/* Who was winning at each point of a game, and so which moves were mistakes. */
#pragma once

#include "game/history.h"
#include "solve/solver.h"

/* Some tens of milliseconds. */
#define GRADE_NODES (20 * NODES_PER_MS)

typedef enum {
  GRADE_NONE,     /* the mover had no win to lose, or that is not proven */
  GRADE_KEPT_WIN, /* a win */
  GRADE_MISTAKE,  /* a win away */
} Grade;

/* The outcome for the side to move after each number of plies. Start from {0}. */
typedef struct {
  Solver *solver;
  Position position; /* at the end of the game */
  GArray *plies;
} Grader;

void grader_clear(Grader *grader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grader, grader_clear)

/* A solver for these rules, which keeps what it has worked out while they stay the same. It
 * has GRADE_NODES to spend. */
Solver *grader_solver(Grader *grader, const Rules *rules);

/* Proves what it can with about so many nodes. FALSE if more would prove more. */
gboolean grader_run(Grader *grader, const History *history, guint64 nodes);

/* Of the game last run: */
Outcome grader_outcome(const Grader *grader, guint ply);
double grader_size(const Grader *grader, guint ply); /* how many objects are left */
Grade grader_grade(const Grader *grader, guint ply);
