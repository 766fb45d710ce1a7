/* Picks moves by a test of the positions that they leave, which are the position's options. */
#pragma once

#include "game/rules.h"

typedef enum { OPTION_FAILS, OPTION_PASSES, OPTION_UNDECIDED } OptionTest;

/* Set the members before `option`, which are borrowed, and leave that {0}. */
typedef struct {
  const Rules *rules;
  const Position *position;
  OptionTest (*test)(const Position *option, gpointer test_data); /* It pays for its own work. */
  gpointer test_data;
  MoveVisitor visit;
  gpointer data;
  Position option;
} OptionFilter;

void option_filter_clear(OptionFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OptionFilter, option_filter_clear)

/* A MoveVisitor that passes a move on if its option passes, and stops if that is undecided. */
gboolean option_filter_visit(const Move *move, gpointer filter);

/* Filters all the legal moves. Returns TRUE only if it came to the end of them. */
gboolean option_filter_run(OptionFilter filter);
