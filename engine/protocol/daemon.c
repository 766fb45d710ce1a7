#include "protocol/daemon.h"

#include <errno.h>
#include <glib-unix.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "io/diagnostic.h"
#include "protocol/serve.h"

/* A client that closes one connection and opens another must not be refused because the first
 * one's engine has yet to exit. So a newcomer may wait this long for a place. */
#define WAIT_FOR_PLACE (100 * G_TIME_SPAN_MILLISECOND)
/* Closing a socket with input unread resets it, and the client may then lose our last lines. So we
 * first close only our sending side, and give the client this long to close its own. */
#define LINGER (2 * G_TIME_SPAN_SECOND)
/* How many connections may be waiting or closing. Further ones stay in the system's backlog. */
#define MAX_UNSERVED 256
/* How long to stop accepting after accept() fails, as it does when descriptors run out. */
#define ACCEPT_RETRY_DELAY (100 * G_TIME_SPAN_MILLISECOND)
#define KEEPALIVE_SECONDS 5

/* A client goes through these in order, and may skip any but the first. */
typedef enum {
  CLIENT_WAITING, /* It is accepted, and has no engine yet. */
  CLIENT_SERVED,  /* Its engine is running. */
  CLIENT_CLOSING, /* We have sent all that we will, and wait for it to close its side. */
  CLIENT_CLOSED,  /* Its descriptor is closed, and update_clients will forget it. */
} ClientState;

typedef struct {
  guint64 number; /* For the log. */
  int fd;
  ClientState state;
  GPid engine;     /* While it is served. */
  gint64 deadline; /* While it is waiting or closing. */
} Client;

typedef struct {
  const Listener *listener;
  guint max_clients;
  const Options *options;
  Mode mode;
  int signal_pipe[2];
  GArray *clients; /* Of Client, oldest first. */
  guint n_served;
  guint64 n_accepted;
  gint64 accept_paused_until; /* See ACCEPT_RETRY_DELAY. */
} Daemon;

static const int handled_signals[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};

/* The handler writes each signal's number here. It is a global because a handler can reach nothing
 * else, and it is set only once. */
static int signal_fd = -1;

static void on_signal(int number) {
  int saved_errno = errno;
  char byte = (char)number;
  (void)!write(signal_fd, &byte, 1);
  errno = saved_errno;
}

/* Under nohup, SIGHUP is ignored, and stays so. */
static void set_signal_handlers(void (*handler)(int)) {
  struct sigaction hang_up;
  sigaction(SIGHUP, NULL, &hang_up);
  for (gsize i = 0; i < G_N_ELEMENTS(handled_signals); i++)
    if (handled_signals[i] != SIGHUP || hang_up.sa_handler != SIG_IGN)
      sigaction(handled_signals[i],
                &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static Client *client_at(const Daemon *daemon, guint index) {
  return &g_array_index(daemon->clients, Client, index);
}

/* If nobody is reading the log, the line is dropped, since waiting would hold up every client. */
static void log_event(const Client *client, const char *event) {
  if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0)
    print_note("client %" G_GUINT64_FORMAT " %s", client->number, event);
}

/* Begins to close a connection, after sending it the error, if there is one. */
static void begin_closing(Client *client, const char *error) {
  if (error != NULL) {
    g_autofree char *line = g_strdup_printf(ERROR_LINE_PREFIX "%s\n", error);
    (void)!write(client->fd, line, strlen(line));
  }
  shutdown(client->fd, SHUT_WR);
  client->state = CLIENT_CLOSING;
  client->deadline = g_get_monotonic_time() + LINGER;
}

static void refuse_client(Client *client, const char *reason) {
  g_autofree char *event = g_strconcat("was refused: ", reason, NULL);
  log_event(client, event);
  begin_closing(client, reason);
}

/* Runs in the forked child. It keeps only its own client's connection, since a copy of any other
 * descriptor would hold that connection open after the daemon has closed it. */
G_NORETURN static void become_engine(const Daemon *daemon, const Client *client, GPid daemon_pid) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  /* The daemon may have died before we asked to be killed with it. */
  if (getppid() != daemon_pid)
    _exit(EXIT_FAILURE);
  dup2(client->fd, STDIN_FILENO);
  dup2(client->fd, STDOUT_FILENO);
  for (guint i = 0; i < daemon->clients->len; i++)
    close(client_at(daemon, i)->fd);
  close(daemon->listener->fd);
  close(daemon->signal_pipe[0]);
  close(daemon->signal_pipe[1]);
  _exit(serve(daemon->options, daemon->mode));
}

static void start_engine(Daemon *daemon, Client *client) {
  /* A signal for the new process must wait until it has dropped our handlers. */
  sigset_t all, usual;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &usual);
  GPid daemon_pid = getpid();
  client->engine = fork();
  if (client->engine == 0)
    set_signal_handlers(SIG_DFL);
  sigprocmask(SIG_SETMASK, &usual, NULL);
  if (client->engine == 0)
    become_engine(daemon, client, daemon_pid);
  if (client->engine < 0) {
    refuse_client(client, "the daemon cannot start another process");
    return;
  }
  client->state = CLIENT_SERVED;
  daemon->n_served++;
  log_event(client, "connected");
}

static char *describe_engine_exit(int status) {
  if (WIFSIGNALED(status))
    return g_strdup_printf("lost its engine to signal %d (%s)", WTERMSIG(status),
                           g_strsignal(WTERMSIG(status)));
  switch (WEXITSTATUS(status)) {
  case EXIT_SUCCESS:
    return g_strdup("left");
  case SERVE_EXIT_IDLE:
    return g_strdup("was closed for being idle, or for not reading");
  case SERVE_EXIT_WEB_REQUEST:
    return g_strdup("was closed for sending a web request");
  default:
    return g_strdup("was closed after an error");
  }
}

static void reap_engines(Daemon *daemon) {
  int status;
  for (GPid engine; (engine = waitpid(-1, &status, WNOHANG)) > 0;) {
    for (guint i = 0; i < daemon->clients->len; i++) {
      Client *client = client_at(daemon, i);
      if (client->state != CLIENT_SERVED || client->engine != engine)
        continue;
      g_autofree char *event = describe_engine_exit(status);
      log_event(client, event);
      daemon->n_served--;
      begin_closing(client, WIFSIGNALED(status) ? "the engine was killed or has crashed" : NULL);
    }
  }
}

/* Returns FALSE if a signal has asked the daemon to end. */
static gboolean handle_signals(Daemon *daemon) {
  for (char number; read(daemon->signal_pipe[0], &number, 1) == 1;)
    if (number != SIGCHLD)
      return FALSE;
  reap_engines(daemon);
  return TRUE;
}

static void close_client(Daemon *daemon, Client *client) {
  if (client->state == CLIENT_SERVED) {
    kill(client->engine, SIGKILL);
    daemon->n_served--;
    log_event(client, "left");
  }
  close(g_steal_fd(&client->fd));
  client->state = CLIENT_CLOSED;
}

/* A closing client is polled for input, which is discarded until it ends. Any other is polled only
 * for a hang-up, so an event means that it has gone. */
static void on_client_event(Daemon *daemon, Client *client) {
  char discarded[16384];
  if (client->state != CLIENT_CLOSING || read(client->fd, discarded, sizeof discarded) <= 0)
    close_client(daemon, client);
}

/* Over TCP, a client that has left looks like one that has only closed its sending side, until
 * something is sent to it. Keepalive probes do that during a search that prints nothing. */
static void enable_keepalive(int fd) {
  setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
#ifdef TCP_KEEPIDLE
  setsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &(int){KEEPALIVE_SECONDS}, sizeof(int));
  setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &(int){KEEPALIVE_SECONDS}, sizeof(int));
#endif
}

static void accept_client(Daemon *daemon, gint64 now) {
  int fd = accept(daemon->listener->fd, NULL, NULL);
  if (fd < 0) {
    if (errno != EAGAIN && errno != ECONNABORTED)
      daemon->accept_paused_until = now + ACCEPT_RETRY_DELAY;
    return;
  }
  g_unix_set_fd_nonblocking(fd, TRUE, NULL);
  socket_disable_delay(fd);
  enable_keepalive(fd);
  Client client = {.number = ++daemon->n_accepted, .fd = fd, .deadline = now + WAIT_FOR_PLACE};
  g_array_append_val(daemon->clients, client);
}

/* Gives free places to waiting clients, acts on deadlines, and forgets closed connections. */
static void update_clients(Daemon *daemon, gint64 now) {
  for (guint i = 0; i < daemon->clients->len; i++) {
    Client *client = client_at(daemon, i);
    if (client->state == CLIENT_WAITING && daemon->n_served < daemon->max_clients)
      start_engine(daemon, client);
    else if (client->state == CLIENT_WAITING && now >= client->deadline)
      refuse_client(client, "the daemon has as many clients as --max-clients allows");
    else if (client->state == CLIENT_CLOSING && now >= client->deadline)
      close_client(daemon, client);
  }
  for (guint i = daemon->clients->len; i-- > 0;)
    if (client_at(daemon, i)->state == CLIENT_CLOSED)
      g_array_remove_index(daemon->clients, i);
}

/* Waits for something to happen, and deals with it. Returns FALSE when the daemon should end. */
static gboolean run_once(Daemon *daemon) {
  enum { SIGNALS, LISTENER, FIRST_CLIENT };
  guint n_clients = daemon->clients->len;
  gint64 now = g_get_monotonic_time();
  gboolean accepting =
      now >= daemon->accept_paused_until && n_clients - daemon->n_served < MAX_UNSERVED;
  g_autofree struct pollfd *fds = g_new0(struct pollfd, FIRST_CLIENT + n_clients);
  fds[SIGNALS] = (struct pollfd){.fd = daemon->signal_pipe[0], .events = POLLIN};
  fds[LISTENER] = (struct pollfd){.fd = accepting ? daemon->listener->fd : -1, .events = POLLIN};
  gint64 deadline = now < daemon->accept_paused_until ? daemon->accept_paused_until : G_MAXINT64;
  for (guint i = 0; i < n_clients; i++) {
    const Client *client = client_at(daemon, i);
    /* With no events asked for, poll still reports a hang-up. */
    fds[FIRST_CLIENT + i] =
        (struct pollfd){.fd = client->fd, .events = client->state == CLIENT_CLOSING ? POLLIN : 0};
    if (client->state != CLIENT_SERVED)
      deadline = MIN(deadline, client->deadline);
  }
  int timeout_ms = deadline == G_MAXINT64 ? -1 : (int)(MAX(deadline - now, 0) / 1000 + 1);
  poll(fds, FIRST_CLIENT + n_clients, timeout_ms);

  now = g_get_monotonic_time();
  if (fds[SIGNALS].revents != 0 && !handle_signals(daemon))
    return FALSE;
  for (guint i = 0; i < n_clients; i++)
    if (fds[FIRST_CLIENT + i].revents != 0)
      on_client_event(daemon, client_at(daemon, i));
  if (fds[LISTENER].revents != 0)
    accept_client(daemon, now);
  update_clients(daemon, now);
  return TRUE;
}

/* Each connection takes a descriptor, and the usual soft limit is only 1,024. The second
 * MAX_UNSERVED leaves room for our own descriptors and for those that we inherited. */
static void raise_descriptor_limit(guint max_clients) {
  rlim_t wanted = max_clients + 2 * MAX_UNSERVED;
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < wanted) {
    files.rlim_cur = MIN(wanted, files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

int daemon_run(const Listener *listener, guint max_clients, const Options *options, Mode mode) {
  Daemon daemon = {
      .listener = listener, .max_clients = max_clients, .options = options, .mode = mode};
  g_autoptr(GError) error = NULL;
  if (!g_unix_open_pipe(daemon.signal_pipe, FD_CLOEXEC, &error))
    return print_failure("%s", error->message);
  g_unix_set_fd_nonblocking(daemon.signal_pipe[0], TRUE, NULL);
  g_unix_set_fd_nonblocking(daemon.signal_pipe[1], TRUE, NULL);
  signal_fd = daemon.signal_pipe[1];
  set_signal_handlers(on_signal);
  (void)signal(SIGPIPE, SIG_IGN);
  raise_descriptor_limit(max_clients);
  printf("listening on %s\n", listener->name);
  (void)fflush(stdout);

  daemon.clients = g_array_new(FALSE, FALSE, sizeof(Client));
  while (run_once(&daemon)) {
  }
  for (guint i = 0; i < daemon.clients->len; i++) {
    Client *client = client_at(&daemon, i);
    if (client->state == CLIENT_SERVED) {
      kill(client->engine, SIGKILL);
      waitpid(client->engine, NULL, 0);
      log_event(client, "was closed, as the daemon is ending");
    }
    close(client->fd);
  }
  g_array_unref(daemon.clients);
  return EXIT_SUCCESS;
}
