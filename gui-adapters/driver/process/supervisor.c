#include "driver/process/supervisor.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/word.h"
#include "driver/process/bubblewrap.h"
#include "driver/process/reaper.h"
#include "driver/process/shortage.h"

/* Enough for 1,024 games at once, at four descriptors for each engine. */
#define WANTED_DESCRIPTORS 16384
/* A game needs this many children, so they are always attempted. */
#define MIN_CHILDREN 2
/* The processes and threads that a new child must leave free, besides one for each running child.
 */
#define SPARE_TASKS 8

struct Supervisor {
  guint n_running, n_terminating;
  guint peak_running;
};

Supervisor *supervisor_new(void) {
  (void)signal(SIGPIPE, SIG_IGN);
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, WANTED_DESCRIPTORS));
    setrlimit(RLIMIT_NOFILE, &files);
  }
  Supervisor *supervisor = g_new0(Supervisor, 1);
  supervisor->peak_running = MIN_CHILDREN;
  return supervisor;
}

void supervisor_free(Supervisor *supervisor) {
  while (supervisor_is_terminating(supervisor))
    g_main_context_iteration(NULL, TRUE);
  g_free(supervisor);
}

gboolean supervisor_is_terminating(const Supervisor *supervisor) {
  return supervisor->n_terminating > 0;
}

static void close_all(const int fds[REAPER_N_FDS]) {
  for (int i = 0; i < REAPER_N_FDS; i++)
    if (fds[i] >= 0)
      close(fds[i]);
}

/* Makes the three pipes and the channel. On failure errno says why, and some may be open. */
static gboolean open_connections(int ours[REAPER_N_FDS], int theirs[REAPER_N_FDS]) {
  for (int fd = 0; fd < REAPER_N_FDS; fd++) {
    int ends[2];
    if ((fd == REAPER_CHANNEL ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0)
      return FALSE;
    ours[fd] = ends[fd == STDIN_FILENO ? 1 : 0];
    theirs[fd] = ends[fd == STDIN_FILENO ? 0 : 1];
    fcntl(ours[fd], F_SETFD, FD_CLOEXEC);
    g_unix_set_fd_nonblocking(ours[fd], TRUE, NULL);
  }
  return TRUE;
}

/* If our children used up every process that the host allows, an engine could not start a thread to
 * think with, and would play worse with no sign of a fault. The check takes a moment, so it is made
 * only when we go beyond the number of children that we have had before. */
static gboolean has_room_for_child(Supervisor *supervisor) {
  if (supervisor->n_running < supervisor->peak_running)
    return TRUE;
  if (!shortage_can_start_tasks(SPARE_TASKS + supervisor->n_running))
    return FALSE;
  supervisor->peak_running++;
  return TRUE;
}

static GStrv make_argv(const Launch *launch, GError **error) {
  if (launch->sandbox != NULL)
    return bubblewrap_command(launch, error);
  GStrv argv = g_strdupv(launch->argv);
  g_free(argv[0]);
  argv[0] = launch_find_program(launch);
  return argv;
}

static gboolean fail_to_start(Failure *failure, Fault fault, const char *detail) {
  failure_set(failure, fault, "could not start");
  failure_add_detail(failure, ": %s", detail);
  return FALSE;
}

gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          Failure *failure) {
  *child = (Child){0};
  if (!has_room_for_child(supervisor))
    return fail_to_start(failure, FAULT_SHORTAGE, SHORTAGE_OF_TASKS);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) argv = make_argv(launch, &error);
  if (argv == NULL)
    return fail_to_start(failure,
                         error->code == BOUTON_ERROR_HOST ? FAULT_SHORTAGE : FAULT_NO_START,
                         error->message);
  /* A sandboxed program can read the environment of bubblewrap. */
  g_auto(GStrv) environment =
      launch->sandbox != NULL ? g_new0(char *, 1) : launch_add_variables(launch, g_get_environ());

  int ours[REAPER_N_FDS] = {-1, -1, -1, -1}, theirs[REAPER_N_FDS] = {-1, -1, -1, -1};
  GPid reaper = open_connections(ours, theirs) ? fork() : -1;
  if (reaper == 0)
    reaper_run(launch, argv, environment, theirs);
  int cause = errno;
  close_all(theirs);
  if (reaper < 0) {
    close_all(ours);
    return fail_to_start(failure, FAULT_SHORTAGE, shortage_describe_errno(cause));
  }
  /* If our process group is stopped just as the reaper leaves it, the group's SIGCONT misses it. */
  setpgid(reaper, reaper);
  kill(reaper, SIGCONT);
  *child = (Child){.reaper = reaper,
                   .input = ours[STDIN_FILENO],
                   .output = ours[STDOUT_FILENO],
                   .errors = ours[STDERR_FILENO],
                   .channel = ours[REAPER_CHANNEL]};
  supervisor->n_running++;
  return TRUE;
}

gssize child_read_errors(const Child *child, char chunk[CHILD_CHUNK_SIZE]) {
  gssize count = read(child->errors, chunk, CHILD_CHUNK_SIZE);
  if (count > 0 && child->error_sink.write != NULL)
    child->error_sink.write(chunk, (gsize)count, child->error_sink.data);
  return count;
}

static char *describe_exec_failure(const Launch *launch, int failure) {
  Quoted name = word_quote(word_of(launch->argv[0]));
  struct stat file;
  if (failure == EACCES && stat(launch->argv[0], &file) == 0 && S_ISSOCK(file.st_mode))
    return g_strdup_printf("%s is a socket; write unix: before its path", name.text);
  if (failure == EACCES)
    return g_strdup_printf("%s is not executable; use chmod +x, or name its interpreter",
                           name.text);
  if (failure != ENOENT)
    return g_strdup_printf("%s cannot be run: %s", name.text, g_strerror(failure));
  /* ENOENT for a file that exists is about the interpreter that its #! line names. */
  if (launch_program_exists(launch))
    return g_strdup_printf("the interpreter on the first line of %s is missing; does the file have "
                           "CRLF line ends?",
                           name.text);
  if (launch->folder != NULL)
    return g_strdup_printf("there is no program %s in %s", name.text,
                           QUOTED(word_of(launch->folder)));
  return g_strdup_printf("there is no program %s", name.text);
}

/* Shells, Java and bubblewrap pass on a death by signal N as the status 128 + N. So in a sandbox
 * the two cannot be told apart. */
static void read_status(int status, gboolean is_sandboxed, Failure *failure) {
  int code = WEXITSTATUS(status);
  int number = WIFSIGNALED(status)               ? WTERMSIG(status)
               : code > 128 && code - 128 < NSIG ? code - 128
                                                 : 0;
  if (WIFSIGNALED(status))
    failure_set(failure, FAULT_EXITED, "was killed by signal %d (%s)", number, g_strsignal(number));
  else if (is_sandboxed && number > 0)
    failure_set(failure, FAULT_EXITED, "was killed by signal %d (%s), or exited with status %d",
                number, g_strsignal(number), code);
  else
    failure_set(failure, FAULT_EXITED, "exited with status %d%s", code,
                is_sandboxed && code == EXIT_CANNOT_RUN
                    ? ", so a program or library that it needs may be outside the sandbox"
                    : "");
  failure->signal = number;
}

static void read_failure_to_start(ReaperReport report, const Launch *launch, Failure *failure) {
  int cause = report.value;
  if (report.event == REAPER_FORK_FAILED || shortage_is_errno(cause)) {
    fail_to_start(failure, FAULT_SHORTAGE, shortage_describe_errno(cause));
  } else if (report.event == REAPER_PIN_FAILED) {
    failure_set(failure, FAULT_SHORTAGE, "could not be pinned to CPU %u: %s", launch->cpu,
                g_strerror(cause));
  } else if (launch->sandbox != NULL) {
    failure_set(failure, FAULT_SHORTAGE, "could not start: bubblewrap cannot be run: %s",
                g_strerror(cause));
  } else if (report.event == REAPER_CHDIR_FAILED) {
    failure_set(failure, FAULT_NO_START, "could not start");
    failure_add_detail(failure, " in the folder %s: %s", QUOTED(word_of(launch->folder)),
                       g_strerror(cause));
  } else {
    g_autofree char *reason = describe_exec_failure(launch, cause);
    fail_to_start(failure, FAULT_NO_START, reason);
  }
}

void child_read_exit(const Child *child, const Launch *launch, Failure *failure) {
  ReaperReport report;
  /* With no report, the reaper itself was killed, and it took the program with it. */
  if (read(child->channel, &report, sizeof report) != sizeof report) {
    failure_set(failure, FAULT_SHORTAGE, "was killed along with its reaper process");
  } else if (report.event == REAPER_EXITED) {
    read_status(report.value, launch->sandbox != NULL, failure);
  } else if (report.event == REAPER_SANDBOX_FAILED) {
    read_status(report.value, FALSE, failure);
    failure_set(failure, FAULT_SHORTAGE, "has no sandbox to run in, because bubblewrap %s",
                failure->text);
  } else {
    read_failure_to_start(report, launch, failure);
  }
}

typedef struct {
  Supervisor *supervisor;
  Child child;
  guint timer, errors_watch; /* GSource IDs, or 0. */
} Terminating;

/* What a program says as it exits, such as a profile or a leak report, belongs in its sink too. */
static gboolean on_last_errors(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition,
                               gpointer data) {
  Terminating *terminating = data;
  char chunk[CHILD_CHUNK_SIZE];
  if (child_read_errors(&terminating->child, chunk) > 0)
    return G_SOURCE_CONTINUE;
  terminating->errors_watch = 0;
  return G_SOURCE_REMOVE;
}

static void on_grace_over(gpointer data) {
  Terminating *terminating = data;
  terminating->timer = 0;
  shutdown(terminating->child.channel, SHUT_WR); /* This tells the reaper to kill. */
  /* If something has stopped the reaper, we would otherwise wait for it forever. */
  kill(terminating->child.reaper, SIGCONT);
}

static gboolean on_channel_readable(int channel, G_GNUC_UNUSED GIOCondition condition,
                                    gpointer data) {
  Terminating *terminating = data;
  ReaperReport ignored;
  if (read(channel, &ignored, sizeof ignored) > 0)
    return G_SOURCE_CONTINUE;
  /* The channel has closed, so the reaper is exiting, and this wait is brief. */
  waitpid(terminating->child.reaper, NULL, 0);
  g_clear_handle_id(&terminating->timer, g_source_remove);
  g_clear_handle_id(&terminating->errors_watch, g_source_remove);
  char last_chunk[CHILD_CHUNK_SIZE];
  for (int i = 0; i < CHUNKS_IN_A_PIPE && child_read_errors(&terminating->child, last_chunk) > 0;)
    i++;
  close(terminating->child.output);
  close(terminating->child.errors);
  close(channel);
  terminating->supervisor->n_terminating--;
  g_free(terminating);
  return G_SOURCE_REMOVE;
}

void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms) {
  close(child->input);
  Terminating *terminating = g_new(Terminating, 1);
  *terminating = (Terminating){.supervisor = supervisor,
                               .child = *child,
                               .timer = g_timeout_add_once(grace_ms, on_grace_over, terminating)};
  if (child->error_sink.write != NULL)
    terminating->errors_watch =
        g_unix_fd_add(child->errors, G_IO_IN | G_IO_HUP, on_last_errors, terminating);
  g_unix_fd_add(child->channel, G_IO_IN | G_IO_HUP, on_channel_readable, terminating);
  supervisor->n_running--;
  supervisor->n_terminating++;
  *child = (Child){0};
}
