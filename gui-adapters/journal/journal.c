#include "journal/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

gboolean file_error(const char *verb, const char *path, GError **error) {
  int errno_value = errno;
  return bouton_error(error, bouton_error_from_errno(errno_value), "cannot %s %s: %s", verb, path,
                      g_strerror(errno_value));
}

/* Fails only if the lock is taken. Some file systems have no locks, which is no reason to stop. */
static gboolean lock(int fd) {
  return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* Whether the path now names another file, as it does after another run's journal_switch_to. */
static gboolean has_been_replaced(const char *path, const struct stat *opened) {
  struct stat named;
  return stat(path, &named) == 0 && named.st_ino != opened->st_ino;
}

gboolean journal_open(Journal *journal, const char *path, GError **error) {
  *journal = (Journal){0};
  struct stat status;
  /* If we could read a pipe, we would not notice that its reader has gone. */
  gboolean is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
  int fd = open(path, (is_special ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (fd < 0)
    return file_error("open", path, error);
  *journal = (Journal){path, fd, fstat(fd, &status) == 0 && S_ISREG(status.st_mode)};
  if (!journal->is_regular || (lock(fd) && !has_been_replaced(path, &status)))
    return TRUE;
  journal_close(journal);
  return input_error(error, "another run is writing to %s", path);
}

void journal_close(Journal *journal) {
  if (journal->path != NULL)
    close(journal->fd);
  *journal = (Journal){0};
}

int journal_switch_to(Journal *journal, int fd) {
  int old_fd = journal->fd;
  (void)lock(fd);
  journal->fd = fd;
  return old_fd;
}

guint64 journal_size(const Journal *journal) {
  struct stat status;
  return journal->is_regular && fstat(journal->fd, &status) == 0 ? (guint64)status.st_size : 0;
}

gboolean journal_read_lines(const Journal *journal, TextFile *file, GError **error) {
  /* A duplicate shares the lock. It shares the offset too, which appending ignores. */
  *file = (TextFile){.name = g_strdup(journal->path), .reader = line_reader_new(LINE_LIMIT)};
  file->fd = fcntl(journal->fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return (file->fd >= 0 && lseek(file->fd, 0, SEEK_SET) == 0) ||
         file_error("read", journal->path, error);
}

gboolean journal_read_at(const Journal *journal, guint64 offset, char *bytes, gsize length,
                         GError **error) {
  errno = EIO; /* A short read sets none. */
  return pread(journal->fd, bytes, length, (off_t)offset) == (gssize)length ||
         file_error("read", journal->path, error);
}

static gboolean is_zeros_from(const Journal *journal, guint64 offset) {
  char block[4096];
  gssize length;
  for (; (length = pread(journal->fd, block, sizeof block, (off_t)offset)) > 0;
       offset += (guint64)length)
    for (gssize i = 0; i < length; i++)
      if (block[i] != '\0')
        return FALSE;
  return length == 0;
}

gboolean journal_may_hold_record(const Journal *journal, guint64 offset, const char *prefix) {
  g_autofree char *start = g_malloc0(strlen(prefix) + 1);
  if (pread(journal->fd, start, strlen(prefix), (off_t)offset) <= 0)
    return FALSE;
  return *start == '\0' ? is_zeros_from(journal, offset) : g_str_has_prefix(prefix, start);
}

gboolean journal_cut(Journal *journal, guint64 offset, GError **error) {
  return !journal->is_regular || ftruncate(journal->fd, (off_t)offset) == 0 ||
         file_error("shorten", journal->path, error);
}

gboolean journal_end_lines(Journal *journal, guint count, GError **error) {
  guint64 size = journal_size(journal);
  guint n_found = 0;
  for (char byte; n_found < MIN(count, size); n_found++) {
    if (!journal_read_at(journal, size - 1 - n_found, &byte, 1, error))
      return FALSE;
    if (byte != '\n')
      break;
  }
  g_autofree char *missing = g_strnfill(count - n_found, '\n');
  return size == 0 || journal_append(journal, missing, count - n_found, error);
}

gboolean journal_append(Journal *journal, const char *text, gsize length, GError **error) {
  errno = write_record(journal->fd, WRITER_WHOLE_RECORDS, text, length);
  return errno == 0 || file_error("write", journal->path, error);
}

BackgroundWriter *journal_new_writer(const Journal *journal) {
  return background_writer_new(journal->fd, WRITER_WHOLE_RECORDS);
}

gboolean journal_overwrite(Journal *journal, guint64 offset, const char *bytes, gsize length,
                           GError **error) {
  /* Under O_APPEND, Linux would ignore the offset. */
  return (fcntl(journal->fd, F_SETFL, 0) == 0 &&
          pwrite(journal->fd, bytes, length, (off_t)offset) == (gssize)length &&
          fcntl(journal->fd, F_SETFL, O_APPEND) == 0) ||
         file_error("write", journal->path, error);
}

gboolean journal_sync(Journal *journal, GError **error) {
  /* EINVAL means a file system that has nothing to sync. */
  return !journal->is_regular || fsync(journal->fd) == 0 || errno == EINVAL ||
         file_error("write", journal->path, error);
}
