#include "positions/table-heading.h"

#include "positions/table-row.h"

/* Checking a name costs a regular expression match, so columns after this many are assumed to hold
 * heaps. */
#define MAX_NAMES_CHECKED 1000

/* Whether the word is one that programs write in place of a missing number. */
static gboolean is_missing_number(Word word) {
  static const char *const placeholders[] = {"NaN", "NA", "N/A", "null", "None", "inf", "infinity"};
  for (gsize i = 0; i < G_N_ELEMENTS(placeholders); i++)
    if (word_is(word, placeholders[i]))
      return TRUE;
  return FALSE;
}

gboolean table_is_column_numbers(const char *row) {
  CellIterator cells = cell_iterator_start(row);
  Cell cell;
  for (guint64 column = 0; cell_iterator_next(&cells, &cell); column++) {
    guint64 number;
    if (!word_to_number(cell.text, &number) || number != column)
      return FALSE;
  }
  return TRUE;
}

/* Whether the text of a cell could be a column's name, and could not begin a position. */
static gboolean could_be_name(Word text) {
  if (text.length == 0)
    return FALSE;
  const char *cursor = text.text;
  Word first_word;
  word_next(&cursor, &first_word);
  if (word_is(first_word, "startpos") || word_is(text, "startpos"))
    return FALSE;
  return text.text[0] == '#' || g_unichar_isalpha(g_utf8_get_char(text.text));
}

gboolean table_is_heading(const char *row) {
  /* pandas writes ",0,1,2" above an index and columns that have no names. */
  if (strspn(row, CELL_SEPARATORS) == 1 && table_is_column_numbers(row + 1))
    return TRUE;

  /* Otherwise the first cell that is not empty decides. */
  CellIterator cells = cell_iterator_start(row);
  Cell cell = {0};
  while (cell_iterator_next(&cells, &cell))
    if (cell.text.length > 0)
      break;
  if (!could_be_name(cell.text))
    return FALSE;
  if (!is_missing_number(cell.text))
    return TRUE;

  /* A row that starts with a word such as NaN is bad data, unless a name follows. A word as short
   * as "p1" does not count as a name, because it may be the side to move. */
  while (cell_iterator_next(&cells, &cell))
    if (cell.text.length > strlen("p1") && !cell_is_number(cell) && !is_missing_number(cell.text))
      return TRUE;
  return FALSE;
}

static gboolean matches(const char *pattern, Word text) {
  g_autofree char *copy = g_strndup(text.text, text.length);
  return g_regex_match_simple(pattern, copy, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean is_non_heap_name(Word name) {
  return matches("^(#|(\\w+[ _])?id|idx|index|no\\.?|nr\\.?|number|row|Unnamed: 0|"
                 "game|player|side|label|outcome|result|won|win|winner|nim.?sum)$",
                 name);
}

/* Whether `cell`, the next cell of the heading `row`, heads a column that does not hold heaps. */
static gboolean heads_non_heap_column(const Heading *heading, const char *row, Cell cell,
                                      gboolean may_be_sentence) {
  gboolean no_name_yet = heading->n_names == 0;
  if (cell.text.length == 0)
    return no_name_yet;
  /* Words such as "game" are common in a sentence, so there only a leading "id" or "index" counts,
   * and not as in "index of openings". */
  if (may_be_sentence)
    return no_name_yet && matches("^ *(id|idx|index) +(?!of\\b)", word_of(row));
  return heading->n_names < MAX_NAMES_CHECKED && is_non_heap_name(cell.text);
}

void heading_parse(Heading *heading, const char *row) {
  heading_clear(heading);
  *heading = (Heading){.is_non_heap = g_byte_array_new(),
                       .may_be_title = row[0] != '"' && strpbrk(row, ";\t") == NULL};
  CellIterator cells = cell_iterator_start(row);
  gboolean may_be_sentence = cells.split_at_spaces && heading->may_be_title;
  guint n_kept = 0;
  for (Cell cell; cell_iterator_next(&cells, &cell);) {
    guint8 is_non_heap = heads_non_heap_column(heading, row, cell, may_be_sentence);
    g_byte_array_append(heading->is_non_heap, &is_non_heap, 1);
    if (is_non_heap)
      n_kept = heading->is_non_heap->len;
    if (cell.text.length > 0)
      heading->n_names++;
  }
  g_byte_array_set_size(heading->is_non_heap, n_kept);
}

void heading_clear(Heading *heading) {
  g_clear_pointer(&heading->is_non_heap, g_byte_array_unref);
}

gboolean heading_has_non_heap_number(const Heading *heading, const char *row) {
  if (heading->is_non_heap == NULL || heading->is_non_heap->len == 0)
    return FALSE;
  CellIterator cells = cell_iterator_start(row);
  gboolean found = FALSE;
  guint column = 0, n_filled = 0;
  for (Cell cell; cell_iterator_next(&cells, &cell); column++) {
    if (column < heading->is_non_heap->len && heading->is_non_heap->data[column] &&
        cell_is_number(cell))
      found = TRUE;
    if (cell.text.length > 0)
      n_filled++;
  }
  /* A number that is alone in its row is the position, even under a name such as "number". */
  return found && n_filled > 1;
}

IndexEvidence heading_find_unnamed_index(const Heading *heading, const char *first_row) {
  CellIterator cells = cell_iterator_start(first_row);
  Cell first = {0}, second = {0};
  guint n_numbers = 0;
  for (Cell cell; cell_iterator_next(&cells, &cell);) {
    if (!cell_is_number(cell))
      continue;
    if (n_numbers == 0)
      first = cell;
    else if (n_numbers == 1)
      second = cell;
    n_numbers++;
  }
  /* An unnamed index gives the row exactly one more number than the heading has names. */
  if (heading->n_names == 0 || n_numbers != heading->n_names + 1)
    return INDEX_NONE;
  /* R quotes the numbers of its rows, but not its data. */
  if (first.quoted && !second.quoted)
    return INDEX_CERTAIN;
  /* A single name, such as "heaps", may head a whole position, and an index starts at 0 or 1. */
  gboolean could_start_index = word_is(first.text, "0") || word_is(first.text, "1");
  if (heading->n_names == 1 || !could_start_index)
    return INDEX_NONE;
  return heading->may_be_title ? INDEX_POSSIBLE : INDEX_CERTAIN;
}
