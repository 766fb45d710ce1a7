#include "suite/results-file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/line-reader.h"
#include "json/reader.h"

/* Watching the agent's files takes at most one part in this many of the time. */
#define WATCH_SHARE 30

/* What reading an existing file has found so far. */
typedef struct {
  ResultsFile *file;
  Score *score;
  gboolean ends_in_newline, has_results;
  gsize torn_length; /* The length of a last line that was cut short, or 0. */
} Loader;

static gboolean file_error(const ResultsFile *file, const char *verb, GError **error) {
  int cause = errno;
  return bouton_error(error, bouton_error_from_errno(cause), "cannot %s %s: %s", verb, file->path,
                      g_strerror(cause));
}

static gboolean write_text(ResultsFile *file, const char *text, gsize length, GError **error) {
  for (gsize done = 0; done < length;) {
    gssize count = write(file->fd, text + done, length - done);
    if (count < 0 && errno != EINTR)
      return file_error(file, "write to", error);
    done += (gsize)MAX(count, 0);
  }
  return TRUE;
}

/* Whether a last line without a newline is what a crash leaves of one of ours: its beginning, or
 * the zeros that follow whole lines after a power cut. */
static gboolean looks_torn(const Loader *loader, const Line *line) {
  if (line->text[0] == '\0')
    return loader->has_results && !line->too_long;
  gsize length = strlen(line->text);
  g_autoptr(json_t) whole = json_read_object((Word){line->text, line->length}, NULL);
  return strncmp(line->text, RECORD_PREFIX, MIN(length, strlen(RECORD_PREFIX))) == 0 &&
         whole == NULL;
}

static gboolean load_line(Loader *loader, const Line *line, gboolean may_be_torn, GError **error) {
  ResultsFile *file = loader->file;
  if (line->length == 0 && !line->too_long)
    return TRUE;
  if (may_be_torn && looks_torn(loader, line)) {
    loader->torn_length = line->length;
    return TRUE;
  }
  g_autoptr(Question) question = record_parse((Word){.text = line->text, .length = line->length},
                                              file->suite, file->agent, error);
  if (question == NULL) {
    g_prefix_error(error, "cannot resume: line %" G_GUINT64_FORMAT " of %s ", line->number,
                   file->path);
    return FALSE;
  }
  if (results_file_has(file, question->number))
    return input_error(error,
                       "cannot resume: line %" G_GUINT64_FORMAT
                       " of %s is a second result for position %" G_GUINT64_FORMAT,
                       line->number, file->path, question->number);
  file->stored[question->number / 8] |= (guint8)(1U << question->number % 8);
  loader->has_results = TRUE;
  if (file->answered.n_heaps == 0 && question->move != NULL)
    position_copy(&file->answered, &question->position);
  score_add(loader->score, &file->suite->rules, g_steal_pointer(&question));
  return TRUE;
}

static gboolean load_lines(Loader *loader, GError **error) {
  g_autoptr(LineReader) reader = line_reader_new(LINE_LIMIT);
  while (!line_reader_has_ended(reader)) {
    if (line_reader_fill(reader, loader->file->fd) < 0 && errno != EINTR)
      return file_error(loader->file, "read", error);
    if (line_reader_is_utf16(reader))
      return input_error(error, "cannot resume: %s is not in UTF-8", loader->file->path);
    /* Only the last line can be left over when the end is seen. */
    gboolean may_be_torn = line_reader_has_ended(reader) && !loader->ends_in_newline;
    for (Line line; line_reader_next(reader, &line);)
      if (!load_line(loader, &line, may_be_torn, error))
        return FALSE;
  }
  return TRUE;
}

static gboolean load(ResultsFile *file, off_t size, Score *score, GError **error) {
  char last;
  if (pread(file->fd, &last, 1, size - 1) != 1)
    return file_error(file, "read", error);
  file->stored = g_malloc0(file->suite->n_positions / 8 + 1);
  Loader loader = {.file = file, .score = score, .ends_in_newline = last == '\n' || last == '\r'};
  if (!load_lines(&loader, error))
    return FALSE;
  const char *changed = program_files_find_changed(file->agent.files);
  if (changed != NULL)
    return input_error(error,
                       "cannot resume: %s is from another agent: %s has changed since; put it "
                       "back, or give this one a file of its own",
                       file->path, changed);
  if (loader.torn_length > 0)
    return ftruncate(file->fd, size - (off_t)loader.torn_length) == 0 ||
           file_error(file, "cut the torn last line off", error);
  return loader.ends_in_newline || write_text(file, "\n", 1, error);
}

gboolean results_file_open(ResultsFile *file, const char *path, const Suite *suite, AgentId agent,
                           gboolean resume, Score *score, GError **error) {
  *file = (ResultsFile){.path = path, .agent = agent, .suite = suite, .line = g_string_new(NULL)};
  /* If we could read a pipe, we would not notice that its reader has gone. */
  gboolean is_special =
      g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
  file->fd = open(
      path, (is_special && !resume ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  struct stat status;
  if (file->fd < 0 || fstat(file->fd, &status) != 0)
    return file_error(file, "open", error);
  if (!S_ISREG(status.st_mode))
    return !resume || input_error(error, "cannot resume: %s is not a regular file", path);
  /* Our children do not inherit this kind of lock, so it ends at once with `kill -9`. Some network
   * file systems have no locks, which is no reason to stop. */
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (fcntl(file->fd, F_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES))
    return input_error(error, "another run is writing to %s", path);
  off_t size = lseek(file->fd, 0, SEEK_END);
  if (size < 0 || lseek(file->fd, 0, SEEK_SET) != 0)
    return file_error(file, "read", error);
  if (size > 0 && !resume)
    return input_error(error, "%s already exists; add --resume to continue it, or remove it", path);
  return size == 0 || load(file, size, score, error);
}

void results_file_clear(ResultsFile *file) {
  if (file->path == NULL)
    return;
  if (file->fd >= 0)
    (void)close(file->fd);
  g_free(file->stored);
  position_clear(&file->answered);
  g_string_free(file->line, TRUE);
}

gboolean results_file_has(const ResultsFile *file, guint64 number) {
  return file->stored != NULL && (file->stored[number / 8] >> number % 8 & 1) != 0;
}

/* The length stays the same, so a crash meanwhile can lose no result. */
static gboolean correct_last_digests(ResultsFile *file, GError **error) {
  struct stat status;
  if (fstat(file->fd, &status) != 0 || !S_ISREG(status.st_mode))
    return TRUE;
  char tail[2 * PROGRAM_DIGEST_MAX_LENGTH];
  gssize length = MIN(status.st_size, (gssize)sizeof tail - 1);
  off_t start = status.st_size - length;
  if (pread(file->fd, tail, (gsize)length, start) != length)
    return file_error(file, "read", error);
  tail[length] = '\0';
  program_files_erase_dropped(file->agent.files, tail);
  /* Under O_APPEND, Linux would ignore the offset. */
  return (fcntl(file->fd, F_SETFL, 0) == 0 &&
          pwrite(file->fd, tail, (gsize)length, start) == length &&
          fcntl(file->fd, F_SETFL, O_APPEND) == 0) ||
         file_error(file, "write to", error);
}

gboolean results_file_check_agent_now(ResultsFile *file, GError **error) {
  return file->path == NULL || !program_files_drop_written(file->agent.files) ||
         correct_last_digests(file, error);
}

gboolean results_file_watch_agent(ResultsFile *file, GError **error) {
  gint64 start = g_get_monotonic_time();
  if (start < file->next_watch)
    return TRUE;
  gboolean succeeded = results_file_check_agent_now(file, error);
  file->next_watch = start + WATCH_SHARE * (g_get_monotonic_time() - start);
  return succeeded;
}

gboolean results_file_append(ResultsFile *file, const Question *question, GError **error) {
  if (file->path == NULL)
    return TRUE;
  if (!results_file_watch_agent(file, error))
    return FALSE;
  record_write(question, file->suite, file->agent, text_clear(file->line));
  return write_text(file, file->line->str, file->line->len, error);
}
