/* Makes reasons and names fit to publish. What the organizer sees may name programs, folders and
 * addresses, or quote a bot's standard error. */
#pragma once

#include "match/rating/standings.h"

/* Returns a printable copy of the first line of the reason for a fault. It is cut where the details
 * of a failure to start or to connect begin, and anything else that looks like a path is replaced
 * by "[path]". The caller frees it. */
char *public_reason(const char *reason);

/* Returns a distinct name for each EntrantStats, in order. An entrant with no name= is named after
 * its command, so an absolute path within a name loses its folders. It keeps the last one if that
 * is needed to tell entrants apart. The caller frees the result. */
GStrv public_names(const GPtrArray *all_stats);
