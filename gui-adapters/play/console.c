#include "play/console.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#define MOST_DRAWN_MATCHES 50
#define MOST_DRAWN_HEAPS 100

void console_init(Console *console) {
  const char *no_colour = g_getenv("NO_COLOR");
  console->interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
  console->colour = isatty(STDOUT_FILENO) && (no_colour == NULL || *no_colour == '\0') &&
                    g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  text_file_open(&console->pipe, "-", NULL);
  (void)setlocale(LC_CTYPE, "");
}

void console_clear(Console *console) {
  text_file_clear(&console->pipe);
}

char *console_read(Console *console, const char *prompt) {
  if (!console->interactive)
    (void)fputs(prompt, stdout);
  if (fflush(stdout) != 0)
    return NULL;
  Line line;
  char *text = NULL;
  if (console->interactive && (text = readline(prompt)) != NULL && *text != '\0') {
    add_history(text);
  } else if (!console->interactive && text_file_next(&console->pipe, &line, NULL)) {
    line_drop_comment(&line);
    g_autoptr(GString) decoded = g_string_new(NULL);
    line_decode(&line, decoded);
    text = text_printable(word_of(decoded->str), 1000);
    puts(text);
  }
  if (text == NULL)
    putchar('\n');
  return text;
}

static const char *paint(const Console *console, const char *code) {
  return console->colour ? code : "";
}

void console_say(const Console *console, Tone tone, const char *format, ...) {
  static const char *const codes[] = {"", "\033[1;32m", "\033[1;31m"};
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  printf("%s%s%s\n", paint(console, codes[tone]), text,
         paint(console, tone != TONE_PLAIN ? "\033[0m" : ""));
}

void console_draw(const Console *console, const Position *position) {
  gsize count = MIN(position->n_heaps, MOST_DRAWN_HEAPS);
  int width = 2;
  for (gsize i = 0; i < count; i++)
    width = MAX(width, g_snprintf(NULL, 0, "%" G_GUINT64_FORMAT, position->heaps[i]));
  putchar('\n');
  for (gsize i = 0; i < count; i++) {
    guint64 size = position->heaps[i];
    printf("%3s  %*" G_GUINT64_FORMAT "%s", LABEL(i), width, size, paint(console, "\033[33m"));
    for (guint64 match = 0; size <= MOST_DRAWN_MATCHES && match < size; match++)
      (void)fputs(match == 0 ? "  |" : match % 5 == 0 ? " |" : "|", stdout);
    puts(paint(console, "\033[0m"));
  }
  if (position->has_limit && position->limit > 0)
    printf("     take at most %" G_GUINT64_FORMAT "\n", position->limit);
  if (position->n_heaps > count)
    printf("     and %zu more heaps\n", position->n_heaps - count);
  putchar('\n');
}
