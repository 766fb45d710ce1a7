/* Nim-values of the games that split heaps, as fast as we can find them. README.md has the idea. */
#pragma once

#include "game/rules.h"
#include "solve/values/sequence.h"

/* It needs so many values to start from, and makes them in multiples of a step. */
#define KERNEL_START 256
#define KERNEL_STEP 16

typedef struct Kernel Kernel;

Kernel *kernel_new(const Rules *rules, Effort *effort);
void kernel_free(Kernel *kernel);

/* Appends values until there are `end`, for which there must be room, or the effort runs out.
 * FALSE if a value is too large to hold. */
gboolean kernel_run(Kernel *kernel, Sequence *values, guint64 end);
