/* Writes everything that the site shows, apart from the replays, as one JSON object. It is the type
 * Results in page/types.js. */
#pragma once

#include "match/html/collector.h"

/* The replays are spread over files, which a browser loads only as it needs them. */
#define GAMES_PER_FILE 100

/* The standings must have been sorted. `games` comes from collector_list_games, and `replay_files`
 * names the file for each GAMES_PER_FILE of them. */
void summary_write(const Collector *collector, const GPtrArray *games,
                   const GPtrArray *replay_files, GString *out);
