#include "match/run/stderr-files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "io/background-writer.h"

typedef struct {
  int fd;
  BackgroundWriter *writer;
} StderrFile;

static gboolean add_file(StderrFiles *files, char *path, GError **error) {
  int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  int failure = errno;
  if (fd < 0)
    return bouton_error(error, bouton_error_from_errno(failure), "cannot open %s: %s", path,
                        g_strerror(failure));
  StderrFile *file = g_new(StderrFile, 1);
  *file = (StderrFile){fd, background_writer_new(fd, WRITER_PLAIN)};
  g_hash_table_insert(files->by_path, path, file);
  return TRUE;
}

gboolean stderr_files_open(StderrFiles *files, const Config *config, GError **error) {
  files->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  for (guint i = 0; i < config->entrants->len; i++) {
    char *path = ((const Entrant *)config->entrants->pdata[i])->spec.stderr_path;
    if (path != NULL && !g_hash_table_contains(files->by_path, path) &&
        !add_file(files, path, error)) {
      stderr_files_finish(files, NULL);
      return FALSE;
    }
  }
  return TRUE;
}

static void append(const char *bytes, gsize length, gpointer writer) {
  background_writer_append(writer, bytes, length);
}

ErrorSink stderr_files_sink(const StderrFiles *files, const Entrant *entrant) {
  if (entrant->spec.stderr_path == NULL)
    return (ErrorSink){0};
  const StderrFile *file = g_hash_table_lookup(files->by_path, entrant->spec.stderr_path);
  return (ErrorSink){append, file->writer};
}

gboolean stderr_files_are_behind(const StderrFiles *files) {
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, files->by_path);
  for (gpointer file; g_hash_table_iter_next(&iterator, NULL, &file);)
    if (background_writer_is_behind(((StderrFile *)file)->writer))
      return TRUE;
  return FALSE;
}

gboolean stderr_files_finish(StderrFiles *files, GError **error) {
  gboolean is_complete = TRUE;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, files->by_path);
  for (gpointer path, value; g_hash_table_iter_next(&iterator, &path, &value);) {
    StderrFile *file = value;
    int failure = background_writer_finish(file->writer);
    if (close(file->fd) != 0)
      failure = errno;
    if (failure != 0 && is_complete)
      is_complete =
          host_error(error, "cannot write all of %s: %s", (const char *)path, g_strerror(failure));
  }
  g_clear_pointer(&files->by_path, g_hash_table_unref);
  return is_complete;
}
