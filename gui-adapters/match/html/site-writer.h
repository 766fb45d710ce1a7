/* Writes the site's files. A reader sees a whole site at every moment: each file is replaced in one
 * step, after the files that it names.
 *
 * The site is index.html and a folder of scripts, styles and data. The scripts in page/ draw each
 * of its pages, choosing by what follows "#" in the address, so no file is named after an entrant.
 * A page that is opened from a disk may neither import modules nor fetch data. The modules are
 * therefore joined into one script, and the data is written as scripts too. */
#pragma once

#include "match/html/snapshot.h"

/* Start from {.folder = path}, which is borrowed. One thread at a time may use it. */
typedef struct {
  const char *folder;
  /* Maps a list of games to the file that got their replays at the last writing, or is NULL. */
  GHashTable *replay_files;
} SiteWriter;

void site_writer_clear(SiteWriter *writer);

/* Makes the folders, and checks that the site can be written without replacing a user's file. */
gboolean site_writer_check(const SiteWriter *writer, GError **error);

/* Arranges the snapshot and writes it, in place of any earlier site. */
gboolean site_writer_write(SiteWriter *writer, Snapshot *snapshot, GError **error);
