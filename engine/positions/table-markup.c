#include "positions/table-markup.h"

#include "base/text.h"
#include "io/diagnostic.h"

static void cut_line(Line *line, const char *end) {
  line->length = (gsize)(end - line->text);
  line->text[line->length] = '\0';
}

static void convert_markdown_row(Line *line) {
  Word row = word_trimmed(line->text);
  gboolean ends_in_bar = row.length > 1 && row.text[row.length - 1] == '|';
  cut_line(line, row.text + row.length - ends_in_bar);
  gsize n_leading = (gsize)(row.text - line->text) + 1;
  line->text += n_leading;
  line->length -= n_leading;
  g_strdelimit(line->text, "|", '\t');
}

gboolean markup_next_line(TextFile *file, FenceState *fence, Line *line, GError **error) {
  while (text_file_next(file, line, error)) {
    const char *text = text_skip_blanks(line->text);
    if (g_ascii_isdigit(*text) || line_find_problem(line) != NULL)
      return TRUE;
    if ((g_str_has_prefix(text, "```") || g_str_has_prefix(text, "~~~")) &&
        strchr(text + strspn(text, "`"), '`') == NULL) {
      *fence = *fence == FENCE_OPEN ? FENCE_CLOSED : FENCE_OPEN;
    } else if (*fence == FENCE_CLOSED && g_ascii_isalpha(*text) &&
               !g_str_has_prefix(text, "startpos")) {
      print_note("%s, line %" G_GUINT64_FORMAT ": skipped as text outside the fence: %s",
                 file->name, line->number, QUOTED(word_of(text)));
    } else if (*text != '|') {
      return TRUE;
    } else if (text[strspn(text, "|-: ")] != '\0') {
      convert_markdown_row(line);
      return TRUE;
    }
  }
  return FALSE;
}

/* Whether the word, which `rest` follows, is an opcode. A mistyped side or move must not pass for
 * one, so it must be an opcode of the EPD standard, and c0 or v0 must have a string. */
static gboolean is_opcode(Word word, const char *rest) {
  static const char *const opcodes[] = {"acd",   "acn", "acs",  "am",   "bm", "ce",
                                        "dm",    "eco", "fmvn", "hmvc", "id", "nic",
                                        "noop;", "pm",  "pv",   "rc",   "sm"};
  for (gsize i = 0; i < G_N_ELEMENTS(opcodes); i++)
    if (word_is(word, opcodes[i]))
      return TRUE;
  gboolean is_comment_or_variation =
      word.length == 2 && strchr("cv", word.text[0]) != NULL && g_ascii_isdigit(word.text[1]);
  return is_comment_or_variation && *rest == ' ' && *text_skip_blanks(rest) == '"';
}

void markup_drop_epd_operations(Line *line) {
  const char *last_semicolon = strrchr(line->text, ';');
  const char *at = text_skip_blanks(line->text);
  if (last_semicolon == NULL || (g_ascii_isalpha(*at) && !g_str_has_prefix(at, "startpos")))
    return;
  Word word;
  word_next(&at, &word);
  /* In a heading such as `"a"; id; b`, a separator comes before the word. */
  gboolean follows_position = word.length > 0 && strchr(",;\"", at[-1]) == NULL;
  while (word_next(&at, &word) && word.text < last_semicolon && word.text[0] != '#') {
    if (follows_position && is_opcode(word, at)) {
      cut_line(line, word.text);
      return;
    }
    follows_position = strchr(",;\"", at[-1]) == NULL;
  }
}

void markup_convert_openspiel(GString *row) {
  if (row->str[0] != '(')
    return;
  gboolean is_first = g_str_has_prefix(row->str, "(0):");
  if (!is_first && !g_str_has_prefix(row->str, "(1):"))
    return;
  g_string_erase(row, 0, text_skip_blanks(row->str + strlen("(0):")) - row->str);
  text_append(row, is_first ? " p1" : " p2");
}

gboolean markup_check_not_json(const TextFile *file, const Line *line, GError **error) {
  const char *text = text_skip_blanks(line->text);
  if (*text != '{' || *text_skip_blanks(text + 1) != '"')
    return TRUE;
  return input_error(error,
                     "%s is JSON Lines, not a table; with your key in place of \"heaps\", pipe it "
                     "through: python3 -c 'import json, sys; "
                     "[print(json.loads(row)[\"heaps\"]) for row in sys.stdin if row.strip()]'",
                     file->name);
}
