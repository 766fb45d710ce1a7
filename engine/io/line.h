/* One line of input, as a LineReader hands it out, and the steps that turn it into plain text. */
#pragma once

#include <glib.h>

/* The length of the longest line that we accept in a command or a file. */
#define LINE_LIMIT_MIB 32
#define LINE_LIMIT ((gsize)LINE_LIMIT_MIB << 20)

/* The text belongs to the reader that produced the line. The caller may change it in place. */
typedef struct {
  char *text; /* Has no line ending. It is NUL-terminated, but may also contain NUL. */
  gsize length;
  gboolean too_long; /* The line exceeded the reader's limit, and `text` is empty. */
  guint64 number;    /* The first line is number 1. */
  guint64 offset;    /* Where the line starts in the stream, after any conversion to UTF-8. */
} Line;

/* Returns a static message if the line is too long or contains NUL, and otherwise NULL. The message
 * assumes that the reader's limit was LINE_LIMIT. */
const char *line_find_problem(const Line *line);

/* Whether the line is ASCII and contains no NUL. */
gboolean line_is_ascii(const Line *line);

/* Whether the line is valid UTF-8 and contains no NUL. */
gboolean line_is_utf8(const Line *line);

/* Replaces each no-break or thin space in UTF-8 text with a plain space, in place. Returns the new
 * length. */
gsize line_normalize_blanks(char *text);

/* Removes the comment, if there is one. It starts at the first # that begins a word. */
void line_drop_comment(Line *line);

/* Appends the line to `out` as valid UTF-8, with its blanks normalized. A line that is not UTF-8
 * already is assumed to be Windows-1252. */
void line_decode(const Line *line, GString *out);
