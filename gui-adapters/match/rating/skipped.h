/* The entrants that the latest run of a tournament went on without (-skip-broken), and why.
 *
 * The first game that a run stores lists them in its Skipped tag, which replaces any earlier list.
 * The value is names and reasons in turn, quoted as in a shell, or "-" for an empty list.
 * SkippedBriefly is the same list with reasons that are fit to publish. */
#pragma once

#include "pgn/record.h"

typedef struct {
  GPtrArray *names;      /* In the order of entry. The strings belong to `reasons`. */
  GHashTable *reasons;   /* By name. Each is a predicate, such as "exited with status 3". */
  GHashTable *summaries; /* The same, as in a Failure. */
} Skipped;

void skipped_init(Skipped *skipped);
void skipped_clear(Skipped *skipped);

/* Empties the list. */
void skipped_reset(Skipped *skipped);

/* Stores printable copies of the strings. */
void skipped_add(Skipped *skipped, const char *name, const char *reason, const char *summary);

/* Returns NULL if no entrant of this name was skipped. */
const char *skipped_reason(const Skipped *skipped, const char *name);

/* The same, in words that are fit to publish. */
const char *skipped_summary(const Skipped *skipped, const char *name);

void skipped_write_tags(const Skipped *skipped, Record *record);

/* Replaces the list with the record's, if it has one. */
void skipped_read_tags(Skipped *skipped, const Record *record);
