/* Primes and divisors of 64-bit numbers. Every answer is exact. */
#pragma once

#include <glib.h>

/* Takes some microseconds at most. */
gboolean primes_contain(guint64 number);

/* Returns the primes up to `last`, in ascending order, as an array of guint32. */
GArray *primes_up_to(guint32 last);

/* Returns every divisor of a positive number, from 1 to the number itself, as an array of guint64.
 * There are at most 184,320. The hardest numbers take some milliseconds. */
GArray *primes_list_divisors(guint64 number);

/* Returns at least the number of divisors of a number above 0. It divides by trial up to
 * `trial_limit`, which must be below 2^31, and a higher limit gives a closer bound. */
guint64 primes_bound_divisors(guint64 number, guint64 trial_limit);
