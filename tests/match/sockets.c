/* Every adapter can use a listening engine in place of a command. */
#include "match/results.h"
#include "support/daemon.h"

static void test_match_plays_over_a_socket(gconstpointer listen) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = daemon_start(scratch, listen, "--skill 0 --seed 1");
  g_autofree char *address = daemon_address(daemon);
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match bouton -engine 'cmd=%s' name=Far -misere -concurrency 3", address);
  assert_stdout_has(match, "bouton against Far: ... won, ... lost");
  assert_stdout_has(match, "   2  Far ...%         0 ...");
  wait_until(daemon_count_engines(daemon) == 0);

  g_autofree char *command = text_find_all(match->out, "Ask it again: (.*)");
  scratch_write(scratch, "ask", command);
  g_autoptr(Process) asked = process_run_ok(scratch, "sh ask");
  assert_stdout_has(asked, "bestmove ...");
}

static void test_checker_and_terminal_game_use_a_socket(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  G_GNUC_UNUSED g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "");
  g_autoptr(Process) check = process_run_ok(scratch, "bouton-check -- unix:socket");
  g_assert_cmpuint(text_count(check->out, "^not ok|SKIP"), ==, 0);
  assert_stdout_has(check, "ok 10 - exits on quit");
  g_autoptr(Process) play = process_run_with(scratch, &(ProcessOptions){.input = "a1\n"},
                                             "bouton-play --engine unix:socket 2");
  assert_stdout_has(play, "unix:socket plays a1 ...");
}

static void test_refused_connections_lower_the_concurrency(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  G_GNUC_UNUSED g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "--max-clients 2");
  g_autoptr(Process) match = process_run_ok(
      scratch,
      "bouton-match unix:socket 'bouton --skill 0 --seed 1' -rounds 20 -concurrency 6 -csv");
  assert_standings(match, "name,wins,forfeits\nunix:socket,40,0\nbouton --skill 0 --seed 1,0,0\n");
  assert_stderr_has(match, "bouton-match: unix:socket ...--max-clients...-concurrency ...");
}

static void test_absent_daemon_stops_the_match(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run(scratch, "bouton-match unix:socket bouton bouton -skip-broken");
  assert_status(match, 1);
  assert_stderr(match, "bouton-match: unix:socket could not be reached: No such file...\n");
}

/* The script holds its first `go` back until the daemon has closed the
 * waiting opponent's connection. */
static void test_idle_connection_is_opened_again(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "--idle-timeout 1");
  scratch_write(scratch, "book", "2/2\n");
  scratch_write(scratch, "slow",
                "while read -r line; do\n"
                "  case $line in go*) [ -e slept ] || { touch slept; sleep 1.3; } ;; esac\n"
                "  echo \"$line\"\n"
                "done | bouton\n");
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match 'sh slow' unix:socket -each tc=60 -rounds 1 -openings file=book -csv");
  assert_standings(match, "name,wins,forfeits\nsh slow,1,0\nunix:socket,1,0\n");
  process_poll(daemon);
  assert_stderr_has(daemon, "bouton: client 1 was closed for being idle...");
}

static void test_person_may_think_past_the_idle_timeout(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "--idle-timeout 1");
  g_autoptr(Process) play = process_start_with(scratch, &(ProcessOptions){.interactive = TRUE},
                                               "bouton-play --engine unix:socket 2");
  wait_while_running(daemon, text_has_lines(daemon->err, "...client 1 was closed..."));
  process_send(play, "a1\n");
  process_wait(play);
  assert_status(play, 0);
  assert_stdout_has(play, "unix:socket plays a1 ...");
}

/* socat gives each connection a fake engine of its own, and closes it when that engine dies. */
static void test_connection_dropped_during_go_is_a_crash(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) server =
      process_start(scratch, "socat -d -d -t 0 UNIX-LISTEN:socket,fork 'EXEC:fake-engine crash'");
  wait_while_running(server, text_has_lines(server->err, "...listening on..."));
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match bouton unix:socket -rounds 2 -csv");
  assert_standings(match, "name,games,abandoned\nbouton,4,0\nunix:socket,4,4\n");
}

static void test_keys_that_need_a_process_are_refused(void) {
  static const char *const keys[] = {"args=x", "arg=x", "dir=.", "memory=100", "stderr=log"};
  g_autoptr(Scratch) scratch = scratch_new();
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autoptr(Process) match =
        process_run(scratch, "bouton-match bouton -engine cmd=unix:socket %s", keys[i]);
    assert_status(match, 2);
    assert_stderr_has(match, "bouton-match: ... needs a process, and 'unix:socket' is a socket");
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_data_func("/sockets/a-match-plays-over-a-unix-socket", "'unix:a socket, (odd)'",
                       test_match_plays_over_a_socket);
  g_test_add_data_func("/sockets/a-match-plays-over-tcp", "tcp:0", test_match_plays_over_a_socket);
  g_test_add_func("/sockets/the-checker-and-the-terminal-game-use-a-socket",
                  test_checker_and_terminal_game_use_a_socket);
  g_test_add_func("/sockets/refused-connections-lower-the-concurrency",
                  test_refused_connections_lower_the_concurrency);
  g_test_add_func("/sockets/an-absent-daemon-stops-the-match", test_absent_daemon_stops_the_match);
  g_test_add_func("/sockets/an-idle-connection-is-opened-again",
                  test_idle_connection_is_opened_again);
  g_test_add_func("/sockets/a-person-may-think-past-the-idle-timeout",
                  test_person_may_think_past_the_idle_timeout);
  g_test_add_func("/sockets/a-connection-dropped-during-go-is-a-crash",
                  test_connection_dropped_during_go_is_a_crash);
  g_test_add_func("/sockets/keys-that-need-a-process-are-refused",
                  test_keys_that_need_a_process_are_refused);
  return g_test_run();
}
