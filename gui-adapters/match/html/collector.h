/* Gathers, game by game, what the site shows beyond the standings: accuracy by size of position,
 * the course of the SPRT, and a sample of games to replay. Its memory does not grow with the games.
 *
 * A sample keeps the games whose numbers have the lowest hashes. So it is spread evenly over the
 * tournament, and does not depend on the order in which the games ended. */
#pragma once

#include "game/size-band.h"
#include "match/html/kept-game.h"
#include "match/html/site-names.h"

/* The sizes of the samples: one of all games, and for each entrant one of the games that it lost by
 * play and one of its forfeits of each kind. */
#define SAMPLED_GAMES 10000
#define SAMPLED_LOSSES 10

typedef struct {
  guint64 graded, kept_wins;
} BandCounts;

typedef struct {
  BandCounts bands[N_SIZE_BANDS];
  GSequence *losses[N_TERMINATIONS]; /* Samples, of KeptGame. */
  /* Where it made the standings' `smallest_mistake`, and a copy by which to see that change. */
  KeptGame *mistake_game;
  guint mistake_ply;
  char *mistake_position, *mistake_move;
} EntrantDetails;

typedef struct {
  guint64 n_games;
  double llr;
} LlrPoint;

/* A Collector borrows the loader and the config's SPRT, and owns the rest. */
typedef struct {
  const Loader *loader;
  const Sprt *sprt;
  char *event;          /* The site's title, made printable, or NULL. */
  Rules rules;          /* Those of the latest game, or {0}. */
  gboolean mixed_rules; /* Not all games were played by the same rules. */
  guint64 n_scheduled;  /* The most games that any Game tag gives its tournament. */
  GSequence *sample;    /* Of KeptGame, by priority. */
  GHashTable *details;  /* Maps an EntrantStats to its EntrantDetails. */
  GArray *llr_curve;    /* Of LlrPoint, one for every `llr_step` games. */
  guint64 llr_step;
  SiteNames names;
  History scratch;
} Collector;

/* Without -event, the site's title is the first game's Event tag. */
void collector_init(Collector *collector, const Loader *loader, const Config *config);
void collector_clear(Collector *collector);

/* A GameObserver, whose `data` is the Collector. */
void collector_add(const Loader *loader, const Record *record, const History *history,
                   gpointer data);
