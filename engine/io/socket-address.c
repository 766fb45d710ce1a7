#include "io/socket-address.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include "base/word.h"

#define UNIX_SCHEME "unix:"
#define TCP_SCHEME "tcp:"

gboolean socket_address_has_scheme(const char *text) {
  return g_str_has_prefix(text, UNIX_SCHEME) || g_str_has_prefix(text, TCP_SCHEME);
}

static gboolean parse_unix(SocketAddress *address, const char *path, GError **error) {
  address->is_unix = TRUE;
  address->path.sun_family = AF_UNIX;
  gsize size = sizeof address->path.sun_path;
  if (*path == '\0')
    return input_error(error, "unix: needs the path of a socket after it");
  if (g_strlcpy(address->path.sun_path, path, size) >= size)
    return limit_error(error, "the path of a Unix socket has at most %zu bytes, and %s is longer",
                       size - 1, QUOTED(word_of(path)));
  return TRUE;
}

static gboolean parse_tcp(SocketAddress *address, const char *text, GError **error) {
  const char *colon = strrchr(text, ':');
  Word host = colon != NULL ? (Word){text, (gsize)(colon - text)} : word_of("127.0.0.1");
  if (host.length >= 2 && host.text[0] == '[' && host.text[host.length - 1] == ']')
    host = (Word){host.text + 1, host.length - 2};
  if (host.length == 0 || host.length >= sizeof address->host)
    return input_error(error, "%s is not the name of a host", QUOTED(host));
  memcpy(address->host, host.text, host.length);

  guint64 port;
  if (!word_to_range(word_of(colon != NULL ? colon + 1 : text), "a port", 0, G_MAXUINT16, &port,
                     error))
    return FALSE;
  address->port = (guint16)port;
  return TRUE;
}

gboolean socket_address_parse(SocketAddress *address, const char *text, GError **error) {
  *address = (SocketAddress){0};
  if (g_str_has_prefix(text, UNIX_SCHEME))
    return parse_unix(address, text + strlen(UNIX_SCHEME), error);
  if (g_str_has_prefix(text, TCP_SCHEME))
    return parse_tcp(address, text + strlen(TCP_SCHEME), error);
  return input_error(error, "an address is unix:PATH or tcp:PORT, not %s", QUOTED(word_of(text)));
}

void socket_disable_delay(int fd) {
  setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}
