/* Splits a stream of bytes into lines, in bounded memory. A line ends in LF, CRLF or CR, and the
 * last one may have no line ending. A byte-order mark is dropped. A stream that begins with that of
 * UTF-16 is converted to UTF-8.
 *
 * The caller takes lines with line_reader_next until there are none, and then supplies more bytes
 * with line_reader_fill or line_reader_feed. The reader never owns a file descriptor. */
#pragma once

#include "io/line.h"

typedef struct LineReader LineReader;

/* A line of more than `max_length` bytes is discarded, and reported with `too_long` set. */
LineReader *line_reader_new(gsize max_length);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* Reads from `fd` once, and returns what read(2) did: a count of bytes, 0 at the end of the stream,
 * or -1 with errno set. Call it only when line_reader_next has no line to give. */
gssize line_reader_fill(LineReader *reader, int fd);

/* Supplies bytes that the caller has read itself. A length of 0 marks the end of the stream. */
void line_reader_feed(LineReader *reader, const char *bytes, gsize length);

/* Gets the next complete line, or returns FALSE if none has arrived. The line's text belongs to the
 * reader, and is valid until the reader is next asked for a line or given bytes. */
gboolean line_reader_next(LineReader *reader, Line *line);

/* Whether the end of the stream has been seen. There may still be lines to take. */
gboolean line_reader_has_ended(const LineReader *reader);

/* Whether the stream began with the byte-order mark of UTF-16. */
gboolean line_reader_is_utf16(const LineReader *reader);
