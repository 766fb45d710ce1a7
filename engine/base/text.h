/* Words, numbers and errors: what every parser and printer here is made of. */
#pragma once

#include <glib.h>
#include <string.h>

#define BOUTON_ERROR (bouton_error_quark())
GQuark bouton_error_quark(void);

/* Sets `error` and is FALSE, so that a parser can `return refuse(...)`. */
#define refuse(error, ...) (g_set_error((error), BOUTON_ERROR, 0, __VA_ARGS__), FALSE)

/* A stretch of someone else's string. */
typedef struct {
  const char *text;
  gsize length;
} Word;

static inline gboolean text_is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline const char *text_skip_blanks(const char *text) {
  while (text_is_blank(*text))
    text++;
  return text;
}

static inline Word word_of(const char *text) {
  return (Word){text, strlen(text)};
}

/* Reads the next word and moves the cursor past it. FALSE, with an empty word, at the end. */
static inline gboolean word_next(const char **cursor, Word *word) {
  const char *start = text_skip_blanks(*cursor);
  const char *end = start;
  while (*end != '\0' && !text_is_blank(*end))
    end++;
  *word = (Word){start, (gsize)(end - start)};
  *cursor = end;
  return end != start;
}

/* Compares without regard to case. */
gboolean word_is(Word word, const char *name);

/* The rest of a line, without the blanks around it. */
Word word_trimmed(const char *text);

/* Plain decimal digits that fit 64 bits. */
gboolean word_to_number(Word word, guint64 *number);

/* As word_to_number, within a range; the error speaks of `what`. */
gboolean word_to_range(Word word, const char *what, guint64 min, guint64 max, guint64 *number,
                       GError **error);

/* Two numbers like 3/8, the first from 1 to the second. */
gboolean text_to_share(const char *text, guint64 *part, guint64 *whole);

/* A number such as -2, 0.5 or .5, in any locale. */
gboolean word_to_decimal(Word word, double *number);

/* Someone's word made fit for a message: in quotes, short, and printable ASCII. */
typedef struct {
  char text[64];
} Quoted;
Quoted word_quote(Word word);
#define QUOTED(word) (word_quote(word).text)

/* A copy of someone's text that is safe on a terminal or in one line of a file: valid UTF-8, with
 * a blank for each control character, and at most `limit` bytes before a closing "...". */
char *text_printable(Word word, gsize limit);

static inline void text_replace(char **text, const char *replacement) {
  g_free(*text);
  *text = g_strdup(replacement);
}

/* Appending is a large share of the work on a busy pipe, so the usual case is inline. */
static inline void text_add_length(GString *out, const char *text, gsize length) {
  if (G_LIKELY(out->len + length < out->allocated_len)) {
    memcpy(out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
  } else {
    g_string_append_len(out, text, (gssize)length);
  }
}

static inline void text_add(GString *out, const char *text) {
  text_add_length(out, text, strlen(text));
}

static inline GString *text_empty(GString *text) {
  text->str[0] = '\0';
  text->len = 0;
  return text;
}

void text_add_number(GString *out, guint64 number);
