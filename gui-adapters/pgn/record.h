/* One game as PGN holds it. */
#pragma once

#include "game/history.h"

/* The Site of our tournaments. It comes early, so it marks even a game that was cut short. */
#define RECORD_SITE "bouton-match"

/* In the order of the export format: the standard seven, and then by name. */
typedef enum {
  TAG_EVENT,
  TAG_SITE,
  TAG_DATE,
  TAG_ROUND,
  TAG_WHITE,
  TAG_BLACK,
  TAG_RESULT,
  TAG_ADJUDICATED, /* only read: it is how cutegames tells of a forfeit */
  TAG_FEN,
  TAG_GAME, /* "17/200": which game, of how many */
  TAG_MAX_TAKE,
  TAG_MISERE,
  TAG_ROUNDS, /* how many the tournament has */
  TAG_SET_UP,
  TAG_SHARD, /* "3/8" */
  TAG_TERMINATION,
  TAG_TOURNAMENT, /* its identity */
  TAG_VARIANT,
  N_TAGS
} Tag;
extern const char *const tag_names[N_TAGS];

typedef enum {
  TERMINATION_NORMAL,
  TERMINATION_ILLEGAL_MOVE,
  TERMINATION_TIME_FORFEIT,
  TERMINATION_ABANDONED,
  TERMINATION_STALLED,
  N_TERMINATIONS
} Termination;
extern const char *const termination_names[N_TERMINATIONS];

typedef struct {
  GString *tags[N_TAGS]; /* empty if absent */
  GString *moves;        /* the main line, each move after a blank */
  GString *comment;      /* the last one */
} Record;

void record_init(Record *record);
void record_clear(Record *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)

/* Empties it, and keeps the memory. */
void record_reset(Record *record);

static inline const char *record_tag(const Record *record, Tag tag) {
  return record->tags[tag]->str;
}

/* That of one of our tournaments, or empty: others may use a tag of the same name. */
const char *record_tournament_id(const Record *record);

/* FALSE if the result is neither side's win. */
gboolean record_winner(const Record *record, Side *winner);
void record_set_winner(Record *record, Side winner);

Termination record_termination(const Record *record);

/* Sets the tags of the rules and the opening, the date, and the moves. */
void record_set_game(Record *record, const History *history);

/* Replays the game. `assumed` are the rules of a record that names none. */
gboolean record_get_game(const Record *record, const Rules *assumed, History *history,
                         GError **error);
