#include "io/text-file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"

static gboolean file_error(GError **error, const char *action, const char *name, int errno_value) {
  return bouton_error(error, bouton_error_from_errno(errno_value), "cannot %s %s: %s", action, name,
                      g_strerror(errno_value));
}

gboolean text_file_open(TextFile *file, const char *path, GError **error) {
  gboolean is_stdin = g_str_equal(path, "-");
  *file = (TextFile){.name = g_strdup(is_stdin ? "standard input" : path),
                     .reader = line_reader_new(LINE_LIMIT)};
  file->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (file->fd < 0)
    return file_error(error, "open", path, errno);
  return TRUE;
}

void text_file_clear(TextFile *file) {
  if (file->fd > STDIN_FILENO)
    close(file->fd);
  g_free(file->name);
  g_clear_pointer(&file->reader, line_reader_free);
  *file = (TextFile){0};
}

/* Whether the file starts with the signature of zip (which includes .xlsx and .ods), of the older
 * .xls, or of gzip. */
static gboolean starts_archive(const Line *line) {
  return line->number == 1 && (g_str_has_prefix(line->text, "PK\3\4") ||
                               g_str_has_prefix(line->text, "\xd0\xcf\x11\xe0") ||
                               g_str_has_prefix(line->text, "\x1f\x8b"));
}

gboolean text_file_next(TextFile *file, Line *line, GError **error) {
  while (!line_reader_next(file->reader, line)) {
    if (line_reader_has_ended(file->reader))
      return FALSE;
    if (file->before_read != NULL && !file->before_read(file->data))
      return FALSE;
    if (line_reader_fill(file->reader, file->fd) >= 0)
      continue;
    if (errno != EAGAIN)
      return file_error(error, "read", file->name, errno);
    poll(&(struct pollfd){.fd = file->fd, .events = POLLIN}, 1, -1);
  }
  if (starts_archive(line))
    return input_error(error,
                       "%s is a workbook or an archive, not text; save it as CSV, or unpack it",
                       file->name);
  return TRUE;
}
