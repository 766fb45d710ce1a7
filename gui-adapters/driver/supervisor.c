#include "driver/supervisor.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/resource.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/text.h"

struct Supervisor {
  int watchdog; /* The pipe to the watchdog process. */
  guint n_terminating;
};

/* PR_SET_PDEATHSIG reaches only our direct children, so a watchdog process looks after the rest. We
 * send it the id of each new process group, and the negated id once the group is gone. When we die
 * the pipe closes, and it kills the groups that are left. */
G_NORETURN static void run_watchdog(int messages) {
  setsid();
  (void)signal(SIGTERM, SIG_IGN);
  for (int fd = 0; fd < MAX(messages, 64); fd++)
    if (fd != messages)
      close(fd);
  GHashTable *groups = g_hash_table_new(NULL, NULL);
  for (GPid group; read(messages, &group, sizeof group) == sizeof group;) {
    if (group > 0)
      g_hash_table_add(groups, GINT_TO_POINTER(group));
    else
      g_hash_table_remove(groups, GINT_TO_POINTER(-group));
  }
  for (GList *group = g_hash_table_get_keys(groups); group != NULL; group = group->next)
    kill(-GPOINTER_TO_INT(group->data), SIGKILL);
  _exit(0);
}

static void notify_watchdog(const Supervisor *supervisor, GPid group) {
  if (write(supervisor->watchdog, &group, sizeof group) < 0)
    g_debug("no watchdog: %s", g_strerror(errno));
}

Supervisor *supervisor_new(void) {
  (void)signal(SIGPIPE, SIG_IGN);
  /* Each child takes three descriptors. */
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < MIN(files.rlim_max, 16384)) {
    files.rlim_cur = MIN(files.rlim_max, 16384);
    setrlimit(RLIMIT_NOFILE, &files);
  }
  int ends[2] = {-1, -1};
  if (g_unix_open_pipe(ends, FD_CLOEXEC, NULL) && fork() == 0) {
    close(ends[1]);
    run_watchdog(ends[0]);
  }
  close(ends[0]);
  Supervisor *supervisor = g_new0(Supervisor, 1);
  supervisor->watchdog = ends[1];
  return supervisor;
}

void supervisor_free(Supervisor *supervisor) {
  while (supervisor->n_terminating > 0)
    g_main_context_iteration(NULL, TRUE);
  close(supervisor->watchdog);
  g_free(supervisor);
}

static void set_up_child(gpointer data) {
  const Launch *launch = data;
  setpgid(0, 0);
  (void)signal(SIGPIPE, SIG_DFL);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  /* RLIMIT_AS would not do, because Java and Node reserve far more address space than they use. */
  rlim_t bytes = (rlim_t)launch->memory_mib << 20;
  if (bytes > 0)
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
}

/* Makes the child's standard stream `fd` a pipe. Returns our end of it, or -1. */
static int add_pipe(GSubprocessLauncher *launcher, int fd) {
  int ends[2];
  if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
    return -1;
  if (fd == STDIN_FILENO)
    g_subprocess_launcher_take_stdin_fd(launcher, ends[0]);
  else if (fd == STDOUT_FILENO)
    g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
  else
    g_subprocess_launcher_take_stderr_fd(launcher, ends[1]);
  int ours = ends[fd == STDIN_FILENO];
  g_unix_set_fd_nonblocking(ours, TRUE, NULL);
  return ours;
}

static void close_pipes(Child *child) {
  int *fds[] = {&child->input, &child->output, &child->errors};
  for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
    if (*fds[i] >= 0)
      close(g_steal_fd(fds[i]));
}

gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          GError **error) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  *child = (Child){.input = add_pipe(launcher, STDIN_FILENO),
                   .output = add_pipe(launcher, STDOUT_FILENO),
                   .errors = add_pipe(launcher, STDERR_FILENO)};
  g_subprocess_launcher_set_child_setup(launcher, set_up_child, (gpointer)launch, NULL);
  if (launch->folder != NULL)
    g_subprocess_launcher_set_cwd(launcher, launch->folder);
  g_auto(GStrv) argv = g_strdupv(launch->argv);
  g_free(argv[0]);
  argv[0] = launch_find_program(launch);

  g_autoptr(GError) failure = NULL;
  if (child->input < 0 || child->output < 0 || child->errors < 0)
    (void)host_error(&failure, "%s", g_strerror(errno));
  else
    child->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &failure);
  if (child->process == NULL) {
    close_pipes(child);
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) &&
        g_file_test(argv[0], G_FILE_TEST_EXISTS))
      return engine_error(error,
                          "the interpreter on the first line of %s is missing; has it CRLF ends?",
                          QUOTED(word_of(launch->argv[0])));
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
      return engine_error(error, "there is no program %s", QUOTED(word_of(launch->argv[0])));
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_ACCES))
      return engine_error(error, "%s is not executable; use chmod +x, or name its interpreter",
                          QUOTED(word_of(launch->argv[0])));
    return host_error(error, "%s", failure->message);
  }
  /* There is no identifier once the child has exited. */
  const char *pid = g_subprocess_get_identifier(child->process);
  child->group = pid != NULL ? (GPid)g_ascii_strtoll(pid, NULL, 10) : 0;
  notify_watchdog(supervisor, child->group);
  return TRUE;
}

typedef struct {
  Supervisor *supervisor;
  Child child;
  guint timer;
} Terminating;

static void kill_group(const Child *child) {
  if (child->group > 0)
    kill(-child->group, SIGKILL);
  g_subprocess_force_exit(child->process); /* in case it has left its group */
}

static gboolean on_grace_over(gpointer data) {
  Terminating *terminating = data;
  terminating->timer = 0;
  kill_group(&terminating->child);
  return G_SOURCE_REMOVE;
}

static void on_terminated(G_GNUC_UNUSED GObject *process, G_GNUC_UNUSED GAsyncResult *result,
                          gpointer data) {
  g_autofree Terminating *terminating = data;
  g_clear_handle_id(&terminating->timer, g_source_remove);
  kill_group(&terminating->child);
  notify_watchdog(terminating->supervisor, -terminating->child.group);
  close_pipes(&terminating->child);
  g_object_unref(terminating->child.process);
  terminating->supervisor->n_terminating--;
}

void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms) {
  close(g_steal_fd(&child->input));
  Terminating *terminating = g_new(Terminating, 1);
  *terminating =
      (Terminating){supervisor, *child, g_timeout_add(grace_ms, on_grace_over, terminating)};
  supervisor->n_terminating++;
  g_subprocess_wait_async(child->process, NULL, on_terminated, terminating);
  child->process = NULL;
}
