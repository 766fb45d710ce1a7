/* The names under which entrants are published. An entrant with no name= is named after its
 * command, whose arguments may hold a key, so the site shows only its program.
 *
 * Our games say where their names came from. In older games, and in those of other programs, that
 * is judged from the look of the name. */
#pragma once

#include "match/config/config.h"
#include "pgn/record.h"

typedef struct {
  GHashTable *is_command; /* Maps each name that was met to whether it may be a command line. */
} SiteNames;

/* The config's entrants, if it has any, are the first to be met. */
void site_names_init(SiteNames *names, const Config *config);
void site_names_clear(SiteNames *names);

/* Each of these meets names. What is learnt of a name the first time stands. */
void site_names_add_game(SiteNames *names, const Record *record);
void site_names_add_skipped(SiteNames *names, const char *name);

/* Maps each name that was met to a printable one that no other has. Commands with the same program
 * are numbered in alphabetical order. The caller owns the table, which borrows its keys. */
GHashTable *site_names_publish(const SiteNames *names);
