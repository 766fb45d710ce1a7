/* The PGN file that a tournament writes (-pgnout), and resumes from.
 *
 * Games are appended whole. A crash can still leave the last one torn, that is, only partly
 * written. Resuming removes such a game, and -replay moves games to another file. Nothing else
 * is ever removed. */
#pragma once

#include "journal/journal.h"
#include "match/config/plan.h"
#include "match/store/loader.h"

typedef struct {
  Journal journal;    /* Closed if no file was asked for. */
  const Plan *plan;   /* Borrowed, as is the next. */
  Versions *versions; /* Those of the stored games, to which this run's are added. */
  GError *refusal;    /* Why no more games are admitted, or NULL. */
} PgnFile;

/* Opens and locks the file. With -resume or -shard, carries out any -replay, reads the games into
 * the loader, removes a torn last one, and makes the plan continue their tournament. Otherwise the
 * file must be new or empty. A file that is refused is left unchanged. Call pgn_file_close
 * afterwards even if this fails. */
gboolean pgn_file_open(PgnFile *pgn_file, Plan *plan, Loader *loader, GError **error);
void pgn_file_close(PgnFile *pgn_file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PgnFile, pgn_file_close)

/* Call this before storing a game. Returns FALSE, and sets `refusal`, if the files of one of its
 * entrants have been replaced during the run. That is checked even if there is no PGN file. */
gboolean pgn_file_admit_game(PgnFile *pgn_file, const ScheduledGame *scheduled);

/* Call this when the engines have exited and the games are written. It brings the digests of the
 * entrants' files up to date, and waits until everything is on the disk. Fails with any refusal. */
gboolean pgn_file_finish(PgnFile *pgn_file, GError **error);

/* Sets the tags that say which game of which tournament the record is, and who plays it. The game
 * must then be stored. */
void pgn_file_set_tags(PgnFile *pgn_file, const ScheduledGame *scheduled, Record *record);
