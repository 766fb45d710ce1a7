#include "cli/table-row.h"

#include "game/text.h"

#define CELL_ENDS ",;\t"
#define FILLER CELL_ENDS " \""

/* pandas writes 5.0 throughout a column that has an empty cell. */
static gboolean is_empty_fraction(const char *text) {
  return text[0] == '.' && text[1] == '0' && strchr(FILLER, text[2]) != NULL;
}

void table_row_tidy(GString *row) {
  /* Between quoted cells a comma becomes a semicolon, so that one inside them stands out as a
   * likely thousands mark. */
  gboolean has_quotes = strchr(row->str, '"') != NULL;
  gboolean in_quotes = FALSE, in_empty_cell = TRUE, past_heaps = FALSE;
  gsize kept = 0, end = 0;
  for (const char *at = row->str; *at != '\0'; at++) {
    char c = *at;
    gboolean ends_cell = !in_quotes && (c == ',' || c == ';' || c == '\t');
    if (c == '"') {
      in_quotes = !in_quotes;
    } else if (ends_cell && !in_empty_cell) {
      row->str[kept++] = past_heaps ? ' ' : has_quotes || c == '\t' ? ';' : c;
      in_empty_cell = TRUE;
    } else if (kept > 0 && g_ascii_isdigit(row->str[kept - 1]) && is_empty_fraction(at)) {
      at++;
    } else if (!ends_cell && (c != ' ' || kept > 0)) {
      /* What follows the heaps is words, whatever cells they were in. */
      if (in_empty_cell && end > 0 && g_ascii_isalpha(c))
        memset(row->str + end, ' ', kept - end);
      row->str[kept++] = c;
      past_heaps |= g_ascii_isalpha(c);
      in_empty_cell &= c == ' ';
      end = c == ' ' ? end : kept;
    }
  }
  g_string_truncate(row, end);
}

static guint find_first_cell(const char *row) {
  guint cell = 0;
  for (; *row != '\0' && strchr(FILLER, *row) != NULL; row++)
    cell += strchr(CELL_ENDS, *row) != NULL;
  return cell;
}

static guint count_cells(const char *row) {
  const char *ends = strpbrk(row, CELL_ENDS) != NULL ? CELL_ENDS : " ";
  gboolean in_quotes = FALSE, in_cell = FALSE;
  guint count = 0;
  for (; *row != '\0'; row++) {
    in_quotes ^= *row == '"';
    gboolean fills = strchr(FILLER, *row) == NULL;
    count += fills && !in_cell;
    in_cell = fills || (in_cell && (in_quotes || strchr(ends, *row) == NULL));
  }
  return count;
}

static gboolean names_other_column(const char *heading) {
  /* Where only blanks part the words, the row may be a title, so less counts as a sign. */
  const char *pattern =
      strpbrk(heading, CELL_ENDS) != NULL
          ? "(^|[,;\t])[ \"]*(#|(\\w+[ _])?id|idx|index|no\\.?|nr\\.?|number|row|"
            "Unnamed: 0|label|outcome|result|won|win|winner|nim.?sum)[ \"]*($|[,;\t])"
          : "^ *(id|idx|index) +(?!of\\b)";
  return g_regex_match_simple(pattern, heading, G_REGEX_CASELESS, 0);
}

/* R and pandas number the rows, from 1 and 0, in a column that the heading leaves out. */
static gboolean leaves_out_index(const char *heading, const char *row) {
  gboolean is_table = heading[0] == '"' || heading[0] == ' ' || strchr(heading, '\t') != NULL;
  const char *first = row + strspn(row, FILLER);
  guint n_names = count_cells(heading);
  return is_table && n_names > 1 && count_cells(row) == n_names + 1 &&
         (first[0] == '0' || first[0] == '1') && !g_ascii_isdigit(first[1]);
}

gboolean table_has_other_column(const char *heading, const char *row) {
  return names_other_column(heading) || find_first_cell(row) < find_first_cell(heading) ||
         leaves_out_index(heading, row);
}

gboolean table_row_numbers_columns(const char *row) {
  guint column = 0;
  for (char *end; g_ascii_isdigit(*row); row = end + (strspn(end, CELL_ENDS) > 0))
    if (g_ascii_strtoull(row, &end, 10) != column++)
      return FALSE;
  return *row == '\0' && column > 1;
}

gboolean table_row_starts_missing(const char *row) {
  static const char *const marks[] = {"NaN", "NA", "N/A", "null", "None", "inf", "infinity"};
  Word first = {row, strcspn(row, FILLER)};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (word_is(first, marks[i]) &&
        (row[first.length] != ' ' || g_ascii_isdigit(row[first.length + 1])))
      return TRUE;
  return FALSE;
}

/* These would pass for comments. */
const char *table_row_find_error(const char *row) {
  static const char *const errors[] = {"#N/A",  "#REF!",   "#DIV/0!", "#NAME?",
                                       "#NUM!", "#VALUE!", "#NULL!"};
  const char *mark = strchr(row, '#');
  for (gsize i = 0; mark != NULL && i < G_N_ELEMENTS(errors); i++)
    if (g_str_has_prefix(mark, errors[i]))
      return errors[i];
  return NULL;
}

static gsize count_digits(const char *text) {
  return strspn(text, G_CSET_DIGITS);
}

gboolean table_row_is_grouped(const char *row, char mark) {
  const char *at = row + count_digits(row);
  if (at == row || at > row + 3 || *row == '0' || *at != mark)
    return FALSE;
  while (*at == mark && count_digits(at + 1) == 3)
    at += 4;
  return *at == '\0';
}

gboolean table_row_is_date(const char *row) {
  guint64 parts[3];
  for (int i = 0; i < 3; i++) {
    gsize length = count_digits(row);
    if (row[length] != (i < 2 ? '/' : '\0') || !word_to_number((Word){row, length}, &parts[i]))
      return FALSE;
    row += length + 1;
  }
  /* The years that spreadsheets make of one or two digits. */
  return parts[2] >= 1930 && parts[2] < 2050 && MIN(parts[0], parts[1]) >= 1 &&
         MIN(parts[0], parts[1]) <= 12 && MAX(parts[0], parts[1]) <= 31;
}

gboolean table_row_nests(const char *row, char inner) {
  gboolean has_inner = FALSE, has_outer = FALSE;
  for (const char *at = row; *at != '\0' && !g_ascii_isalpha(*at); at++) {
    has_inner |= *at == inner && at > row && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    has_outer |= *at == ';';
  }
  return has_inner && has_outer;
}
