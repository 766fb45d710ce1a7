/* Sets of numbers below BITSET_CAPACITY, in two forms: a Bitset is quick to test and to change, and
 * a NumberList is small to store and quick to walk through.
 *
 * Where a function takes a `bound`, all members must be below it. It saves looking at the rest. */
#pragma once

#include <glib.h>

#define BITSET_CAPACITY 4096

/* {0} is the empty set. */
typedef struct {
  guint64 words[BITSET_CAPACITY / 64];
} Bitset;

/* A list is one allocation, as long as its items need. Free it with g_free. */
typedef struct {
  guint16 count;
  guint16 items[];
} NumberList;

/* How many words hold the numbers below `bound`. */
static inline guint bitset_word_count(guint bound) {
  return (bound + 63) / 64;
}

/* In these three functions, `number` must be below BITSET_CAPACITY. */
static inline void bitset_add(Bitset *set, guint number) {
  set->words[number / 64] |= 1ULL << (number % 64);
}

static inline void bitset_remove(Bitset *set, guint number) {
  set->words[number / 64] &= ~(1ULL << (number % 64));
}

static inline gboolean bitset_contains(const Bitset *set, guint number) {
  return (set->words[number / 64] >> (number % 64)) & 1;
}

/* Adds every member of `other` to `set`. */
static inline void bitset_add_set(Bitset *set, const Bitset *other, guint bound) {
  for (guint i = 0; i < bitset_word_count(bound); i++)
    set->words[i] |= other->words[i];
}

/* Whether the two sets have a member in common. */
static inline gboolean bitset_intersects(const Bitset *a, const Bitset *b, guint bound) {
  for (guint i = 0; i < bitset_word_count(bound); i++)
    if (a->words[i] & b->words[i])
      return TRUE;
  return FALSE;
}

/* Returns an empty list with room for `capacity` items. */
static inline NumberList *number_list_new(guint capacity) {
  NumberList *list = g_malloc(sizeof *list + capacity * sizeof *list->items);
  list->count = 0;
  return list;
}

/* The size of the list in memory, its count included. */
static inline gsize number_list_bytes(const NumberList *list) {
  return sizeof *list + list->count * sizeof *list->items;
}

/* Returns a new list of the members, in increasing order. */
static inline NumberList *bitset_to_list(const Bitset *set, guint bound) {
  /* Each `word &= word - 1` clears the lowest bit that is set. */
  guint n_members = 0;
  for (guint i = 0; i < bitset_word_count(bound); i++)
    for (guint64 word = set->words[i]; word != 0; word &= word - 1)
      n_members++;
  NumberList *list = number_list_new(n_members);
  for (guint i = 0; i < bitset_word_count(bound); i++)
    for (guint64 word = set->words[i]; word != 0; word &= word - 1)
      list->items[list->count++] = (guint16)(64 * i + (guint)__builtin_ctzll(word));
  return list;
}

/* Adds every item of the list to the set. */
static inline void bitset_add_list(Bitset *set, const NumberList *list) {
  for (guint i = 0; i < list->count; i++)
    bitset_add(set, list->items[i]);
}

/* Whether every item of the list is in the set. */
static inline gboolean bitset_contains_list(const Bitset *set, const NumberList *list) {
  for (guint i = 0; i < list->count; i++)
    if (!bitset_contains(set, list->items[i]))
      return FALSE;
  return TRUE;
}
