#include "positions/table-heading.h"

#include "game/move.h"

/* Parts of regular expressions. */
#define HEAP_NAME "((heap|pile)([ _.-]?(\\d+|[a-rt-z]))?|h\\d+)"
#define LABEL_NAME                                                                                 \
  "(#|(\\w*[ _])?id|idx|index|unnamed.*|n[or]\\.?|row|game|player|side|"                           \
  "label|outcome|result|score|won|win|winner|nim.?sum)"
#define MISSING_NUMBER "(nan|n/?a|null|none|inf(inity)?)"
#define NUMBER "\\d[\\d.@]*+"
#define GAP "[][ ,;\t/\"()]" /* A character between two numbers or names. */

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

gboolean heading_is_numbered(const TableRecord *record, guint n_empty) {
  for (guint i = 0; i < record->cells->len; i++) {
    Word text = table_record_cell(record, i).text;
    guint64 number;
    if (i < n_empty ? text.length > 0 : !word_to_number(text, &number) || number != i - n_empty)
      return FALSE;
  }
  return table_record_is_delimited(record);
}

gboolean heading_is_text(const TableRecord *record, const GArray *cells) {
  guint first = 0;
  while (first < cells->len && g_array_index(cells, Cell, first).text.length == 0)
    first++;
  Cell cell = first < cells->len ? g_array_index(cells, Cell, first) : table_record_cell(record, 0);
  const char *text = cell.text.text;
  if (g_unichar_isalpha(g_utf8_get_char(text)))
    return !matches("^(startpos|((" MISSING_NUMBER "|" NUMBER "|p[12])(" GAP "++|$))++$)", text);
  /* A heading may also start with a name such as # or 1st. */
  return heading_is_numbered(record, 1) ||
         (table_record_is_delimited(record) && heading_rank(record) == RANK_TABLE &&
          !matches("(^|[,;\t])[ \"([]*+-?" NUMBER "(" GAP "|$)", record->text->str));
}

gboolean heading_names_heaps(const TableRecord *record) {
  return matches("(^|" GAP ")([a-z]|" HEAP_NAME ")" GAP "++([a-z]|" HEAP_NAME ")(" GAP "|$)",
                 record->text->str);
}

HeadingRank heading_rank(const TableRecord *record) {
  const char *text = record->text->str;
  const char *two_numbers = "(^|" GAP ")" NUMBER GAP "++" NUMBER "(" GAP "|$)";
  const char *number_cell = "[,;\t][ \"]*+" NUMBER "[ \"]*+([,;\t]|$)";
  if (!heading_is_numbered(record, 1) && (matches(two_numbers, text) || matches(number_cell, text)))
    return RANK_NONE;
  guint last = record->cells->len - 1;
  while (last > 0 && table_record_cell(record, last).text.length == 0)
    last--;
  if (last == 0)
    return RANK_SINGLE;
  return table_record_is_delimited(record) || table_record_cell(record, 0).quoted ||
                 heading_names_heaps(record)
             ? RANK_TABLE
             : RANK_WORDS;
}

gboolean heading_fits(const TableRecord *heading, const TableRecord *row) {
  if (heading_names_heaps(heading) || table_record_cell(heading, 0).quoted)
    return TRUE;
  /* "My first book" has a word for each cell of 3 4 5, but only a title has its one capital. */
  const char *text = heading->text->str;
  gboolean is_sentence =
      g_regex_match_simple("^ *[A-Z].* ([a-z]|\\d+\\D)\\S*$", text, G_REGEX_RAW, 0);
  gboolean has_label = matches("(^| )" LABEL_NAME "( |$)", text);
  /* A name may have several words, as in "left heap right heap score". */
  gboolean has_room = has_label ? heading->cells->len >= row->cells->len
                                : heading->cells->len == row->cells->len && !is_sentence;
  return has_room && !table_record_is_delimited(row);
}

/* Whether the name can follow that of the last heap, as heap2 follows heap1. In `heap1,heap2,heap`
 * the last column may be the heap that was played. */
static gboolean is_next_heap(Word name, Word last) {
  g_autofree char *text = g_ascii_strdown(name.text, (gssize)name.length);
  g_autofree char *last_text = g_ascii_strdown(last.text, (gssize)last.length);
  if (*text != *last_text || matches("^(heap|pile)$", last_text))
    return TRUE;
  return name.length != last.length ? name.length > last.length : strcmp(text, last_text) > 0;
}

/* `heap` is the index of the heap that the column would be, and `last` names the one before. */
static ColumnKind classify(Word word, guint heap, Word last) {
  g_autofree char *name = g_strndup(word.text, word.length);
  if (word_is(word, LABEL(heap)) || (matches("^" HEAP_NAME "$", name) && is_next_heap(word, last)))
    return COLUMN_HEAP;
  if (matches("^(heaps|piles|positions?|fen)$", name))
    return COLUMN_POSITION;
  return matches("^(?!side$|player$)" LABEL_NAME "?$", name) ? COLUMN_LABEL : COLUMN_UNKNOWN;
}

ColumnKind *heading_classify(const TableRecord *heading, const GArray *cells) {
  ColumnKind *kinds = g_new0(ColumnKind, heading->cells->len);
  Word last = word_of("");
  for (guint i = 0, n_heaps = 0; i < cells->len; i++) {
    Cell name = g_array_index(cells, Cell, i);
    kinds[name.column] = classify(name.text, n_heaps, last);
    if (kinds[name.column] == COLUMN_HEAP) {
      n_heaps++;
      last = name.text;
    }
  }
  return kinds;
}
