/* What the search is given: the parts of a position, and a guide to what theory already knows. */
#pragma once

#include "game/rules.h"
#include "solve/misere/monoid.h"

/* Heaps of one game. They are one component, unless its heaps are independent. */
typedef struct {
  guint game; /* Parts with the same number have the same rules, from one question to the next. */
  const Rules *rules;
  const Position *position;
  gboolean has_formula; /* It is one component, whose winning moves the guide can list. */
} SearchPart;

/* What is known of one component without any work. */
typedef struct {
  gboolean has_value, has_element;
  guint64 value; /* In normal play. */
  guint element; /* In the problem's monoid. */
} ComponentFacts;

typedef struct {
  SearchPart parts[POSITION_MAX_GAMES];
  guint n_parts;
  gboolean misere;

  /* A line of play ends where the facts about its components decide it. In misère play the values
   * decide nothing, but the moves that would win in normal play are tried first. */
  void (*look_up)(guint game, const Position *component, ComponentFacts *facts, gpointer guide);
  const Monoid *monoid; /* NULL if no component has an element. */
  /* Lists the winning moves of a component that is played alone, as a Method does. */
  gboolean (*each_winning_move)(guint game, const Position *component, MoveVisitor visit,
                                gpointer data, gpointer guide);
  gpointer guide;
} SearchProblem;
