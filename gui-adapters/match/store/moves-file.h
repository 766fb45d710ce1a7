/* The file of -moves: CSV with a row for each move. It is written in the background. Without that
 * flag, these functions do nothing. */
#pragma once

#include "journal/journal.h"
#include "match/config/config.h"
#include "match/store/loader.h"

/* The fields are private. */
typedef struct {
  Journal journal;
  BackgroundWriter *writer; /* NULL without -moves. */
  gboolean has_begun;       /* What the file held has been replaced by the header. */
  GError *error;            /* From emptying it, or NULL. */
  GString *rows, *cell;
  Position position;
} MovesFile;

/* Opens the file, which keeps its contents until the first game is added. Fails if it holds
 * anything but moves. If this succeeds, moves_file_finish must be called. */
gboolean moves_file_open(MovesFile *file, const Config *config, GError **error);

/* Adds the game that `grader` last ran on. `number` is used if it has no Game tag of ours. */
void moves_file_add(MovesFile *file, const Record *record, const History *history,
                    const Grader *grader, guint64 number);

/* Adds each game that the loader grades from now on. It must get none after moves_file_finish. */
void moves_file_follow(MovesFile *file, Loader *loader);

gboolean moves_file_is_behind(MovesFile *file);

/* Waits until everything is written, and closes the file. Fails if it is incomplete. */
gboolean moves_file_finish(MovesFile *file, GError **error);
