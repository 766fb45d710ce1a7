/* Where the daemon will listen, what it does with the socket's file, and its systemd units. */
#include <glib/gstdio.h>

#include "support/daemon.h"

static void assert_answers(const Scratch *scratch, const char *address) {
  g_autofree char *reply = client_converse(scratch, address, "query winning\n");
  assert_matches(reply, "response a2\n");
}

static void test_socket_is_private_and_removed(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "");
  assert_stdout(daemon, "listening on unix:socket\n");
  g_autofree char *path = scratch_path(scratch, "socket");
  GStatBuf file;
  g_assert_no_errno(g_lstat(path, &file));
  g_assert_cmpuint(file.st_mode & 0777, ==, 0600);
  process_signal(daemon, SIGTERM);
  process_wait(daemon);
  g_assert_false(scratch_has(scratch, "socket"));
}

static void test_nohup(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = process_start(scratch, "nohup bouton --listen unix:socket");
  wait_while_running(daemon, *daemon->out != '\0');
  int client = client_connect(scratch, "unix:socket");
  client_send(client, "isready\n");
  g_free(client_read_until(client, "readyok"));
  g_assert_no_errno(kill(-daemon->pid, SIGHUP));
  client_send(client, "query winning\nquit\n");
  g_autofree char *reply = client_read_all(client);
  assert_matches(reply, "response a2\n");
  assert_answers(scratch, "unix:socket");
}

static void test_only_a_stale_socket_is_replaced(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) first = daemon_start(scratch, "unix:socket", "");
  g_autoptr(Process) rival = process_run(scratch, "bouton --listen unix:socket");
  assert_status(rival, 1);
  assert_stderr(rival,
                "bouton: cannot listen on unix:socket: another program is listening there\n");
  assert_answers(scratch, "unix:socket");

  process_signal(first, SIGKILL);
  process_wait(first);
  g_assert_true(scratch_has(scratch, "socket"));
  G_GNUC_UNUSED g_autoptr(Process) second = daemon_start(scratch, "unix:socket", "");
  assert_answers(scratch, "unix:socket");
}

static void test_other_file_is_left_alone(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "notes", "keep this\n");
  g_autoptr(Process) daemon = process_run(scratch, "bouton --listen unix:notes");
  assert_status(daemon, 1);
  assert_stderr(daemon, "bouton: cannot listen on unix:notes: that file is not a socket\n");
  assert_file(scratch, "notes", "keep this\n");
}

static void test_port_in_use_is_reported(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) daemon = daemon_start(scratch, "tcp:localhost:0", "");
  assert_stdout(daemon, "listening on tcp:127.0.0.1:...\n");
  g_autofree char *address = daemon_address(daemon);
  g_autoptr(Process) rival = process_run(scratch, "bouton --listen %s", address);
  assert_status(rival, 1);
  assert_stderr(rival, "bouton: cannot listen on tcp:127.0.0.1:...: Address already in use\n");
}

static void test_bad_command_lines_are_refused(void) {
  static const char *const cases[][2] = {
      {"--listen tcp:0.0.0.0:0", "...not on loopback...'ssh HOST bouton'...'ssh -L'"},
      {"--listen tcp:[::]:0", "...not on loopback..."},
      {"--listen tcp:65536", "...a port must be a whole number from 0 to 65535..."},
      {"--listen unix:", "...needs the path of a socket..."},
      {"--listen 4000", "...an address is unix:PATH or tcp:PORT..."},
      {"--listen systemd", "...needs one socket from systemd..."},
      {"--listen tcp:0 --max-clients 0", "...--max-clients must be..."},
      {"--idle-timeout 5", "...need --listen"},
  };
  g_autoptr(Scratch) scratch = scratch_new();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Process) daemon = process_run(scratch, "bouton %s", cases[i][0]);
    assert_status(daemon, 2);
    assert_stderr_has(daemon, cases[i][1]);
  }
}

/* Copies the units into the scratch folder, with the built engine in place of the installed one. */
static char *copy_units(const Scratch *scratch) {
  g_autofree char *installed = scratch_read(BUILD_ROOT, "engine/bouton.service");
  g_autoptr(GRegex) program = g_regex_new("(?<=ExecStart=\")[^\"]*", 0, 0, NULL);
  g_autofree char *service =
      g_regex_replace_literal(program, installed, -1, 0, BUILD_ROOT "/bouton", 0, NULL);
  scratch_write(scratch, "bouton.service", service);
  run_ok(scratch, "cp '%s/engine/systemd/bouton.socket' .", SOURCE_ROOT);
  return text_find_all(service, "^ExecStart=(.*)");
}

static void test_systemd_accepts_and_starts_the_units(void) {
  g_autofree char *analyze = g_find_program_in_path("systemd-analyze");
  if (analyze == NULL && g_getenv("CI") == NULL) {
    g_test_skip("systemd is not installed");
    return;
  }
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *command = copy_units(scratch);
  g_autoptr(Process) verify = process_run_ok(
      scratch,
      "env XDG_RUNTIME_DIR=%s systemd-analyze --user --man=no verify ./bouton.socket "
      "./bouton.service",
      scratch);
  g_assert_cmpuint(text_count(verify->err, "bouton\\."), ==, 0);

  g_autoptr(Process) activator =
      process_start(scratch, "systemd-socket-activate -l %s/socket %s", scratch, command);
  wait_while_running(activator, text_has_lines(activator->err, "Listening on ..."));
  assert_answers(scratch, "unix:socket");
  assert_answers(scratch, "unix:socket");
  process_signal(activator, SIGTERM);
  process_wait(activator);
  assert_status(activator, 0);
  g_assert_true(scratch_has(scratch, "socket")); /* It is systemd's to remove. */
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/listening/the-socket-is-private-and-sigterm-removes-it",
                  test_socket_is_private_and_removed);
  g_test_add_func("/listening/only-a-stale-socket-is-replaced",
                  test_only_a_stale_socket_is_replaced);
  g_test_add_func("/listening/another-kind-of-file-is-left-alone", test_other_file_is_left_alone);
  g_test_add_func("/listening/a-port-in-use-is-reported", test_port_in_use_is_reported);
  g_test_add_func("/listening/bad-addresses-and-flags-are-refused",
                  test_bad_command_lines_are_refused);
  g_test_add_func("/listening/systemd-accepts-and-starts-the-units",
                  test_systemd_accepts_and_starts_the_units);
  g_test_add_func("/listening/under-nohup-a-hang-up-ends-nothing", test_nohup);
  return g_test_run();
}
