#include "pgn/winning-tag.h"

#define UNKNOWN '?'

static char letter_of_side(Side side) {
  return side == SIDE_P1 ? 'w' : 'b';
}

static char letter_at(const History *history, const Grader *grader, guint ply) {
  Outcome outcome = grader_outcome(grader, ply);
  if (outcome == OUTCOME_UNKNOWN)
    return UNKNOWN;
  Side mover = history_mover(history, ply);
  return letter_of_side(outcome == OUTCOME_WIN ? mover : side_other(mover));
}

static Outcome outcome_of_letter(char letter, Side mover) {
  if (letter == UNKNOWN)
    return OUTCOME_UNKNOWN;
  return letter == letter_of_side(mover) ? OUTCOME_WIN : OUTCOME_LOSS;
}

void winning_tag_write(Record *record, const History *history, const Grader *grader) {
  GString *tag = text_clear(record->tags[TAG_WINNING]);
  if (g_str_equal(history->rules.name, "nim"))
    return;
  guint n_positions = history_length(history) + 1;
  for (guint ply = 0; ply < n_positions;) {
    char letter = letter_at(history, grader, ply);
    guint first = ply;
    while (ply < n_positions && letter_at(history, grader, ply) == letter)
      ply++;
    if (ply - first > 1)
      text_append_number(tag, ply - first);
    g_string_append_c(tag, letter);
  }
}

/* Returns a letter for each position, which the caller frees, or NULL if the tag is not that. */
static char *expand(const char *tag, gsize n_positions) {
  g_autofree char *letters = g_malloc(n_positions);
  gsize n_letters = 0;
  for (; *tag != '\0'; tag++) {
    Word digits = {tag, strspn(tag, "0123456789")};
    tag += digits.length;
    guint64 count = 1;
    if ((digits.length > 0 && !word_to_number(digits, &count)) || count > n_positions - n_letters ||
        (*tag != 'w' && *tag != 'b' && *tag != UNKNOWN))
      return NULL;
    memset(letters + n_letters, *tag, count);
    n_letters += count;
  }
  return n_letters == n_positions ? g_steal_pointer(&letters) : NULL;
}

void winning_tag_apply(const Record *record, const History *history, Grader *grader) {
  guint n_positions = history_length(history) + 1;
  g_autofree char *letters = expand(record_tag(record, TAG_WINNING), n_positions);
  if (letters == NULL)
    return;
  for (guint ply = 0; ply < n_positions; ply++) {
    char proven = letter_at(history, grader, ply);
    if (proven != UNKNOWN && letters[ply] != UNKNOWN && letters[ply] != proven)
      return;
  }
  for (guint ply = 0; ply < n_positions; ply++)
    grader_set_outcome(grader, ply, outcome_of_letter(letters[ply], history_mover(history, ply)));
}
