/* The catalogue of games that we offer by name. Every list of games that a user sees comes from it.
 * Each family supplies its own entries; see family.h. */
#pragma once

#include "base/word.h"

typedef struct {
  const char *name;    /* A value for the Rules option, such as "moore:2". */
  const char *title;   /* The game's everyday name, such as "Moore's Nim". */
  const char *summary; /* A sentence that says what a move may do. */
  const char *solved;  /* A sentence that says how far the engine solves it. */
} CatalogueEntry;

/* The `solved` of a game whose whole theory the engine has. */
#define SOLVED_EXACTLY "Exact for any heaps, in normal and in misere play."

/* Returns the entry with this index, counting from 0, or NULL after the last. */
const CatalogueEntry *catalogue_entry(guint index);

/* Finds an entry by its title, ignoring case, spaces and apostrophes. Returns NULL if there is
 * none. */
const CatalogueEntry *catalogue_find_title(Word title);

/* Returns the title of the entry with this name, or the name itself if there is no such entry. */
const char *catalogue_title(const char *name);

/* Returns the name of every entry. Free them with g_strfreev. */
GStrv catalogue_names(void);
