/* Which game is played, which moves it allows, and when it is over. */
#pragma once

#include "base/random.h"
#include "game/position.h"

typedef struct Family Family;

#define MAX_TAKE_LIMIT G_MAXINT32

/* The most that a move may do, which a front-end must let a player express. */
typedef enum {
  MOVES_TAKE,    /* from one heap */
  MOVES_CUT,     /* split a heap, and take nothing */
  MOVES_SPLIT,   /* take from a heap, and split it */
  MOVES_SEVERAL, /* take from several heaps */
} MoveStyle;

#define MAX_TAKE_RULES 64

/* In a heap game, how much a move may take, and what that may leave. */
enum { LEAVES_NOTHING = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };
typedef struct {
  guint32 amount : 29;
  guint32 leaves : 3;
} TakeRule;

/* A plain value: copy it freely. */
typedef struct {
  const Family *family;
  char name[512];   /* as the Rules option writes it */
  gboolean misere;  /* whoever makes the last move loses */
  guint64 max_take; /* 0 for no limit */
  MoveStyle style;
  gboolean has_pure_split;  /* some move splits a heap and takes nothing */
  guint64 min_movable_heap; /* no smaller one has a move */

  /* Each family reads what is its own: */
  guint max_heaps_per_move; /* that one move may take from */
  guint n_takes;
  TakeRule takes[MAX_TAKE_RULES]; /* by rising amount */
  gboolean squares;               /* the takes are every square instead */
  gboolean unequal;               /* the two parts of a split must differ */
} Rules;

/* Normal Nim with no cap. */
void rules_init(Rules *rules);

/* Picks the game by its name, and keeps `misere` and `max_take`. On failure nothing changes. */
gboolean rules_set_name(Rules *rules, Word name, GError **error);

gboolean rules_equal(const Rules *a, const Rules *b);

/* The rules in a sentence or two, for a player. */
void rules_describe(const Rules *rules, GString *out);

/* Names to offer a player, to free with g_strfreev. */
GStrv rules_examples(void);

const char *rules_startpos(const Rules *rules);

/* Whether a cap is set that this game takes no notice of. */
gboolean rules_ignore_max_take(const Rules *rules);

/* How many heaps the game is played on, or 0 for any number. */
gsize rules_required_heaps(const Rules *rules);

/* Checks that a game can start from the position, and fills in what it leaves unsaid. */
gboolean rules_prepare_start(const Rules *rules, Position *position, GError **error);

/* Says why not, if the move is illegal. */
gboolean rules_check_move(const Rules *rules, const Position *position, const Move *move,
                          GError **error);

/* Makes a legal move. */
void rules_play(const Rules *rules, Position *position, const Move *move);

/* Visit the legal moves in order: all, or those that begin with one heap. They return FALSE if the
 * visitor stopped them. */
gboolean rules_each_move(const Rules *rules, const Position *position, MoveVisitor visit,
                         gpointer data);
gboolean rules_each_move_on(const Rules *rules, const Position *position, gsize heap,
                            MoveVisitor visit, gpointer data);

/* Any legal move, each as likely as the next. The game must not be over. */
void rules_random_move(const Rules *rules, const Position *position, Random *random, Move *move);

gboolean rules_is_over(const Rules *rules, const Position *position);

/* Who has won a game that is over. */
Side rules_winner(const Rules *rules, const Position *position);
