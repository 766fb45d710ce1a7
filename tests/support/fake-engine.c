/* A Nim engine that plays perfectly, apart from the flaws named on its command line. The tests use
 * it to see how the adapters treat an engine that misbehaves. It has no options.
 *
 * Usage: fake-engine [one-in=N] [FLAW...]
 *
 * These flaws show on `go`. With one-in=N, each shows in only about one position of N. A hash of
 * the position decides which, so every run of a test sees the same faults.
 *
 *   babble   writes a line that never ends
 *   cheat    plays an illegal move, taking 999 objects
 *   close    closes its standard output, and hangs
 *   crash    writes "last words" to standard error, and dies by SIGKILL
 *   hang     never answers or reads again
 *   late     holds its move back until `stop`
 *
 * These show every time.
 *
 *   blanks   ends `ugiok`, `uciok` and `bestmove` with a space and a carriage return
 *   deaf     stops reading after its second `isready`, so that its input pipe fills up
 *   forget   ignores the moves in a `position` command
 *   hog      uses 200 MiB of memory for each move
 *   liar     answers "true" to every query, where otherwise it answers none
 *   mute     hangs at once, before the handshake
 *   noisy    writes 200 kB to standard error before each move, which is more than a pipe holds
 *   parent   starts a child process that never exits
 *   slow     takes 0.3 seconds over each move, whatever its clock says
 *   stay     does not exit on `quit` or at the end of its input
 *   twice    sends each `bestmove` twice
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "game/notation.h"
#include "solve/solver.h"

#define ONE_IN_PREFIX "one-in="
#define POSITION_PREFIX "position fen "

typedef struct {
  const char *const *flaws;
  guint one_in;
  Solver *solver;
  Position position;
  guint position_hash; /* of the last `position` command */
  guint isready_count;
  gboolean awaits_stop; /* a move is being held back */
} FakeEngine;

static gboolean has_flaw(const FakeEngine *engine, const char *flaw) {
  return g_strv_contains(engine->flaws, flaw);
}

/* Whether a flaw that obeys one-in=N shows in the current position. */
static gboolean shows_flaw_now(const FakeEngine *engine, const char *flaw) {
  Random random = {engine->position_hash ^ g_str_hash(flaw)};
  return has_flaw(engine, flaw) && random_next(&random) % engine->one_in == 0;
}

G_NORETURN static void hang(void) {
  for (;;)
    pause();
}

static const char *line_end(const FakeEngine *engine) {
  return has_flaw(engine, "blanks") ? " \r\n" : "\n";
}

static void send_best_move(FakeEngine *engine) {
  Verdict verdict;
  solver_solve(engine->solver, &engine->position, &verdict);
  if (shows_flaw_now(engine, "cheat"))
    verdict.move.takes[0].amount = 999;
  g_autoptr(GString) move = g_string_new(NULL);
  move_write(&verdict.move, move);
  printf("bestmove %s%s", move->str, line_end(engine));
  if (has_flaw(engine, "twice"))
    printf("bestmove %s\n", move->str);
}

static void handle_go(FakeEngine *engine) {
  if (shows_flaw_now(engine, "crash")) {
    (void)fputs("last words\n", stderr);
    (void)raise(SIGKILL);
  }
  if (shows_flaw_now(engine, "hang"))
    hang();
  if (shows_flaw_now(engine, "close")) {
    close(STDOUT_FILENO);
    hang();
  }
  if (shows_flaw_now(engine, "babble")) {
    for (;;)
      (void)fputs("a line without end ", stdout);
  }
  if (has_flaw(engine, "noisy")) {
    for (int i = 0; i < 2000; i++)
      (void)fprintf(stderr, "%0100d\n", i);
  }
  if (has_flaw(engine, "hog"))
    g_free(g_strnfill(200 << 20, 'x'));
  if (has_flaw(engine, "slow"))
    g_usleep(300 * G_TIME_SPAN_MILLISECOND);
  engine->awaits_stop = shows_flaw_now(engine, "late");
  if (!engine->awaits_stop)
    send_best_move(engine);
}

static void handle_position(FakeEngine *engine, char *line) {
  engine->position_hash = g_str_hash(line);
  char *moves = strstr(line, " moves");
  if (has_flaw(engine, "forget") && moves != NULL)
    *moves = '\0';
  notation_parse_position(solver_rules(engine->solver), &engine->position,
                          line + strlen(POSITION_PREFIX), NULL);
}

static void handle_isready(FakeEngine *engine) {
  puts("readyok");
  if (has_flaw(engine, "deaf") && ++engine->isready_count == 2) {
    (void)fflush(stdout);
    hang();
  }
}

static void handle_command(FakeEngine *engine, char *line) {
  if (g_str_equal(line, "ugi") || g_str_equal(line, "uci")) {
    /* The web tests check that this name is shown as text, and not run as HTML. */
    puts("id name <img src=x onerror=alert(1)>Fake");
    printf("%sok%s", line, line_end(engine));
  } else if (g_str_equal(line, "isready")) {
    handle_isready(engine);
  } else if (g_str_has_prefix(line, POSITION_PREFIX)) {
    handle_position(engine, line);
  } else if (g_str_has_prefix(line, "go")) {
    handle_go(engine);
  } else if (g_str_equal(line, "stop") && engine->awaits_stop) {
    engine->awaits_stop = FALSE;
    send_best_move(engine);
  } else if (g_str_has_prefix(line, "query") && has_flaw(engine, "liar")) {
    puts("response true");
  }
}

int main(int argc, char **argv) {
  Rules rules;
  rules_init(&rules);
  g_autoptr(Solver) solver = solver_new(&rules);
  FakeEngine engine = {.flaws = (const char *const *)argv + 1, .one_in = 1, .solver = solver};
  if (argc > 1 && g_str_has_prefix(argv[1], ONE_IN_PREFIX))
    engine.one_in = (guint)g_ascii_strtoull(argv[1] + strlen(ONE_IN_PREFIX), NULL, 10);
  if (has_flaw(&engine, "mute"))
    hang();
  if (has_flaw(&engine, "parent") && fork() == 0)
    hang();

  g_autofree char *line = NULL;
  gsize capacity = 0;
  while (getline(&line, &capacity, stdin) > 0 && !g_str_equal(line, "quit\n")) {
    handle_command(&engine, g_strchomp(line));
    (void)fflush(stdout);
  }
  if (has_flaw(&engine, "stay"))
    hang();
  position_clear(&engine.position);
  return 0;
}
