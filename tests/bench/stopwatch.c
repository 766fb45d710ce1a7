/* Times a program from outside. It is small, so as to add nothing to the time or the peak memory.
 *
 *   stopwatch RUNS ROUNDS REQUEST REPLY COMMAND...
 *
 * Each run starts the command, and ROUNDS times sends REQUEST and reads until REPLY comes. With no
 * rounds the command reads our standard input, and the run lasts until it exits. Prints the median
 * run's seconds and the largest peak in KiB. */
#include <fcntl.h>
#include <glib.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

/* Writes the request, and reads until the output contains `reply` and ends with a whole line. */
static void exchange(int to, int from, const char *request, const char *reply) {
  char text[65536];
  if (write(to, request, strlen(request)) < 0)
    g_error("the program does not read");
  for (gsize length = 0; length == 0 || strstr(text, reply) == NULL || text[length - 1] != '\n';) {
    gssize count = read(from, text + length, sizeof text - length - 1);
    if (count <= 0)
      g_error("the program did not say %s", reply);
    length += (gsize)count;
    text[length] = '\0';
  }
}

/* Returns the seconds that one run took, and raises `peak` to its peak memory in KiB. */
static double run(guint64 rounds, const char *request, const char *reply, char **command,
                  long *peak) {
  int to[2], from[2];
  if (pipe(to) != 0 || pipe(from) != 0)
    g_error("no pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, to[1]);
  if (rounds > 0) {
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
  } else {
    lseek(STDIN_FILENO, 0, SEEK_SET);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  }
  gint64 start = g_get_monotonic_time();
  pid_t pid;
  if (posix_spawnp(&pid, command[0], &actions, NULL, command, environ) != 0)
    g_error("cannot start %s", command[0]);
  posix_spawn_file_actions_destroy(&actions);
  close(to[0]);
  close(from[1]);
  for (guint64 round = 0; round < rounds; round++)
    exchange(to[1], from[0], request, reply);
  gint64 end = g_get_monotonic_time();

  close(to[1]);
  int status;
  struct rusage usage;
  if (wait4(pid, &status, 0, &usage) < 0 || status != 0)
    g_error("%s failed", command[0]);
  close(from[0]);
  *peak = MAX(*peak, usage.ru_maxrss);
  return (double)((rounds > 0 ? end : g_get_monotonic_time()) - start) / G_USEC_PER_SEC;
}

static int compare_doubles(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

int main(int argc, char **argv) {
  if (argc < 6)
    g_error("usage: stopwatch RUNS ROUNDS REQUEST REPLY COMMAND...");
  guint64 runs = g_ascii_strtoull(argv[1], NULL, 10), rounds = g_ascii_strtoull(argv[2], NULL, 10);
  g_autofree double *seconds = g_new(double, runs);
  long peak = 0;
  for (guint64 i = 0; i < runs; i++)
    seconds[i] = run(rounds, argv[3], argv[4], argv + 5, &peak);
  qsort(seconds, runs, sizeof *seconds, compare_doubles);
  printf("%.6f %ld\n", seconds[runs / 2], peak);
  return 0;
}
