#include "suite/console.h"

#include <unistd.h>

char *progress_describe(Progress progress, guint64 n_positions) {
  return g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " positions done, "
                         "%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " correct",
                         progress.n_done, n_positions, progress.n_correct, progress.n_asked);
}

void console_note(Console *console, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  status_line_note(&console->line, text);
}

static gboolean show_progress(gpointer data) {
  Console *console = data;
  if (background_writer_is_behind(console->writer))
    return G_SOURCE_CONTINUE;
  g_autofree char *text =
      progress_describe(examiner_progress(console->examiner), console->n_positions);
  status_line_draw_or_log(&console->line, text);
  return G_SOURCE_CONTINUE;
}

void console_start(Console *console, Examiner *examiner, guint64 n_positions) {
  *console = (Console){.examiner = examiner,
                       .n_positions = n_positions,
                       .writer = background_writer_new(STDERR_FILENO, WRITER_PLAIN)};
  status_line_init(&console->line, STDERR_FILENO, console->writer);
  console->timer = g_timeout_add(STATUS_LINE_INTERVAL_MS, show_progress, console);
}

void console_stop(Console *console) {
  g_source_remove(console->timer);
  status_line_erase(&console->line);
  (void)background_writer_finish(console->writer);
}
