#include "io/text-file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"

gboolean text_file_open(TextFile *file, const char *path, GError **error) {
  gboolean is_stdin = g_str_equal(path, "-");
  *file = (TextFile){.name = g_strdup(is_stdin ? "standard input" : path),
                     .reader = line_reader_new(LINE_LIMIT)};
  file->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  return file->fd >= 0 || input_error(error, "cannot open %s: %s", path, g_strerror(errno));
}

void text_file_clear(TextFile *file) {
  if (file->fd > STDIN_FILENO)
    close(file->fd);
  g_free(file->name);
  g_clear_pointer(&file->reader, line_reader_free);
  *file = (TextFile){0};
}

/* Zip, which .xlsx and .ods are, the older .xls, and gzip. */
static gboolean is_packed(const Line *line) {
  return line->number == 1 && (g_str_has_prefix(line->text, "PK\3\4") ||
                               g_str_has_prefix(line->text, "\xd0\xcf\x11\xe0") ||
                               g_str_has_prefix(line->text, "\x1f\x8b"));
}

gboolean text_file_next(TextFile *file, Line *line, GError **error) {
  while (!line_reader_next(file->reader, line)) {
    if (line_reader_has_ended(file->reader) ||
        (file->before_read != NULL && !file->before_read(file->data)))
      return FALSE;
    if (line_reader_fill(file->reader, file->fd) >= 0)
      continue;
    if (errno != EAGAIN)
      return input_error(error, "cannot read %s: %s", file->name, g_strerror(errno));
    poll(&(struct pollfd){.fd = file->fd, .events = POLLIN}, 1, -1);
  }
  return !is_packed(line) ||
         input_error(error,
                     "%s is a workbook or an archive, not text; save it as CSV, or unpack it",
                     file->name);
}
