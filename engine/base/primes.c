#include "base/primes.h"

/* The search for a factor multiplies this many differences together before it takes a gcd. */
#define STEPS_PER_GCD 64

/* No composite number below 2^64 passes the Miller-Rabin test to all these bases (Sorenson and
 * Webster, "Strong pseudoprimes to twelve prime bases", 2017). */
static const guint8 small_primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
/* Below this, the first four bases are enough (Pomerance, Selfridge and Wagstaff, 1980). */
#define FOUR_BASES_BOUND 3215031751U

/* In this and the next function, `a` and `b` must be below the modulus. */
static guint64 add_mod(guint64 a, guint64 b, guint64 modulus) {
  return a >= modulus - b ? a - (modulus - b) : a + b;
}

static guint64 multiply_mod(guint64 a, guint64 b, guint64 modulus) {
  if (modulus <= G_MAXUINT32)
    return a * b % modulus;
#ifdef __SIZEOF_INT128__
  return (guint64)(__extension__(unsigned __int128) a * b % modulus);
#else
  guint64 product = 0;
  for (; b > 0; b /= 2, a = add_mod(a, a, modulus))
    if (b % 2 == 1)
      product = add_mod(product, a, modulus);
  return product;
#endif
}

/* The Miller-Rabin test of an odd number that is larger than the base. */
static gboolean is_strong_probable_prime(guint64 number, guint64 base) {
  int n_twos = __builtin_ctzll(number - 1);
  guint64 power = 1;
  for (guint64 exponent = (number - 1) >> n_twos; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1)
      power = multiply_mod(power, base, number);
    base = multiply_mod(base, base, number);
  }
  if (power == 1)
    return TRUE;
  for (int i = 1; i < n_twos && power != number - 1; i++)
    power = multiply_mod(power, power, number);
  return power == number - 1;
}

gboolean primes_contain(guint64 number) {
  if (number < 2)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(small_primes); i++)
    if (number % small_primes[i] == 0)
      return number == small_primes[i];
  gsize n_bases = number < FOUR_BASES_BOUND ? 4 : G_N_ELEMENTS(small_primes);
  for (gsize i = 0; i < n_bases; i++)
    if (!is_strong_probable_prime(number, small_primes[i]))
      return FALSE;
  return TRUE;
}

GArray *primes_up_to(guint32 last) {
  GArray *primes = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (last >= 2)
    g_array_append_vals(primes, &(guint32){2}, 1);
  /* The sieve of Eratosthenes, on the odd numbers. Number n has the index n / 2. */
  g_autofree guint8 *is_composite = g_malloc0(last / 2 + 1);
  for (guint64 number = 3; number <= last; number += 2) {
    if (is_composite[number / 2])
      continue;
    g_array_append_vals(primes, &(guint32){(guint32)number}, 1);
    for (guint64 multiple = number * number; multiple <= last; multiple += 2 * number)
      is_composite[multiple / 2] = 1;
  }
  return primes;
}

static guint64 gcd(guint64 a, guint64 b) {
  while (b > 0) {
    guint64 remainder = a % b;
    a = b;
    b = remainder;
  }
  return a;
}

/* Pollard's rho method, with Brent's search for a cycle in x -> x^2 + increment. Returns a divisor
 * above 1, which by bad luck may be the number itself. */
static guint64 try_rho(guint64 number, guint64 increment) {
  guint64 walker = 2, saved = 2, product = 1;
  for (guint64 step = 1;; step++) {
    walker = add_mod(multiply_mod(walker, walker, number), increment, number);
    guint64 next = multiply_mod(product, MAX(walker, saved) - MIN(walker, saved), number);
    /* If this step has brought in the last factor, the product before it may lack that one. */
    if (next == 0)
      return gcd(product, number) > 1 ? gcd(product, number) : number;
    product = next;
    if (step % STEPS_PER_GCD == 0 && gcd(product, number) > 1)
      return gcd(product, number);
    if ((step & (step - 1)) == 0)
      saved = walker;
  }
}

/* Returns some prime factor of a number above 1. */
static guint64 find_prime_factor(guint64 number) {
  for (gsize i = 0; i < G_N_ELEMENTS(small_primes); i++)
    if (number % small_primes[i] == 0)
      return small_primes[i];
  for (guint64 increment = 1; !primes_contain(number); increment++)
    number = try_rho(number, increment % number);
  return number;
}

/* Turns the sorted divisors of n into those of n * prime, by merging them with their multiples. */
static void merge_with_multiples(GArray *divisors, guint64 prime) {
  const guint64 *old = &g_array_index(divisors, guint64, 0);
  g_autofree guint64 *merged = g_new(guint64, 2 * (gsize)divisors->len);
  guint count = 0, next = 0;
  for (guint i = 0; i < divisors->len; i++) {
    guint64 multiple = old[i] * prime;
    for (; next < divisors->len && old[next] <= multiple; next++)
      if (old[next] < multiple)
        merged[count++] = old[next];
    merged[count++] = multiple;
  }
  g_array_append_vals(g_array_set_size(divisors, 0), merged, count);
}

guint64 primes_bound_divisors(guint64 number, guint64 trial_limit) {
  guint64 bound = 1, factor = 2;
  for (; factor <= trial_limit && factor * factor <= number; factor += factor == 2 ? 1 : 2) {
    guint exponent = 0;
    for (; number % factor == 0; number /= factor)
      exponent++;
    bound *= exponent + 1;
  }
  /* Each prime factor that is left is at least `factor`, and at most doubles the divisors. */
  for (; number >= factor; number /= factor)
    bound *= 2;
  return bound;
}

GArray *primes_list_divisors(guint64 number) {
  GArray *divisors = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_array_append_vals(divisors, &(guint64){1}, 1);
  while (number > 1) {
    guint64 prime = find_prime_factor(number);
    merge_with_multiples(divisors, prime);
    number /= prime;
  }
  return divisors;
}
