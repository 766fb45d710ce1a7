/* A number as a sum of Fibonacci numbers, no two of them neighbours. It gives exact answers where
 * the golden ratio in floating point would not. */
#pragma once

#include <glib.h>

#define ZECKENDORF_MOST_TERMS 47

/* A term, and its neighbours in 1, 1, 2, 3, 5, ... */
typedef struct {
  guint64 value, before;
  guint place; /* 0 for the term 1, 1 for 2, 2 for 3, ... */
} Term;

/* The smallest first. Returns how many there are. */
guint zeckendorf_terms(guint64 number, Term terms[ZECKENDORF_MOST_TERMS]);
