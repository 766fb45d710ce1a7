#include "base/text.h"

char *text_printable(Word word, gsize limit) {
  g_autofree char *valid = g_utf8_make_valid(word.text, (gssize)MIN(word.length, limit));
  GString *out = g_string_new(NULL);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    /* These break a line, or change the direction in which the rest of it is shown. */
    gboolean reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    g_string_append_unichar(out, g_unichar_iscntrl(c) || reorders ? ' ' : c);
  }
  if (word.length > limit)
    text_append(out, "...");
  return g_string_free(out, FALSE);
}

void text_append_number(GString *out, guint64 number) {
  char digits[20] = "";
  gsize length = 1;
  for (guint64 rest = number; rest >= 10; rest /= 10)
    length++;
  /* Make room by appending a block of fixed size, which the compiler copies without calling
   * memcpy. Then cut it to length and fill in the digits from the right. */
  text_append_length(out, digits, sizeof digits);
  out->len -= sizeof digits - length;
  for (gsize i = 1; i <= length; i++, number /= 10)
    out->str[out->len - i] = (char)('0' + number % 10);
}
