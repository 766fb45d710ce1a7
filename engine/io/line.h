/* One line of input, and how it is made plain text. */
#pragma once

#include <glib.h>

#define LINE_LIMIT_MIB 32
#define LINE_LIMIT ((gsize)LINE_LIMIT_MIB << 20)

/* The text is the reader's until the next call, and may be changed in place. */
typedef struct {
  char *text; /* without its end; NUL-terminated, but it may hold NUL too */
  gsize length;
  gboolean too_long; /* the text is then empty */
  guint64 number;    /* from 1 */
  guint64 offset;    /* of its first byte in the stream, once decoded */
} Line;

/* Why a line read up to LINE_LIMIT cannot be used, or NULL: it is too long, or holds NUL. */
const char *line_find_problem(const Line *line);

/* Whether the line is ASCII, or else UTF-8, without NUL. */
gboolean line_is_ascii(const Line *line);
gboolean line_is_text(const Line *line);

/* Turns the no-break and thin spaces of UTF-8 into blanks, in place. Returns the new length. */
gsize line_normalize_blanks(char *text);

/* Cuts the line at a # that begins a word. */
void line_drop_comment(Line *line);

/* Appends the line as UTF-8 with plain blanks. One that is not UTF-8 already is taken for
 * Windows-1252. */
void line_decode(const Line *line, GString *out);
