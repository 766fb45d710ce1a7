/* What a transcript cannot show: when the engine speaks, and over what. */
#include <fcntl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include "support/dialogue.h"
#include "support/process.h"

static void test_silent_at_first(void) {
  Dialogue engine = dialogue_start("bouton");
  dialogue_expect_silence(&engine);
  dialogue_send(&engine, "isre");
  dialogue_expect_silence(&engine);
  dialogue_send(&engine, "ady\n");
  dialogue_expect(&engine, "readyok");
  dialogue_expect_silence(&engine);
  dialogue_finish(&engine);
}

static void check_held_until(const char *go, const char *release) {
  Dialogue engine = dialogue_start("bouton");
  dialogue_send(&engine, go);
  dialogue_expect(&engine, "info depth 1 score mate 11 nodes 1 time * nps * pv a2");
  dialogue_send(&engine, "query fen\nisready\n");
  dialogue_expect(&engine, "readyok");
  dialogue_expect_silence(&engine);
  dialogue_send(&engine, release);
  dialogue_expect(&engine, "bestmove a2");
  dialogue_expect(&engine, "response 3/4/5 p1");
  dialogue_expect_silence(&engine);
  dialogue_finish(&engine);
}

static void test_infinite(void) {
  check_held_until("go infinite\n", "stop\n");
}

static void test_ponder(void) {
  check_held_until("go ponder wtime 1 btime 1\n", "ponderhit\n");
}

static void test_idle_while_held(void) {
  Dialogue engine = dialogue_start("bouton");
  dialogue_send(&engine, "position fen 0/0\ngo infinite\n");
  dialogue_expect(&engine, "info depth 0 score mate 0 *");
  g_usleep(G_USEC_PER_SEC);
  g_assert_cmpfloat(dialogue_finish(&engine), <, 0.5);
}

static void test_thinking(void) {
  Dialogue engine = dialogue_start("bouton --rules grundy --threads 2");
  dialogue_send(&engine, "position fen 1000000000\ngo ponder movetime 50\nquery fen\nisready\n");
  dialogue_await(&engine, "readyok");
  dialogue_expect(&engine, "info depth 1 score cp 0 nodes * time * nps * string reached heap *");
  dialogue_send(&engine, "ponderhit\n");
  dialogue_await(&engine, "info string unproven: time ran out");
  dialogue_await(&engine, "bestmove a0a*");
  dialogue_expect(&engine, "response 1000000000 p1");
  dialogue_send(&engine, "query outcome\nisready\n");
  dialogue_expect(&engine, "readyok");
  dialogue_send(&engine, "stop\n");
  dialogue_expect(&engine, "response unknown");
  dialogue_finish(&engine);
}

static void test_script_waits_for_each_search(void) {
  const char *script = "position fen 30000\ngo\nquery nimsum\n"
                       "position fen 4000000000\ngo infinite\n";
  g_autoptr(Process) engine =
      process_run_with(NULL, &(ProcessOptions){.input = script}, "bouton --rules grundy");
  assert_status(engine, 0);
  assert_stderr(engine, "");
  g_autofree char *answers = text_find_all(engine->out, "^(?!info).+");
  assert_matches(answers, "bestmove a0a...\nresponse ...\nbestmove a0a1999999999\n");
}

static void test_quit_stops_every_search(void) {
  const char *script = "position fen 4000000000\ngo\ngo\nquit\n";
  g_autoptr(Process) engine =
      process_run_with(NULL, &(ProcessOptions){.input = script}, "bouton --rules grundy");
  assert_status(engine, 0);
  assert_stderr(engine, "");
  g_assert_cmpuint(text_count(engine->out, "search was stopped"), ==, 2);
}

static void test_full_queue_ends_infinite_search(void) {
  g_autoptr(Process) engine =
      process_start_with(NULL, &(ProcessOptions){.interactive = TRUE}, "bouton --batch");
  process_send(engine, "go infinite\n");
  g_autoptr(GString) queries = g_string_new(NULL);
  for (int i = 0; i < 10000; i++)
    g_string_append(queries, "query fen\n");
  /* The input stays open, because its end would stop the search too. */
  for (int i = 0;
       i < 10000 && !process_poll(engine) && !text_has_lines(engine->out, "response ..."); i++)
    process_send(engine, queries->str);
  assert_stdout_has(engine,
                    "info depth 1 score mate 11 nodes 1 pv a2\nbestmove a2\nresponse 3/4/5 p1");
  process_wait(engine);
  assert_status(engine, 0);
  assert_stderr(engine, "");
}

static void test_quit_with_open_input(void) {
  Dialogue engine = dialogue_start("bouton");
  dialogue_send(&engine, "go infinite\nquit\n");
  dialogue_await(&engine, "bestmove a2");
  char byte;
  g_assert_cmpint(read(engine.from, &byte, 1), ==, 0);
  dialogue_finish(&engine);
}

static void test_socket(void) {
  int ends[2];
  g_assert_cmpint(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), ==, 0);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  Dialogue engine = dialogue_start_on("bouton", ends[0], ends[1]);
  dialogue_send(&engine, "go\n");
  dialogue_await(&engine, "bestmove a2");
  dialogue_finish(&engine);
}

static void test_terminal(void) {
  int ours = posix_openpt(O_RDWR | O_NOCTTY);
  g_assert_true(ours >= 0 && grantpt(ours) == 0 && unlockpt(ours) == 0);
  Dialogue engine = dialogue_start_on("bouton", ours, open(ptsname(ours), O_RDWR | O_NOCTTY));
  dialogue_expect(&engine, "Bouton * help *");
  dialogue_send(&engine, "go\n");
  dialogue_expect(&engine, "go");
  dialogue_await(&engine, "bestmove a2");
  dialogue_finish(&engine);
}

static void test_labels_stream(void) {
  Dialogue solver = dialogue_start("bouton solve --file - --json");
  dialogue_send(&solver, "3 4 5\n");
  dialogue_expect(&solver, "{\"position\":\"3/4/5 p1\",*}");
  dialogue_finish(&solver);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/timing/speaks-only-when-a-whole-line-asks", test_silent_at_first);
  g_test_add_func("/timing/infinite-answers-isready-and-waits-for-stop", test_infinite);
  g_test_add_func("/timing/ponder-waits-for-ponderhit", test_ponder);
  g_test_add_func("/timing/infinite-in-a-finished-game-is-idle", test_idle_while_held);
  g_test_add_func("/timing/thinking-leaves-it-free-to-answer", test_thinking);
  g_test_add_func("/timing/a-script-waits-for-each-search-and-its-end-stops-one",
                  test_script_waits_for_each_search);
  g_test_add_func("/timing/quit-stops-every-search-before-it", test_quit_stops_every_search);
  g_test_add_func("/timing/a-full-queue-ends-an-infinite-search",
                  test_full_queue_ends_infinite_search);
  g_test_add_func("/timing/quit-needs-no-end-of-input", test_quit_with_open_input);
  g_test_add_func("/timing/works-over-a-socket", test_socket);
  g_test_add_func("/timing/greets-at-a-terminal", test_terminal);
  g_test_add_func("/timing/solve-answers-each-line-of-a-pipe", test_labels_stream);
  return g_test_run();
}
