#include "protocol/go-limits.h"

#include "game/notation.h"

#define MOVES_TO_PLAN_FOR 20
#define BRIEF_MILLISECONDS 3

typedef struct {
  const char *name;
  gsize offset;
} Amount;

#define FIELD(name) G_STRUCT_OFFSET(Limits, name)

static const Amount amounts[] = {
    {"p1time", FIELD(time[SIDE_P1])},
    {"p2time", FIELD(time[SIDE_P2])},
    {"p1inc", FIELD(increment[SIDE_P1])},
    {"p2inc", FIELD(increment[SIDE_P2])},
    {"wtime", FIELD(time[SIDE_P1])},
    {"btime", FIELD(time[SIDE_P2])},
    {"winc", FIELD(increment[SIDE_P1])},
    {"binc", FIELD(increment[SIDE_P2])},
    {"movestogo", FIELD(movestogo)},
    {"movetime", FIELD(movetime)},
    {"depth", FIELD(depth)},
    {"nodes", FIELD(nodes)},
    {"mate", FIELD(mate)},
};

static const Amount *find_amount(Word word) {
  for (gsize i = 0; i < G_N_ELEMENTS(amounts); i++)
    if (word_is(word, amounts[i].name))
      return &amounts[i];
  return NULL;
}

static gboolean is_keyword(Word word) {
  return find_amount(word) != NULL || word_is(word, "infinite") || word_is(word, "ponder") ||
         word_is(word, "searchmoves");
}

/* Reads the next word, unless it is a keyword. */
static gboolean next_argument(const char **cursor, Word *word) {
  const char *rest = *cursor;
  if (!word_next(&rest, word) || (g_ascii_isalpha(word->text[0]) && is_keyword(*word)))
    return FALSE;
  *cursor = rest;
  return TRUE;
}

static gboolean read_amount(Limits *limits, const Amount *amount, const char **cursor,
                            GError **error) {
  Word word;
  if (!next_argument(cursor, &word))
    return input_error(error, "go %s needs a whole number after it", amount->name);
  gsize sign = word.text[0] == '-';
  guint64 number;
  if (!word_to_number((Word){word.text + sign, word.length - sign}, &number))
    return input_error(error, "go %s needs a whole number of at most 64 bits, not %s", amount->name,
                       QUOTED(word));
  /* Larger amounts are as good as endless, and this leaves room to work in microseconds. */
  G_STRUCT_MEMBER(gint64, limits, amount->offset) = sign ? 0 : (gint64)MIN(number, 1ULL << 50);
  return TRUE;
}

static gboolean read_limit(Limits *limits, Word word, const char **cursor, GError **error) {
  const Amount *amount = find_amount(word);
  if (amount != NULL)
    return read_amount(limits, amount, cursor, error);
  if (word_is(word, "infinite")) {
    limits->infinite = TRUE;
  } else if (word_is(word, "ponder")) {
    limits->ponder = TRUE;
  } else if (word_is(word, "searchmoves")) {
    limits->searchmoves = *cursor;
    while (next_argument(cursor, &word)) {
    }
  } else {
    return input_error(error,
                       "go does not know %s; it takes p1time, p2time, p1inc, p2inc, movestogo, "
                       "movetime, depth, nodes, mate, searchmoves, infinite and ponder",
                       QUOTED(word));
  }
  return TRUE;
}

gboolean limits_parse(Limits *limits, const char *text, GError **error) {
  *limits = (Limits){.time = {LIMIT_UNSET, LIMIT_UNSET},
                     .movetime = LIMIT_UNSET,
                     .depth = LIMIT_UNSET,
                     .nodes = LIMIT_UNSET,
                     .mate = LIMIT_UNSET};
  gboolean sound = TRUE;
  Word word;
  while (word_next(&text, &word))
    sound &= read_limit(limits, word, &text, sound ? error : NULL);
  return sound;
}

Budget limits_budget(const Limits *limits, Side mover, gint64 overhead_ms) {
  Budget budget = {.nodes = EFFORT_UNLIMITED, .held = limits->infinite || limits->ponder};
  /* No method here deepens ply by ply, so each ply of depth doubles the work instead. */
  if (limits->depth != LIMIT_UNSET)
    budget.nodes = (guint64)NODES_PER_MS << MIN(limits->depth, 40);
  if (limits->nodes != LIMIT_UNSET)
    budget.nodes = MIN(budget.nodes, (guint64)limits->nodes);

  gint64 milliseconds =
      limits->movetime != LIMIT_UNSET ? limits->movetime - overhead_ms : G_MAXINT64;
  if (limits->time[mover] != LIMIT_UNSET) {
    gint64 left = limits->time[mover] - overhead_ms;
    gint64 share = left / (limits->movestogo > 0 ? limits->movestogo : MOVES_TO_PLAN_FOR);
    milliseconds = MIN(milliseconds, MIN(share + limits->increment[mover] / 2, left / 2));
    /* The first, brief try does not watch the time, and a clock this short cannot afford all of it.
     */
    if (milliseconds < BRIEF_MILLISECONDS && !budget.held)
      budget.nodes = MIN(budget.nodes, NODES_PER_MS / 20 * (1 + (guint64)MAX(milliseconds, 0)));
  }
  budget.time = milliseconds != G_MAXINT64     ? MAX(milliseconds, 0) * G_TIME_SPAN_MILLISECOND
                : limits->nodes != LIMIT_UNSET ? EFFORT_UNLIMITED
                                               : TASK_DEFAULT_TIME;
  return budget;
}

gboolean limits_read_searchmoves(const Limits *limits, const Rules *rules, const Position *position,
                                 GArray *moves, GError **error) {
  gboolean sound = TRUE;
  Word word;
  for (const char *text = limits->searchmoves; next_argument(&text, &word);) {
    Move move;
    if (moves->len == MOVE_LIST_LIMIT)
      return sound && input_error(error, "searchmoves takes at most %d moves", MOVE_LIST_LIMIT);
    if (notation_read_move(rules, position, word, &move, sound ? error : NULL)) {
      g_array_append_val(moves, move);
    } else if (sound) {
      g_prefix_error(error, "illegal move %s in searchmoves: ", QUOTED(word));
      sound = FALSE;
    }
  }
  return sound;
}
