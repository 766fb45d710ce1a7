/* Building text: appending to a GString, and making untrusted text safe to print. */
#pragma once

#include "base/word.h"

/* Like g_string_append_len. Appending is a large share of the work on a busy pipe, and GLib 2.74
 * does not inline it, so the common case is inline here. */
static inline void text_append_length(GString *out, const char *text, gsize length) {
  if (G_LIKELY(out->len + length < out->allocated_len)) {
    memcpy(out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
  } else {
    g_string_append_len(out, text, (gssize)length);
  }
}

static inline void text_append(GString *out, const char *text) {
  text_append_length(out, text, strlen(text));
}

/* Appends the number in decimal, much faster than printf would. */
void text_append_number(GString *out, guint64 number);

/* Makes the string empty, keeping its memory, and returns it so that calls can be nested. */
static inline GString *text_clear(GString *text) {
  text->str[0] = '\0';
  text->len = 0;
  return text;
}

/* Frees the string in `*text`, and stores a copy of `replacement` there. */
static inline void text_replace(char **text, const char *replacement) {
  g_free(*text);
  *text = g_strdup(replacement);
}

/* Returns a copy of untrusted text that is safe on a terminal or in one line of a file. It is valid
 * UTF-8, with a space in place of each control character. Text longer than `limit` bytes is cut
 * there and ends in "...". The caller frees it. */
char *text_printable(Word word, gsize limit);
