#include "io/status-line.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

#define LOG_INTERVAL (5 * G_TIME_SPAN_SECOND)
#define MAX_LENGTH 1000

#define ERASE "\r\033[K"
/* A line that wrapped on a narrow terminal could not be drawn over. */
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"

void status_line_init(StatusLine *line, int fd, BackgroundWriter *writer) {
  *line = (StatusLine){.fd = fd,
                       .writer = writer,
                       .is_live = isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                       .next_log = g_get_monotonic_time() + LOG_INTERVAL};
}

static void emit(const StatusLine *line, const char *text) {
  if (line->writer != NULL)
    background_writer_append(line->writer, text, strlen(text));
  else
    (void)dprintf(line->fd, "%s", text);
}

void status_line_draw(StatusLine *line, const char *text) {
  if (!line->is_live || (line->writer != NULL && background_writer_is_behind(line->writer)))
    return;
  g_autofree char *printable = text_printable(word_of(text), MAX_LENGTH);
  g_autofree char *codes = g_strconcat(ERASE NO_WRAP, printable, WRAP, NULL);
  emit(line, codes);
  line->is_drawn = TRUE;
}

void status_line_draw_or_log(StatusLine *line, const char *text) {
  gint64 now = g_get_monotonic_time();
  if (line->is_live) {
    status_line_draw(line, text);
  } else if (now >= line->next_log) {
    line->next_log = now + LOG_INTERVAL;
    status_line_note(line, text);
  }
}

void status_line_erase(StatusLine *line) {
  if (line->is_drawn)
    emit(line, ERASE);
  line->is_drawn = FALSE;
}

void status_line_print(StatusLine *line, const char *text) {
  status_line_erase(line);
  g_autofree char *whole = g_strconcat(text, "\n", NULL);
  emit(line, whole);
}

void status_line_note(StatusLine *line, const char *text) {
  g_autofree char *note = g_strconcat(g_get_prgname(), ": ", text, NULL);
  status_line_print(line, note);
}
