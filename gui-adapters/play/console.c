#include "play/console.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#include "view/board.h"

#define MAX_DRAWN_HEAPS 100
#define MATCHES_PER_GROUP 5
#define MAX_PIPED_LINE_LENGTH 1000

#define ANSI_BOLD_GREEN "\033[1;32m"
#define ANSI_BOLD_RED "\033[1;31m"
#define ANSI_YELLOW "\033[33m"
#define ANSI_RESET "\033[0m"

void console_init(Console *console) {
  const char *no_colour = g_getenv("NO_COLOR");
  console->interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
  console->use_colour = isatty(STDOUT_FILENO) && (no_colour == NULL || *no_colour == '\0') &&
                        g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  text_file_open(&console->input, "-", NULL);
  /* The line editor needs the locale to read characters beyond ASCII. */
  (void)setlocale(LC_CTYPE, "");
}

void console_clear(Console *console) {
  text_file_clear(&console->input);
}

static char *read_from_terminal(const char *prompt) {
  char *text = readline(prompt);
  if (text != NULL && *text != '\0')
    add_history(text);
  return text;
}

static char *read_from_pipe(Console *console) {
  Line line;
  if (!text_file_next(&console->input, &line, NULL))
    return NULL;
  line_drop_comment(&line);
  g_autoptr(GString) decoded = g_string_new(NULL);
  line_decode(&line, decoded);
  char *text = text_printable(word_of(decoded->str), MAX_PIPED_LINE_LENGTH);
  puts(text); /* as a terminal would have echoed it */
  return text;
}

char *console_read(Console *console, const char *prompt) {
  if (!console->interactive)
    (void)fputs(prompt, stdout);
  if (fflush(stdout) != 0)
    return NULL;
  char *text = console->interactive ? read_from_terminal(prompt) : read_from_pipe(console);
  if (text == NULL)
    putchar('\n');
  return text;
}

static const char *if_colour(const Console *console, const char *code) {
  return console->use_colour ? code : "";
}

void console_print(const Console *console, Tone tone, const char *format, ...) {
  static const char *const colours[] = {
      [TONE_PLAIN] = "", [TONE_GOOD] = ANSI_BOLD_GREEN, [TONE_BAD] = ANSI_BOLD_RED};
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  printf("%s%s%s\n", if_colour(console, colours[tone]), text,
         if_colour(console, tone != TONE_PLAIN ? ANSI_RESET : ""));
}

static void draw_matches(guint64 count) {
  for (guint64 match = 0; match < count; match++) {
    if (match == 0)
      (void)fputs("  ", stdout);
    else if (match % MATCHES_PER_GROUP == 0)
      putchar(' ');
    putchar('|');
  }
}

void console_draw(const Console *console, const Rules *rules, const Position *position) {
  gsize count = MIN(position->n_heaps, MAX_DRAWN_HEAPS);
  int width = 2;
  for (gsize i = 0; i < count; i++)
    width = MAX(width, g_snprintf(NULL, 0, "%" G_GUINT64_FORMAT, position->heaps[i]));
  putchar('\n');
  for (gsize i = 0; i < count; i++) {
    HeapKind kind = board_heap_kind(rules, position, i);
    printf("%3s  %*" G_GUINT64_FORMAT, kind.label.text, width, position->heaps[i]);
    if (kind.game_number > 0)
      printf("@%-2u", kind.game_number);
    (void)fputs(if_colour(console, ANSI_YELLOW), stdout);
    draw_matches(board_count_drawn(position->heaps[i]));
    puts(if_colour(console, ANSI_RESET));
  }
  if (position->has_limit && position->limit > 0)
    printf("     take at most %" G_GUINT64_FORMAT "\n", position->limit);
  if (position->n_heaps > count)
    printf("     and %zu more heaps\n", position->n_heaps - count);
  putchar('\n');
}
