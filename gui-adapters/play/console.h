/* The person's end: a prompt with line editing on a terminal, plain lines from a pipe. */
#pragma once

#include "game/position.h"
#include "io/text-file.h"

typedef struct {
  gboolean interactive, colour;
  TextFile pipe;
} Console;

void console_init(Console *console);
void console_clear(Console *console);

/* NULL at the end of input. */
char *console_read(Console *console, const char *prompt);

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD } Tone;
void console_say(const Console *console, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

void console_draw(const Console *console, const Position *position);
