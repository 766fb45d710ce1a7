#include "play/game.h"

#include <stdio.h>

#include "play/console.h"
#include "solve/explain.h"
#include "solve/grade.h"
#include "solve/skill.h"

/* A second or so. */
#define PATIENT_EFFORT (50 * GRADE_NODES)

typedef struct {
  const Sitting *sitting;
  History *history;
  Console console;
  Grader grader;
  gboolean waiting, stuck, done;
} Game;

static gboolean is_persons_turn(const Game *game) {
  return game->history->position.side == game->sitting->person;
}

static Solver *solver_of(Game *game) {
  Solver *solver = grader_solver(&game->grader, &game->history->rules);
  effort_begin(solver_effort(solver), PATIENT_EFFORT, EFFORT_UNLIMITED);
  return solver;
}

/* "a2 (take 2 from heap a, leaving 1)" */
static char *describe(const Position *position, const Move *move) {
  GString *text = g_string_new(NULL);
  move_write(move, text);
  text_append(text, " (");
  explain_move(position, move, text);
  return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static void tell_turning_point(Game *game) {
  History *history = game->history;
  guint end = history->ply, ply = end;
  grader_run(&game->grader, history, PATIENT_EFFORT);
  while (ply > 0 && grader_grade(&game->grader, ply - 1) != GRADE_MISTAKE &&
         grader_outcome(&game->grader, ply - 1) != OUTCOME_UNKNOWN)
    ply--;
  if (ply == 0 || grader_outcome(&game->grader, ply - 1) == OUTCOME_UNKNOWN) {
    puts(ply == 0 ? "The game never turned: the winner was winning from the start."
                  : "Where the game turned is too hard to tell.");
    return;
  }
  history_go_to(history, --ply);
  Verdict verdict;
  solver_solve(solver_of(game), &history->position, &verdict);
  g_autoptr(GString) position = g_string_new(NULL), right = g_string_new(NULL);
  position_write(&history->position, position);
  move_write(&verdict.move, right);
  Word played = history_move(history, ply);
  printf("The game turned at move %u: in %.200s, %s played %.*s, where %s wins.\n", ply / 2 + 1,
         position->str, is_persons_turn(game) ? "you" : game->sitting->name, (int)played.length,
         played.text, right->str);
  history_go_to(history, end);
}

static void on_engine_reply(const char *text, const char *fault, gpointer data) {
  Game *game = data;
  game->waiting = FALSE;
  game->stuck = fault != NULL;
  if (game->stuck)
    console_say(&game->console, TONE_BAD, "%s %s.", game->sitting->name, fault);
  if (text == NULL)
    return;
  Move move;
  move_parse(&move, word_of(text), NULL);
  g_autofree char *description = describe(&game->history->position, &move);
  printf("%s plays %s.\n", game->sitting->name, description);
  history_play(game->history, word_of(text), NULL);
}

static void await_engine(Game *game) {
  for (game->waiting = TRUE; game->waiting;)
    g_main_context_iteration(NULL, TRUE);
}

/* Lets the engine move if it is to, and shows how things then stand. */
static void carry_on(Game *game) {
  History *history = game->history;
  game->stuck = FALSE;
  if (!is_persons_turn(game) && !history_is_over(history)) {
    if (history->ply == 0)
      console_draw(&game->console, &history->position);
    (void)fflush(stdout);
    opponent_ask(game->sitting->opponent, history, game->sitting->skill, on_engine_reply, game);
    await_engine(game);
  }
  if (game->stuck)
    return;
  console_draw(&game->console, &history->position);
  if (!history_is_over(history))
    return;
  gboolean won = rules_winner(&history->rules, &history->position) == game->sitting->person;
  console_say(&game->console, won ? TONE_GOOD : TONE_BAD, won ? "You win." : "You lose.");
  tell_turning_point(game);
}

static void run_hint(Game *game) {
  Verdict verdict;
  solver_solve(solver_of(game), &game->history->position, &verdict);
  if (verdict.move.n_takes == 0) {
    puts("No move is left.");
    return;
  }
  g_autofree char *description = describe(&game->history->position, &verdict.move);
  printf("%s %s.\n",
         verdict.outcome == OUTCOME_WIN    ? "A winning move is"
         : verdict.outcome == OUTCOME_LOSS ? "No move wins against perfect play. Try"
                                           : "This is too hard to solve. Try",
         description);
}

static void run_why(Game *game) {
  g_autoptr(GString) text = g_string_new(NULL);
  explain_position(solver_of(game), &game->history->position, text);
  (void)fputs(text->str, stdout);
}

static void run_undo(Game *game) {
  History *history = game->history;
  guint back = is_persons_turn(game) ? 2 : 1;
  if (history->ply < back) {
    puts("You have no move to take back.");
    return;
  }
  history_go_to(history, history->ply - back);
  carry_on(game);
}

static void run_new(Game *game) {
  history_go_to(game->history, 0);
  carry_on(game);
}

typedef struct {
  Move plain, compound; /* the first of each kind that has been seen */
  guint n_seen;
} Examples;

static gboolean note_example(const Move *move, gpointer data) {
  Examples *examples = data;
  Move *kind = move->split > 0 || move->n_takes > 1 ? &examples->compound : &examples->plain;
  if (kind->n_takes == 0)
    *kind = *move;
  return ++examples->n_seen < 100;
}

static void show_examples(const History *history) {
  Examples examples = {0};
  rules_each_move(&history->rules, &history->position, note_example, &examples);
  const Move *const moves[] = {&examples.plain, &examples.compound};
  for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
    g_autofree char *description = describe(&history->position, moves[i]);
    if (moves[i]->n_takes > 0)
      printf("Type a move like %s.\n", description);
  }
}

static void run_help(Game *game) {
  show_examples(game->history);
  puts("hint shows a good move, and why the reasoning.\n"
       "undo takes your move back, new starts again from the same heaps, and quit leaves.");
}

static void run_quit(Game *game) {
  game->done = TRUE;
}

static void run_move(Game *game, const char *line) {
  g_autoptr(GString) move = g_string_new(line);
  g_string_replace(move, " ", "", 0);
  g_autoptr(GError) error = NULL;
  if (history_is_over(game->history)) {
    game->done = !game->console.interactive; /* a script may hold more moves than the game */
    puts("The game is over.");
  } else if (game->stuck && move->len > 0) {
    puts("It is the engine's turn.");
  } else if (move->len == 0) {
    if (game->stuck)
      carry_on(game);
  } else if (g_regex_match_simple("\\d +\\d", line, G_REGEX_RAW, 0)) {
    console_say(&game->console, TONE_BAD, "Each number needs its heap's letter before it.");
    show_examples(game->history);
  } else if (history_play(game->history, word_of(move->str), &error)) {
    carry_on(game);
  } else {
    console_say(&game->console, TONE_BAD, "You cannot play %s: %s.", QUOTED(word_trimmed(line)),
                error->message);
  }
}

static void obey(Game *game, const char *line) {
  static const struct {
    const char *name;
    void (*run)(Game *game);
  } commands[] = {{"hint", run_hint}, {"why", run_why},   {"undo", run_undo},
                  {"new", run_new},   {"help", run_help}, {"?", run_help},
                  {"quit", run_quit}, {"exit", run_quit}, {"q", run_quit}};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (word_is(word_trimmed(line), commands[i].name)) {
      commands[i].run(game);
      return;
    }
  }
  run_move(game, line);
}

static void begin(Game *game) {
  const Sitting *sitting = game->sitting;
  opponent_check(sitting->opponent, game->history, sitting->skill, on_engine_reply, game);
  await_engine(game);
  game->done = game->stuck;
  if (game->done)
    return;
  if (sitting->skill < SKILL_PERFECT &&
      !handshake_has_option(opponent_handshake(sitting->opponent), "Skill Level"))
    printf("%s has no Skill Level, so --skill changes nothing.\n", sitting->name);
  g_autoptr(GString) rules = g_string_new(NULL);
  rules_describe(&game->history->rules, rules);
  g_string_replace(rules, ". ", ".\n", 0);
  puts(rules->str);
  show_examples(game->history);
  puts("Type help for more.");
  carry_on(game);
}

gboolean game_play(const Sitting *sitting, History *history) {
  Game game = {.sitting = sitting, .history = history};
  console_init(&game.console);
  begin(&game);
  while (!game.done) {
    const char *prompt = history_is_over(history) ? "new, undo or quit: "
                         : game.stuck             ? "Enter restarts the engine; or undo or quit: "
                                                  : "Your move: ";
    g_autofree char *line = console_read(&game.console, prompt);
    obey(&game, line != NULL ? line : "quit");
  }
  console_clear(&game.console);
  grader_clear(&game.grader);
  return !game.stuck;
}
