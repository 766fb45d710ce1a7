#include "suite/console.h"

#include <unistd.h>

#define TERMINAL_INTERVAL_MS 250
#define LOG_INTERVAL_MS 5000
#define ERASE_LINE "\r\033[K"

char *progress_describe(Progress progress, guint64 n_positions) {
  return g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " positions done, "
                         "%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " correct",
                         progress.n_done, n_positions, progress.n_correct, progress.n_asked);
}

static void erase(Console *console) {
  if (console->is_drawn)
    background_writer_append(console->writer, ERASE_LINE, strlen(ERASE_LINE));
  console->is_drawn = FALSE;
}

void console_note(Console *console, const char *format, ...) {
  g_autoptr(GString) line = g_string_new(g_get_prgname());
  text_append(line, ": ");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(line, format, arguments);
  va_end(arguments);
  text_append(line, "\n");
  erase(console);
  background_writer_append(console->writer, line->str, line->len);
}

static gboolean show_progress(gpointer data) {
  Console *console = data;
  if (background_writer_is_behind(console->writer))
    return G_SOURCE_CONTINUE;
  g_autofree char *text =
      progress_describe(examiner_progress(console->examiner), console->n_positions);
  if (console->is_terminal) {
    erase(console);
    background_writer_append(console->writer, text, strlen(text));
    console->is_drawn = TRUE;
  } else {
    console_note(console, "%s", text);
  }
  return G_SOURCE_CONTINUE;
}

void console_start(Console *console, Examiner *examiner, guint64 n_positions) {
  *console = (Console){.examiner = examiner,
                       .n_positions = n_positions,
                       .writer = background_writer_new(STDERR_FILENO, WRITER_PLAIN),
                       .is_terminal = isatty(STDERR_FILENO)};
  console->timer = g_timeout_add(console->is_terminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS,
                                 show_progress, console);
}

void console_stop(Console *console) {
  g_source_remove(console->timer);
  erase(console);
  (void)background_writer_finish(console->writer);
}
