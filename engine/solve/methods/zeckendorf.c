#include "solve/methods/zeckendorf.h"

guint zeckendorf_terms(guint64 number, Term terms[ZECKENDORF_MOST_TERMS]) {
  Term term = {1, 1, 0};
  while (term.value <= number && term.before <= number - term.value)
    term = (Term){term.value + term.before, term.value, term.place + 1};
  guint count = 0;
  for (; number > 0; term = (Term){term.before, term.value - term.before, term.place - 1}) {
    if (term.value > number)
      continue;
    number -= term.value;
    memmove(terms + 1, terms, count++ * sizeof *terms);
    terms[0] = term;
  }
  return count;
}
