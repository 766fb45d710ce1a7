/* Splits a stream into lines, in bounded memory. Lines end in LF, CRLF or CR, and the last may have
 * no end. A byte-order mark is dropped, and UTF-16 becomes UTF-8. */
#pragma once

#include "io/line.h"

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
