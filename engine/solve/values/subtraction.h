/* Extends a table of nim-values for a large or endless subtraction set. It gives the same values as
 * the definition, but works on many heaps at once. See engine/docs/nim-values.md. */
#pragma once

#include "game/rules.h"
#include "solve/sequence.h"

typedef struct Subtraction Subtraction;

/* The amounts that `rules` may take must not depend on the heap, and each must be free to leave any
 * rest whole. It borrows `rules` and `effort`, and every run must be given the same table. */
Subtraction *subtraction_new(const Rules *rules, Effort *effort);
void subtraction_free(Subtraction *subtraction);

/* Gives back the memory that it holds only to be faster, and does without it for good. */
void subtraction_save_memory(Subtraction *subtraction);

/* Appends to `values` until it holds `end` of them, for which it must have room, or until the
 * effort runs out. Returns FALSE if the table can never grow again, because the next value would
 * reach VALUE_BOUND or memory is refused. */
gboolean subtraction_run(Subtraction *subtraction, Sequence *values, guint64 end);
