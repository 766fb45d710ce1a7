#include "cli/table-row.h"

#include "game/text.h"

#define CELL_ENDS ",;\t"
#define FILLER CELL_ENDS " \""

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

guint table_row_first_cell(const char *row) {
  guint cell = 0;
  for (; *row != '\0' && strchr(FILLER, *row) != NULL; row++)
    cell += strchr(CELL_ENDS, *row) != NULL;
  return cell;
}

gboolean table_row_names_index(const char *row) {
  /* Where only blanks part the words, the row may be a title, so less counts as a sign. */
  const char *pattern = strpbrk(row, CELL_ENDS) != NULL
                            ? "(^|[,;\t])[ \"]*(#|(\\w+[ _])?id|idx|index|no\\.?|nr\\.?|number|row|"
                              "Unnamed: 0)[ \"]*($|[,;\t])"
                            : "^ *(id|idx|index) +(?!of\\b)";
  return g_regex_match_simple(pattern, row, G_REGEX_CASELESS, 0);
}
