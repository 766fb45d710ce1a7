#include "base/word.h"

/* g_ascii_tolower is a function call, and every command word passes through here. */
static inline char lower(char c) {
  return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

gboolean word_is(Word word, const char *name) {
  for (gsize i = 0; i < word.length; i++)
    if (name[i] == '\0' || lower(word.text[i]) != lower(name[i]))
      return FALSE;
  return name[word.length] == '\0';
}

Word word_trimmed(const char *text) {
  Word word = word_of(text_skip_blanks(text));
  while (word.length > 0 && text_is_blank(word.text[word.length - 1]))
    word.length--;
  return word;
}

gboolean word_to_number(Word word, guint64 *number) {
  guint64 value = 0;
  for (gsize i = 0; i < word.length; i++) {
    guint digit = (guchar)word.text[i] - (guint)'0';
    if (digit > 9 || !g_uint64_checked_mul(&value, value, 10) ||
        !g_uint64_checked_add(&value, value, digit))
      return FALSE;
  }
  *number = value;
  return word.length > 0;
}

gboolean word_to_range(Word word, const char *what, guint64 min, guint64 max, guint64 *number,
                       GError **error) {
  guint64 value;
  if (!word_to_number(word, &value) || value < min || value > max)
    return input_error(error,
                       "%s must be a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                       ", not %s",
                       what, min, max, QUOTED(word));
  *number = value;
  return TRUE;
}

gboolean text_to_fraction(const char *text, guint64 *part, guint64 *whole) {
  const char *slash = strchr(text, '/');
  return slash != NULL && word_to_number((Word){text, (gsize)(slash - text)}, part) &&
         word_to_number(word_of(slash + 1), whole) && *part >= 1 && *part <= *whole &&
         *whole <= G_MAXINT64 >> 8;
}

gboolean word_to_decimal(Word word, double *number) {
  g_autofree char *text = g_strndup(word.text, word.length);
  char *end;
  *number = g_ascii_strtod(text, &end);
  return word.length > 0 && word.length < 100 && *end == '\0' &&
         strspn(text, "+-.0123456789") == word.length;
}

Quoted word_quote(Word word) {
  Quoted quoted = {"'"};
  const gsize room = sizeof quoted.text - sizeof "\\xff...'";
  gsize used = 1;
  gsize i = 0;
  for (; i < word.length && used < room; i++) {
    if (g_ascii_isprint(word.text[i]))
      quoted.text[used++] = word.text[i];
    else if (word.text[i] == '\t')
      used += g_strlcpy(quoted.text + used, "\\t", 3);
    else
      used += (gsize)g_snprintf(quoted.text + used, 5, "\\x%02x", (guchar)word.text[i]);
  }
  g_strlcpy(quoted.text + used, i < word.length ? "...'" : "'", sizeof quoted.text - used);
  return quoted;
}
