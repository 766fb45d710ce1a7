/* The tournament's PGN file. It grows by whole games, and loses nothing but a torn last one. */
#pragma once

#include "match/config/plan.h"
#include "match/store/loader.h"

typedef struct {
  const char *path;
  int fd; /* -1 if no file was asked for */
} PgnFile;

/* Opens and locks the file. When resuming, reads its games into the loader and drops a torn last
 * one. A file that is refused is left as it was. Close the pgn_file whatever comes of it. */
gboolean pgn_file_open(PgnFile *pgn_file, const Plan *plan, Loader *loader, GError **error);
void pgn_file_close(PgnFile *pgn_file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PgnFile, pgn_file_close)

gboolean pgn_file_append(PgnFile *pgn_file, const char *text, gsize length, GError **error);

/* Waits until all is on the disk. A network file system may tell only now that it is full. */
gboolean pgn_file_sync(PgnFile *pgn_file, GError **error);

/* Sets the tags that say which game of which tournament this is. */
void pgn_file_label(const Plan *plan, const Fixture *fixture, Record *record);
