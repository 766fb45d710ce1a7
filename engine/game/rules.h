/* The rules of a game: which moves are legal, what they do, and who has won. These functions work
 * for every game, by calling on its family (see family.h). They know nothing of strategy. */
#pragma once

#include "base/random.h"
#include "game/position.h"

typedef struct Family Family;

/* The largest value of the MaxTake option. */
#define MAX_TAKE_LIMIT G_MAXINT32

/* The most general kind of move in a game. A front-end must let the player enter such a move. */
typedef enum {
  MOVES_TAKE,           /* A move takes from one heap. */
  MOVES_SPLIT_ONLY,     /* A move splits a heap, and takes nothing. */
  MOVES_TAKE_AND_SPLIT, /* A move takes from a heap, and may split the rest. */
  MOVES_SEVERAL_HEAPS,  /* A move may take from several heaps. */
} MoveStyle;

/* The most TakeRules that a game can have. */
#define MAX_TAKE_RULES 64

/* What a take may leave of its heap: no heap, one heap or two. These are the three bits of a digit
 * in an octal code. */
enum { LEAVES_NOTHING = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

/* One amount that a move may take in a heap game (see families/heap-game.h). */
typedef struct {
  guint32 amount : 29;
  guint32 leaves : 3; /* The LEAVES_ flags that are allowed with this amount. */
} TakeRule;

/* Rules own no memory, so they may be copied by assignment. */
typedef struct {
  const Family *family;
  char name[512];   /* The value of the Rules option, in lower case. */
  gboolean misere;  /* Whoever makes the last move loses. */
  guint64 max_take; /* The most that a move of Nim may take, or 0 for no limit. */
  MoveStyle style;
  gboolean has_pure_split;  /* Some move splits a heap and takes nothing. */
  guint64 min_movable_heap; /* No heap smaller than this has a move. */

  /* Only Moore's Nim uses this field. */
  guint max_heaps_per_move;

  /* Only heap games use these fields. */
  guint n_take_rules;
  TakeRule take_rules[MAX_TAKE_RULES]; /* In ascending order of amount. */
  gboolean squares; /* A move takes any square number, and `take_rules` is empty. */
  gboolean unequal; /* The two parts of a split must differ in size. */
} Rules;

/* Sets the rules to Nim in normal play, with no limit on a take. */
void rules_init(Rules *rules);

/* Picks the game by its name, and keeps `misere` and `max_take`. On failure nothing changes. */
gboolean rules_set_name(Rules *rules, Word name, GError **error);

/* Compares the name, `misere` and `max_take`. Two names for one game do not count as equal. */
gboolean rules_equal(const Rules *a, const Rules *b);

/* Appends a few sentences that explain the rules to a player. */
void rules_describe(const Rules *rules, GString *out);

/* Returns names of games to offer a player, from every family. Free them with g_strfreev. */
GStrv rules_examples(void);

/* Returns the heaps that the word `startpos` stands for, as a static string such as "3/4/5". */
const char *rules_startpos(const Rules *rules);

/* Whether `max_take` is set although it has no effect in this game. */
gboolean rules_ignore_max_take(const Rules *rules);

/* How many heaps the game is played on, or 0 for any number. */
gsize rules_required_heaps(const Rules *rules);

/* Checks that this game can start from the position. In a game whose positions have a limit, it
 * also sets the limit if none was given, and lowers one that is larger than the heap. */
gboolean rules_prepare_start(const Rules *rules, Position *position, GError **error);

/* Returns TRUE if the move is legal, and otherwise FALSE with the reason. */
gboolean rules_check_move(const Rules *rules, const Position *position, const Move *move,
                          GError **error);

/* Plays a move, which must be legal, and passes the turn. Emptied heaps keep their places. */
void rules_play(const Rules *rules, Position *position, const Move *move);

/* Visits all the legal moves in the order of move_compare. Returns FALSE if the visitor stopped
 * early. */
gboolean rules_each_move(const Rules *rules, const Position *position, MoveVisitor visit,
                         gpointer data);

/* Like rules_each_move, but visits only the moves whose first heap is `heap`. */
gboolean rules_each_move_on(const Rules *rules, const Position *position, gsize heap,
                            MoveVisitor visit, gpointer data);

/* Picks a legal move uniformly at random. The game must not be over. */
void rules_random_move(const Rules *rules, const Position *position, Random *random, Move *move);

/* Whether the side to move has no legal move. */
gboolean rules_is_over(const Rules *rules, const Position *position);

/* Returns the side that has won. The game must be over. */
Side rules_winner(const Rules *rules, const Position *position);
