#include "positions/table-heading.h"

#include "game/move.h"
#include "positions/table-row.h"

#define MAX_COLUMNS_LISTED 12
/* Checking a name costs a regular expression match, so a wider table always gets its note. */
#define MAX_NAMES_CHECKED 1000

/* Whether the word is in the list, which has spaces between its words. Case is ignored. */
static gboolean is_one_of(Word word, const char *list) {
  for (Word item; word_next(&list, &item);)
    if (item.length == word.length && g_ascii_strncasecmp(item.text, word.text, word.length) == 0)
      return TRUE;
  return FALSE;
}

static gboolean is_missing_number(Word word) {
  return is_one_of(word, "NaN NA N/A null None inf infinity");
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

gboolean table_is_pandas_heading(const char *row) {
  return strspn(row, CELL_SEPARATORS) == 1 && table_is_column_numbers(row + 1);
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
  if (table_is_pandas_heading(row))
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

gboolean heading_may_be_position(const char *heading) {
  CellIterator cells = {heading, CELL_SEPARATORS " /"};
  guint n_words = 0, n_numbers = 0;
  for (Cell cell; cell_iterator_next(&cells, &cell);) {
    if (cell_is_number(cell))
      n_numbers++;
    else if (cell.text.length > 0 && !is_one_of(cell.text, "p1 p2"))
      n_words++;
  }
  return n_words == 1 && n_numbers > 1;
}

/* Whether the name is one word and then "id", as in "Game ID" or "trial_id". */
static gboolean is_id_name(Word name) {
  gsize length = 0;
  while (length + 3 < name.length &&
         (g_ascii_isalnum(name.text[length]) || name.text[length] == '_'))
    length++;
  Word ending = {name.text + length, name.length - length};
  return length > 0 && (word_is(ending, " id") || word_is(ending, "_id"));
}

static gboolean is_non_heap_name(Word name) {
  return is_id_name(name) || word_is(name, "Unnamed: 0") || word_is(name, "nim sum") ||
         is_one_of(name, "# id idx index no no. nr nr. number row game player side label outcome "
                         "result won win winner nimsum nim-sum nim_sum nim.sum");
}

/* Whether only commas or spaces separate the names, so that they may be a title in prose. */
static gboolean may_be_title(const char *heading) {
  return heading[0] != '"' && strpbrk(heading, ";\t") == NULL;
}

/* Whether `rest`, the text after a word, goes on in some other way than with "of". */
static gboolean is_followed_by_name(const char *rest) {
  return *rest == ' ' && (g_ascii_strncasecmp(rest, " of", 3) != 0 || g_ascii_isalnum(rest[3]));
}

void heading_find_non_heaps(const char *heading, GArray *columns) {
  CellIterator names = cell_iterator_start(heading);
  gboolean may_be_sentence = *names.separators == ' ' && may_be_title(heading), has_name = FALSE;
  Cell name;
  for (guint column = 0; cell_iterator_next(&names, &name); column++) {
    gboolean is_non_heap = name.text.length == 0 ? !has_name : is_non_heap_name(name.text);
    /* Words such as "game" are common in a sentence, so there only a leading "id" or "index"
     * counts, and not as in "index of openings". */
    if (may_be_sentence)
      is_non_heap = !has_name && is_one_of(name.text, "id idx index") &&
                    is_followed_by_name(name.text.text + name.text.length);
    if (is_non_heap)
      g_array_append_val(columns, column);
    has_name |= name.text.length > 0;
  }
}

gboolean table_has_number_in(const GArray *columns, const char *row) {
  CellIterator cells = cell_iterator_start(row);
  gboolean found = FALSE;
  guint column = 0, next = 0, n_filled = 0;
  for (Cell cell; columns->len > 0 && cell_iterator_next(&cells, &cell); column++) {
    n_filled += cell.text.length > 0;
    if (next < columns->len && g_array_index(columns, guint, next) == column) {
      found |= cell_is_number(cell);
      next++;
    }
  }
  return found && n_filled > 1;
}

gboolean heading_lacks_index(const char *heading, const char *first_row) {
  CellIterator names = cell_iterator_start(heading), cells = cell_iterator_start(first_row);
  Cell cell, numbers[2] = {0};
  guint n_names = 0, n_numbers = 0;
  while (cell_iterator_next(&names, &cell))
    n_names += cell.text.length > 0;
  while (cell_iterator_next(&cells, &cell))
    if (cell_is_number(cell) && n_numbers++ < 2)
      numbers[n_numbers - 1] = cell;
  if (n_names == 0 || n_numbers != n_names + 1)
    return FALSE;
  /* R quotes the numbers of its rows, but not its data. Otherwise an index starts at 0 or 1, and a
   * single name such as "heaps" may head a whole position. */
  return (numbers[0].quoted && !numbers[1].quoted) ||
         (n_names > 1 && is_one_of(numbers[0].text, "0 1") && !may_be_title(heading));
}

/* Whether the name is the column's own letter, or is like "heap", "pile_2", "Heap B" or "h1". */
static gboolean is_heap_name(Word name, guint column) {
  g_autofree char *text = g_strndup(name.text, name.length);
  return word_is(name, LABEL(column)) ||
         g_regex_match_simple("^((heap|pile)(s|[ _.-]?(\\d+|[a-z]))?|h\\d+|positions?|fen)$", text,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *heading_list_doubtful_heaps(const char *heading, const char *first_row) {
  CellIterator names = cell_iterator_start(heading), cells = cell_iterator_start(first_row);
  g_autoptr(GString) list = g_string_new(NULL);
  gboolean is_doubtful = FALSE;
  guint column = 0, n_listed = 0;
  for (; (names.at != NULL || cells.at != NULL) && n_listed < MAX_COLUMNS_LISTED; column++) {
    Cell name = {0}, cell = {0};
    cell_iterator_next(&names, &name);
    cell_iterator_next(&cells, &cell);
    if (column == 0 && cell.text.length > 0 && memchr(cell.text.text, '/', cell.text.length))
      return NULL;
    /* A named column that is empty in the first row may hold a number later. */
    if (!cell_is_number(cell) && (cell.text.length > 0 || name.text.length == 0))
      continue;
    text_append(list, n_listed++ > 0 ? ", " : "");
    if (name.text.length > 0)
      text_append(list, QUOTED(name.text));
    else
      g_string_append_printf(list, "column %u", column + 1);
    /* A single name, such as "heaps", may head a whole position. */
    if (name.text.length > 0 || !is_one_of(word_trimmed(heading), "heaps piles position fen"))
      is_doubtful |= name.text.length == 0 || !is_heap_name(name.text, column);
  }
  /* The names that the list has no room for are checked all the same. */
  text_append(list, names.at != NULL || cells.at != NULL ? " and the rest" : "");
  for (Cell name; !is_doubtful && cell_iterator_next(&names, &name); column++)
    is_doubtful = column > MAX_NAMES_CHECKED || !is_heap_name(name.text, column);
  return is_doubtful ? g_strdup(list->str) : NULL;
}
