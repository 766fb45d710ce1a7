#include "pgn/move-comment.h"

#include <math.h>

#define DIGITS "0123456789"
/* No real score or time is longer, and this keeps them within 64 bits. */
#define MAX_NUMBER_LENGTH 14

/* Reads a number such as 12 or 0.25, and moves the cursor past it. */
static gboolean read_decimal(const char **cursor, double *number) {
  Word word = {*cursor, strspn(*cursor, DIGITS ".")};
  *cursor += word.length;
  return word.length > 0 && word.length <= MAX_NUMBER_LENGTH && word_to_decimal(word, number);
}

static gboolean read_score(const char **cursor, gboolean *is_mate, double *score) {
  gboolean is_negative = **cursor == '-';
  *cursor += is_negative || **cursor == '+';
  *is_mate = **cursor == 'M';
  *cursor += *is_mate;
  if (!read_decimal(cursor, score))
    return FALSE;
  *score = is_negative ? -*score : *score;
  return TRUE;
}

/* Skips each ", key=number". */
static const char *skip_counts(const char *cursor) {
  while (*cursor == ',') {
    const char *key = text_skip_blanks(cursor + 1), *end = key;
    while (g_ascii_islower(*end))
      end++;
    if (end == key || *end != '=')
      break;
    cursor = end + 1 + strspn(end + 1, DIGITS ".-s");
  }
  return text_skip_blanks(cursor);
}

gboolean move_comment_parse(const char *text, MoveComment *comment) {
  text = text_skip_blanks(text);
  const char *cursor = text;
  *comment = (MoveComment){.score = {text, 0}};
  gboolean is_mate;
  double number;
  if (*cursor == '/' || (read_score(&cursor, &is_mate, &number) && *cursor == '/')) {
    comment->score.length = (gsize)(cursor - text);
    cursor = text_skip_blanks(cursor + 1 + strspn(cursor + 1, DIGITS));
  } else {
    cursor = text;
  }
  if (!read_decimal(&cursor, &number) || *cursor != 's')
    return FALSE;
  comment->ms = (guint64)llround(number * 1000);
  comment->rest = skip_counts(cursor + 1);
  return *comment->rest == '\0' || cursor[1] == ',';
}

void move_comment_write_score(const MoveComment *comment, GString *out) {
  const char *cursor = comment->score.text;
  gboolean is_mate;
  double score;
  if (comment->score.length > 0 && read_score(&cursor, &is_mate, &score))
    g_string_append_printf(out, "%s %lld", is_mate ? "mate" : "cp",
                           llround(is_mate ? score : 100 * score));
}
