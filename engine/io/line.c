#include "io/line.h"

#include "base/text.h"

const char *line_find_problem(const Line *line) {
  if (line->too_long)
    return "the line is longer than " G_STRINGIFY(LINE_LIMIT_MIB) " MiB";
  if (strlen(line->text) < line->length)
    return "the line holds NUL, so is not text";
  return NULL;
}

gboolean line_is_ascii(const Line *line) {
  /* The top bit is set in a byte that is not ASCII, and in NUL minus 1. The loop has no branch, so
   * that the compiler can vectorize it. */
  guint8 all_bits = 0;
  for (gsize i = 0; i < line->length; i++)
    all_bits |= (guint8)(line->text[i] | (line->text[i] - 1));
  return all_bits < 0x80;
}

gboolean line_is_utf8(const Line *line) {
  return line_is_ascii(line) || g_utf8_validate_len(line->text, line->length, NULL);
}

/* Whether the text starts with a no-break space, a thin space or a narrow no-break space. */
static gboolean is_unicode_space(const char *text) {
  if ((guchar)*text < 0x80)
    return FALSE;
  return strncmp(text, "\u00a0", 2) == 0 || strncmp(text, "\u2009", 3) == 0 ||
         strncmp(text, "\u202f", 3) == 0;
}

gsize line_normalize_blanks(char *text) {
  gsize length = 0;
  const char *at = text;
  while (*at != '\0') {
    if (is_unicode_space(at)) {
      at = g_utf8_next_char(at);
      text[length++] = ' ';
    } else {
      text[length++] = *at++;
    }
  }
  text[length] = '\0';
  return length;
}

void line_drop_comment(Line *line) {
  char *hash = memchr(line->text, '#', line->length);
  while (hash != NULL) {
    gsize index = (gsize)(hash - line->text);
    if (index == 0 || text_is_blank(hash[-1])) {
      *hash = '\0';
      line->length = index;
      return;
    }
    hash = memchr(hash + 1, '#', line->length - index - 1);
  }
}

void line_decode(const Line *line, GString *out) {
  if (line_is_ascii(line)) {
    text_append_length(out, line->text, line->length);
    return;
  }
  g_autofree char *converted = NULL;
  if (!line_is_utf8(line))
    converted =
        g_convert(line->text, (gssize)line->length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  g_autofree char *valid = g_utf8_make_valid(converted != NULL ? converted : line->text, -1);
  text_append_length(out, valid, line_normalize_blanks(valid));
}
