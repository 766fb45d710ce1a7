/* Every game by brute force, from the name of its rules. It shares no code with the engine. */
#pragma once

#include <glib.h>

#define ORACLE_MOST_HEAPS 64

typedef struct {
  int count, sizes[ORACLE_MOST_HEAPS];
  int limit; /* in Fibonacci Nim, and otherwise 0 */
} Heaps;

typedef struct Oracle Oracle;

/* Octal games go by their codes, such as 0.77. */
Oracle *oracle_new(const char *rules, gboolean misere);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

gboolean oracle_wins(Oracle *oracle, const Heaps *heaps);

/* The legal moves, or only the winning ones, in the protocol's notation and order, or "none". */
char *oracle_list(Oracle *oracle, const Heaps *heaps, gboolean winning);

/* The first nim-values of a heap game, each from all of its options. */
guint *oracle_values(const Oracle *oracle, int count);

/* The name of an octal game or of a subtraction game. */
char *oracle_random_rules(GRand *random);
