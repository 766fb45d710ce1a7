/* The daemon's conversations. Each test runs over a Unix socket and over TCP. */
#include "support/daemon.h"

#include <sys/socket.h>
#include <unistd.h>

/* Grundy's game has no formula, so the engine thinks about this for as long as it may. */
#define HARD_POSITION "setoption name Rules value grundy\nposition fen 4000000000\n"

typedef struct {
  Scratch *scratch;
  Process *daemon;
  char *address;
} Fixture;

static Fixture start(const char *address, const char *flags) {
  Fixture fixture = {.scratch = scratch_new()};
  fixture.daemon = daemon_start(fixture.scratch, address, flags);
  fixture.address = daemon_address(fixture.daemon);
  return fixture;
}

static void fixture_clear(Fixture *fixture) {
  process_free(fixture->daemon);
  scratch_free(fixture->scratch);
  g_free(fixture->address);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

static void assert_conversation(const Fixture *fixture, const char *sent, const char *pattern) {
  g_autofree char *received = client_converse(fixture->scratch, fixture->address, sent);
  assert_matches(received, pattern);
}

/* Returns a connection whose engine has read `commands`. */
static int connect_and_send(const Fixture *fixture, const char *commands) {
  int fd = client_connect(fixture->scratch, fixture->address);
  client_send(fd, commands);
  client_send(fd, "isready\n");
  g_free(client_read_until(fd, "readyok"));
  return fd;
}

static void assert_rest(int fd, const char *pattern) {
  g_autofree char *received = client_read_all(fd);
  assert_matches(received, pattern);
}

static void test_each_client_has_its_own_engine(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "--max-take 3");
  int first = connect_and_send(&fixture, "setoption name Misere value true\nposition fen 1/1\n");
  assert_conversation(&fixture, "query winning\nquit\nquery fen\n", "response a2 b2 c2\n");
  client_send(first, "query outcome\nquit\n");
  assert_rest(first, "response win\n");
}

static void test_half_closed_client_gets_its_answers(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "");
  assert_conversation(&fixture, HARD_POSITION "go movetime 100\nquery p1turn\n",
                      "...\nbestmove a0a...\nresponse true\n");
}

static void test_leaving_ends_the_search(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "");
  int infinite = connect_and_send(&fixture, HARD_POSITION "go infinite\n");
  int timed = connect_and_send(&fixture, HARD_POSITION "go movetime 100000000\n");
  g_assert_cmpuint(daemon_count_engines(fixture.daemon), ==, 2);
  close(infinite);
  close(timed);
  wait_until(daemon_count_engines(fixture.daemon) == 0);
}

static void test_crash_disturbs_no_other_client(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "");
  int victim = connect_and_send(&fixture, "");
  g_autoptr(GArray) engines = pid_descendants(fixture.daemon->pid);
  int other = connect_and_send(&fixture, "");
  kill(g_array_index(engines, GPid, 0), SIGKILL);
  assert_rest(victim, "info string error: the engine was killed or has crashed\n");
  client_send(other, "query winning\nquit\n");
  assert_rest(other, "response a2\n");
  process_poll(fixture.daemon);
  assert_stderr_has(fixture.daemon, "bouton: client 1 lost its engine to signal 9 ...");
}

static void test_client_that_never_reads_is_closed(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "--idle-timeout 1");
  /* Each answer lists 1,000 moves, so together they fill any socket's buffers. */
  g_autoptr(GString) flood = g_string_new("position fen 5000\n");
  for (int i = 0; i < 4000; i++)
    g_string_append(flood, "query moves\n");
  int deaf = client_connect(fixture.scratch, fixture.address);
  client_send(deaf, flood->str);
  assert_conversation(&fixture, "\xff\x01 garbage\nuginewgame\nquery winning\n",
                      "info string error: ...\nresponse a2\n");
  wait_while_running(fixture.daemon,
                     text_has_lines(fixture.daemon->err, "...client 1 was closed..."));
  close(deaf);
}

static void test_only_an_idle_client_times_out(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "--idle-timeout 1");
  int searching = connect_and_send(&fixture, "go infinite\n");
  assert_rest(connect_and_send(&fixture, ""), "info string error: ...idle...\n");
  client_send(searching, "stop\nquit\n");
  assert_rest(searching, "bestmove a2\n");
}

static void test_web_request_is_closed_unanswered(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "");
  assert_conversation(&fixture, "POST / HTTP/1.1\r\nHost: localhost\r\n\r\nisready\n", "");
  assert_conversation(&fixture, "go / HTTP/1.1\r\n\r\nisready\n", "");
  assert_conversation(&fixture, "\x16\x03\x01 a TLS record\nisready\n", "");
}

static void test_client_beyond_the_limit_gets_one_line(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "--max-clients 1");
  int first = connect_and_send(&fixture, "");
  assert_conversation(&fixture, "isready\n", "info string error: ...--max-clients...\n");
  client_send(first, "quit\n");
  assert_rest(first, "");
  assert_conversation(&fixture, "isready\n", "readyok\n");
}

static void test_resource_flags_are_ceilings(gconstpointer address) {
  g_auto(Fixture) fixture = start(address, "--hash 16 --threads 2");
  assert_conversation(&fixture,
                      "ugi\nsetoption name Hash value 8\nsetoption name Hash value 16\n"
                      "setoption name Hash value 17\nsetoption name Threads value 3\n",
                      "...\n"
                      "option name Threads type spin default 2 min 1 max 2\n"
                      "option name Hash type spin default 16 min 1 max 16\n"
                      "...\n"
                      "ugiok\n"
                      "info string error: Hash must be ... 1 to 16, not '17'\n"
                      "info string error: Threads must be ... 1 to 2, not '3'\n");
}

static void test_no_engine_outlives_the_daemon(gconstpointer address) {
  const int signals[] = {SIGTERM, SIGKILL};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_auto(Fixture) fixture = start(address, "");
    int client = connect_and_send(&fixture, HARD_POSITION "go infinite\n");
    g_autoptr(GArray) engines = pid_descendants(fixture.daemon->pid);
    process_signal(fixture.daemon, signals[i]);
    process_wait(fixture.daemon);
    assert_status(fixture.daemon, signals[i] == SIGTERM ? 0 : KILLED_BY(SIGKILL));
    g_free(client_read_all(client));
    wait_until(!pid_is_alive(g_array_index(engines, GPid, 0)));
  }
}

static void add_test(const char *name, GTestDataFunc test) {
  g_autofree char *over_unix = g_strconcat("/daemon/unix/", name, NULL);
  g_autofree char *over_tcp = g_strconcat("/daemon/tcp/", name, NULL);
  g_test_add_data_func(over_unix, "unix:socket", test);
  g_test_add_data_func(over_tcp, "tcp:0", test);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  add_test("each-client-has-its-own-engine", test_each_client_has_its_own_engine);
  add_test("a-half-closed-client-gets-its-answers", test_half_closed_client_gets_its_answers);
  add_test("leaving-ends-the-search", test_leaving_ends_the_search);
  add_test("a-crash-disturbs-no-other-client", test_crash_disturbs_no_other_client);
  add_test("a-client-that-never-reads-is-closed", test_client_that_never_reads_is_closed);
  add_test("only-an-idle-client-times-out", test_only_an_idle_client_times_out);
  add_test("a-web-request-is-closed-unanswered", test_web_request_is_closed_unanswered);
  add_test("a-client-beyond-the-limit-gets-one-line", test_client_beyond_the_limit_gets_one_line);
  add_test("hash-and-threads-are-ceilings", test_resource_flags_are_ceilings);
  add_test("no-engine-outlives-the-daemon", test_no_engine_outlives_the_daemon);
  return g_test_run();
}
