/* One line of progress that a terminal shows, redrawn in place. Anywhere else it is not drawn. */
#pragma once

#include "io/background-writer.h"

/* How often a line is worth redrawing. */
#define STATUS_LINE_INTERVAL_MS 250

/* {0} is a line that is never drawn. It needs no clean-up, but should be erased at the end. */
typedef struct {
  int fd;
  BackgroundWriter *writer;
  gboolean is_live;  /* The descriptor is a terminal that can redraw a line. */
  gboolean is_drawn; /* The line is on the screen now. */
  gint64 next_log;   /* In monotonic time. */
} StatusLine;

/* With a `writer` for `fd`, which is borrowed, no call blocks. With NULL, it writes directly. */
void status_line_init(StatusLine *line, int fd, BackgroundWriter *writer);

/* Replaces the line with this text, if it is live. Text that does not fit is cut off. */
void status_line_draw(StatusLine *line, const char *text);

/* Draws the text if the line is live. A log gets it as a note, at most every five seconds. */
void status_line_draw_or_log(StatusLine *line, const char *text);

/* Call this before printing anything else on the terminal. */
void status_line_erase(StatusLine *line);

/* Erases the line, and prints the text and a newline in its place. */
void status_line_print(StatusLine *line, const char *text);

/* Like status_line_print, in the form of print_note. */
void status_line_note(StatusLine *line, const char *text);
