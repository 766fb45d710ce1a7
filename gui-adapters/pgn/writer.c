#include "pgn/writer.h"

#define LINE_WIDTH 79

static void write_tag(Tag tag, const char *value, GString *out) {
  g_string_append_c(out, '[');
  text_append(out, tag_names[tag]);
  text_append(out, " \"");
  for (; *value != '\0'; value++) {
    if (*value == '"' || *value == '\\')
      g_string_append_c(out, '\\');
    g_string_append_c(out, g_ascii_iscntrl(*value) ? ' ' : *value);
  }
  text_append(out, "\"]\n");
}

/* Each token is written after a blank, which becomes a line's end where the token does not fit. */
typedef struct {
  GString *out;
  gsize line_start, blank;
} Paragraph;

static void end_token(Paragraph *paragraph) {
  GString *out = paragraph->out;
  if (out->len - paragraph->line_start > LINE_WIDTH && paragraph->blank > paragraph->line_start) {
    out->str[paragraph->blank] = '\n';
    paragraph->line_start = paragraph->blank + 1;
  }
  paragraph->blank = out->len;
  g_string_append_c(out, ' ');
}

static void write_move(const History *history, guint ply, const Grader *grader,
                       Paragraph *paragraph) {
  GString *out = paragraph->out;
  Side mover = history_mover(history, ply);
  if (mover == SIDE_P1 || ply == 0 || grader_grade(grader, ply - 1) == GRADE_MISTAKE) {
    text_append_number(out, (ply + history->start.side) / 2 + 1);
    text_append(out, mover == SIDE_P1 ? "." : "...");
    end_token(paragraph);
  }
  Word move = history_move(history, ply);
  text_append_length(out, move.text, move.length);
  end_token(paragraph);
  if (grader_grade(grader, ply) == GRADE_MISTAKE) {
    text_append(out, "$4");
    end_token(paragraph);
  }
}

void pgn_write(const Record *record, const History *history, const Grader *grader, GString *out) {
  for (Tag tag = 0; tag < N_TAGS; tag++)
    if (record->tags[tag]->len > 0 || tag <= TAG_RESULT)
      write_tag(tag, record->tags[tag]->len > 0 ? record_tag(record, tag) : "?", out);
  g_string_append_c(out, '\n');

  Paragraph paragraph = {.out = out, .line_start = out->len};
  for (guint ply = 0; ply < history_length(history); ply++)
    write_move(history, ply, grader, &paragraph);
  if (record->comment->len > 0) {
    g_autofree char *comment = text_printable(word_of(record->comment->str), 1000);
    g_autofree char *braced = g_strdup_printf("{%s}", g_strdelimit(comment, "{}", '?'));
    Word word;
    for (const char *rest = braced; word_next(&rest, &word); end_token(&paragraph)) {
      text_append_length(out, word.text, word.length);
      if (word.text[0] == '[' || word.text[0] == '%')
        paragraph.blank = 0; /* it must not begin a line */
    }
  }
  text_append(out, record_tag(record, TAG_RESULT));
  end_token(&paragraph);
  out->str[out->len - 1] = '\n';
  g_string_append_c(out, '\n');
}
