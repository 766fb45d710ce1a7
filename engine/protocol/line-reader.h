/* Splits a stream into lines, in bounded memory. Lines end in LF, CRLF or CR, and the last may have
 * no end. A byte-order mark is dropped, and UTF-16 becomes UTF-8. */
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

typedef struct LineReader LineReader;

LineReader *line_reader_new(gsize limit);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* Reads once, with the result of read(2). Call it only when line_reader_next has no line. */
gssize line_reader_fill(LineReader *reader, int fd);

/* Takes bytes from elsewhere. No bytes mean the end of the stream. */
void line_reader_feed(LineReader *reader, const char *bytes, gsize length);

/* The next whole line, if it has come. */
gboolean line_reader_next(LineReader *reader, Line *line);

gboolean line_reader_has_ended(const LineReader *reader);
gboolean line_reader_is_utf16(const LineReader *reader);

/* Whether the line is ASCII, or else UTF-8, without NUL. */
gboolean line_is_ascii(const Line *line);
gboolean line_is_text(const Line *line);

/* Turns the no-break and thin spaces of UTF-8 into blanks, in place. Returns the new length. */
gsize line_plain_blanks(char *text);

/* Cuts the line at a # that begins a word. */
void line_drop_comment(Line *line);
