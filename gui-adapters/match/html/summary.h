/* Writes everything that the site shows, apart from the replays, as one JSON object. It is the type
 * Results in page/types.js. */
#pragma once

#include "match/html/snapshot.h"

/* The replays are spread over files, which a browser loads only as it needs them. */
#define GAMES_PER_FILE 100

/* The snapshot must have been arranged. `replay_files` names the file for each GAMES_PER_FILE of
 * its games. */
void summary_write(const Snapshot *snapshot, const GPtrArray *replay_files, GString *out);
