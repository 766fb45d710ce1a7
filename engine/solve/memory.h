/* The account of the memory that a solver's tables hold, against the limit that Hash sets. It
 * allocates nothing. Whoever reserves must release the same amount. */
#pragma once

#include <glib.h>

typedef struct {
  gsize limit, used; /* In bytes. */
} MemoryAccount;

/* Returns FALSE, and changes nothing, if this would exceed the limit. */
static inline gboolean memory_reserve(MemoryAccount *memory, gsize bytes) {
  if (bytes > memory->limit - memory->used)
    return FALSE;
  memory->used += bytes;
  return TRUE;
}

static inline void memory_release(MemoryAccount *memory, gsize bytes) {
  g_assert(bytes <= memory->used);
  memory->used -= bytes;
}
