/* Stored games, read back into standings: for a report, and to resume. */
#pragma once

#include "match/rating/standings.h"
#include "match/store/seen-games.h"
#include "pgn/parser.h"

typedef enum {
  REMARK_TORN,
  REMARK_NO_RESULT,
  REMARK_DUPLICATE,
  REMARK_UNGRADED,
  REMARK_ASSUMED_RULES,
  N_REMARKS
} Remark;

typedef struct {
  Standings standings;
  SeenGames seen_games;
  Rules assumed; /* for games that name no rules */
  History history;
  Grader grader;
  struct {
    guint64 count;
    char *first; /* where, and why */
  } remarks[N_REMARKS];
} Loader;

void loader_init(Loader *loader, const Rules *assumed);
void loader_clear(Loader *loader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

void loader_add(Loader *loader, const PgnGame *game, const char *file_name);

/* Tells on standard error of what was left out or assumed, a line for each kind. */
void loader_tell_remarks(const Loader *loader);
