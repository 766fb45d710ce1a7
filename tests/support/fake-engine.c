/* An engine that plays perfectly, apart from its flaws: fake-engine [one-in=N] FLAW...
 * Flaws in answering `go` strike in one game of N, picked by the position so that runs repeat. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "game/notation.h"
#include "solve/solver.h"

typedef struct {
  const char *const *flaws;
  guint one_in;
  Solver *solver;
  Position position;
  guint dice;
  gboolean owes_move;
} Fake;

static gboolean has(const Fake *fake, const char *flaw) {
  return g_strv_contains(fake->flaws, flaw);
}

static gboolean strikes(const Fake *fake, const char *flaw) {
  Random random = {fake->dice ^ g_str_hash(flaw)};
  return has(fake, flaw) && random_next(&random) % fake->one_in == 0;
}

G_NORETURN static void hang(void) {
  for (;;)
    pause();
}

static void answer(Fake *fake) {
  Verdict verdict;
  solver_solve(fake->solver, &fake->position, &verdict);
  if (strikes(fake, "cheat"))
    verdict.move.takes[0].amount = 999;
  g_autoptr(GString) move = g_string_new(NULL);
  move_write(&verdict.move, move);
  printf("bestmove %s%s\n", move->str, has(fake, "blanks") ? " \r" : "");
  if (has(fake, "twice"))
    printf("bestmove %s\n", move->str);
}

static void go(Fake *fake) {
  if (strikes(fake, "crash")) {
    (void)fputs("last words\n", stderr);
    (void)raise(SIGKILL);
  }
  if (strikes(fake, "hang"))
    hang();
  if (strikes(fake, "close")) {
    close(STDOUT_FILENO);
    hang();
  }
  while (strikes(fake, "babble"))
    (void)fputs("a line without end ", stdout);
  for (int i = 0; has(fake, "noisy") && i < 2000; i++)
    (void)fprintf(stderr, "%0100d\n", i);
  if (has(fake, "hog"))
    g_free(g_strnfill(200 << 20, 'x'));
  if (has(fake, "slow"))
    g_usleep(300 * G_TIME_SPAN_MILLISECOND);
  fake->owes_move = strikes(fake, "late");
  if (!fake->owes_move)
    answer(fake);
}

static void obey(Fake *fake, char *line) {
  if (g_str_equal(line, "ugi") || g_str_equal(line, "uci")) {
    puts("id name <img src=x onerror=alert(1)>Fake");
    printf("%sok%s\n", line, has(fake, "blanks") ? " \r" : "");
  } else if (g_str_equal(line, "isready")) {
    puts("readyok");
  } else if (g_str_has_prefix(line, "position fen ")) {
    fake->dice = g_str_hash(line);
    if (has(fake, "forget") && strstr(line, " moves") != NULL)
      *strstr(line, " moves") = '\0';
    notation_read_position(solver_rules(fake->solver), &fake->position,
                           line + strlen("position fen "), NULL);
  } else if (g_str_has_prefix(line, "go")) {
    go(fake);
  } else if (g_str_equal(line, "stop") && fake->owes_move) {
    fake->owes_move = FALSE;
    answer(fake);
  } else if (g_str_has_prefix(line, "query") && has(fake, "liar")) {
    puts("response true");
  }
}

int main(int argc, char **argv) {
  Rules rules;
  rules_init(&rules);
  g_autoptr(Solver) solver = solver_new(&rules);
  Fake fake = {.flaws = (const char *const *)argv, .one_in = 1, .solver = solver};
  if (argc > 1 && g_str_has_prefix(argv[1], "one-in="))
    fake.one_in = (guint)g_ascii_strtoull(argv[1] + strlen("one-in="), NULL, 10);
  if (has(&fake, "mute") || (has(&fake, "parent") && fork() == 0))
    hang();

  g_autofree char *line = NULL;
  for (gsize size = 0; getline(&line, &size, stdin) > 0 && !g_str_equal(line, "quit\n");) {
    obey(&fake, g_strchomp(line));
    (void)fflush(stdout);
    if (has(&fake, "deaf") && g_str_equal(line, "isready") && fake.dice++ > 0)
      hang();
  }
  if (has(&fake, "stay"))
    hang();
  position_clear(&fake.position);
  return 0;
}
