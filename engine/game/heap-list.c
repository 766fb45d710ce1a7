#include "game/heap-list.h"

/* A number with no more digits than this always fits in 64 bits. */
#define MAX_SAFE_DIGITS 19

/* A gap is the text between two numbers. GAP_COMMA is a comma alone, and GAP_BLANK is one space or
 * a run of blanks. Everything else, such as "/", ", " or one tab, is GAP_OTHER. */
typedef enum { GAP_COMMA, GAP_BLANK, GAP_OTHER, N_GAPS } Gap;

/* The evidence that a gap is really a thousands mark. "1,500" alone is two heaps, but in "2/1,500"
 * slashes separate the heaps, so the comma must mean something else. */
typedef struct {
  gboolean seen[N_GAPS]; /* Which kinds of gap occur in the list. */
  Word suspect[N_GAPS];  /* For each kind, the first pair of numbers that could be one number. */
} GapRecord;

static gboolean is_separator(char c) {
  return c == '/' || c == ',' || c == ';';
}

static gboolean ends_number(char c) {
  return is_separator(c) || text_is_blank(c) || c == '\0' || c == ')' || c == ']' || c == '@';
}

gboolean heap_list_thousands_error(Word pair, GError **error) {
  return input_error(error,
                     "%s looks like one number with a thousands mark; write plain digits, and / "
                     "between heaps",
                     QUOTED(pair));
}

static Gap classify_gap(const char *start, const char *end) {
  if (end > start + 1)
    return text_skip_blanks(start) == end ? GAP_BLANK : GAP_OTHER;
  if (*start == ',')
    return GAP_COMMA;
  return *start == ' ' ? GAP_BLANK : GAP_OTHER;
}

/* Records the gap between two numbers. Fails at once if it can only be a thousands mark, because
 * the second number has a leading zero, as in "1,000". */
static gboolean record_gap(GapRecord *gaps, Word before, Word after, GError **error) {
  const char *start = before.text + before.length;
  Gap gap = classify_gap(start, after.text);
  gaps->seen[gap] = TRUE;

  gboolean is_one_space = gap == GAP_BLANK && after.text == start + 1;
  gboolean suspect = gap == GAP_COMMA || (is_one_space && after.length == 3 && before.length <= 3 &&
                                          before.text[0] != '0');
  if (!suspect)
    return TRUE;
  Word pair = {before.text, (gsize)(after.text - before.text) + after.length};
  if (after.length > 1 && after.text[0] == '0')
    return heap_list_thousands_error(pair, error);
  if (gaps->suspect[gap].length == 0)
    gaps->suspect[gap] = pair;
  return TRUE;
}

/* Fails if the list has a suspect pair, and separates other heaps in a different way. */
static gboolean check_gaps(const GapRecord *gaps, GError **error) {
  if (gaps->suspect[GAP_COMMA].length > 0 && (gaps->seen[GAP_BLANK] || gaps->seen[GAP_OTHER]))
    return heap_list_thousands_error(gaps->suspect[GAP_COMMA], error);
  if (gaps->suspect[GAP_BLANK].length > 0 && gaps->seen[GAP_OTHER])
    return heap_list_thousands_error(gaps->suspect[GAP_BLANK], error);
  return TRUE;
}

/* The slow path, for anything but a short run of digits: either a huge heap or an error. Extends
 * `number` to the end of its token. */
static gboolean parse_heap_slowly(Word *number, guint64 *size, GError **error) {
  while (!ends_number(number->text[number->length]))
    number->length++;
  if (number->length > 0)
    return word_to_range(*number, "a heap", 0, G_MAXUINT64, size, error);
  if (number->text[0] == '\0')
    return input_error(error, "a heap is missing at the end; write heaps like 3/4/5");
  return input_error(error, "a heap is missing before %s; write heaps like 3/4/5",
                     QUOTED(word_of(number->text)));
}

/* Parses one heap, appends it to the position and moves the cursor past it. Sets `number` to its
 * text. */
static gboolean parse_heap(Position *position, const char **cursor, Word *number, GError **error) {
  const char *text = *cursor;
  guint64 size = 0;
  gsize length = 0;
  for (; text[length] >= '0' && text[length] <= '9'; length++)
    size = size * 10 + (guint)(text[length] - '0');
  *number = (Word){text, length};
  gboolean is_short_number = length > 0 && length <= MAX_SAFE_DIGITS && ends_number(text[length]);
  if (!is_short_number && !parse_heap_slowly(number, &size, error))
    return FALSE;
  if (position->n_heaps == POSITION_MAX_HEAPS)
    return limit_error(error, "a position has at most %d heaps", POSITION_MAX_HEAPS);
  position_add_heap(position, size);
  *cursor = text + number->length;
  return TRUE;
}

/* Parses a mark such as `@2` at the cursor, which says what game of a sum the last heap follows. */
static gboolean parse_mark(Position *position, const char **cursor, GError **error) {
  gboolean has_mark = **cursor == '@';
  if (position->n_heaps > 1 && has_mark != position->has_games)
    return input_error(error, "either every heap is marked with its game, as in 3@1/7@2, or none");
  Word number = {*cursor + 1, 0};
  while (!ends_number(number.text[number.length]))
    number.length++;
  guint64 game;
  if (!word_to_range(number, "the game after @", 1, POSITION_MAX_GAMES, &game, error))
    return FALSE;
  position_use_games(position);
  position->games[position->n_heaps - 1] = (guint8)(game - 1);
  *cursor = number.text + number.length;
  return TRUE;
}

/* Moves the cursor past the gap after a heap. Returns whether another heap must follow. */
static inline gboolean skip_gap(const char **cursor) {
  if (**cursor == '/') {
    *cursor = text_skip_blanks(*cursor + 1);
    return TRUE;
  }
  const char *next = text_skip_blanks(*cursor);
  char separator = is_separator(*next) ? *next : '\0';
  if (separator != '\0')
    next = text_skip_blanks(next + 1);
  *cursor = next;
  /* A comma or semicolon may end the list, as in "(3,)" or a table's row. A slash may not. */
  return separator == '/' ||
         !(g_ascii_isalpha(*next) || *next == '\0' || *next == ')' || *next == ']');
}

gboolean heap_list_parse(Position *position, const char **cursor, GError **error) {
  const char *at = text_skip_blanks(*cursor);
  const char *closing_bracket = NULL;
  if (*at == '(')
    closing_bracket = ")";
  else if (*at == '[')
    closing_bracket = "]";
  if (closing_bracket != NULL)
    at = text_skip_blanks(at + 1);

  GapRecord gaps = {0};
  Word previous = {0};
  do {
    Word number;
    if (!parse_heap(position, &at, &number, error))
      return FALSE;
    if ((*at == '@' || position->has_games) && !parse_mark(position, &at, error))
      return FALSE;
    if (previous.length > 0 && !position->has_games && !record_gap(&gaps, previous, number, error))
      return FALSE;
    previous = number;
  } while (skip_gap(&at));

  if (closing_bracket != NULL) {
    if (*at != *closing_bracket)
      return input_error(error, "the list of heaps lacks its closing '%s'", closing_bracket);
    at++;
    skip_gap(&at);
  }
  *cursor = at;
  return check_gaps(&gaps, error);
}
