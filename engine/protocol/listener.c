#include "protocol/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <glib-unix.h>
#include <unistd.h>

#include "base/word.h"

/* systemd passes its sockets from this descriptor on; see sd_listen_fds(3). */
#define SYSTEMD_FD 3

typedef union {
  struct sockaddr any;
  struct sockaddr_in ipv4;
  struct sockaddr_in6 ipv6;
  struct sockaddr_un local;
} AnyAddress;

static gboolean is_loopback(const AnyAddress *address) {
  if (address->any.sa_family == AF_INET)
    return ntohl(address->ipv4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  return address->any.sa_family == AF_INET6 && IN6_IS_ADDR_LOOPBACK(&address->ipv6.sin6_addr);
}

static gboolean not_loopback_error(const char *address, GError **error) {
  return input_error(error,
                     "%s is not on loopback, and anyone who reached it could use the engine; from "
                     "another machine, run 'ssh HOST bouton' or forward a socket with 'ssh -L'",
                     QUOTED(word_of(address)));
}

static gboolean listen_error(const char *address, GError **error) {
  return host_error(error, "cannot listen on %s: %s", address, g_strerror(errno));
}

static char *format_address(const AnyAddress *address) {
  char host[INET6_ADDRSTRLEN];
  if (address->any.sa_family == AF_UNIX)
    return g_strdup_printf("unix:%.*s", (int)sizeof address->local.sun_path,
                           address->local.sun_path);
  if (address->any.sa_family == AF_INET)
    return g_strdup_printf("tcp:%s:%u",
                           inet_ntop(AF_INET, &address->ipv4.sin_addr, host, sizeof host),
                           ntohs(address->ipv4.sin_port));
  return g_strdup_printf("tcp:[%s]:%u",
                         inet_ntop(AF_INET6, &address->ipv6.sin6_addr, host, sizeof host),
                         ntohs(address->ipv6.sin6_port));
}

/* Names are never looked up, apart from localhost, so that no resolver can choose the address. */
static gboolean bind_tcp(Listener *listener, const SocketAddress *address, const char *text,
                         GError **error) {
  const char *host = g_str_equal(address->host, "localhost") ? "127.0.0.1" : address->host;
  AnyAddress ip = {0};
  if (inet_pton(AF_INET, host, &ip.ipv4.sin_addr) == 1) {
    ip.ipv4.sin_family = AF_INET;
    ip.ipv4.sin_port = htons(address->port);
  } else if (inet_pton(AF_INET6, host, &ip.ipv6.sin6_addr) == 1) {
    ip.ipv6.sin6_family = AF_INET6;
    ip.ipv6.sin6_port = htons(address->port);
  }
  /* Any other name has left `ip` without a family, and so is refused too. */
  if (!is_loopback(&ip))
    return not_loopback_error(text, error);
  listener->fd = socket(ip.any.sa_family, SOCK_STREAM, 0);
  setsockopt(listener->fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  socklen_t size = ip.any.sa_family == AF_INET ? sizeof ip.ipv4 : sizeof ip.ipv6;
  return (listener->fd >= 0 && bind(listener->fd, &ip.any, size) == 0) || listen_error(text, error);
}

/* A socket file is stale if the process that listened on it has gone. */
static gboolean is_stale(const struct sockaddr_un *path) {
  int probe = socket(AF_UNIX, SOCK_STREAM, 0);
  if (probe < 0)
    return FALSE;
  g_unix_set_fd_nonblocking(probe, TRUE, NULL);
  gboolean refused =
      connect(probe, (const struct sockaddr *)path, sizeof *path) != 0 && errno == ECONNREFUSED;
  close(probe);
  return refused;
}

static gboolean bind_unix(Listener *listener, const SocketAddress *address, const char *text,
                          GError **error) {
  const char *path = address->path.sun_path;
  struct stat old;
  if (lstat(path, &old) == 0) {
    if (!S_ISSOCK(old.st_mode))
      return host_error(error, "cannot listen on %s: that file is not a socket", text);
    if (!is_stale(&address->path))
      return host_error(error, "cannot listen on %s: another program is listening there", text);
    unlink(path);
  }
  listener->fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (listener->fd < 0)
    return listen_error(text, error);
  /* A chmod after bind would leave a moment in which others could connect. */
  mode_t old_mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
  int result = bind(listener->fd, (const struct sockaddr *)&address->path, sizeof address->path);
  umask(old_mask);
  if (result != 0 || lstat(path, &listener->file) != 0)
    return listen_error(text, error);
  listener->path = g_strdup(path);
  return TRUE;
}

/* LISTEN_PID tells whether the socket is meant for us, or the variables were merely inherited. */
static gboolean take_systemd_socket(Listener *listener, GError **error) {
  g_autofree char *our_pid = g_strdup_printf("%d", getpid());
  if (g_strcmp0(g_getenv("LISTEN_PID"), our_pid) != 0 ||
      g_strcmp0(g_getenv("LISTEN_FDS"), "1") != 0)
    return input_error(error, "--listen systemd needs one socket from systemd, as bouton.socket "
                              "passes it");
  listener->fd = SYSTEMD_FD;
  return TRUE;
}

static gboolean bind_address(Listener *listener, const char *text, GError **error) {
  if (g_str_equal(text, "systemd"))
    return take_systemd_socket(listener, error);
  SocketAddress address;
  if (!socket_address_parse(&address, text, error))
    return FALSE;
  return address.is_unix ? bind_unix(listener, &address, text, error)
                         : bind_tcp(listener, &address, text, error);
}

gboolean listener_open(Listener *listener, const char *address, GError **error) {
  *listener = (Listener){.fd = -1};
  if (!bind_address(listener, address, error))
    return FALSE;
  AnyAddress bound = {0};
  socklen_t size = sizeof bound;
  if (listen(listener->fd, SOMAXCONN) != 0 || getsockname(listener->fd, &bound.any, &size) != 0)
    return listen_error(address, error);
  g_unix_set_fd_nonblocking(listener->fd, TRUE, NULL);
  listener->name = format_address(&bound);
  /* A socket from systemd may be bound to anything. */
  return bound.any.sa_family == AF_UNIX || is_loopback(&bound) ||
         not_loopback_error(listener->name, error);
}

void listener_close(Listener *listener) {
  /* Another daemon may have put its own socket at our path since, and that one must stay. */
  struct stat now;
  if (listener->path != NULL && lstat(listener->path, &now) == 0 &&
      now.st_dev == listener->file.st_dev && now.st_ino == listener->file.st_ino)
    unlink(listener->path);
  if (listener->fd >= 0)
    close(listener->fd);
  g_free(listener->path);
  g_free(listener->name);
}
