#include "positions/table-heading.h"

#include "positions/table-row.h"

/* Each name costs a search, so later ones are taken for heaps unread. */
#define MOST_NAMES_READ 1000

static gboolean is_missing_number(Word word) {
  static const char *const marks[] = {"NaN", "NA", "N/A", "null", "None", "inf", "infinity"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (word_is(word, marks[i]))
      return TRUE;
  return FALSE;
}

gboolean table_numbers_columns(const char *row) {
  Cells cells = cells_of(row);
  guint64 column = 0, number;
  for (Cell cell; cells_next(&cells, &cell); column++)
    if (!word_to_number(cell.text, &number) || number != column)
      return FALSE;
  return TRUE;
}

gboolean table_is_heading(const char *row) {
  if (strspn(row, CELL_ENDS) == 1 && table_numbers_columns(row + 1))
    return TRUE;
  Cells cells = cells_of(row);
  Cell cell = {0};
  while (cells_next(&cells, &cell) && cell.text.length == 0) {
  }
  Word first;
  word_next(&(const char *){cell.text.text}, &first);
  if (cell.text.length == 0 || word_is(first, "startpos") || word_is(cell.text, "startpos") ||
      !(cell.text.text[0] == '#' || g_unichar_isalpha(g_utf8_get_char(cell.text.text))))
    return FALSE;
  /* A word that stands for a missing number begins a bad row, unless other words follow. */
  gboolean has_words = !is_missing_number(cell.text);
  while (!has_words && cells_next(&cells, &cell))
    has_words =
        cell.text.length > strlen("p1") && !cell_is_number(cell) && !is_missing_number(cell.text);
  return has_words;
}

static gboolean matches(const char *pattern, Word text) {
  g_autofree char *copy = g_strndup(text.text, text.length);
  return g_regex_match_simple(pattern, copy, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean names_other(Word name) {
  return matches("^(#|(\\w+[ _])?id|idx|index|no\\.?|nr\\.?|number|row|Unnamed: 0|"
                 "game|player|side|label|outcome|result|won|win|winner|nim.?sum)$",
                 name);
}

void heading_read(Heading *heading, const char *row) {
  heading_clear(heading);
  *heading = (Heading){g_byte_array_new(), 0, row[0] != '"' && strpbrk(row, ";\t") == NULL};
  Cells cells = cells_of(row);
  /* In what may be a sentence, less counts as a sign. */
  gboolean is_prose = cells.by_blanks && heading->may_be_title;
  guint n_kept = 0;
  for (Cell cell; cells_next(&cells, &cell);) {
    gboolean is_first = heading->n_names == 0;
    guint8 is_other = cell.text.length == 0 ? is_first
                      : is_prose ? is_first && matches("^ *(id|idx|index) +(?!of\\b)", word_of(row))
                                 : heading->n_names < MOST_NAMES_READ && names_other(cell.text);
    g_byte_array_append(heading->is_other, &is_other, 1);
    heading->n_names += cell.text.length > 0;
    n_kept = is_other ? heading->is_other->len : n_kept;
  }
  g_byte_array_set_size(heading->is_other, n_kept);
}

void heading_clear(Heading *heading) {
  g_clear_pointer(&heading->is_other, g_byte_array_unref);
}

gboolean heading_finds_other(const Heading *heading, const char *row) {
  if (heading->is_other == NULL || heading->is_other->len == 0)
    return FALSE;
  Cells cells = cells_of(row);
  /* A number alone is the position, whatever its name: "number" may head one heap. */
  gboolean found = FALSE;
  guint column = 0, n_filled = 0;
  for (Cell cell; cells_next(&cells, &cell); column++) {
    found |=
        column < heading->is_other->len && heading->is_other->data[column] && cell_is_number(cell);
    n_filled += cell.text.length > 0;
  }
  return found && n_filled > 1;
}

IndexSign heading_leaves_out_index(const Heading *heading, const char *first_row) {
  Cells cells = cells_of(first_row);
  Cell leading[2] = {0}, cell;
  guint n_numbers = 0;
  while (cells_next(&cells, &cell))
    if (cell_is_number(cell) && n_numbers++ < 2)
      leading[n_numbers - 1] = cell;
  if (heading->n_names == 0 || n_numbers != heading->n_names + 1)
    return INDEX_NONE;
  if (leading[0].quoted && !leading[1].quoted)
    return INDEX_CERTAIN;
  if (heading->n_names == 1 || !(word_is(leading[0].text, "0") || word_is(leading[0].text, "1")))
    return INDEX_NONE;
  return heading->may_be_title ? INDEX_POSSIBLE : INDEX_CERTAIN;
}
