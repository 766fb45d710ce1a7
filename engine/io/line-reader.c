#include "io/line-reader.h"

#include <errno.h>
#include <unistd.h>

#include "base/text.h"
#include "io/utf16.h"

#define CHUNK_SIZE 65536
#define UTF8_MARK "\xef\xbb\xbf"

struct LineReader {
  gsize limit;
  GString *buffer;
  gsize start;   /* of the next line */
  gsize scanned; /* no line ends between `start` and here */
  guint64 n_lines;
  guint64 n_erased;  /* bytes, from the front of the buffer */
  gboolean skipping; /* the rest of a line that was too long */
  gboolean after_cr;
  gboolean begun, ended;
  gboolean is_utf16;
  Utf16 utf16;
};

LineReader *line_reader_new(gsize limit) {
  LineReader *reader = g_new0(LineReader, 1);
  reader->limit = limit;
  reader->buffer = g_string_new(NULL);
  return reader;
}

void line_reader_free(LineReader *reader) {
  g_string_free(reader->buffer, TRUE);
  g_free(reader);
}

void line_reader_feed(LineReader *reader, const char *bytes, gsize length) {
  if (!reader->begun)
    reader->is_utf16 = utf16_detect(&reader->utf16, bytes, length);
  reader->begun = TRUE;
  reader->ended = length == 0;

  if (reader->start > 0)
    g_string_erase(reader->buffer, 0, (gssize)reader->start);
  reader->n_erased += reader->start;
  reader->scanned -= reader->start;
  reader->start = 0;
  if (reader->is_utf16)
    utf16_decode(&reader->utf16, bytes, length, reader->buffer);
  else
    text_append_length(reader->buffer, bytes, length);
}

gssize line_reader_fill(LineReader *reader, int fd) {
  char chunk[CHUNK_SIZE];
  gssize length;
  do
    length = read(fd, chunk, sizeof chunk);
  while (length < 0 && errno == EINTR);
  if (length >= 0)
    line_reader_feed(reader, chunk, (gsize)length);
  return length;
}

/* Moves `scanned` to the end of the line, or of the buffer. */
static void scan(LineReader *reader) {
  const GString *buffer = reader->buffer;
  if (reader->after_cr && reader->start < buffer->len) {
    reader->after_cr = FALSE;
    if (buffer->str[reader->start] == '\n')
      reader->scanned = ++reader->start;
  }
  gsize end = reader->scanned;
  while (end += strcspn(buffer->str + end, "\r\n"), end < buffer->len && buffer->str[end] == '\0')
    end++;
  reader->scanned = end;
}

/* Takes what has been scanned, and the line's end if it has come. */
static Line cut(LineReader *reader) {
  Line line = {.text = reader->buffer->str + reader->start,
               .length = reader->scanned - reader->start,
               .offset = reader->n_erased + reader->start};
  if (reader->scanned < reader->buffer->len) {
    reader->after_cr = line.text[line.length] == '\r';
    line.text[line.length] = '\0';
    reader->scanned++;
  }
  reader->start = reader->scanned;
  return line;
}

gboolean line_reader_next(LineReader *reader, Line *line) {
  scan(reader);
  if (reader->skipping) {
    reader->skipping = reader->scanned == reader->buffer->len;
    cut(reader);
    scan(reader);
  }
  gsize length = reader->scanned - reader->start;
  gboolean whole = reader->scanned < reader->buffer->len || (reader->ended && length > 0);
  if (!whole && length <= reader->limit)
    return FALSE;

  *line = cut(reader);
  line->number = ++reader->n_lines;
  line->too_long = length > reader->limit;
  reader->skipping = !whole;
  /* Files joined by cat have a mark on later lines too. */
  gsize drop = line->too_long                                         ? length
               : length >= 3 && memcmp(line->text, UTF8_MARK, 3) == 0 ? 3
                                                                      : 0;
  line->text += drop;
  line->length -= drop;
  return TRUE;
}

gboolean line_reader_has_ended(const LineReader *reader) {
  return reader->ended;
}

gboolean line_reader_is_utf16(const LineReader *reader) {
  return reader->is_utf16;
}
