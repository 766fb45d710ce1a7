#include "driver/process/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "driver/process/bubblewrap.h"

#ifndef __linux__
extern char **environ;
#endif

static void report(ReaperEvent event, int value) {
  ReaperReport message = {event, value};
  /* If the write fails then the adapter has died, and nobody is left to tell. */
  (void)!write(REAPER_CHANNEL, &message, sizeof message);
}

G_NORETURN static void report_failure(ReaperEvent event) {
  report(event, errno);
  _exit(EXIT_CANNOT_RUN);
}

/* A reaper that kept another engine's pipe or channel open would hide its end from both sides. */
static void close_from(int first) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0)
    return;
#endif
  long limit = sysconf(_SC_OPEN_MAX);
  for (int fd = first; fd < limit; fd++)
    close(fd);
}

/* On failure errno says why. */
static gboolean pin_to(G_GNUC_UNUSED guint cpu) {
#ifdef __linux__
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  return sched_setaffinity(0, sizeof only, &only) == 0;
#else
  errno = ENOSYS;
  return FALSE;
#endif
}

G_NORETURN static void exec_program(const Launch *launch, char **argv, char **environment) {
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  /* RLIMIT_AS would not do, because Java and Node reserve far more address space than they use. */
  rlim_t bytes = (rlim_t)launch->memory_mib << 20;
  if (bytes > 0)
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
  if (launch->sandbox == NULL && launch->folder != NULL && chdir(launch->folder) != 0)
    report_failure(REAPER_CHDIR_FAILED);
  if (launch->is_pinned && !pin_to(launch->cpu))
    report_failure(REAPER_PIN_FAILED);

  /* The program must not inherit the signals that we ignore, catch or block. */
  const int changed[] = {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
  for (gsize i = 0; i < G_N_ELEMENTS(changed); i++)
    (void)signal(changed[i], SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  environ = environment;
  execvp(argv[0], argv);
  report_failure(REAPER_EXEC_FAILED);
}

/* It exists only so that SIGCHLD interrupts pselect. */
static void on_child_signal(G_GNUC_UNUSED int number) {}

/* Waits until the program exits, and reports that, or until the adapter closes the channel. Orphans
 * that exit meanwhile are reaped. Returns TRUE if the program is still running. `status_fd` is
 * where bubblewrap reports, or -1. */
static gboolean wait_for_end(pid_t program, int status_fd) {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  for (;;) {
    int status;
    for (pid_t exited; (exited = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (exited == program) {
        gboolean has_run = status_fd < 0 || bubblewrap_ran_program(status_fd);
        report(has_run ? REAPER_EXITED : REAPER_SANDBOX_FAILED, status);
        return FALSE;
      }
    }
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(REAPER_CHANNEL, &readable);
    if (pselect(REAPER_CHANNEL + 1, &readable, NULL, NULL, NULL, &all_but_child) > 0)
      return TRUE;
  }
}

/* Sends SIGKILL to each of our children, and returns how many could be signalled. */
static guint kill_children(void) {
  int fd = open("/proc/thread-self/children", O_RDONLY);
  if (fd < 0)
    return 0;
  guint count = 0;
  pid_t child = 0;
  char text[1024]; /* The file holds decimal process ids, each followed by a space. */
  for (ssize_t length; (length = read(fd, text, sizeof text)) > 0;) {
    for (ssize_t i = 0; i < length; i++) {
      if (text[i] != ' ') {
        child = child * 10 + (text[i] - '0');
        continue;
      }
      count += child > 0 && kill(child, SIGKILL) == 0;
      child = 0;
    }
  }
  close(fd);
  return count;
}

/* When a child dies, its own children become ours, so this works down one generation at a time. */
static void kill_descendants(void) {
  for (guint count; (count = kill_children()) > 0;)
    while (count-- > 0)
      waitpid(-1, NULL, 0);
}

/* Opens a pipe whose writing end is BUBBLEWRAP_STATUS_FD, and returns its reading end. */
static int open_status_pipe(void) {
  G_STATIC_ASSERT(BUBBLEWRAP_USERS_FD == REAPER_N_FDS && BUBBLEWRAP_STATUS_FD == REAPER_N_FDS + 1);
  int ends[2];
  if (pipe(ends) != 0)
    report_failure(REAPER_FORK_FAILED);
  /* The reading end has the lowest free number, which is the one that the other end needs. */
  int reader = fcntl(ends[0], F_DUPFD_CLOEXEC, 0);
  if (reader < 0 || dup2(ends[1], BUBBLEWRAP_STATUS_FD) < 0)
    report_failure(REAPER_FORK_FAILED);
  close(ends[1]);
  fcntl(reader, F_SETFL, O_NONBLOCK);
  return reader;
}

/* Makes the lowest free descriptor, BUBBLEWRAP_USERS_FD, a pipe that holds the sandbox's users. */
static void open_users_pipe(void) {
  int ends[2];
  if (pipe(ends) != 0 || write(ends[1], BUBBLEWRAP_USERS, strlen(BUBBLEWRAP_USERS)) < 0)
    report_failure(REAPER_FORK_FAILED);
  close(ends[1]);
}

void reaper_run(const Launch *launch, char **argv, char **environment,
                const int fds[REAPER_N_FDS]) {
  /* Only the channel ends the reaper. Signals meant for the adapter, such as Ctrl-C or a
   * scheduler's SIGTERM, must not end it before its work is done. */
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_signal}, NULL);
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  /* Under this name, `killall -9 bouton-match` spares it. The system call is made directly because
   * AddressSanitizer's wrapper takes a lock, which another thread may have held at the fork. */
  syscall(SYS_prctl, PR_SET_NAME, "reaper", 0L, 0L, 0L);
#endif
  for (int fd = 0; fd < REAPER_N_FDS; fd++)
    dup2(fds[fd], fd);
  fcntl(REAPER_CHANNEL, F_SETFD, FD_CLOEXEC);
  close_from(REAPER_N_FDS);
  int status_fd = -1;
  if (launch->sandbox != NULL) {
    open_users_pipe();
    status_fd = open_status_pipe();
  }

  pid_t program = fork();
  if (program < 0)
    report_failure(REAPER_FORK_FAILED);
  if (program == 0)
    exec_program(launch, argv, environment);
  for (int fd = 0; fd < REAPER_CHANNEL; fd++)
    close(fd);

  if (wait_for_end(program, status_fd))
    kill(program, SIGKILL);
  kill(-program, SIGKILL);
  kill_descendants();
  _exit(0);
}
