#include "game/heap-list.h"

/* So many digits cannot overflow. */
#define SAFE_DIGITS 19

/* What stands between two heaps. */
typedef enum { GAP_COMMA, GAP_BLANK, GAP_OTHER, N_GAPS } Gap;

/* The evidence that a gap is really a thousands mark, which must not be read as two heaps. */
typedef struct {
  gboolean seen[N_GAPS];
  Word suspect[N_GAPS]; /* two numbers that are one if another kind of gap parts the heaps */
} Gaps;

static gboolean is_separator(char c) {
  return c == '/' || c == ',' || c == ';';
}

static gboolean ends_number(char c) {
  return is_separator(c) || text_is_blank(c) || c == '\0' || c == ')' || c == ']';
}

gboolean heap_list_refuse_thousands(Word pair, GError **error) {
  return input_error(error,
                     "%s looks like one number with a thousands mark; write plain digits, and / "
                     "between heaps",
                     QUOTED(pair));
}

static gboolean note_gap(Gaps *gaps, Word before, Word after, GError **error) {
  const char *start = before.text + before.length;
  gboolean single = after.text == start + 1;
  Gap gap = !single ? GAP_OTHER : *start == ',' ? GAP_COMMA : *start == ' ' ? GAP_BLANK : GAP_OTHER;
  if (gap == GAP_OTHER && (single || text_skip_blanks(start) != after.text))
    gaps->seen[GAP_OTHER] = TRUE;
  else
    gaps->seen[gap == GAP_COMMA ? GAP_COMMA : GAP_BLANK] = TRUE;

  Word pair = {before.text, (gsize)(after.text - before.text) + after.length};
  gboolean suspect = gap == GAP_COMMA || (gap == GAP_BLANK && after.length == 3 &&
                                          before.length <= 3 && before.text[0] != '0');
  if (!suspect)
    return TRUE;
  if (after.length > 1 && after.text[0] == '0')
    return heap_list_refuse_thousands(pair, error);
  if (gaps->suspect[gap].length == 0)
    gaps->suspect[gap] = pair;
  return TRUE;
}

static gboolean check_gaps(const Gaps *gaps, GError **error) {
  if (gaps->suspect[GAP_COMMA].length > 0 && (gaps->seen[GAP_BLANK] || gaps->seen[GAP_OTHER]))
    return heap_list_refuse_thousands(gaps->suspect[GAP_COMMA], error);
  if (gaps->suspect[GAP_BLANK].length > 0 && gaps->seen[GAP_OTHER])
    return heap_list_refuse_thousands(gaps->suspect[GAP_BLANK], error);
  return TRUE;
}

/* Whatever is not a short run of digits: a huge heap, or a fault to name. */
static gboolean read_unusual(Word *number, guint64 *size, GError **error) {
  while (!ends_number(number->text[number->length]))
    number->length++;
  if (number->length > 0)
    return word_to_range(*number, "a heap", 0, G_MAXUINT64, size, error);
  if (number->text[0] == '\0')
    return input_error(error, "a heap is missing at the end; write heaps like 3/4/5");
  return input_error(error, "a heap is missing before %s; write heaps like 3/4/5",
                     QUOTED(word_of(number->text)));
}

static gboolean read_heap(Position *position, const char **cursor, Word *number, GError **error) {
  const char *text = *cursor;
  guint64 size = 0;
  gsize length = 0;
  for (guint digit; (digit = (guchar)text[length] - (guint)'0') <= 9; length++)
    size = size * 10 + digit;
  *number = (Word){text, length};
  gboolean usual = length > 0 && length <= SAFE_DIGITS && ends_number(text[length]);
  if (!usual && !read_unusual(number, &size, error))
    return FALSE;
  if (position->n_heaps == POSITION_MAX_HEAPS)
    return input_error(error, "a position has at most %d heaps", POSITION_MAX_HEAPS);
  position_add_heap(position, size);
  *cursor = text + number->length;
  return TRUE;
}

/* Steps over what follows a heap, and says whether another heap is due. */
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
  const char *closer = *at == '(' ? ")" : *at == '[' ? "]" : NULL;
  if (closer != NULL)
    at = text_skip_blanks(at + 1);

  Gaps gaps = {0};
  Word previous = {0};
  do {
    Word number;
    if (!read_heap(position, &at, &number, error) ||
        (previous.length > 0 && !note_gap(&gaps, previous, number, error)))
      return FALSE;
    previous = number;
  } while (skip_gap(&at));

  if (closer != NULL) {
    if (*at != *closer)
      return input_error(error, "the list of heaps lacks its closing '%s'", closer);
    at++;
    skip_gap(&at);
  }
  *cursor = at;
  return check_gaps(&gaps, error);
}
