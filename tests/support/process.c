#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MICROSECONDS 2000

/* The streams are files in memory. Unlike a pipe, such a file never makes its writer wait. */
static int new_stream(const char *contents, gsize size) {
  int fd = memfd_create("stream", MFD_CLOEXEC);
  g_assert_no_errno(fd);
  g_assert_cmpint(pwrite(fd, contents, size, 0), ==, size);
  g_assert_no_errno(fcntl(fd, F_SETFL, O_APPEND));
  return fd;
}

static void read_stream(int fd, char **text) {
  struct stat status;
  g_assert_no_errno(fstat(fd, &status));
  *text = g_realloc(*text, status.st_size + 1);
  gssize length = pread(fd, *text, status.st_size, 0);
  g_assert_cmpint(length, >=, 0);
  (*text)[length] = '\0';
}

static GStrv make_environment(const ProcessOptions *options) {
  GStrv environment = g_get_environ();
  for (gsize i = 0; i < G_N_ELEMENTS(options->env) && options->env[i] != NULL; i++) {
    g_auto(GStrv) parts = g_strsplit(options->env[i], "=", 2);
    environment = parts[1] != NULL ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                                   : g_environ_unsetenv(environment, parts[0]);
  }
  return environment;
}

static void set_limit(int resource, guint64 limit) {
  if (limit != 0 && setrlimit(resource, &(struct rlimit){limit, limit}) != 0)
    _exit(126);
}

/* Runs in the child, between fork and exec. */
static void set_up_child(gpointer data) {
  const ProcessOptions *options = data;
  if (options->terminal) {
    setsid();
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    dup2(STDIN_FILENO, STDOUT_FILENO);
    dup2(STDIN_FILENO, STDERR_FILENO);
  } else {
    setpgid(0, 0);
  }
  /* A failed assertion skips all cleanup, and must still leave nothing running. */
  prctl(PR_SET_PDEATHSIG, options->stop_signal);
  /* Whoever started the tests may have had signals ignored, as a shell does for `command &`. */
  for (int number = 1; number < NSIG; number++)
    (void)signal(number, SIG_DFL);
  set_limit(RLIMIT_FSIZE, options->max_file_bytes);
  set_limit(RLIMIT_AS, options->max_memory_bytes);
  set_limit(RLIMIT_NOFILE, options->max_open_files);
  set_limit(RLIMIT_CPU, options->max_cpu_seconds);
}

/* Returns the child's end. */
static int open_terminal(Process *process) {
  int ours = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  g_assert_no_errno(ours);
  g_assert_no_errno(unlockpt(ours));
  process->terminal_fd = ours;
  process->input_fd = fcntl(ours, F_DUPFD_CLOEXEC, 0);
  int theirs = open(ptsname(ours), O_RDWR | O_NOCTTY | O_CLOEXEC);
  g_assert_no_errno(theirs);
  return theirs;
}

/* A terminal holds little, so what it shows must be moved on while the process runs. */
static void drain_terminal(Process *process) {
  if (process->terminal_fd < 0)
    return;
  char buffer[4096];
  for (gssize size; (size = read(process->terminal_fd, buffer, sizeof buffer)) > 0;)
    g_assert_cmpint(write(process->out_fd, buffer, size), ==, size);
}

/* Returns the descriptor that the child reads. */
static int open_input(Process *process, const ProcessOptions *options) {
  if (options->terminal)
    return open_terminal(process);
  if (options->interactive) {
    int ends[2];
    g_assert_no_errno(pipe2(ends, O_CLOEXEC));
    process->input_fd = ends[1];
    return ends[0];
  }
  process->input_fd = -1;
  const char *input = options->input != NULL ? options->input : "";
  return new_stream(input, options->input_size != 0 ? options->input_size : strlen(input));
}

Process *process_start_argv(const Scratch *scratch, const ProcessOptions *options,
                            const char *const *argv) {
  ProcessOptions chosen = options != NULL ? *options : (ProcessOptions){0};
  if (chosen.stop_signal == 0)
    chosen.stop_signal = SIGKILL;
  Process *process = g_new(Process, 1);
  *process = (Process){.command = g_strjoinv(" ", (char **)argv),
                       .out = g_strdup(""),
                       .err = g_strdup(""),
                       .out_fd = new_stream("", 0),
                       .err_fd = new_stream("", 0),
                       .terminal_fd = -1,
                       .stop_signal = chosen.stop_signal};
  int input_fd = open_input(process, &chosen);
  g_auto(GStrv) environment = make_environment(&chosen);
  g_autoptr(GError) error = NULL;
  g_spawn_async_with_fds(scratch, (char **)argv, environment,
                         G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_DO_NOT_REAP_CHILD, set_up_child,
                         &chosen, &process->pid, input_fd, process->out_fd,
                         chosen.merge_stderr ? process->out_fd : process->err_fd, &error);
  g_assert_no_error(error);
  close(input_fd);
  return process;
}

G_GNUC_PRINTF(3, 0)
static Process *start_formatted(const Scratch *scratch, const ProcessOptions *options,
                                const char *format, va_list arguments) {
  char *command = g_strdup_vprintf(format, arguments);
  g_auto(GStrv) argv = NULL;
  g_autoptr(GError) error = NULL;
  g_shell_parse_argv(command, NULL, &argv, &error);
  g_assert_no_error(error);
  Process *process = process_start_argv(scratch, options, (const char *const *)argv);
  g_free(process->command);
  process->command = command; /* with its quotes, so that it can be pasted into a shell */
  return process;
}

Process *process_start(const Scratch *scratch, const char *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  Process *process = start_formatted(scratch, NULL, command, arguments);
  va_end(arguments);
  return process;
}

Process *process_start_with(const Scratch *scratch, const ProcessOptions *options,
                            const char *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  Process *process = start_formatted(scratch, options, command, arguments);
  va_end(arguments);
  return process;
}

Process *process_run(const Scratch *scratch, const char *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  Process *process = start_formatted(scratch, NULL, command, arguments);
  va_end(arguments);
  process_wait(process);
  return process;
}

Process *process_run_with(const Scratch *scratch, const ProcessOptions *options,
                          const char *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  Process *process = start_formatted(scratch, options, command, arguments);
  va_end(arguments);
  process_wait(process);
  return process;
}

static void close_input(Process *process) {
  if (process->input_fd >= 0)
    close(process->input_fd);
  process->input_fd = -1;
}

void process_free(Process *process) {
  if (!process->ended) {
    kill(-process->pid, process->stop_signal);
    process_wait(process);
  }
  close_input(process);
  if (process->terminal_fd >= 0)
    close(process->terminal_fd);
  close(process->out_fd);
  close(process->err_fd);
  g_free(process->command);
  g_free(process->out);
  g_free(process->err);
  g_free(process);
}

G_NORETURN static void fail(const char *location, const Process *process, const char *reason) {
  process_show(process);
  fail_at(location, "%s", reason);
}

void process_send(Process *process, const char *text) {
  void (*handler)(int) = signal(SIGPIPE, SIG_IGN);
  gssize written = write(process->input_fd, text, strlen(text));
  (void)signal(SIGPIPE, handler);
  if (written != (gssize)strlen(text)) {
    process_poll(process);
    fail(G_STRFUNC, process, "the process takes no input");
  }
}

void process_signal(Process *process, int signal) {
  if (process_poll(process))
    fail(G_STRFUNC, process, "the process ended before it could be signalled");
  g_assert_no_errno(kill(process->pid, signal));
}

static gboolean has_ended(Process *process) {
  int status;
  if (!process->ended && waitpid(process->pid, &status, WNOHANG) == process->pid) {
    process->ended = TRUE;
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : KILLED_BY(WTERMSIG(status));
  }
  drain_terminal(process);
  return process->ended;
}

gboolean process_poll(Process *process) {
  gboolean ended = has_ended(process); /* first, so that the output of an ended process is whole */
  read_stream(process->out_fd, &process->out);
  read_stream(process->err_fd, &process->err);
  return ended;
}

static gint64 time_after(double seconds) {
  return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

gboolean process_wait_for(Process *process, double seconds) {
  gint64 deadline = time_after(seconds);
  while (!has_ended(process) && g_get_monotonic_time() < deadline)
    g_usleep(POLL_MICROSECONDS);
  return process_poll(process);
}

void process_wait(Process *process) {
  close_input(process);
  if (process_wait_for(process, DEADLINE_SECONDS))
    return;
  kill(-process->pid, SIGKILL);
  fail(G_STRFUNC, process, "the process did not end in time");
}

static char *describe_status(int status) {
  return status >= 0 ? g_strdup_printf("exit status %d", status)
                     : g_strdup_printf("death by signal %d (%s)", -status, g_strsignal(-status));
}

void process_show(const Process *process) {
  g_autofree char *ending = describe_status(process->status);
  text_show("command", process->command);
  text_show("outcome", process->ended ? ending : "still running");
  text_show("stdout", process->out);
  text_show("stderr", process->err);
}

void process_assert_status(const char *location, const Process *process, int status) {
  if (process->ended && process->status == status)
    return;
  g_autofree char *expected = describe_status(status);
  process_show(process);
  fail_at(location, "expected %s", expected);
}

Process *process_check_ok(const char *location, Process *process) {
  process_assert_status(location, process, 0);
  return process;
}

void process_assert_text(const char *location, const Process *process, const char *stream,
                         TextTest test, const char *text, const char *pattern) {
  if (test(text, pattern))
    return;
  process_show(process);
  text_show("expected", pattern);
  fail_at(location, "%s is not as expected", stream);
}

Waiting waiting_begin(const char *location, const char *condition, Process *process) {
  if (process != NULL)
    process_poll(process);
  return (Waiting){location, condition, process, time_after(DEADLINE_SECONDS)};
}

void waiting_pause(Waiting *waiting) {
  Process *process = waiting->process;
  if (g_get_monotonic_time() > waiting->deadline || (process != NULL && process->ended)) {
    if (process != NULL)
      process_show(process);
    fail_at(waiting->location, "this never came true: %s", waiting->condition);
  }
  g_usleep(POLL_MICROSECONDS);
  if (process != NULL)
    process_poll(process);
}

/* Returns the parent's id, or -1 if the process is dead. */
static GPid parent_of(GPid pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
  g_autofree char *line = NULL;
  if (!g_file_get_contents(path, &line, NULL, NULL))
    return -1;
  /* The line begins "PID (NAME) STATE PARENT", and the name may hold any character. */
  const char *name_end = strrchr(line, ')');
  if (name_end == NULL || name_end[2] == 'Z' || name_end[2] == 'X')
    return -1;
  return (GPid)g_ascii_strtoll(name_end + strlen(") S "), NULL, 10);
}

gboolean pid_is_alive(GPid pid) {
  return parent_of(pid) >= 0;
}

GArray *pid_descendants(GPid pid) {
  GArray *descendants = g_array_new(FALSE, FALSE, sizeof(GPid));
  g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
  g_assert_nonnull(processes);
  for (const char *name; (name = g_dir_read_name(processes)) != NULL;) {
    GPid candidate = (GPid)g_ascii_strtoll(name, NULL, 10);
    GPid ancestor = parent_of(candidate);
    while (ancestor > 0 && ancestor != pid)
      ancestor = parent_of(ancestor);
    if (ancestor == pid)
      g_array_append_val(descendants, candidate);
  }
  return descendants;
}

gboolean skip_if_sanitized(void) {
  const char *sanitized = g_getenv("SANITIZED");
  if (sanitized == NULL || *sanitized == '\0')
    return FALSE;
  g_test_skip("a sanitizer cannot run under a memory limit");
  return TRUE;
}
