#include "driver/process/connection.h"

#include <errno.h>
#include <glib-unix.h>
#include <netdb.h>
#include <unistd.h>

#include "driver/process/launch.h"
#include "io/socket-address.h"

/* Returns the socket, or -1 with errno set. */
static int connect_to(const struct sockaddr *address, socklen_t size, guint timeout_ms) {
  int fd = socket(address->sa_family, SOCK_STREAM, 0);
  if (fd < 0)
    return -1;
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  /* The timeout for sending applies to connecting too. */
  struct timeval timeout = {.tv_sec = timeout_ms / 1000, .tv_usec = timeout_ms % 1000 * 1000};
  setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  if (connect(fd, address, size) == 0)
    return fd;
  int failure = errno == EINPROGRESS || errno == EAGAIN ? ETIMEDOUT : errno;
  close(fd);
  errno = failure;
  return -1;
}

/* Tries each of the host's addresses. On failure, returns -1 and sets `reason`. */
static int connect_to_host(const SocketAddress *address, guint timeout_ms, const char **reason) {
  g_autofree char *port = g_strdup_printf("%u", address->port);
  struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
  int status = getaddrinfo(address->host, port, &hints, &found);
  if (status != 0) {
    *reason = gai_strerror(status);
    return -1;
  }
  int fd = -1;
  for (const struct addrinfo *next = found; next != NULL && fd < 0; next = next->ai_next)
    fd = connect_to(next->ai_addr, next->ai_addrlen, timeout_ms);
  *reason = g_strerror(errno);
  freeaddrinfo(found);
  return fd;
}

int connection_open(const char *address, guint timeout_ms, Failure *failure) {
  SocketAddress parsed;
  socket_address_parse(&parsed, address, NULL);
  const char *reason;
  int fd;
  if (parsed.is_unix) {
    fd = connect_to((const struct sockaddr *)&parsed.path, sizeof parsed.path, timeout_ms);
    reason = g_strerror(errno);
  } else {
    fd = connect_to_host(&parsed, timeout_ms, &reason);
  }
  if (fd < 0) {
    failure_set(failure, FAULT_SHORTAGE, "could not be reached: %s", reason);
    return -1;
  }
  g_unix_set_fd_nonblocking(fd, TRUE, NULL);
  socket_disable_delay(fd);
  return fd;
}

char *connection_to_shell_command(const char *address) {
  SocketAddress parsed;
  socket_address_parse(&parsed, address, NULL);
  g_autoptr(GString) target = g_string_new(parsed.is_unix ? "UNIX-CONNECT:" : "TCP:");
  for (const char *at = parsed.path.sun_path; *at != '\0'; at++) {
    if (strchr("\\:,!'\"()[]{}", *at) != NULL) /* These have a meaning to socat. */
      g_string_append_c(target, '\\');
    g_string_append_c(target, *at);
  }
  if (!parsed.is_unix)
    g_string_append_printf(target, strchr(parsed.host, ':') != NULL ? "[%s]:%u" : "%s:%u",
                           parsed.host, parsed.port);
  g_autofree char *quoted = shell_quote(target->str);
  return g_strconcat("socat -t 60 - ", quoted, NULL);
}
