/* A set of small numbers. Operations take how many numbers are in use, and look no further. */
#pragma once

#include <glib.h>

#define BITS_LIMIT 4096

typedef struct {
  guint64 words[BITS_LIMIT / 64];
} Bits;

static inline guint bits_words(guint count) {
  return (count + 63) / 64;
}

static inline void bits_add(Bits *bits, guint number) {
  bits->words[number / 64] |= 1ULL << number % 64;
}

static inline void bits_remove(Bits *bits, guint number) {
  bits->words[number / 64] &= ~(1ULL << number % 64);
}

static inline gboolean bits_has(const Bits *bits, guint number) {
  return bits->words[number / 64] >> number % 64 & 1;
}

static inline void bits_unite(Bits *bits, const Bits *other, guint count) {
  for (guint i = 0; i < bits_words(count); i++)
    bits->words[i] |= other->words[i];
}

static inline gboolean bits_meet(const Bits *a, const Bits *b, guint count) {
  for (guint i = 0; i < bits_words(count); i++)
    if (a->words[i] & b->words[i])
      return TRUE;
  return FALSE;
}

/* The same members as a list, which is smaller to keep and quicker to walk. */
typedef struct {
  guint16 count;
  guint16 at[];
} List;

static inline gsize list_bytes(const List *list) {
  return sizeof *list + list->count * sizeof *list->at;
}

static inline List *bits_to_list(const Bits *bits, guint count) {
  guint n_members = 0;
  for (guint i = 0; i < bits_words(count); i++)
    for (guint64 word = bits->words[i]; word != 0; word &= word - 1)
      n_members++;
  List *list = g_malloc(sizeof *list + n_members * sizeof *list->at);
  list->count = 0;
  for (guint i = 0; i < bits_words(count); i++)
    for (guint64 word = bits->words[i]; word != 0; word &= word - 1)
      list->at[list->count++] = (guint16)(64 * i + (guint)__builtin_ctzll(word));
  return list;
}

static inline void bits_add_all(Bits *bits, const List *list) {
  for (guint i = 0; i < list->count; i++)
    bits_add(bits, list->at[i]);
}

static inline gboolean bits_has_all(const Bits *bits, const List *list) {
  for (guint i = 0; i < list->count; i++)
    if (!bits_has(bits, list->at[i]))
      return FALSE;
  return TRUE;
}
