#include "solve/methods/zeckendorf.h"

static Term next_term(Term term) {
  return (Term){term.value + term.previous, term.value, term.index + 1};
}

static Term previous_term(Term term) {
  return (Term){term.previous, term.value - term.previous, term.index - 1};
}

/* Takes the largest Fibonacci number that fits, again and again. */
guint zeckendorf_terms(guint64 number, Term terms[ZECKENDORF_MAX_TERMS]) {
  Term term = {.value = 1, .previous = 1, .index = 0};
  /* This asks whether the next term fits, without a sum that could overflow. */
  while (term.value <= number && term.previous <= number - term.value)
    term = next_term(term);
  guint count = 0;
  for (; number > 0; term = previous_term(term)) {
    if (term.value > number)
      continue;
    number -= term.value;
    memmove(terms + 1, terms, count * sizeof *terms);
    terms[0] = term;
    count++;
  }
  return count;
}
