/* Counts each entrant's stored games in one tournament, to tell whose games are missing. */
#pragma once

#include "match/config/schedule.h"
#include "match/rating/skipped.h"
#include "pgn/record.h"

typedef struct {
  GHashTable *entrants; /* By name. */
  Schedule schedule;    /* The last with the most entrants. It has none if no game states one. */
  Schedule current;     /* That of the latest game, or one with no entrants, */
  char *current_tag;    /* and the text that it was read from. */
} Attendance;

void attendance_init(Attendance *attendance);
void attendance_clear(Attendance *attendance);

/* Reads a game's schedule. Returns a positive number if it has more entrants than any before it, a
 * negative one if it has fewer than some, and otherwise 0. */
int attendance_read_schedule(Attendance *attendance, const Record *record);

/* Counts the game whose schedule has just been read. */
void attendance_add(Attendance *attendance, const Record *record);

/* Appends a line that names the entrants that lack games, with those that lack most first. If the
 * schedule has vacant seats, `n_due` counts each seat's stored games against seats that are not. */
void attendance_write_missing(const Attendance *attendance, guint64 rounds, const guint64 *n_due,
                              const Skipped *skipped, GString *out);
