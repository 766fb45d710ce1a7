/* A game is stored only if its result is the engines' own doing. Here the host is at fault: it is
 * short of descriptors, processes or memory, or one of the match's outputs blocks. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "match/results.h"

#define LOPSIDED "bouton-match bouton 'bouton --skill 0 --seed 1' -csv -pgnout games.pgn"

/* The first user id of a range that no account on a test machine is likely to have. */
#define SPARE_USER_IDS 3000000

static void test_few_descriptors_lower_the_concurrency(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_run_with(scratch, &(ProcessOptions){.max_open_files = 64},
                                              LOPSIDED " -rounds 100 -concurrency 16");
  assert_status(match, 0);
  assert_standings(match, "name,wins,forfeits\nbouton,200,0\nbouton --skill 0 --seed 1,0,0\n");
  assert_stderr_has(match, "bouton-match: ...too few open files...goes on at -concurrency ...");
  g_assert_cmpuint(pgn_count_distinct(scratch, "games.pgn", "Game"), ==, 200);
}

static void test_idle_engines_make_room_for_a_large_field(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_with(scratch, &(ProcessOptions){.max_open_files = 24},
                       "bouton-match bouton bouton bouton bouton bouton bouton -rounds 1 "
                       "-skip-broken -pgnout games.pgn");
  assert_status(match, 0);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "Termination \"normal\""), ==, 30);
}

static void test_too_few_descriptors_for_one_game_stop_the_match(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_with(scratch, &(ProcessOptions){.max_open_files = 14}, LOPSIDED " -rounds 2");
  assert_status(match, 1);
  assert_stderr_has(match, "bouton-match: ...could not start: ...too few open files...");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 0);

  g_autoptr(Process) resumed = process_run_ok(scratch, LOPSIDED " -rounds 2 -resume");
  assert_standings(resumed, "name,wins,forfeits\nbouton,4,0\nbouton --skill 0 --seed 1,0,0\n");
}

/* The limit on processes counts all of a user's, and does not bind root. So this runs the match as
 * a user who has no others, from a copy that any user may read. Returns NULL after marking a skip.
 */
static Process *run_with_few_processes(const Scratch *scratch, guint limit, const char *arguments) {
  if (skip_if_sanitized())
    return NULL;
  if (geteuid() != 0) {
    g_test_skip("only root can become a user with no other processes");
    return NULL;
  }
  run_ok(scratch, "cp '%s/bouton' '%s/bouton-match' .", BUILD_ROOT, BUILD_ROOT);
  run_ok(scratch, "chmod -R a+rX .");
  return process_run(scratch, "prlimit --nproc=%u setpriv --reuid=%d ./bouton-match -csv %s", limit,
                     SPARE_USER_IDS + getpid(), arguments);
}

static void test_few_processes_lower_the_concurrency(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  /* The script needs a process of its own, and exits with an error if it cannot have one. */
  g_autoptr(Process) match =
      run_with_few_processes(scratch, 40,
                             "bouton -engine cmd=sh \"args=-c 'cat | ./bouton --skill 0 --seed "
                             "1'\" name=Script -rounds 50 "
                             "-concurrency 16");
  if (match == NULL)
    return;
  assert_status(match, 0);
  assert_standings(match, "name,games,forfeits\nbouton,100,0\nScript,100,0\n");
  assert_stderr_has(
      match,
      "bouton-match: ...too few processes (see ulimit -u and -v)...goes on at -concurrency ...");
}

static void test_too_few_processes_for_one_game_stop_the_match(gconstpointer limit) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      run_with_few_processes(scratch, GPOINTER_TO_UINT(limit), "bouton bouton -rounds 2");
  if (match == NULL)
    return;
  assert_status(match, 1);
  assert_stderr_has(match, "bouton-match: ...too few processes...");
  g_assert_cmpuint(text_count(match->out, "bouton"), ==, 0);
}

static void test_inherited_memory_limit_is_not_the_engines_fault(void) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_with(scratch, &(ProcessOptions){.max_memory_bytes = 180 << 20},
                       "bouton-match bouton 'fake-engine hog' -rounds 1 -pgnout games.pgn");
  assert_status(match, 1);
  assert_stderr_has(match, "bouton-match: game 1 cannot be played: ...too little memory...");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 0);
}

/* The script dies of SIGTERM when it is asked to move, and leaves the file `asked` just before. */
static Process *start_match_with_terminated_engine(const Scratch *scratch) {
  scratch_write(scratch, "bot.sh",
                "while read -r command rest; do case $command in\n"
                "  ugi) echo ugiok ;;\n"
                "  isready) echo readyok ;;\n"
                "  go) echo yes >asked; kill -TERM $$ ;;\n"
                "esac; done\n");
  scratch_write(scratch, "asked", "");
  return process_start(scratch,
                       "bouton-match 'sh bot.sh' bouton -rounds 1 -games 1 -pgnout games.pgn");
}

static void test_shutdown_that_reaches_an_engine_first_is_no_forfeit(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = start_match_with_terminated_engine(scratch);
  wait_until(scratch_count(scratch, "asked", "yes") > 0);
  process_wait_for(match, 0.1);
  process_signal(match, SIGTERM);
  wait_until(process_poll(match));
  assert_status(match, 1);
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 0);
}

static void test_engine_that_is_terminated_alone_forfeits(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = start_match_with_terminated_engine(scratch);
  wait_until(process_poll(match));
  assert_status(match, 0);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "Termination \"abandoned\""), ==, 1);
}

/* Makes a FIFO that is full, so that the next write to it blocks. Returns its reading end. */
static int make_full_fifo(const Scratch *scratch, const char *name) {
  g_autofree char *path = scratch_path(scratch, name);
  g_assert_cmpint(mkfifo(path, 0600), ==, 0);
  int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
  char blank_lines[4096];
  memset(blank_lines, '\n', sizeof blank_lines);
  while (write(fd, blank_lines, sizeof blank_lines) > 0) {
  }
  return fd;
}

static gboolean drain(int fd, Process *writer) {
  char text[65536];
  while (read(fd, text, sizeof text) > 0) {
  }
  return process_poll(writer);
}

/* `output` is the end of a command line that sends one output to the file `blocked`. It stays
 * blocked for longer than a move may take. Meanwhile only the engine that really is late may
 * forfeit. */
static void test_blocked_output_changes_no_result(gconstpointer output) {
  g_autoptr(Scratch) scratch = scratch_new();
  int fifo = make_full_fifo(scratch, "blocked");
  g_autoptr(Process) match = process_start(
      scratch,
      "sh -c \"exec bouton-match bouton fake-engine -engine cmd=fake-engine args=slow name=Late "
      "st=0.05 -each st=0.5 -rounds 3 -concurrency 6 -ratinginterval 1 -csv %s\"",
      (const char *)output);
  process_wait_for(match, 0.8);
  wait_until(drain(fifo, match));
  close(fifo);
  assert_status(match, 0);
  assert_standings(match, "name,games,forfeits\n...,12,0\n...,12,0\nLate,12,12\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/host/few-descriptors-lower-the-concurrency",
                  test_few_descriptors_lower_the_concurrency);
  g_test_add_func("/host/idle-engines-make-room-for-a-large-field",
                  test_idle_engines_make_room_for_a_large_field);
  g_test_add_func("/host/too-few-descriptors-for-one-game-stop-the-match-resumably",
                  test_too_few_descriptors_for_one_game_stop_the_match);
  g_test_add_func("/host/few-processes-lower-the-concurrency",
                  test_few_processes_lower_the_concurrency);
  g_test_add_data_func("/host/no-spare-process-stops-the-match", GUINT_TO_POINTER(1),
                       test_too_few_processes_for_one_game_stop_the_match);
  g_test_add_data_func("/host/too-few-processes-for-one-game-stop-the-match", GUINT_TO_POINTER(5),
                       test_too_few_processes_for_one_game_stop_the_match);
  g_test_add_func("/host/an-inherited-memory-limit-is-not-the-engines-fault",
                  test_inherited_memory_limit_is_not_the_engines_fault);
  g_test_add_func("/host/a-shutdown-that-reaches-an-engine-first-is-no-forfeit",
                  test_shutdown_that_reaches_an_engine_first_is_no_forfeit);
  g_test_add_func("/host/an-engine-that-is-terminated-alone-forfeits",
                  test_engine_that_is_terminated_alone_forfeits);
  g_test_add_data_func("/host/blocked-progress-changes-no-result", "2>blocked",
                       test_blocked_output_changes_no_result);
  g_test_add_data_func("/host/a-blocked-pgn-file-changes-no-result", "-pgnout blocked",
                       test_blocked_output_changes_no_result);
  g_test_add_data_func("/host/a-blocked-log-changes-no-result", "-log blocked",
                       test_blocked_output_changes_no_result);
  return g_test_run();
}
