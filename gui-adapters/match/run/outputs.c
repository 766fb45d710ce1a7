#include "match/run/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "match/store/load-files.h"

/* After a kill, the two files may end at different games. So a resumed match writes the moves
 * afresh from the PGN file, now that this is known to be the right one and has been mended. */
static gboolean open_moves_file(Outputs *outputs, GError **error) {
  const Config *config = outputs->config;
  if (!moves_file_open(&outputs->moves_file, config, error))
    return FALSE;
  const Journal *games = &outputs->pgn_file->journal;
  if (config->moves_path == NULL || journal_size(games) == 0)
    return TRUE;
  g_auto(Loader) loader;
  loader_init(&loader, &config->options.rules);
  moves_file_follow(&outputs->moves_file, &loader);
  g_auto(TextFile) file;
  return journal_read_lines(games, &file, error) && load_file(&file, &loader, error);
}

gboolean outputs_open(Outputs *outputs, const Config *config, PgnFile *pgn_file, GError **error) {
  *outputs = (Outputs){
      .config = config, .pgn_file = pgn_file, .log_fd = -1, .start_time = g_get_monotonic_time()};
  if (config->log_path != NULL) {
    outputs->log_fd = open(config->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (outputs->log_fd < 0)
      return file_error("open", config->log_path, error);
  }
  if (!open_moves_file(outputs, error) ||
      !stderr_files_open(&outputs->stderr_files, config, error)) {
    moves_file_finish(&outputs->moves_file, NULL);
    if (outputs->log_fd >= 0)
      close(outputs->log_fd);
    return FALSE;
  }
  if (pgn_file->journal.path != NULL)
    outputs->writers[OUTPUT_PGN] = journal_new_writer(&pgn_file->journal);
  if (outputs->log_fd >= 0)
    outputs->writers[OUTPUT_LOG] = background_writer_new(outputs->log_fd, WRITER_PLAIN);
  outputs->writers[OUTPUT_STDOUT] = background_writer_new(STDOUT_FILENO, WRITER_PLAIN);
  outputs->writers[OUTPUT_STDERR] = background_writer_new(STDERR_FILENO, WRITER_PLAIN);
  return TRUE;
}

void outputs_write(Outputs *outputs, OutputKind kind, const GString *text) {
  if (outputs->writers[kind] != NULL)
    background_writer_append(outputs->writers[kind], text->str, text->len);
}

void outputs_printf(Outputs *outputs, OutputKind kind, const char *format, ...) {
  g_autoptr(GString) text = g_string_new(NULL);
  va_list arguments;
  va_start(arguments, format);
  g_string_vprintf(text, format, arguments);
  va_end(arguments);
  outputs_write(outputs, kind, text);
}

OutputKind outputs_console(const Outputs *outputs) {
  return outputs->config->format == FORMAT_TEXT ? OUTPUT_STDOUT : OUTPUT_STDERR;
}

gboolean outputs_are_behind(Outputs *outputs) {
  for (OutputKind kind = 0; kind < N_OUTPUTS; kind++)
    if (outputs->writers[kind] != NULL && background_writer_is_behind(outputs->writers[kind]))
      return TRUE;
  return moves_file_is_behind(&outputs->moves_file) ||
         stderr_files_are_behind(&outputs->stderr_files);
}

gboolean outputs_pgn_has_failed(Outputs *outputs) {
  BackgroundWriter *pgn = outputs->writers[OUTPUT_PGN];
  return outputs->pgn_file->refusal != NULL || (pgn != NULL && background_writer_error(pgn) != 0);
}

gboolean outputs_finish(Outputs *outputs, GError **error) {
  int failures[N_OUTPUTS] = {0};
  for (OutputKind kind = 0; kind < N_OUTPUTS; kind++)
    if (outputs->writers[kind] != NULL)
      failures[kind] = background_writer_finish(g_steal_pointer(&outputs->writers[kind]));
  if (outputs->log_fd >= 0 && close(outputs->log_fd) != 0)
    failures[OUTPUT_LOG] = errno;
  g_autoptr(GError) other_error = NULL;
  moves_file_finish(&outputs->moves_file, &other_error);
  stderr_files_finish(&outputs->stderr_files, other_error == NULL ? &other_error : NULL);

  const Config *config = outputs->config;
  if (failures[OUTPUT_PGN] != 0)
    return host_error(error, "cannot write %s: %s", config->pgn_path,
                      g_strerror(failures[OUTPUT_PGN]));
  if (!pgn_file_finish(outputs->pgn_file, error))
    return FALSE;
  if (failures[OUTPUT_LOG] != 0)
    return host_error(error, "cannot write all of %s: %s", config->log_path,
                      g_strerror(failures[OUTPUT_LOG]));
  return other_error == NULL || host_error(error, "%s", other_error->message);
}
