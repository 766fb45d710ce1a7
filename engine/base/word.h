/* Parsing: splitting text into words, and reading numbers from them. Nothing here depends on the
 * locale. */
#pragma once

#include <string.h>

#include "base/error.h"

/* A slice of a string that someone else owns. It need not be followed by NUL. */
typedef struct {
  const char *text;
  gsize length;
} Word;

/* A blank is a space or a tab, as for isblank(3). */
static inline gboolean text_is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline const char *text_skip_blanks(const char *text) {
  while (text_is_blank(*text))
    text++;
  return text;
}

/* The whole of a string, as a Word. */
static inline Word word_of(const char *text) {
  return (Word){text, strlen(text)};
}

/* The whole of a string, without the blanks at either end. */
Word word_trimmed(const char *text);

/* Reads the next blank-separated word and moves the cursor past it. At the end of the text, returns
 * FALSE and sets an empty word. */
static inline gboolean word_next(const char **cursor, Word *word) {
  const char *start = text_skip_blanks(*cursor);
  const char *end = start;
  while (*end != '\0' && !text_is_blank(*end))
    end++;
  *word = (Word){start, (gsize)(end - start)};
  *cursor = end;
  return end != start;
}

/* Whether the word equals `name`, ignoring ASCII case. */
gboolean word_is(Word word, const char *name);

/* Parses decimal digits, with no sign, that fit in 64 bits. Returns FALSE for anything else. */
gboolean word_to_number(Word word, guint64 *number);

/* Like word_to_number, but the number must be from `min` to `max`. The error message calls it
 * `what`, as in "--count must be a whole number from ...". On failure `number` is unchanged. */
gboolean word_to_range(Word word, const char *what, guint64 min, guint64 max, guint64 *number,
                       GError **error);

/* Parses a number such as -2, 0.5 or .5. Exponents, "inf" and "nan" are refused. */
gboolean word_to_decimal(Word word, double *number);

/* Parses a fraction such as 3/8, where 1 <= part <= whole < 2^55. */
gboolean text_to_fraction(const char *text, guint64 *part, guint64 *whole);

/* QUOTED(word) is the word made safe for an error message: in single quotes, shortened, and with
 * anything but printable ASCII escaped. The string lasts until the end of the full expression. */
typedef struct {
  char text[64];
} Quoted;
Quoted word_quote(Word word);
#define QUOTED(word) (word_quote(word).text)
