#include "support/daemon.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

Process *daemon_start(const Scratch *scratch, const char *address, const char *flags) {
  Process *daemon = process_start(scratch, "bouton %s --listen %s", flags, address);
  wait_while_running(daemon, text_has_lines(daemon->out, "listening on ..."));
  return daemon;
}

char *daemon_address(const Process *daemon) {
  return g_strchomp(text_find_all(daemon->out, "^listening on (.*)"));
}

guint daemon_count_engines(const Process *daemon) {
  g_autoptr(GArray) engines = pid_descendants(daemon->pid);
  return engines->len;
}

int client_connect(const Scratch *scratch, const char *address) {
  gboolean is_unix = g_str_has_prefix(address, "unix:");
  int fd = socket(is_unix ? AF_UNIX : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  struct timeval deadline = {.tv_sec = DEADLINE_SECONDS};
  setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &deadline, sizeof deadline);
  if (is_unix) {
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    g_autofree char *path = scratch_path(scratch, address + strlen("unix:"));
    g_strlcpy(local.sun_path, path, sizeof local.sun_path);
    g_assert_no_errno(connect(fd, (struct sockaddr *)&local, sizeof local));
  } else {
    guint16 port = (guint16)g_ascii_strtoull(strrchr(address, ':') + 1, NULL, 10);
    struct sockaddr_in ip = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    g_assert_no_errno(connect(fd, (struct sockaddr *)&ip, sizeof ip));
  }
  return fd;
}

void client_send(int fd, const char *text) {
  g_assert_cmpint(send(fd, text, strlen(text), MSG_NOSIGNAL), ==, strlen(text));
}

char *client_read_until(int fd, const char *word) {
  GString *text = g_string_new(NULL);
  for (gsize line_start = 0;;) {
    char byte;
    if (read(fd, &byte, 1) != 1)
      fail_at(G_STRLOC, "no line began with %s, after: %s", word, text->str);
    g_string_append_c(text, byte);
    if (byte == '\n' && g_str_has_prefix(text->str + line_start, word))
      return g_string_free(text, FALSE);
    if (byte == '\n')
      line_start = text->len;
  }
}

char *client_read_all(int fd) {
  GString *text = g_string_new(NULL);
  char block[4096];
  gssize length;
  while ((length = read(fd, block, sizeof block)) > 0)
    g_string_append_len(text, block, length);
  g_assert_no_errno(length);
  close(fd);
  return g_string_free(text, FALSE);
}

char *client_converse(const Scratch *scratch, const char *address, const char *text) {
  int fd = client_connect(scratch, address);
  client_send(fd, text);
  shutdown(fd, SHUT_WR);
  return client_read_all(fd);
}
