/* The Zeckendorf form of a number: the one way to write it as a sum of Fibonacci numbers of which
 * no two are consecutive, such as 20 = 13 + 5 + 2. It solves Fibonacci Nim, and gives exact answers
 * in Wythoff's game where the golden ratio in floating point would not. */
#pragma once

#include <glib.h>

/* Enough for any number of 64 bits. */
#define ZECKENDORF_MAX_TERMS 47

/* A Fibonacci number. */
typedef struct {
  guint64 value;
  guint64 previous; /* the one before it in 1, 1, 2, 3, 5, ...; for the term 1 it is 1 */
  guint index;      /* 0 for the term 1, 1 for 2, 2 for 3, 3 for 5, ... */
} Term;

/* Writes the terms of `number`, smallest first, and returns how many there are. Zero has none. */
guint zeckendorf_terms(guint64 number, Term terms[ZECKENDORF_MAX_TERMS]);
