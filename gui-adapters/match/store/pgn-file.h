/* The tournament's PGN file. It grows by whole games, and loses nothing but a torn last one. */
#pragma once

#include "match/config/plan.h"
#include "match/store/loader.h"

typedef struct {
  const char *path;
  int fd; /* -1 if no file was asked for */
} Archive;

/* Opens and locks the file. When resuming, reads its games into the ledger and drops a torn last
 * one. A file that is refused is left as it was. Close the archive whatever comes of it. */
gboolean archive_open(Archive *archive, const Plan *plan, Ledger *ledger, GError **error);
void archive_close(Archive *archive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Archive, archive_close)

gboolean archive_append(Archive *archive, const char *text, gsize length, GError **error);

/* Waits until all is on the disk. A network file system may tell only now that it is full. */
gboolean archive_sync(Archive *archive, GError **error);

/* Sets the tags that say which game of which tournament this is. */
void archive_label(const Plan *plan, const Fixture *fixture, Record *record);
