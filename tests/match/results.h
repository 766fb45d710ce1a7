/* Reading what bouton-match prints and stores. None of this shares code with the product. */
#pragma once

#include "support/process.h"

/* The number of games in a PGN file that bouton-match wrote, or 0 if there is no such file yet. */
guint pgn_count_games(const Scratch *scratch, const char *file);

/* The value of a tag in each game, one to a line, in the file's order. */
char *pgn_tag_values(const Scratch *scratch, const char *file, const char *tag);

/* The number of different values that a tag has. */
guint pgn_count_distinct(const Scratch *scratch, const char *file, const char *tag);

/* Asserts that two .pgn files, or folders of them, hold the same games in any order. The Date and
 * Shard tags may differ. */
#define assert_same_games(scratch, name, other) pgn_assert_same(G_STRLOC, scratch, name, other)
void pgn_assert_same(const char *location, const Scratch *scratch, const char *name,
                     const char *other);

/* Asserts that a match printed these standings with -csv. The pattern's first line names the
 * columns to compare, as in "name,wins\nbouton,2\nWeak,0\n". No field may hold a comma. */
#define assert_standings(match, pattern) standings_assert(G_STRLOC, match, pattern)
void standings_assert(const char *location, const Process *match, const char *pattern);
