#include "match/html/kept-game.h"

KeptGame *kept_game_new(void) {
  return g_atomic_rc_box_new0(KeptGame);
}

static void kept_game_clear(gpointer data) {
  KeptGame *game = data;
  g_free(game->reason);
  rules_clear(&game->rules);
  g_free(game->text);
  g_free(game->outcomes);
}

void kept_game_unref(gpointer game) {
  g_atomic_rc_box_release_full(game, kept_game_clear);
}

/* Returns what the loser of a forfeited game did, or "" if that may not be fit to publish. */
static char *public_reason(const Record *record, const char *loser) {
  const char *reason = record_tag(record, TAG_FORFEIT), *comment = record->comment->str;
  Termination termination = record_termination(record);
  /* With no such tag there is only the comment. After these two it tells of a move or a time, and
   * after the others of the organizer's machine. */
  if (*reason == '\0' && g_str_has_prefix(comment, loser) &&
      strpbrk(comment + strlen(loser), "/\\\n") == NULL &&
      (termination == TERMINATION_ILLEGAL_MOVE || termination == TERMINATION_TIME_FORFEIT))
    reason = text_skip_blanks(comment + strlen(loser));
  return text_printable(word_of(reason), MAX_FORFEIT_TAG_BYTES);
}

void kept_game_set_result(KeptGame *game, const Record *record) {
  game->has_winner = record_winner(record, &game->winner);
  game->termination = game->has_winner ? record_termination(record) : TERMINATION_NORMAL;
  if (game->termination == TERMINATION_NORMAL)
    return;
  game->reason = public_reason(record, game->players[side_other(game->winner)]->name);
}

void kept_game_set_moves(KeptGame *game, const History *history, const Rules *rules,
                         const Grader *grader) {
  game->n_moves = history_length(history);
  for (guint ply = 0; ply < game->n_moves; ply++)
    game->n_mistakes[history_mover(history, ply)] += grader_grade(grader, ply) == GRADE_MISTAKE;
  if (history->position.n_heaps > MAX_REPLAY_HEAPS || history->moves->len > MAX_REPLAY_BYTES)
    return;
  rules_copy(&game->rules, rules);
  g_autoptr(GString) text = g_string_new(NULL);
  history_write(history, game->n_moves, text);
  game->text = g_strdup(text->str);
  if (game->n_moves == 0)
    return;
  game->outcomes = g_new(guint8, game->n_moves + 1);
  for (guint ply = 0; ply <= game->n_moves; ply++)
    game->outcomes[ply] = (guint8)grader_outcome(grader, ply);
}
