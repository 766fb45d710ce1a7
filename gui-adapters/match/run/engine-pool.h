/* The entrants during a run: their processes, which are kept between games, and their conduct. */
#pragma once

#include <stdio.h>

#include "match/config/config.h"

typedef struct Roster Roster;

typedef struct {
  Roster *roster;
  Entrant *entrant;
  GQueue idle;           /* of Engine */
  char *broken;          /* why it failed its trial, or NULL */
  const char *overruled; /* an option by which it would play another game, or NULL */
  char *exchange;        /* the lines that led to its first failure */
  char *errors;          /* the end of its standard error then, or else at the end */
  guint n_hangs;         /* in a row */
  guint64 latest_sound_game;
} Member;

struct Roster {
  const Config *config;
  Supervisor *supervisor;
  FILE *log; /* borrowed, or NULL */
  Member *members;
  guint n_idle;
};

void roster_init(Roster *roster, const Config *config, Supervisor *supervisor, FILE *log);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

/* Starts every entrant once, unless `*interrupted` is set meanwhile. Returns how many are broken.
 */
guint roster_try_all(Roster *roster, const gboolean *interrupted);

Engine *member_take_engine(Member *member);

void member_return_engine(Member *member, Engine *engine, gboolean failed);

/* Dismisses its processes, and keeps the end of their standard error. */
void member_retire(Member *member);

void member_note_game(Member *member, guint64 game, gboolean hung);

/* It has hung game after game, so its remaining games are forfeited without a wait. */
#define MEMBER_MOST_HANGS 5
gboolean member_is_benched(const Member *member);
