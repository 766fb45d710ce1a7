#include "match/html/kept-game.h"

#include "match/html/public-text.h"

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

void kept_game_set_result(KeptGame *game, const Record *record, const SiteNames *names) {
  game->has_winner = record_winner(record, &game->winner);
  game->termination = game->has_winner ? record_termination(record) : TERMINATION_NORMAL;
  if (game->termination == TERMINATION_NORMAL)
    return;
  /* Our own comments begin with the loser's name, which the page shows anyway. */
  g_autofree char *prefix = g_strconcat(game->players[side_other(game->winner)]->name, " ", NULL);
  const char *comment = record->comment->str;
  /* A name that is anywhere else, or was changed to fit a comment, could not be cut out. */
  if (!g_str_has_prefix(comment, prefix) &&
      (site_names_is_private(names, game->players[SIDE_P1]->name) ||
       site_names_is_private(names, game->players[SIDE_P2]->name)))
    return;
  game->reason = public_reason(comment + (g_str_has_prefix(comment, prefix) ? strlen(prefix) : 0));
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
