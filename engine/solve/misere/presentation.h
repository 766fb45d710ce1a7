/* A quotient written out: generators, a word for each element, and relations. */
#pragma once

#include "solve/misere/quotient.h"

typedef struct {
  guint n_generators;   /* named a, b, c, ... */
  GPtrArray *words;     /* by element, such as "1" or "a b^2" */
  GPtrArray *relations; /* such as "b^3 = b" */
} Presentation;

/* The relations can be many, so they are worked out only if asked for. */
void presentation_init(Presentation *presentation, const Quotient *quotient,
                       gboolean with_relations);
void presentation_clear(Presentation *presentation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Presentation, presentation_clear)
