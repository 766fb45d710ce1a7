#include "io/line.h"

#include "base/text.h"

const char *line_find_problem(const Line *line) {
  if (line->too_long)
    return "the line is longer than " G_STRINGIFY(LINE_LIMIT_MIB) " MiB";
  return strlen(line->text) < line->length ? "the line holds NUL, so is not text" : NULL;
}

gboolean line_is_ascii(const Line *line) {
  guint8 unusual = 0;
  for (gsize i = 0; i < line->length; i++)
    unusual |= (guint8)(line->text[i] | (line->text[i] - 1));
  return unusual < 0x80;
}

gboolean line_is_text(const Line *line) {
  return line_is_ascii(line) || g_utf8_validate_len(line->text, line->length, NULL);
}

gsize line_normalize_blanks(char *text) {
  gsize kept = 0;
  for (const char *at = text; *at != '\0'; kept++) {
    gboolean is_wide =
        (guchar)*at >= 0x80 && (strncmp(at, "\u00a0", 2) == 0 || strncmp(at, "\u2009", 3) == 0 ||
                                strncmp(at, "\u202f", 3) == 0);
    char plain = is_wide ? ' ' : *at;
    at = is_wide ? g_utf8_next_char(at) : at + 1;
    text[kept] = plain;
  }
  text[kept] = '\0';
  return kept;
}

void line_drop_comment(Line *line) {
  char *end = line->text + line->length;
  for (char *at = line->text; (at = memchr(at, '#', (gsize)(end - at))) != NULL; at++) {
    if (at == line->text || text_is_blank(at[-1])) {
      *at = '\0';
      line->length = (gsize)(at - line->text);
      return;
    }
  }
}

void line_decode(const Line *line, GString *out) {
  if (line_is_ascii(line)) {
    text_append_length(out, line->text, line->length);
    return;
  }
  g_autofree char *converted =
      line_is_text(line)
          ? NULL
          : g_convert(line->text, (gssize)line->length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  g_autofree char *valid = g_utf8_make_valid(converted != NULL ? converted : line->text, -1);
  text_append_length(out, valid, line_normalize_blanks(valid));
}
