/* All that the site shows at one moment. It is quick to take, and another thread can then write the
 * site from it while the match goes on. It shares with the collector only what never changes: the
 * entrants' names, and the kept games. */
#pragma once

#include "match/html/collector.h"

typedef struct {
  BandCounts bands[N_SIZE_BANDS];
  const KeptGame *mistake_game; /* One of the snapshot's games, or NULL. */
  guint mistake_ply;
} EntrantExtras;

typedef struct {
  gboolean is_running; /* More games are to come. */
  Standings standings; /* A copy, from standings_copy. */
  GHashTable *extras;  /* Maps the name of an entrant that has played to its EntrantExtras. */
  GHashTable *names;   /* From site_names_publish. */
  GPtrArray *games;    /* Of KeptGame. */
  const char *event;
  Rules rules;         /* {0} unless all games have the same. */
  guint64 n_scheduled; /* 0 unless the games are of one tournament. */
  const Sprt *sprt;
  GArray *llr_curve;
} Snapshot;

/* Call this on the thread that adds the games. The collector must outlive the snapshot. */
Snapshot *snapshot_take(Collector *collector, gboolean is_running);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/* Does the slow part, on any thread: rates the entrants, and lists each game once, by number. */
void snapshot_arrange(Snapshot *snapshot);
