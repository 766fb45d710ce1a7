#include "support/dialogue.h"

#include <glib-unix.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define READ_TIMEOUT_MS 30000
#define SILENCE_MS 150

static GPid spawn(const char *command, int input, int output) {
  g_auto(GStrv) argv = g_strsplit(command, " ", -1);
  GPid pid;
  g_autoptr(GError) error = NULL;
  g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                         NULL, &pid, input, output, -1, &error);
  g_assert_no_error(error);
  return pid;
}

Dialogue dialogue_start(const char *command) {
  int to[2], from[2];
  g_assert_true(g_unix_open_pipe(to, FD_CLOEXEC, NULL));
  g_assert_true(g_unix_open_pipe(from, FD_CLOEXEC, NULL));
  Dialogue dialogue = {spawn(command, to[0], from[1]), to[1], from[0]};
  close(to[0]);
  close(from[1]);
  return dialogue;
}

Dialogue dialogue_start_on(const char *command, int ours, int theirs) {
  Dialogue dialogue = {spawn(command, theirs, theirs), ours, ours};
  close(theirs);
  return dialogue;
}

void dialogue_send(Dialogue *dialogue, const char *text) {
  g_assert_cmpint(write(dialogue->to, text, strlen(text)), ==, strlen(text));
}

static gboolean has_input(const Dialogue *dialogue, int milliseconds) {
  return poll(&(struct pollfd){.fd = dialogue->from, .events = POLLIN}, 1, milliseconds) > 0;
}

/* Reads a byte at a time, so that dialogue_expect_silence sees whatever follows the line. */
static char *read_line(const Dialogue *dialogue) {
  GString *line = g_string_new(NULL);
  for (char c = 0; c != '\n'; g_string_append_c(line, c)) {
    g_assert_true(has_input(dialogue, READ_TIMEOUT_MS));
    g_assert_cmpint(read(dialogue->from, &c, 1), ==, 1);
  }
  return g_strchomp(g_string_free(line, FALSE));
}

static void assert_matches(const char *line, const char *pattern) {
  /* The comparison is there for its message, which shows both texts. */
  if (!g_pattern_match_simple(pattern, line))
    g_assert_cmpstr(line, ==, pattern);
}

void dialogue_expect(Dialogue *dialogue, const char *pattern) {
  g_autofree char *line = read_line(dialogue);
  assert_matches(line, pattern);
}

void dialogue_await(Dialogue *dialogue, const char *pattern) {
  for (;;) {
    g_autofree char *line = read_line(dialogue);
    if (!g_str_has_prefix(line, "info ") || g_pattern_match_simple(pattern, line)) {
      assert_matches(line, pattern);
      return;
    }
  }
}

void dialogue_expect_silence(Dialogue *dialogue) {
  g_assert_false(has_input(dialogue, SILENCE_MS));
}

double dialogue_finish(Dialogue *dialogue) {
  close(dialogue->to);
  int status;
  struct rusage usage;
  g_assert_cmpint(wait4(dialogue->pid, &status, 0, &usage), ==, dialogue->pid);
  g_assert_cmpint(status, ==, 0);
  if (dialogue->from != dialogue->to)
    close(dialogue->from);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}
