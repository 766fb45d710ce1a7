/* The file of -moves: CSV with a row for each move. It is written in the background. Without that
 * flag, these functions do nothing. */
#pragma once

#include "io/background-writer.h"
#include "match/config/config.h"
#include "match/store/loader.h"

/* The fields are private. */
typedef struct {
  const char *path;
  int fd;
  BackgroundWriter *writer; /* NULL without -moves. */
  gboolean has_begun;       /* What the file held has been replaced by the header. */
  int failure;              /* The errno of a failure to empty it, or 0. */
  GString *rows, *cell;
  Position position;
} MovesFile;

/* Opens the file, which keeps its contents until the first game is added. Fails if it holds
 * anything but moves, or is the file that `pgn_fd` is open on; that may be -1. If this succeeds,
 * moves_file_finish must be called. */
gboolean moves_file_open(MovesFile *file, const Config *config, int pgn_fd, GError **error);

/* Adds the game that `grader` last ran on. `number` is used if it has no Game tag of ours. */
void moves_file_add(MovesFile *file, const Record *record, const History *history,
                    const Grader *grader, guint64 number);

/* Adds each game that the loader grades from now on. It must get none after moves_file_finish. */
void moves_file_follow(MovesFile *file, Loader *loader);

gboolean moves_file_is_behind(MovesFile *file);

/* Waits until everything is written, and closes the file. Fails if it is incomplete. */
gboolean moves_file_finish(MovesFile *file, GError **error);
