/* The entrants that the latest run of a tournament went on without (-skip-broken), and why.
 *
 * The first game that a run stores lists them in its Skipped tag, which replaces any earlier list.
 * The value is names and reasons in turn, quoted as in a shell, or "-" for an empty list. */
#pragma once

#include <glib.h>

typedef struct {
  GPtrArray *names;    /* In the order of entry. The strings belong to `reasons`. */
  GHashTable *reasons; /* By name. Each is a predicate, such as "exited with status 3". */
} Skipped;

void skipped_init(Skipped *skipped);
void skipped_clear(Skipped *skipped);

/* Empties the list. */
void skipped_reset(Skipped *skipped);

/* Stores printable copies of both strings. */
void skipped_add(Skipped *skipped, const char *name, const char *reason);

/* Returns NULL if no entrant of this name was skipped. */
const char *skipped_reason(const Skipped *skipped, const char *name);

void skipped_write_tag(const Skipped *skipped, GString *out);

/* Replaces the list with the one in a Skipped tag. An absent tag changes nothing. */
void skipped_read_tag(Skipped *skipped, const char *tag);
